import { effect } from '@preact/signals';
import { z } from 'zod';
import { InputError } from '../../scene/index.ts';
import { Kept } from '../../ui/kept.ts';
import { gmToken } from '../table/tokens.ts';
import { openExample, STARTER } from './open/examples.tsx';
import type { Opener } from './open/opener.tsx';
import type { Entry } from './storage/database.ts';
import { storeStashed } from './storage/stash.ts';
import type { Workspace } from './workspace.tsx';

/** The file of `torchlit serve FILE`. */
interface Served {
  readonly name: string;
  readonly key: string;
  readonly file: () => Promise<File>;
}

const servedTag = (name: string): string | undefined =>
  document.querySelector<HTMLMetaElement>(`meta[name="torchlit-${name}"]`)?.content;

async function servedFile(): Promise<Served | null> {
  const path = servedTag('file');
  if (!path) return null;
  // On the server's own computer, the file needs no token.
  const local = /^(localhost|127\.0\.0\.1|\[::1\])$/.test(location.hostname) && servedTag('local-file');
  const request = async (method: string): Promise<Response> => {
    const token = gmToken();
    const ask = (url: string, headers = {}): Promise<Response | null> =>
      fetch(url, { method, headers }).catch(() => null);
    let response = token ? await ask(path, { Authorization: `Bearer ${token}` }) : new Response(null, { status: 401 });
    if (response?.status === 401 && local) response = (await ask(local)) ?? response;
    if (response?.status === 401)
      throw new InputError('To get its file, open the whole address that the server printed.');
    if (!response?.ok) throw new InputError('The server did not send its file. Start it again, and reload.');
    return response;
  };
  const { headers } = await request('HEAD');
  const name = decodeURIComponent(headers.get('X-File-Name') ?? '');
  const file = async (): Promise<File> => new File([await (await request('GET')).blob()], name);
  return { name, key: `file:${headers.get('X-File-Key')}`, file };
}

/** Opens the first scene: the one that this tab had, the served file, the one used last, or else the starter. */
export async function startUp(workspace: Workspace, opener: Opener): Promise<void> {
  const { store, editor } = workspace;
  const attempt = <Result>(work: Promise<Result>): Promise<Result | null> =>
    work.catch((error) => {
      editor.notices.report(error);
      return null;
    });

  const [served, copies] = await Promise.all([attempt(servedFile()), storeStashed(store)]);
  // Storage that is refused is reported when the first scene cannot be stored.
  const entries = (await store.list().catch((): Entry[] => [])).filter(({ deleted }) => !deleted);
  const key = served?.key ?? '';
  // Each tab has its own, so a reload never jumps to another tab's scene. A server with another file starts afresh.
  const sceneOfTab = new Kept('sessionStorage', `open-scene:${key}`, z.string());
  const had = sceneOfTab.read() ?? '';
  const own = entries.find(({ id }) => id === (copies.get(had) ?? had));
  const latest = entries.find(({ origin }) => !served || origin === key);
  // A served file that has no copy yet comes before whatever else this tab had.
  const resumed = latest && (own ?? latest);
  effect(() => {
    if (workspace.entry) sceneOfTab.write(workspace.entry.id);
  });

  const openServed = async (): Promise<unknown> => served && opener.openMap(await served.file(), [], key);
  if (resumed && (await attempt(workspace.openStored(resumed.id)))) {
    if (served && resumed.origin === key && resumed.revision > 0) {
      const action = { label: 'Open the original', run: openServed };
      editor.notices.show(`This is your edited copy of ${served.name}.`, { action });
    }
    return;
  }
  await attempt(openServed());
  if (!workspace.autosave.peek()) await openExample(workspace, STARTER);
}
