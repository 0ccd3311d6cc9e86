// By which ways, names and pages the server may be reached.
import { isIPv4 } from 'node:net';
import { hostname, type NetworkInterfaceInfo, networkInterfaces } from 'node:os';
import { InputError } from '../../scene/index.ts';

/** A browser may take `localhost` to mean either address, so both must be ours. */
export const LOOPBACK = {
  addresses: ['127.0.0.1', '::1'],
  hostNames: ['localhost', '127.0.0.1', '[::1]'],
} as const;

export interface AccessOptions {
  readonly lan?: boolean;
  /** The one address of this computer on which players may reach it. */
  readonly listen?: string;
  /** A name by which they reach it, if not by its address. */
  readonly host?: string;
  /** The address of a tunnel or reverse proxy that leads here. */
  readonly publicUrl?: string;
}

type Interfaces = NodeJS.Dict<Pick<NetworkInterfaceInfo, 'address' | 'family' | 'internal'>[]>;

function checkLanOptions({ lan, listen, host }: AccessOptions): void {
  if (!lan && (listen ?? host) !== undefined) throw new InputError('--listen and --host need --lan.');
  if (listen !== undefined && (!isIPv4(listen) || listen === '0.0.0.0')) {
    throw new InputError('--listen: give one address of this computer, such as 192.168.1.20.');
  }
  if (host !== undefined && !/^[a-z\d][a-z\d.-]*$/i.test(host)) {
    throw new InputError('--host: give a name alone, such as laptop.local.');
  }
}

function parsePublicUrl(text: string): URL {
  const url = URL.canParse(text) ? new URL(text) : null;
  if (url?.protocol === 'http:') {
    throw new InputError("--public-url: give an https address. Over http, others could read the players' links.");
  }
  // The host goes into the content policy, where other marks have a meaning.
  if (url?.protocol !== 'https:' || !/^([a-z\d_.-]+|\[[\da-f:]+\])$/.test(url.hostname)) {
    throw new InputError('--public-url: give a whole address, such as https://table.example.org.');
  }
  if (url.username || url.password || url.search || url.hash) {
    throw new InputError('--public-url: give the address without a user, a password, or anything after ? or #.');
  }
  return url;
}

/** Home routers hand out the first of these, and containers and VPNs the later ones. */
const LIKELIEST = ['192.168.', '10.', '172.', ''];

/** What a player's link may name on the network, the likeliest first. Ask each time, as a laptop changes networks. */
export function playersHosts({ listen, host }: AccessOptions, interfaces: Interfaces = networkInterfaces()): string[] {
  const rankOf = (address: string): number => LIKELIEST.findIndex((start) => address.startsWith(start));
  const own = Object.values(interfaces)
    .flatMap((entries) => entries ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address)
    .sort((a, b) => rankOf(a) - rankOf(b));
  return [...(host === undefined ? [] : [host.toLowerCase()]), ...(listen === undefined ? own : [listen])];
}

/** A proxied request looks like a local one, so nothing here asks where a request is from, or what a proxy says of it. */
export class Access {
  /** Whether the computer's network is let in. */
  isOnLan: boolean;
  /** Where this computer's own pages get the opened file without the GM's token, if anywhere. */
  localFileUrl: string | undefined;
  readonly #options: AccessOptions;
  readonly #public: URL | undefined;

  constructor(options: AccessOptions) {
    checkLanOptions(options);
    this.#options = options;
    this.#public = options.publicUrl === undefined ? undefined : parsePublicUrl(options.publicUrl);
    this.isOnLan = options.lan === true;
  }

  get admitsPlayers(): boolean {
    return this.isOnLan || this.#public !== undefined;
  }

  /** Without a closing slash. */
  get publicUrl(): string | undefined {
    return this.#public && this.#public.origin + this.#public.pathname.replace(/\/+$/, '');
  }

  /** To listen on. On a network not IPv6, where every device of a home has an address on the internet. */
  get addresses(): readonly string[] {
    const { listen } = this.#options;
    if (!this.isOnLan) return LOOPBACK.addresses;
    return listen === undefined ? ['0.0.0.0', '::1'] : [...new Set([listen, ...LOOPBACK.addresses])];
  }

  /** For the content policy. Not every browser takes `'self'` to cover a page's sockets. */
  get connectSources(): string[] {
    if (this.#public) return [`wss://${this.#public.host}`];
    return this.localFileUrl && !this.isOnLan ? [this.localFileUrl] : [];
  }

  /** What a player's link may start with, the likeliest first. */
  linkStarts(port: number): string[] {
    const onLan = this.isOnLan ? playersHosts(this.#options).map((host) => `http://${host}:${port}`) : [];
    return this.publicUrl ? [this.publicUrl, ...onLan] : onLan;
  }

  /** Without this check, any website could point a name of its own at this computer and read the GM's map. */
  allowsHost(host = ''): boolean {
    return this.#isOwn(host) || nameIn(host) === this.#public?.hostname;
  }

  /** Whether a socket is from one of our own pages. A proxy may pass on the public host, or put in ours. */
  allowsSocket(host = '', origin = ''): boolean {
    return origin === this.#public?.origin ? this.allowsHost(host) : this.#isOwn(host) && origin === `http://${host}`;
  }

  #isOwn(host: string): boolean {
    const name = hostname().toLowerCase();
    const onLan = this.isOnLan ? [...playersHosts(this.#options), name, `${name}.local`] : [];
    return [...LOOPBACK.hostNames, ...onLan].includes(nameIn(host));
  }
}

const nameIn = (host: string): string => host.toLowerCase().replace(/:\d+$/, '');
