import { isIPv4 } from 'node:net';
import { hostname, type NetworkInterfaceInfo, networkInterfaces } from 'node:os';
import { InputError } from '../../scene/index.ts';
import { LOOPBACK } from './listen.ts';

export interface LanOptions {
  readonly lan?: boolean;
  /** The one address of this computer on which players may reach it. */
  readonly listen?: string;
  /** A name by which they reach it, if not by its address. */
  readonly host?: string;
}

type Interfaces = NodeJS.Dict<Pick<NetworkInterfaceInfo, 'address' | 'family' | 'internal'>[]>;

export function checkLanOptions({ lan, listen, host }: LanOptions): void {
  if (!lan && (listen ?? host) !== undefined) throw new InputError('--listen and --host need --lan.');
  if (listen !== undefined && (!isIPv4(listen) || listen === '0.0.0.0')) {
    throw new InputError('--listen: give one address of this computer, such as 192.168.1.20.');
  }
  if (host !== undefined && !/^[a-z\d][a-z\d.-]*$/i.test(host)) {
    throw new InputError('--host: give a name alone, such as laptop.local.');
  }
}

/** Not IPv6, where every device of a home has an address on the internet. */
export const addressesToListenOn = ({ listen }: LanOptions): string[] =>
  listen === undefined ? ['0.0.0.0', '::1'] : [...new Set([listen, ...LOOPBACK.addresses])];

/** Home routers hand out the first of these, and containers and VPNs the later ones. */
const LIKELIEST = ['192.168.', '10.', '172.', ''];

/** What a player's link may name, the likeliest first. Ask each time, as a laptop changes networks. */
export function playersHosts({ listen, host }: LanOptions, interfaces: Interfaces = networkInterfaces()): string[] {
  const rankOf = (address: string): number => LIKELIEST.findIndex((start) => address.startsWith(start));
  const own = Object.values(interfaces)
    .flatMap((entries) => entries ?? [])
    .filter(({ family, internal }) => family === 'IPv4' && !internal)
    .map(({ address }) => address)
    .sort((a, b) => rankOf(a) - rankOf(b));
  return [...(host === undefined ? [] : [host.toLowerCase()]), ...(listen === undefined ? own : [listen])];
}

export function hostNamesOnLan(options: LanOptions): string[] {
  const name = hostname().toLowerCase();
  return [...LOOPBACK.hostNames, ...playersHosts(options), name, `${name}.local`];
}
