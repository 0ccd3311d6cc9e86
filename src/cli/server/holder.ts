import { InputError } from '../../scene/index.ts';
import { SERVER_NAME } from './guard.ts';
import { OPENED_FILE_PATH, type OpenedFile } from './site.ts';

const ANSWER_WITHIN_MS = 3000;

/** The token follows a `#`, so it is in no request. */
export const gmAddress = (port: number, token: string | null): string =>
  `http://localhost:${port}/${token ? `#gm=${token}` : ''}`;

/** The port is taken. That is no fault if a Torchlit holds it and offers what was asked for. */
export async function checkHolder(port: number, file: OpenedFile | null, token: string | null): Promise<void> {
  const address = gmAddress(port, null);
  const request = { method: 'HEAD', redirect: 'manual', signal: AbortSignal.timeout(ANSWER_WITHIN_MS) } as const;
  const ask = (headers = {}): Promise<Response | null> =>
    fetch(address + OPENED_FILE_PATH, { ...request, headers }).catch(() => null);
  const first = await ask();
  if (first?.headers.get('Server') !== SERVER_NAME) {
    throw new InputError(`Another program is using port ${port}. Stop it, or choose another port with --port.`);
  }
  const running = `Torchlit is already running at ${address}`;
  const isOnLan = first.status === 401;
  if (token && !isOnLan) throw new InputError(`${running} without --lan. Stop that server first.`);
  if (!token && isOnLan && file) throw new InputError(`${running} with --lan. Add --lan, or stop that server first.`);
  const answer = token ? await ask({ Authorization: `Bearer ${token}` }) : first;
  if (token && answer?.status === 401) {
    throw new InputError(`${running} with another GM's token. Stop that server first.`);
  }
  if (file && answer?.headers.get('X-File-Key') !== file.key) {
    throw new InputError(`${running} - open ${file.name} from that page, or stop that server first.`);
  }
}
