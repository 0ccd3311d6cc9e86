// Foundry's scenes come alone, in an adventure, or in a pack with a document on each line.
import { z } from 'zod';
import { campaignOf, checkMapCount, counted, inFull, InputError, quote, unknownWord } from '../../scene/index.ts';
import { Campaign } from '../../simulation/index.ts';
import { LINE_FEED, RETURN, SPACE } from '../bytes.ts';
import { summaryOf } from '../describe.ts';
import { clippedName } from '../importing/builder.ts';
import { finishJson, type JsonList, type JsonObject, longList, openJson } from '../json/read.ts';
import { CLOSE_OBJECT, OPEN_OBJECT } from '../json/syntax.ts';
import {
  checkLimit,
  FORMAT_NAMES,
  type JsonReader,
  type Level,
  type OpenOptions,
  picked,
  type ReadMap,
  reworded,
} from '../opened.ts';
import { checkNotIds, readScene } from './read.ts';

/** Of a pack's lines, and of its scenes. */
const MOST_DOCUMENTS = 20_000;

/** The Compendium Folders module keeps each folder of a pack as an empty document of this name. */
const FOLDER_NAME = '#[CF_tempEntity]';

const label = z.string().nullish().catch(null);
const headSchema = z.object({ _id: label, name: label, $$deleted: z.unknown().optional() });
const adventureSchema = z.object({ scenes: longList, actors: longList.nullish() });

interface PackedScene extends Level {
  readonly json: JsonObject;
  readonly actors?: JsonList | null;
}

const isScene = (json: JsonObject): boolean =>
  json.has('width') && ['grid', 'gridType', 'walls', 'padding'].some((field) => json.has(field));

const isAdventure = (json: JsonObject): boolean =>
  json.has('scenes') && ['_id', 'name', 'folders', 'actors', 'journal'].some((field) => json.has(field));

/** The lines that are not blank, without their blanks, and their numbers. */
function* linesOf(bytes: Uint8Array): Generator<[line: Uint8Array, number: number]> {
  const separator = bytes.includes(LINE_FEED) ? LINE_FEED : RETURN;
  for (let start = 0, number = 1; start < bytes.length; start++) {
    if (bytes[start] === separator) number++;
    if (bytes[start] <= SPACE) continue;
    const next = bytes.indexOf(separator, start);
    let end = next < 0 ? bytes.length : next;
    while (bytes[end - 1] <= SPACE) end--;
    yield [bytes.subarray(start, end), number];
    start = end - 1;
  }
}

interface FoundryPack {
  /** Those that hold. */
  readonly documents: readonly JsonObject[];
  /** What is wrong with each line that cannot be read. A crash leaves one cut off, and Foundry reads on too. */
  readonly broken: readonly string[];
}

/** Null for any file but a pack of several lines. */
export function packOf(bytes: Uint8Array): FoundryPack | null {
  const [first, second] = linesOf(bytes);
  if (first?.[0].at(-1) !== CLOSE_OBJECT || second?.[0][0] !== OPEN_OBJECT) return null;
  const documents = new Map<string, JsonObject>();
  const broken: string[] = [];
  let count = 0;
  for (const [line, number] of linesOf(bytes)) {
    checkLimit('pack', 'lines', ++count, MOST_DOCUMENTS);
    let json: JsonObject | null = null;
    try {
      finishJson(line);
      json = openJson(line);
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      broken.push(error.message.replace('line 1,', `line ${number},`));
    }
    if (count === 1 && !json?.has('_id') && !json?.has('$$indexCreated')) return null;
    const head = json?.read(headSchema);
    if (!json || !head?._id) continue;
    if (head.$$deleted) documents.delete(head._id);
    else documents.set(head._id, json);
  }
  return { documents: [...documents.values()], broken };
}

export function scenesIn(documents: readonly JsonObject[]): PackedScene[] {
  const scenes = new Map<string, PackedScene>();
  const add = (json: JsonObject, actors?: JsonList | null): void => {
    const head = json.read(headSchema);
    if (head.name === FOLDER_NAME) return;
    const number = scenes.size + 1;
    // Two adventures may each have their own copy of a scene.
    const id = head._id && !scenes.has(head._id) ? head._id : String(number);
    scenes.set(id, { id, name: clippedName(head.name) ?? `Scene ${number}`, json, actors });
  };
  for (const json of documents) {
    if (isScene(json)) add(json);
    else if (isAdventure(json)) {
      const adventure = json.read(adventureSchema);
      checkNotIds(adventure, ['scenes']);
      checkLimit('pack', 'scenes', scenes.size + adventure.scenes.length, MOST_DOCUMENTS);
      for (const scene of adventure.scenes.objects()) add(scene, adventure.actors);
    }
  }
  return [...scenes.values()];
}

/** `SCENE`, `SCENE/LEVEL` or, where there is one scene, `LEVEL`. A name may itself hold a slash. */
function choose(scenes: readonly PackedScene[], wanted: string | undefined): [PackedScene, level?: string] {
  if (wanted === undefined) return [scenes[0]];
  for (let end = wanted.length; end > 0; end = wanted.lastIndexOf('/', end - 1)) {
    const scene = picked(scenes, wanted.slice(0, end));
    if (scene) return [scene, wanted.slice(end + 1) || undefined];
  }
  if (scenes.length === 1) return [scenes[0], wanted];
  const names = scenes.map(({ name }) => name);
  throw new InputError(unknownWord('scene', wanted, names));
}

/** A scene that cannot be read is named, and bars no other. */
function readWhole(scenes: readonly PackedScene[]): ReadMap {
  checkMapCount(scenes.length);
  const notes: string[] = [];
  const maps = scenes.flatMap(({ name, json, actors }) => {
    try {
      const first = readScene(json, undefined, actors);
      const levels = (first.levels ?? []).map((level) => ({
        name: clippedName(`${name}: ${level.name}`),
        reading: level.id === first.level ? first : readScene(json, level.id, actors),
      }));
      return levels.length > 0 ? levels : [{ name, reading: first }];
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      notes.push(`The scene ${quote(name)} was left out. ${error.message}`);
      return [];
    }
  });
  if (maps.length === 0) throw new InputError(notes[0]);
  const [first, ...rest] = maps.map(({ name, reading: { scene, notes: own = [] } }) => ({
    ...scene,
    settings: {
      ...scene.settings,
      name,
      importReport: { summary: `${FORMAT_NAMES.foundry}: ${summaryOf(scene)}.`, notes: own },
    },
  }));
  const campaign = new Campaign(campaignOf(first));
  for (const scene of rest) campaign.apply(campaign.join(scene).edit);
  return { scene: first, notes: [...notes, ...first.settings.importReport.notes], campaign: { maps: campaign.maps } };
}

function readScenes(scenes: readonly PackedScene[], { level: wanted, whole }: OpenOptions): ReadMap {
  if (scenes.length === 0) {
    throw new InputError(
      "The file is from Foundry, but holds no scene. Bring the pack of its maps, or a scene's Export Data.",
    );
  }
  if (whole) return readWhole(scenes);
  const [{ id, name, json, actors }, level] = choose(scenes, wanted);
  const maps = scenes.map((scene) => ({ id: scene.id, name: scene.name }));
  if (scenes.length === 1) {
    const reading = readScene(json, level, actors);
    // A level is often named as its scene is, and is then what was meant.
    const namesake = wanted === undefined ? undefined : picked(reading.levels ?? [], wanted);
    const isOther = namesake && namesake.id !== reading.level;
    return { ...(isOther ? readScene(json, namesake.id, actors) : reading), maps, map: id };
  }
  const inScene = (message: string): string => `In the scene ${quote(name)}: ${message}`;
  const reading = reworded(() => readScene(json, level, actors), inScene);
  const note = `The file has ${inFull(scenes.length)} scenes; this is ${quote(name)}.`;
  return { ...reading, notes: [note, ...(reading.notes ?? [])], maps, map: id };
}

export function readPack({ documents, broken }: FoundryPack, options: OpenOptions): ReadMap {
  const scenes = scenesIn(documents);
  if (broken.length === 0) return readScenes(scenes, options);
  if (scenes.length === 0) throw new InputError(broken[0]);
  const reading = readScenes(scenes, options);
  const lines = counted(broken.length, 'line of the pack was', 'lines of the pack were');
  const note = `${lines} left out, so a scene may be missing or be an earlier copy. ${broken[0]}`;
  return { ...reading, notes: [note, ...(reading.notes ?? [])] };
}

export const foundryReader: JsonReader = {
  format: 'foundry',
  recognises: (json) => isScene(json) || isAdventure(json),
  read: (json, options) => readScenes(scenesIn([json]), options),
};
