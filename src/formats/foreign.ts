import { InputError } from '../scene/index.ts';
import { pictureTypeOf } from './picture/index.ts';
import { holdsAt, NOT_UTF8 } from './text.ts';

const READ =
  'Torchlit, Universal VTT, Foundry, One Page Dungeon, donjon, Tiled JSON, Moving AI and text maps of # and .';

/** Files that people take for maps, by how they start. */
const NEAR_MISSES: [start: RegExp, message: string][] = [
  [/^\s*(<\?xml[^>]*>\s*)?<map\b/, 'The file is a Tiled map in XML. Export it from Tiled as JSON.'],
  [/^\s*<(!doctype html|html)/i, 'The file is a web page, not a map. Download the map itself, not the page about it.'],
  [/^version https:\/\/git-lfs/, 'The file is a Git LFS pointer, not the map itself. Fetch it with "git lfs pull".'],
  [/^\{\\rtf/, 'The file is rich text. Save it again as plain text.'],
  [/^%PDF/, 'The file is a PDF, not a map with walls.'],
  [/^\s*\{\s*"header":[^]*"world"/, "The file is Dungeondraft's own. Export it from there as Universal VTT."],
];

export const foreignFile = (): InputError => new InputError(`The file is not a map that Torchlit reads: ${READ}`);

/** Throws for a file that is known not to be a map, saying what to do about it. */
export function checkNotForeign(bytes: Uint8Array, start: string): void {
  if (pictureTypeOf(bytes)) throw new InputError('The file is a picture, not a map. Open a scene, and add it to that.');
  if (holdsAt(bytes, 0, 'PK\x03\x04') || holdsAt(bytes, 0, '\x1f\x8b')) {
    throw new InputError('The file is an archive. Unpack it, and open the map inside.');
  }
  if (holdsAt(bytes, 0, '\xff\xfe') || holdsAt(bytes, 0, '\xfe\xff')) throw new InputError(NOT_UTF8);
  const miss = NEAR_MISSES.find(([pattern]) => pattern.test(start));
  if (miss) throw new InputError(miss[1]);
  if (start.includes('\0')) throw foreignFile();
}
