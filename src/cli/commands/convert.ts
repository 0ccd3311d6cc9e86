import { noteImport, openInput } from '../open.ts';
import type { ReportOptions } from '../options.ts';
import { checkSceneOutput, noteWritten, outputScene } from '../scene-output.ts';
import { note, printJson } from '../terminal.ts';

export async function convert(file: string, options: ReportOptions & { output: string }): Promise<void> {
  await checkSceneOutput(options.output, [file, options.picture]);
  const input = await openInput(file, options);
  const written = await outputScene(input.scene, options.output);
  if (options.json) return printJson({ ...written, notes: [...input.notes, ...written.notes] });
  noteImport(input);
  if (input.wantedPicture) note('note: --picture adds the picture, which this format keeps in a file of its own.');
  return noteWritten(written);
}
