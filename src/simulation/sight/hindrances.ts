import { boxOfWall, cellsApart, clamp, givesCover, intersection, isWithin, Passage } from '../../geometry/index.ts';
import type { SightLine } from '../../rules/index.ts';
import {
  type Box,
  DEFAULT_DENSITY,
  DENSITIES,
  type Density,
  type Grid,
  InputError,
  type Point,
  type Wall,
  type Zone,
} from '../../scene/index.ts';
import type { World } from '../world.ts';
import { type Footprint, partsWhere } from '../zones/footprint.ts';
import { hasDarkness } from '../zones/zone-map.ts';

/** Something that may worsen a line of sight without being a wall that stops it. */
export type Hindrance =
  | (Footprint & { readonly kind: 'fog' })
  | (Footprint & { readonly kind: 'darkness'; readonly isBlocking: boolean })
  | (Footprint & { readonly kind: 'murk' })
  | { readonly kind: 'cover'; readonly box: Box; readonly wall: Wall };

export interface Meeting {
  readonly hindrance: Hindrance;
  readonly feetInFog: number;
}

/** A line's length in fog is a sum of rounded shares, and one that just equals the rating must pass. */
const FOG_SLACK = 1e-9;

/** Fog, darkness that hinders a line, and low walls in a box. Darkness counts only where `light` shows that nothing has beaten it. */
export function hindrancesIn(
  world: World,
  light: Uint8Array,
  box: Box,
  withCover = world.rules.countsCover,
): Hindrance[] {
  const { zones, rules, obstacles, width } = world;
  const isDark = (x: number, y: number): boolean =>
    hasDarkness(zones.magic?.[y * width + x] ?? 0) && light[y * width + x] === rules.light.worst;
  const found: Hindrance[] = [];
  for (const footprint of zones.within(box)) {
    const { zone } = footprint;
    if (zone.kind === 'fog') found.push({ kind: 'fog', ...footprint });
    if (zone.kind !== 'darkness') continue;
    const { isOpaque, isBlocking } = rules.darknessOf(zone);
    if (!isOpaque && !(isBlocking && rules.darknessDullsSenses)) continue;
    const parts = footprint.parts.flatMap((part) => partsWhere(intersection(part, box), isDark));
    found.push(
      isOpaque ? { kind: 'darkness', ...footprint, parts, isBlocking } : { kind: 'murk', ...footprint, parts },
    );
  }
  if (!withCover) return found;
  for (const wall of obstacles.wallsIn(box)) {
    if (wall.kind !== 'low' && wall.kind !== 'high') continue;
    // In whole cells, so that a line which only touches the wall passes through its box.
    const { minX, minY, maxX, maxY } = boxOfWall(wall);
    const around = {
      minX: Math.ceil(minX) - 1,
      minY: Math.ceil(minY) - 1,
      maxX: Math.floor(maxX) + 1,
      maxY: Math.floor(maxY) + 1,
    };
    found.push({ kind: 'cover', box: around, wall });
  }
  return found;
}

/** How thick a fog counts on a line that runs this many feet through it. */
export function densityOver(zone: Zone, feet: number): Density | null {
  const density = zone.density ?? DEFAULT_DENSITY;
  if (zone.visibility === undefined || !isWithin(feet - FOG_SLACK, zone.visibility)) return density;
  return density === 'heavy' ? 'light' : null;
}

const FOGS = [null, ...DENSITIES];
/** The level of darkness on a line counts them, in ten bits. */
const MOST_RANGES = 1022;

const COVERS = [null, 'low', 'high'] as const;

/** Fog, cover, murk, sparing and blocking darkness on a line, in a few bits each. Lines with the same levels are judged alike. */
export type HindranceBits = number;

/** A channel is the place of its lowest bit. */
const CHANNELS = { fog: 0, cover: 2, murk: 4, sparing: 8, blocking: 18 };
const channelOf = (one: Hindrance): number =>
  CHANNELS[one.kind === 'darkness' ? (one.isBlocking ? 'blocking' : 'sparing') : one.kind];

const levelIn = (levels: HindranceBits, channel: number): number =>
  (levels >>> channel) & (channel < CHANNELS.sparing ? 0x3 : 0x3ff);

/**
 * What lies on the lines from one eye to a row. Along a row, the places where those lines enter and leave a box move
 * one way only, so the two ends of a stretch bound all the lines between them. A stretch is halved until its bounds
 * agree, and so the work follows the edges of what is hidden, and not its area.
 *
 *           o  eye
 *          /|
 *        [fog]
 *        /  |
 *     ..xxxxx......  row
 */
export class RowSurvey {
  readonly #eye: Point;
  readonly #grid: Grid;
  /** At which senses end. Darkness counts by how many of them end before the line leaves it. */
  readonly #ranges: readonly number[];
  readonly #hindrances: readonly Hindrance[];
  /** For each halving under way, the hindrances that are still in doubt, and the most that each can come to. */
  readonly #doubts: Hindrance[];
  readonly #ceilings: number[] = [];
  readonly #near = new Passage();
  readonly #far = new Passage();
  #dy = 0;
  // Of the hindrance and the stretch last measured: feet in it for fog, and feet to its far side for darkness.
  #least = 0;
  #most = 0;

  constructor(eye: Point, grid: Grid, ranges: readonly number[], hindrances: readonly Hindrance[]) {
    this.#eye = eye;
    this.#grid = grid;
    if (ranges.length > MOST_RANGES)
      throw new InputError(`A creature's senses have more ranges than the limit of ${MOST_RANGES}.`);
    this.#ranges = ranges;
    this.#hindrances = hindrances;
    this.#doubts = [...hindrances];
  }

  forEachStretch(
    y: number,
    x0: number,
    x1: number,
    visit: (from: number, to: number, levels: HindranceBits) => void,
  ): void {
    const count = this.#hindrances.length;
    if (count === 0) return visit(x0, x1, 0);
    const middle = clamp(Math.floor(this.#eye[0]), x0, x1);
    this.#dy = y + 0.5 - this.#eye[1];
    if (x0 < middle) this.#split(x0, middle, 0, 0, count, visit);
    if (middle < x1) this.#split(middle, x1, 0, 0, count, visit);
  }

  /** Completes a line that has been aimed at a cell of a stretch. */
  describe(levels: HindranceBits, line: SightLine): void {
    const exit = (level: number): number | null => (level === 0 ? null : (this.#ranges[level - 1] ?? Infinity));
    line.fog = FOGS[levelIn(levels, CHANNELS.fog)];
    line.cover = COVERS[levelIn(levels, CHANNELS.cover)];
    line.murky = levelIn(levels, CHANNELS.murk) > 0;
    line.sparingExit = exit(levelIn(levels, CHANNELS.sparing));
    line.blockingExit = exit(levelIn(levels, CHANNELS.blocking));
  }

  /** Completes the line to one cell, and gives all that it meets. */
  follow([x, y]: Point, line: SightLine): Meeting[] {
    let levels = 0;
    this.#dy = y + 0.5 - this.#eye[1];
    const met = this.#hindrances.flatMap((hindrance) => {
      if (!this.#measure(hindrance, x, x)) return [];
      levels = raised(levels, channelOf(hindrance), this.#levelOf(hindrance, this.#least));
      return [{ hindrance, feetInFog: Math.max(0, this.#least) }];
    });
    this.describe(levels, line);
    return met;
  }

  /** `#doubts` from `first` to `end` may bear on the stretch, whose lines all have at least the `known` levels. */
  #split(
    x0: number,
    x1: number,
    known: HindranceBits,
    first: number,
    end: number,
    visit: (from: number, to: number, levels: HindranceBits) => void,
  ): void {
    const [doubts, ceilings] = [this.#doubts, this.#ceilings];
    let levels = known;
    let found = end;
    for (let i = first; i < end; i++) {
      const hindrance = doubts[i];
      const channel = channelOf(hindrance);
      if (this.#levelOf(hindrance, Infinity) <= levelIn(levels, channel) || !this.#measure(hindrance, x0, x1 - 1))
        continue;
      levels = raised(levels, channel, this.#levelOf(hindrance, this.#least));
      doubts[found] = hindrance;
      ceilings[found++ - end] = this.#levelOf(hindrance, this.#most);
    }
    let kept = end;
    for (let i = end; i < found; i++)
      if (ceilings[i - end] > levelIn(levels, channelOf(doubts[i]))) doubts[kept++] = doubts[i];
    if (kept === end) return visit(x0, x1, levels);
    const middle = (x0 + x1) >> 1;
    this.#split(x0, middle, levels, end, kept, visit);
    this.#split(middle, x1, levels, end, kept, visit);
  }

  #levelOf(hindrance: Hindrance, feet: number): number {
    if (feet === MISSED) return 0;
    if (hindrance.kind === 'murk') return 1;
    if (hindrance.kind === 'cover') return COVERS.indexOf(hindrance.wall.kind === 'high' ? 'high' : 'low');
    if (hindrance.kind === 'fog') return FOGS.indexOf(densityOver(hindrance.zone, feet));
    let level = 1;
    while (level <= this.#ranges.length && !isWithin(feet, this.#ranges[level - 1])) level++;
    return level;
  }

  /** Bounds the lines to the columns from one to another, on one side of the eye. Says whether any may meet it. */
  #measure(hindrance: Hindrance, firstX: number, lastX: number): boolean {
    const [eye, dy, near, far] = [this.#eye, this.#dy, this.#near, this.#far];
    const isLeft = firstX + 0.5 < eye[0];
    const nearDx = (isLeft ? lastX : firstX) + 0.5 - eye[0];
    const farDx = (isLeft ? firstX : lastX) + 0.5 - eye[0];
    const mayMeet = (box: Box): boolean => {
      near.through(box, eye, nearDx, dy);
      far.through(box, eye, farDx, dy);
      return Math.max(near.exit, far.exit) > Math.min(near.entry, far.entry);
    };
    if (!mayMeet(hindrance.box)) return false;
    if (hindrance.kind === 'cover') {
      this.#least = firstX === lastX ? 0 : MISSED;
      this.#most = 0;
      return firstX < lastX || givesCover(hindrance.wall, eye, [firstX + 0.5, eye[1] + dy]);
    }
    const isFog = hindrance.kind === 'fog';
    let least = 0;
    let most = 0;
    for (const part of hindrance.parts) {
      if (!mayMeet(part)) continue;
      const [soonest, latest] = [Math.min(near.exit, far.exit), Math.max(near.exit, far.exit)];
      const sure = soonest - Math.max(near.entry, far.entry);
      if (sure > 0) least = isFog ? least + sure : Math.max(least, soonest);
      most = isFog ? most + (latest - Math.min(near.entry, far.entry)) : Math.max(most, latest);
    }
    const { distance, feetPerCell } = this.#grid;
    const rule = isFog ? 'euclidean' : distance;
    this.#least = least > 0 ? least * cellsApart(rule, nearDx, dy) * feetPerCell : MISSED;
    this.#most = most * cellsApart(rule, farDx, dy) * feetPerCell;
    return most > 0;
  }
}

const MISSED = -1;

const raised = (levels: HindranceBits, channel: number, level: number): HindranceBits =>
  levels + (Math.max(0, level - levelIn(levels, channel)) << channel);
