import { basename } from 'node:path';
import { type Opened, openFile, readPicture } from '../formats/index.ts';
import { InputError, type Picture, quote } from '../scene/index.ts';
import { concerning, readInput } from './files.ts';
import type { ImportOptions } from './options.ts';
import { note } from './terminal.ts';

export interface Input extends Opened {
  readonly bytes: Uint8Array;
  readonly levelOption: string;
}

async function loadPicture(path: string, { scene, wantedPicture }: Opened): Promise<Picture> {
  const bytes = await readInput(path);
  const { type } = await concerning(path, () => readPicture(bytes));
  const { width, height } = scene.settings.grid;
  return { type, bytes, rect: (wantedPicture ?? scene.picture)?.rect ?? [0, 0, width, height] };
}

export async function openInput(path: string, options: ImportOptions): Promise<Input> {
  const { level, levelOption = '--level', picture } = options;
  const bytes = await readInput(path);
  const opened = await concerning(path, () => openFile(bytes, { name: basename(path), level }));
  if (level !== undefined && opened.levels.length === 0)
    throw new InputError(`${levelOption}: ${path} has only one level`);
  if (picture === undefined) return { ...opened, bytes, levelOption };
  const scene = { ...opened.scene, picture: await loadPicture(picture, opened) };
  return { ...opened, bytes, levelOption, scene, wantedPicture: null };
}

/** Tells what an import guessed or left out, and how to get at its other levels. */
export function noteImport({ notes, levels, levelOption }: Input): void {
  for (const sentence of notes) note(`note: ${sentence}`);
  if (levels.length > 0)
    note(`note: ${levelOption} picks from ${levels.map(({ id, name }) => quote(name || id)).join(', ')}.`);
}
