import { type CampaignData, type Edit, inFull, InputError, type Scene, type WantedPicture } from '../scene/index.ts';
import type { JsonObject } from './json/read.ts';

export const FORMAT_NAMES = {
  torchlit: 'Torchlit scene',
  campaign: 'Torchlit campaign',
  uvtt: 'Universal VTT map',
  foundry: 'Foundry VTT scene',
  watabou: 'One Page Dungeon',
  donjon: 'donjon dungeon',
  tiled: 'Tiled map',
  movingai: 'Moving AI map',
  text: 'Text map',
} as const;
export type Format = keyof typeof FORMAT_NAMES;

export const FROM_LEVELDB = 'import the scene in Foundry, right-click it and choose Export Data.';

export interface OpenOptions {
  /** The file's name. It names an imported scene that has no name of its own, and never decides the format. */
  readonly name?: string;
  /** The id or name of one of the file's `maps` or `levels`, or `MAP/LEVEL`. */
  readonly level?: string;
  /** Without `level`, the map of a campaign that this creature is on is opened. */
  readonly creature?: string;
  /** Reads every scene and level of a Foundry file into `campaign`. */
  readonly whole?: boolean;
  /** Hears the share of the work that is done, from 0 to 1. */
  readonly onProgress?: (done: number) => void;
}

/** Something that the file leaves open, and the other way to read it. */
export interface Guess {
  /** The one of `notes` that tells what was guessed. */
  readonly note: string;
  /** For a button: "Make them open doors". */
  readonly label: string;
  /** Turns the scene, as it was opened, into the other reading. */
  readonly edit: Edit;
}

/** A map of a file, or a floor of a map. */
export interface Level {
  readonly id: string;
  readonly name: string;
}

/** By its id, or else by its name in any case. */
export const picked = <Choice extends Level>(choices: readonly Choice[], wanted: string): Choice | undefined =>
  choices.find(({ id }) => id === wanted) ?? choices.find(({ name }) => name.toLowerCase() === wanted.toLowerCase());

/** Plain data that survives a structured clone. */
export interface Opened {
  readonly scene: Scene;
  readonly format: Format;
  /** What came in, as a sentence. */
  readonly summary: string;
  /** What was guessed, mended or left out, a sentence each. */
  readonly notes: string[];
  readonly guesses: Guess[];
  readonly wantedPicture: WantedPicture | null;
  /** The whole of a campaign file. `scene` is one of its maps. */
  readonly campaign?: CampaignData;
  /** Every map that the file holds; several in a campaign, or a Foundry pack or adventure. */
  readonly maps: Level[];
  /** The id of the one of `maps` that was opened. */
  readonly map: string;
  /** The floors to pick from; empty unless there are several. */
  readonly levels: Level[];
  /** The id of the one of `levels` that was opened. */
  readonly level: string | null;
}

/** What a format's reader gives. */
export type ReadMap = Pick<Opened, 'scene'> & Partial<Omit<Opened, 'format' | 'summary' | 'wantedPicture'>>;

export interface JsonReader {
  readonly format: Format;
  recognises(file: JsonObject): boolean;
  read(file: JsonObject, options: OpenOptions): ReadMap;
}

export interface TextReader {
  readonly format: Format;
  recognises(start: string): boolean;
  read(bytes: Uint8Array): ReadMap;
}

/** Does some work, and words any refusal anew, mostly to say where the fault lies. */
export function reworded<Result>(work: () => Result, reword: (message: string) => string): Result {
  try {
    return work();
  } catch (error) {
    throw error instanceof InputError ? new InputError(reword(error.message)) : error;
  }
}

export function checkLimit(holder: string, things: string, count: number, limit: number): void {
  if (count > limit) throw new InputError(`The ${holder} has more ${things} than the limit of ${inFull(limit)}.`);
}
