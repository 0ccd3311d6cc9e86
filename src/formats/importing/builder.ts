import type { z } from 'zod';
import { boxAround, boxOfBoxes, clamp, distance, samePoint } from '../../geometry/index.ts';
import {
  batch,
  boundsOf,
  type Box,
  checkCount,
  createScene,
  type Edit,
  idPrefix,
  isDoor,
  type Item,
  ITEM_SCHEMAS,
  type ItemPatch,
  type Items,
  itemsOf,
  type Light,
  type Part,
  type Point,
  type Scene,
  type settingsSchema,
  type Wall,
} from '../../scene/index.ts';
import { compacted } from '../items.ts';
import { checkEntry } from '../json/read.ts';
import { Notes } from '../notes.ts';
import type { Guess, ReadMap } from '../opened.ts';
import { HAIRLINE, hairlinePieces, meetsBox } from './hairlines.ts';
import { lightsOnWalls } from './lights-on-walls.ts';
import { keyOfPoint } from './point-tree.ts';

/** A file does not say what its lights are. Unlike a torch, this source never burns down. */
const SOURCE = 'map-light';

/** A kind of guess: the note that counts its cases, and the label of the other reading. */
export type Doubt = readonly [phrase: string, label: string];

const ON_WALL: Doubt = [
  'light{s} {lies|lie} exactly on a wall, and {shines|shine} only to the right of it or below it.',
  'Shine to the other side',
];
const CLOSED_GAP: Doubt = ['hairline gap{s} between walls {was|were} closed with a short wall.', 'Leave the gaps open'];

export const clippedName = (name: string | null | undefined): string | undefined =>
  name?.trim().slice(0, 200) || undefined;

/** A scene's `name` setting, if there is a name to give. */
export function named(typed: string | null | undefined): { name?: string } {
  const name = clippedName(typed);
  return name ? { name } : {};
}

/** The whole cells that cover a picture's side. Exporters round it, so a sliver over makes no further cell. */
export const cellsOver = (side: number): number => Math.max(1, Math.ceil(side - 1e-3));

/** Collects what an importer finds, then tidies it the same way for every format and reports on it. */
export class MapBuilder {
  readonly scene: Scene;
  readonly notes = new Notes();
  readonly #flips = new Map<Doubt, Edit[]>();
  readonly #lastNumber: Record<Part, number> = { walls: 0, lights: 0, zones: 0, creatures: 0, pins: 0 };
  readonly #leftOut = new Set<string>();

  constructor(settings: z.input<typeof settingsSchema>) {
    this.scene = createScene(settings);
  }

  /** `place` is where the file has the item, for an error. Fields that are undefined are left out. */
  add<P extends Part>(part: P, fields: Partial<Items[P]>, place: string): Items[P] {
    const items = itemsOf(this.scene, part);
    checkCount(part, items.length + 1);
    const given: Record<string, unknown> = {};
    for (const field in fields) if (fields[field] !== undefined) given[field] = fields[field];
    given.id = idPrefix(part) + ++this.#lastNumber[part];
    const item = compacted(checkEntry(ITEM_SCHEMAS[part], given, place));
    items.push(item);
    return item;
  }

  addLight(fields: Partial<Light> & { bright: number; dim: number }, place: string): Light {
    const { settings } = this.scene;
    if (!settings.sources) {
      this.scene.settings = { ...settings, sources: { [SOURCE]: { name: 'map light', bright: 20, dim: 20 } } };
    }
    return this.add('lights', { ...fields, source: SOURCE }, place);
  }

  /** Gives a wall for each pair of neighbouring points. */
  addPolyline(points: readonly Point[], place: string, fields: Partial<Wall> = {}): Wall[] {
    return points.slice(1).map((to, index) => this.add('walls', { ...fields, from: points[index], to }, place));
  }

  /** Notes a guess about the whole scene. */
  guess(doubt: Doubt, edit: Edit): void {
    this.notes.say(doubt[0]);
    this.#flips.set(doubt, [edit]);
  }

  /** Counts one more case of a guess, with the edits that give its other reading. */
  countGuess(doubt: Doubt, ...edits: Edit[]): void {
    this.notes.count(doubt[0]);
    this.offer(doubt, edits);
  }

  /** Adds to the other reading of a guess that is noted already. */
  offer(doubt: Doubt, edits: readonly Edit[]): void {
    const flips = this.#flips.get(doubt) ?? [];
    for (const edit of edits) flips.push(edit);
    this.#flips.set(doubt, flips);
  }

  /** Checks an item that the scene does not get, and gives the edit that would add it. */
  withhold<P extends Part>(part: P, fields: Partial<Items[P]>, place: string): Edit {
    const item = this.add(part, fields, place);
    this.scene[part].pop();
    return { type: 'add', part, item } as Edit;
  }

  guessAbout(doubt: Doubt, { id }: Item, otherwise: ItemPatch): void {
    this.countGuess(doubt, { type: 'update', id, set: otherwise });
  }

  finish(): ReadMap {
    const { scene } = this;
    this.#dropLights('light{s} of no range {was|were} left out.', ({ bright, dim }) => !bright && !dim);
    this.#dropLights(
      'light{s} too far outside the map to reach it {was|were} left out.',
      (light) => !this.#reaches(light),
    );
    this.#dropWalls('of no length', ({ from, to }) => samePoint(from, to));
    const stage = this.#stage();
    this.#dropWalls('outside the map', (wall) => !meetsBox(wall, stage, HAIRLINE));
    const doubles = doublesAmong(scene.walls);
    this.#dropWalls('listed twice', (wall) => doubles.has(wall));
    for (const piece of hairlinePieces(scene.walls)) {
      this.countGuess(CLOSED_GAP, { type: 'remove', id: this.add('walls', piece, 'walls').id });
    }
    for (const [light, at] of lightsOnWalls(scene)) this.guessAbout(ON_WALL, light, { at });
    return { scene, notes: this.notes.sentences(), guesses: this.#guesses() };
  }

  #reaches({ at, bright = 0, dim = 0 }: Light): boolean {
    if (!at) return true;
    const { width, height, feetPerCell } = this.scene.settings.grid;
    return distance(at, [clamp(at[0], 0, width), clamp(at[1], 0, height)]) * feetPerCell <= bright + dim;
  }

  /** The box in which a wall can matter: the map, and whatever shines or spreads onto it from outside. */
  #stage(): Box {
    const { lights, zones, settings } = this.scene;
    const boxes = [
      ...lights.flatMap(({ at }) => (at ? [boxAround(at, 0)] : [])),
      ...zones.flatMap(({ circle }) =>
        circle ? [boxAround(circle.at, circle.radius / settings.grid.feetPerCell)] : [],
      ),
    ];
    return boxOfBoxes([boundsOf(this.scene), ...boxes]);
  }

  #dropLights(phrase: string, isUseless: (light: Light) => boolean): void {
    this.scene.lights = this.scene.lights.filter((light) => !isUseless(light) || this.#drop(light, phrase));
  }

  #dropWalls(cause: string, isUseless: (wall: Wall) => boolean): void {
    this.scene.walls = this.scene.walls.filter(
      (wall) =>
        !isUseless(wall) || this.#drop(wall, `${isDoor(wall) ? 'door' : 'wall'}{s} ${cause} {was|were} left out.`),
    );
  }

  #drop({ id }: Item, phrase: string): false {
    this.#leftOut.add(id);
    this.notes.count(phrase);
    return false;
  }

  #guesses(): Guess[] {
    return [...this.#flips].flatMap(([[phrase, label], flips]) => {
      const edits = flips.filter((edit) => !('id' in edit && this.#leftOut.has(edit.id)));
      return edits.length > 0 ? [{ note: this.notes.sentence(phrase), label, edit: batch(edits) }] : [];
    });
  }
}

/** All but its id and place. A one-way wall that runs the other way faces the other way. */
function natureOf({ id: _id, from, to, ...nature }: Wall): string {
  return JSON.stringify(nature) + (nature.oneWay ? keyOfPoint(from) < keyOfPoint(to) : '');
}

/** The walls that repeat an earlier one. */
function doublesAmong(walls: readonly Wall[]): Set<Wall> {
  const firsts = new Float64Array(walls.length).map((_, at) =>
    Math.min(keyOfPoint(walls[at].from), keyOfPoint(walls[at].to)),
  );
  const lasts = new Float64Array(walls.length).map((_, at) =>
    Math.max(keyOfPoint(walls[at].from), keyOfPoint(walls[at].to)),
  );
  const compare = (a: number, b: number): number => firsts[a] - firsts[b] || lasts[a] - lasts[b];
  const order = Array.from(walls.keys()).sort(compare);
  const doubles = new Set<Wall>();
  for (let start = 0, end = 1; start < order.length; start = end++) {
    while (end < order.length && compare(order[start], order[end]) === 0) end++;
    if (end - start === 1) continue;
    const seen = new Set<string>();
    for (const index of order.slice(start, end)) {
      const wall = walls[index];
      const nature = natureOf(wall);
      if (seen.has(nature)) doubles.add(wall);
      seen.add(nature);
    }
  }
  return doubles;
}
