import { checkFileSize, InputError } from '../scene/index.ts';
import { summaryOf } from './describe.ts';
import { openJson } from './json/document.ts';
import { FORMAT_NAMES, type Opened, type OpenOptions } from './opened.ts';
import { holdsAt } from './text.ts';
import { torchlitReader } from './torchlit/read.ts';

const JSON_READERS = [torchlitReader];

/** Opens a map in any format that Torchlit reads. The content decides the format. Bad input throws an InputError. */
export function openFile(file: Uint8Array, options: OpenOptions = {}): Opened {
  checkFileSize(file.length);
  const bytes = file.subarray(holdsAt(file, 0, '\xef\xbb\xbf') ? 3 : 0);
  if (bytes.length === 0) throw new InputError('The file is empty.');
  let read = 0;
  const json = openJson(bytes, (length) => {
    read += length;
    options.onProgress?.(Math.min(read / bytes.length, 1));
  });
  const reader = json && JSON_READERS.find((candidate) => candidate.recognises(json));
  if (!reader) throw new InputError('The file is not a map that Torchlit reads.');
  const reading = reader.read(json, options);
  const summary = `${FORMAT_NAMES[reader.format]}: ${summaryOf(reading.scene)}.`;
  const nothing = { notes: [], guesses: [], wantedPicture: null, levels: [], level: null };
  return { ...nothing, ...reading, format: reader.format, summary };
}
