import { existsSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { exportScene, formatOfName } from '../../formats/index.ts';
import { InputError } from '../../scene/index.ts';
import { checkOutput, readInput, writeOutput } from '../files.ts';
import { noteImport, openInput } from '../open.ts';
import type { ReportOptions } from '../options.ts';
import { note, printJson } from '../terminal.ts';

/** The user did not name this file, so it never replaces another. */
async function writePicture(path: string, bytes: Uint8Array): Promise<void> {
  if (!existsSync(path)) await writeOutput(path, bytes);
  else if (Buffer.compare(await readInput(path), bytes) !== 0) {
    throw new InputError(`cannot write the picture: ${path} holds another; move it, or choose another name`);
  }
}

export async function convert(file: string, options: ReportOptions & { output: string }): Promise<void> {
  const { output } = options;
  const name = basename(output);
  const format = formatOfName(name);
  await checkOutput(output, [file, options.picture]);
  const input = await openInput(file, options);
  const { bytes, notes, picture } = exportScene(input.scene, format, { name });

  const files = [output];
  if (picture) {
    files.push(join(dirname(output), picture.name));
    await writePicture(files[1], picture.bytes);
  }
  await writeOutput(output, bytes);

  if (options.json) return printJson({ format, files, notes: [...input.notes, ...notes] });
  noteImport(input);
  if (input.wantedPicture) note('note: --picture adds the picture, which this format keeps in a file of its own.');
  for (const sentence of notes) note(`note: ${sentence}`);
  return note(`Wrote ${files.join(' and ')}`);
}
