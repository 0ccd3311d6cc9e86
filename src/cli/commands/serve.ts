import { createHash } from 'node:crypto';
import { existsSync } from 'node:fs';
import { basename, resolve } from 'node:path';
import { fileURLToPath } from 'node:url';
import { writeScene } from '../../formats/index.ts';
import { InputError } from '../../scene/index.ts';
import { concerning } from '../files.ts';
import { noteImport, openInput } from '../open.ts';
import type { ImportOptions } from '../options.ts';
import { Access, type AccessOptions, LOOPBACK } from '../server/access.ts';
import { gmToken } from '../server/gm-token.ts';
import {
  guard,
  guardUpgrade,
  localFile,
  OPENED_FILE_PATH,
  type OpenedFile,
  SERVER_NAME,
  site,
} from '../server/site.ts';
import { Port } from '../server/listen.ts';
import { Relay } from '../server/relay.ts';
import { note, printLines } from '../terminal.ts';

/** This code runs from dist/chunks. */
const PAGE_FOLDER = fileURLToPath(new URL('../page/', import.meta.url));

type ServeOptions = ImportOptions & AccessOptions & { readonly port: number };

async function openForPage(path: string, options: ImportOptions): Promise<OpenedFile> {
  const input = await openInput(path, options);
  // The page imports the file itself and shows the report. It gets a finished scene only when options have shaped it.
  const isShaped = options.level !== undefined || options.picture !== undefined;
  if (isShaped) noteImport(input);
  const bytes = isShaped ? writeScene(input.scene) : input.bytes;
  const key = createHash('sha256')
    .update(`${resolve(path)}\0`)
    .update(bytes)
    .digest('hex');
  return { name: basename(path), bytes, key };
}

function portFor(number: number, file: OpenedFile | null, token: string, access: Access): Port {
  const widen = async (): Promise<void> => {
    access.isOnLan = true;
    try {
      await concerning(`Phones cannot join on port ${port.number}`, () => port.listenOn(access.addresses));
      note('Phones on this network can now join.');
    } catch (error) {
      access.isOnLan = false;
      throw error;
    }
  };
  const narrow = async (): Promise<void> => {
    await concerning(`Port ${port.number} stays open`, () => port.listenOn(LOOPBACK.addresses));
    port.keepOnly(LOOPBACK.addresses);
    access.isOnLan = false;
    note('Phones on this network can no longer join.');
  };
  let lastChange: Promise<unknown> = Promise.resolve();
  const setLan = (isOpen: boolean): Promise<void> => {
    const change = lastChange.then(() => (isOpen === access.isOnLan ? undefined : isOpen ? widen() : narrow()));
    lastChange = change.catch(() => {});
    return change;
  };
  const relay = new Relay(token, { access, setLan });
  const port = new Port(
    number,
    guard(access, site(PAGE_FOLDER, file, token, access)),
    guardUpgrade(access, (...upgrade) => relay.upgrade(...upgrade)),
  );
  return port;
}

async function serveLocally(file: OpenedFile, pagePort: number, access: Access): Promise<void> {
  const [address] = LOOPBACK.addresses;
  const port = new Port(0, guard(access, localFile(file, pagePort, access)), (_, stream) => stream.destroy());
  await port.listenOn([address]);
  access.localFileUrl = `http://${address}:${port.number}/`;
}

export async function serve(path: string | undefined, options: ServeOptions): Promise<void> {
  const access = new Access(options);
  if (path === undefined && (options.level ?? options.picture) !== undefined) {
    throw new InputError('--level and --picture need a file to open.');
  }
  const file = path === undefined ? null : await openForPage(path, options);
  if (!existsSync(`${PAGE_FOLDER}index.html`)) throw new InputError('The page is not built. Run "npm run build".');

  const token = await gmToken();
  const port = portFor(options.port, file, token, access);
  const place = `${options.listen === undefined ? '' : `--listen ${options.listen} `}--port ${options.port}`;
  const isFree = await concerning(place, () =>
    port.listenOn(access.addresses).then(
      () => true,
      (error: NodeJS.ErrnoException) => (error.code === 'EADDRINUSE' ? false : Promise.reject(error)),
    ),
  );
  // The token follows a `#`, so it is in no request.
  const address = `${addressAt(port.number)}#gm=${token}`;
  if (!isFree) {
    await checkHolder(port.number, file, token, access);
    await printLines([`Torchlit is already running at ${address}`]);
    if (options.listen ?? options.host) note('It keeps the --listen and --host that it was started with.');
    return;
  }
  if (file && !access.admitsPlayers) await serveLocally(file, port.number, access);
  await printLines([`Torchlit is running at ${address}`]);
  note("Open that address in a browser, and keep it to yourself: it holds the GM's token.");
  if (access.publicUrl) note(`Have your tunnel or proxy pass ${access.publicUrl} to http://127.0.0.1:${port.number}.`);
  const players = access.admitsPlayers
    ? "The players' links and QR codes are in the Table tab."
    : 'The Table tab lets phones join.';
  return note(`${players} Ctrl+C stops the server.`);
}

const ANSWER_WITHIN_MS = 3000;

const addressAt = (port: number): string => `http://localhost:${port}/`;

/** The port is taken. That is no fault if a Torchlit holds it and offers what was asked for. */
async function checkHolder(port: number, file: OpenedFile | null, token: string, access: Access): Promise<void> {
  const address = addressAt(port);
  const request = { method: 'HEAD', redirect: 'manual', signal: AbortSignal.timeout(ANSWER_WITHIN_MS) } as const;
  const ask = (headers = {}): Promise<Response | null> =>
    fetch(address + OPENED_FILE_PATH, { ...request, headers }).catch(() => null);
  const first = await ask();
  if (first?.headers.get('Server') !== SERVER_NAME) {
    throw new InputError(`Another program is using port ${port}. Stop it, or choose another port with --port.`);
  }
  const running = `Torchlit is already running at ${address}`;
  const answer = first.status === 401 ? await ask({ Authorization: `Bearer ${token}` }) : first;
  if (answer?.status === 401) throw new InputError(`${running} with another GM's token. Stop that server first.`);
  if (access.isOnLan && answer?.headers.get('X-Lan') !== 'true') {
    throw new InputError(`${running} without --lan. Let phones join from its Table tab, or stop that server first.`);
  }
  if (access.publicUrl && answer?.headers.get('X-Public-Url') !== access.publicUrl) {
    throw new InputError(`${running} without that --public-url. Stop that server first.`);
  }
  if (file && answer?.headers.get('X-File-Key') !== file.key) {
    throw new InputError(`${running} - open ${file.name} from that page, or stop that server first.`);
  }
}
