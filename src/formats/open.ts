import { InputError } from '../scene/index.ts';
import { contentOf, holdsAt, NOT_UTF8, roughTextOf, stemOf } from './bytes.ts';
import { summaryOf } from './describe.ts';
import { foundryReader, packOf, readPack, scenesIn } from './foundry/pack.ts';
import { donjonReader, donjonTableReader } from './grids/donjon.ts';
import { movingAiReader, textMapReader } from './grids/text-maps.ts';
import { watabouReader } from './grids/watabou.ts';
import { named } from './importing/builder.ts';
import { finishJson, openJson } from './json/read.ts';
import {
  type Format,
  FORMAT_NAMES,
  FROM_LEVELDB,
  type Level,
  type Opened,
  type OpenOptions,
  type ReadMap,
} from './opened.ts';
import { checkNotOtherPicture, pictureTypeOf } from './picture.ts';
import { tiledReader } from './tiled/read.ts';
import { campaignReader } from './torchlit/campaign.ts';
import { torchlitReader } from './torchlit/read.ts';
import { uvttReader } from './uvtt/read.ts';

const READ =
  'Torchlit, Universal VTT, Foundry, One Page Dungeon, donjon, Tiled JSON, Moving AI and text maps of # and .';

export const LEVELDB = `This is a Foundry pack in LevelDB form. To bring a map, ${FROM_LEVELDB}`;

const SCRAWL = "The file is Dungeon Scrawl's own. Export it from there as Universal VTT, or as a PNG picture to trace.";

/** Files that people take for maps, by how they start. */
const NEAR_MISSES: [start: RegExp, message: string][] = [
  [/^\s*(<\?xml[^>]*>\s*)?<map\b/, 'The file is a Tiled map in XML. Export it from Tiled as JSON.'],
  [/^\s*<(!doctype html|html)/i, 'The file is a web page, not a map. Download the map itself, not the page about it.'],
  [/^version https:\/\/git-lfs/, 'The file is a Git LFS pointer, not the map itself. Fetch it with "git lfs pull".'],
  [/^\{\\rtf/, 'The file is rich text. Save it again as plain text.'],
  [/^%PDF/, 'The file is a PDF, not a map with walls.'],
  [/^\s*\{\s*"version":\s*\d+,\s*"state":\s*\{\s*"document"/, SCRAWL],
  [
    /^\s*!dungeonalchemist/,
    "The file is Dungeon Alchemist's export for Roll20. Export it from there for Foundry, or as Universal VTT.",
  ],
  [
    /^\s*\{\s*"(R20Exporter_format|campaign_title|schema_version)":[^]*"(pages|maps|attributes)":/,
    "The file is a Roll20 export. Bring the map's picture, or a Universal VTT export from the tool that made the map.",
  ],
  // A pack's folder holds its pointer, its manifest, a log in text and one in binary. Its tables are told by their end.
  [
    /^MANIFEST-\d+\s*$|^[^]{0,12}leveldb\.BytewiseComparator|^[\d/]{10}-[\d:.]+ \w+ (Recovering|Delete|Creating|Level-0)/,
    LEVELDB,
  ],
  [/^(?=[^]{0,20}\0)[^]{0,24}![a-z.]+![A-Za-z\d]{16}/, LEVELDB],
  [/^\s*\{\s*"header":[^]*"world"/, "The file is Dungeondraft's own. Export it from there as Universal VTT."],
];

const foreignFile = (): InputError => new InputError(`The file is not a map that Torchlit reads: ${READ}`);

/** Throws for a file that is known not to be a map, saying what to do about it. */
function checkNotForeign(bytes: Uint8Array, start: string): void {
  if (pictureTypeOf(bytes)) throw new InputError('The file is a picture, not a map. Open a scene, and add it to that.');
  checkNotOtherPicture(bytes);
  if (holdsAt(bytes, bytes.length - 8, '\x57\xfb\x80\x8b\x24\x75\x47\xdb')) throw new InputError(LEVELDB);
  // Its archive starts with an entry named "map".
  if (holdsAt(bytes, 0, 'PK\x03\x04') && holdsAt(bytes, 26, '\x03\0') && holdsAt(bytes, 30, 'map')) {
    throw new InputError(SCRAWL);
  }
  if (holdsAt(bytes, 0, 'PK\x03\x04') || holdsAt(bytes, 0, '\x1f\x8b')) {
    throw new InputError('The file is an archive. Unpack it, and open the map inside.');
  }
  if (holdsAt(bytes, 0, '\xff\xfe') || holdsAt(bytes, 0, '\xfe\xff')) throw new InputError(NOT_UTF8);
  const miss = NEAR_MISSES.find(([pattern]) => pattern.test(start));
  if (miss) throw new InputError(miss[1]);
  if (start.includes('\0')) throw foreignFile();
}

// The first that recognises a file reads it, so those with the plainest signs come first.
const JSON_READERS = [
  campaignReader,
  torchlitReader,
  uvttReader,
  watabouReader,
  donjonReader,
  tiledReader,
  foundryReader,
];
const TEXT_READERS = [movingAiReader, donjonTableReader, textMapReader];

/** Enough to get past the blank rows at the top of a table. */
const START_BYTES = 2 ** 18;

/** The share of the work that reading takes. Tidying an import takes the rest. */
const READING_SHARE = 0.8;

function readJson(bytes: Uint8Array, options: OpenOptions): [Format, ReadMap] {
  const pack = packOf(bytes);
  if (pack) return ['foundry', readPack(pack, options)];
  let read = 0;
  let reported = 0;
  const json = openJson(bytes, (length) => {
    read += length;
    const done = READING_SHARE * Math.min(read / bytes.length, 1);
    if (done - reported < 0.01) return;
    reported = done;
    options.onProgress?.(done);
  });
  const reader = json && JSON_READERS.find((candidate) => candidate.recognises(json));
  const reading = json && reader?.read(json, options);
  finishJson(bytes);
  if (!reader && json?.has('id') && (json.has('extends') || json.has('light'))) {
    throw new InputError('The file is a rule pack, not a map. On the command line, give it with --rules.');
  }
  if (!reader || !reading) throw foreignFile();
  return [reader.format, reading];
}

function readAny(bytes: Uint8Array, options: OpenOptions): [Format, ReadMap] {
  const start = roughTextOf(bytes.subarray(0, START_BYTES));
  if (!start.trim() && bytes.length <= START_BYTES) throw new InputError('The file is empty.');
  checkNotForeign(bytes, start);
  if (/^\s*([{[]|\/[/*][^]*\{\s*")/.test(start)) return readJson(bytes, options);
  const reader = TEXT_READERS.find((candidate) => candidate.recognises(start));
  if (!reader) throw foreignFile();
  return [reader.format, reader.read(bytes)];
}

/** The scenes of a Foundry pack or adventure, whether they open or not. Any other file has none. */
export function packedScenes(file: Uint8Array): Level[] {
  try {
    const bytes = contentOf(file);
    const documents = packOf(bytes)?.documents ?? [openJson(bytes)].filter((json) => json !== null);
    return scenesIn(documents).map(({ id, name }) => ({ id, name }));
  } catch (error) {
    if (error instanceof InputError) return [];
    throw error;
  }
}

/** Opens a map in any format that Torchlit reads. The content decides the format. Bad input throws an InputError. */
export function openFile(file: Uint8Array, options: OpenOptions = {}): Opened {
  const [format, reading] = readAny(contentOf(file), options);
  const { scene, notes = [] } = reading;
  const summary = `${FORMAT_NAMES[format]}: ${summaryOf(scene)}.`;
  if (format !== 'torchlit' && format !== 'campaign') {
    scene.settings = {
      ...named(stemOf(options.name ?? '')),
      ...scene.settings,
      importReport: { summary, notes: [...notes] },
    };
  }
  options.onProgress?.(1);
  const { name = 'Map' } = scene.settings;
  const wantedPicture = scene.picture ? null : (scene.settings.wantedPicture ?? null);
  const alone = { maps: [{ id: '1', name }], map: '1', levels: [], level: null };
  return { notes, guesses: [], ...alone, ...reading, wantedPicture, format, summary };
}
