import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type ExportFormat, exportScene, formatOfName } from '../formats/index.ts';
import { InputError, type Scene } from '../scene/index.ts';
import { checkOutput, readInput, writeOutput } from './files.ts';
import { note } from './terminal.ts';

export interface Written {
  readonly format: ExportFormat;
  readonly files: readonly string[];
  /** What the format could not hold. */
  readonly notes: readonly string[];
}

/** The user did not name this file, so it never replaces another. */
async function writePicture(path: string, bytes: Uint8Array): Promise<void> {
  if (!existsSync(path)) await writeOutput(path, bytes);
  else if (Buffer.compare(await readInput(path), bytes) !== 0) {
    throw new InputError(`cannot write the picture: ${path} holds another; move it, or choose another name`);
  }
}

/** Refuses, before any work is done, a name of no known format or a file that cannot be written. */
export async function checkSceneOutput(path: string, inputs: readonly (string | undefined)[]): Promise<void> {
  formatOfName(basename(path));
  await checkOutput(path, inputs);
}

/** In the format that the name's ending picks. */
export async function outputScene(scene: Scene, path: string): Promise<Written> {
  const name = basename(path);
  const format = formatOfName(name);
  const { bytes, notes, picture } = exportScene(scene, format, { name });
  const files = [path];
  if (picture) {
    files.push(join(dirname(path), picture.name));
    await writePicture(files[1], picture.bytes);
  }
  await writeOutput(path, bytes);
  return { format, files, notes };
}

export function noteWritten({ files, notes }: Written): void {
  for (const sentence of notes) note(`note: ${sentence}`);
  note(`Wrote ${files.join(' and ')}`);
}
