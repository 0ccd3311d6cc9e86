import { existsSync, readFileSync, statSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { type ExportFormat, exportFitted, formatOfName, type Opened, writeCampaign } from '../formats/index.ts';
import { InputError, LIMITS, type Scene, sharedPart } from '../scene/index.ts';
import { Campaign } from '../simulation/index.ts';
import { checkOutput, concerning, writeOutput } from './files.ts';
import { note } from './terminal.ts';

export interface Written {
  readonly format: ExportFormat;
  readonly files: readonly string[];
  /** What the format could not hold. */
  readonly notes: readonly string[];
}

/** The user did not name a picture's file, so it never replaces another, nor one that cannot be read. */
function holdsAnother(path: string, bytes: Uint8Array): boolean {
  if (!existsSync(path)) return false;
  try {
    return statSync(path).size !== bytes.length || !readFileSync(path).equals(bytes);
  } catch {
    return true;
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
  const beside = (other: string): string => join(dirname(path), other);
  const isTaken = (pictureName: string, pictureBytes: Uint8Array): boolean =>
    holdsAnother(beside(pictureName), pictureBytes);
  // The image library takes long to load, so only a picture that needs it does that.
  const { bytes, notes, picture } = await exportFitted(scene, format, { name, isTaken }, async (original, fit) =>
    (await import('./redraw.ts')).redraw(original, fit),
  );
  const files = [path];
  if (picture) {
    files.push(beside(picture.name));
    if (!existsSync(files[1])) await writeOutput(files[1], picture.bytes);
  }
  await writeOutput(path, bytes);
  return { format, files, notes };
}

/** A campaign's map, as `scene` now has it, among the others. Null for a lone scene, or a format that holds only one. */
export async function outputCampaign({ campaign, map }: Opened, scene: Scene, path: string): Promise<Written | null> {
  if (!campaign || formatOfName(basename(path)) !== 'torchlit') return null;
  const maps = campaign.maps.map((one) => (one.id === map ? { id: map, scene } : one));
  const whole = new Campaign({ name: campaign.name, maps });
  // As an edit, so that rules which another map cannot play by are refused.
  await concerning('--rules', () => whole.apply({ type: 'configure', set: sharedPart(scene.settings), map }));
  const bytes = writeCampaign(whole);
  if (bytes.length > LIMITS.fileBytes) {
    throw new InputError(
      `The campaign would be over ${LIMITS.fileBytes / 2 ** 20} MiB, more than Torchlit can open again. Take one map out with convert --level.`,
    );
  }
  await writeOutput(path, bytes);
  return { format: 'torchlit', files: [path], notes: [] };
}

export function noteWritten({ files, notes }: Written): void {
  for (const sentence of notes) note(`note: ${sentence}`);
  note(`Wrote ${files.join(' and ')}`);
}
