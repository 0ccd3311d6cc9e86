import { InputError, quote } from '../../../scene/index.ts';
import { openExample, STARTER } from '../open/examples.tsx';
import { type Entry, randomId } from '../storage/database.ts';
import { lineOf, sceneOf } from '../storage/records.ts';
import { nameOfCopy, titleOf } from '../titles.ts';
import type { Workspace } from '../workspace.tsx';

const isOpen = (workspace: Workspace, { id }: Entry): boolean => workspace.entry?.id === id;

export async function rename(workspace: Workspace, entry: Entry, name: string): Promise<void> {
  const edit = { type: 'configure', set: { name: name || null } } as const;
  if (isOpen(workspace, entry)) {
    workspace.editor.edit(edit);
    return workspace.autosave.peek()?.flush();
  }
  const lines = [lineOf(edit, new Map())];
  const outcome = await workspace.store.append({ id: entry.id, writer: randomId(), base: entry.revision, lines, name });
  if (typeof outcome === 'string') throw new InputError('Another tab has just changed that scene. Try again.');
}

export async function duplicate({ store }: Workspace, entry: Entry): Promise<void> {
  const records = await store.read(entry.id);
  if (!records) throw new InputError(`${quote(titleOf(entry))} is no longer in the library.`);
  const scene = sceneOf(records);
  scene.settings = { ...scene.settings, name: nameOfCopy(titleOf(entry)) };
  const [copy, thumbnail] = await Promise.all([store.create(scene), store.thumbnail(entry.id)]);
  if (thumbnail) await store.setThumbnail(copy.id, thumbnail);
}

/** It stays in storage until it is erased. If it is the open scene, another takes its place. */
export async function remove(workspace: Workspace, entry: Entry): Promise<void> {
  const { store } = workspace;
  await workspace.autosave.peek()?.flush();
  await store.mark(entry.id, { deleted: true });
  if (!isOpen(workspace, entry)) return;
  const next = (await store.list()).find(({ deleted }) => !deleted);
  if (!next || !(await workspace.openStored(next.id))) await openExample(workspace, STARTER);
}
