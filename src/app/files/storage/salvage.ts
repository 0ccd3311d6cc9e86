import { strToU8, zipSync } from 'fflate';
import { pictureTypeOf } from '../../../formats/index.ts';
import type { Records } from './records.ts';

const asFile = (value: unknown): Uint8Array =>
  value instanceof Uint8Array ? value : strToU8(JSON.stringify(value ?? null));

/** A zip archive of all that is stored of a scene, whatever state it is in. */
export function salvage({ entry, snapshot, journal, pictures }: Records): Uint8Array {
  const files: Record<string, Uint8Array> = {
    'scene.torchlit.json': asFile(snapshot?.file ?? snapshot),
    'later-edits.txt': strToU8(journal.join('\n')),
    'about.json': asFile({ ...entry, picture: snapshot?.picture }),
  };
  for (const [key, picture] of pictures) {
    const bytes = asFile(picture);
    files[`picture-${key}.${pictureTypeOf(bytes) ?? 'bin'}`] = bytes;
  }
  return zipSync(files, { level: 0 });
}
