import {
  cellBox,
  cellOf,
  cellsApart,
  cellsAround,
  cellsOfRange,
  intersection,
  isEmptyBox,
  isWithin,
  RunList,
  union,
} from '../../geometry/index.ts';
import { blankLine } from '../../rules/index.ts';
import type { Box, Creature, Point } from '../../scene/index.ts';
import type { Perceived, SeenCells, SeenCreatures } from '../results.ts';
import type { World } from '../world.ts';
import { isAntimagic } from '../zones/zone-map.ts';
import { type HindranceBits, RowSurvey } from './hindrances.ts';
import type { Observer } from './observer.ts';

/**
 * The cells of a box that a creature sees, drawn on a canvas that the next call will use again. With a `target`, each cell
 * has the value with which that creature would be seen there, if no other stood in between.
 */
export function cellsSeenBy(observer: Observer, within: Box, canvas: SightCanvas, target?: Creature): SeenCells {
  canvas.clear();
  const [plain, quenched]: Verdicts[] = [new Map(), new Map()];
  for (const eye of observer.eyes) {
    const verdicts = isAntimagic(observer.world.zones.magicAt(...cellOf(eye))) ? quenched : plain;
    new EyeScan(observer, eye, canvas, verdicts).run(within, target);
  }
  const { width, height } = observer.world.scene.settings.grid;
  return { width, height, data: canvas.data, grey: canvas.grey, bounds: canvas.bounds() };
}

export function perceivedBy(observer: Observer, isSeen: (x: number, y: number) => boolean): SeenCreatures {
  const { world, vision } = observer;
  const unseen = world.rules.sight.worst;
  const creatures = new Map<string, Perceived>();
  const unmasked = new Set<string>();
  for (const other of world.scene.creatures) {
    if (other.id === observer.creature.id || other.hidden) continue;
    // Nobody is seen in a cell that is not, except that a cell's cover is that of a medium creature.
    const mayShow = world.rules.countsCover && other.size !== 'medium' ? undefined : isSeen;
    const lines = observer.linesTo(other, mayShow).filter(({ value }) => value !== unseen);
    const best = observer.bestOf(lines);
    if (best) creatures.set(other.id, best.value);
    else if (observer.feels(other)) creatures.set(other.id, 'sensed');
    if (lines.some(({ line }) => vision.unmasks(line))) unmasked.add(other.id);
  }
  return { creatures, unmasked };
}

const UNJUDGED = -1;

/** By what lies on the line, then by how many of the ranges fall short, then by light. A large creature's eyes share it. */
type Verdicts = Map<HindranceBits, Int16Array>;

/**
 * Judges all that one eye has a line to. Most cells differ only in their light, in which senses reach them and in what
 * lies on the way, so the ruleset is asked once for each such case. A cell under magic is judged by itself.
 */
class EyeScan {
  readonly #observer: Observer;
  readonly #eye: Point;
  readonly #canvas: SightCanvas;
  readonly #line = blankLine();
  readonly #ranges: readonly number[];
  readonly #verdicts: Verdicts;
  #survey!: RowSurvey;

  constructor(observer: Observer, eye: Point, canvas: SightCanvas, verdicts: Verdicts) {
    this.#observer = observer;
    this.#eye = eye;
    this.#canvas = canvas;
    this.#ranges = observer.vision.ranges;
    this.#verdicts = verdicts;
  }

  run(within: Box, target: Creature | undefined): void {
    const { world, vision } = this.#observer;
    this.#line.target = target ? { creature: target, outlined: false, behind: null } : null;
    const { grid } = world.scene.settings;
    const inSight = world.sweep.reach(this.#eye, within, 'sight');
    const ownCell = cellBox(...cellOf(this.#eye));
    const throughWalls = Math.max(vision.throughWalls, vision.withoutSight);
    const near = intersection(cellsAround(this.#eye, cellsOfRange(grid, throughWalls)), within);
    const view = union(union(inSight.bounds(), ownCell), near);
    this.#survey = new RowSurvey(this.#eye, grid, this.#ranges, this.#observer.hindrancesTo(view, target));

    inSight.forEach((y, x0, x1) => {
      this.#survey.forEachStretch(y, x0, x1, (from, to, levels) => this.#judgeStretch(y, from, to, levels));
      this.#canvas.finishRun(y, x0, x1);
    });
    if (throughWalls > 0 && !isEmptyBox(near)) this.#judgeThroughWalls(near, inSight.maskIn(near));
  }

  #judgeStretch(y: number, x0: number, x1: number, levels: HindranceBits): void {
    const { zones, width } = this.#observer.world;
    const { magic } = zones;

    let plainFrom = x0;
    for (let x = x0; magic && x < x1; x++) {
      if (!magic[y * width + x]) continue;
      if (x > plainFrom) this.#judgePlain(y, plainFrom, x, levels);
      this.#canvas.offer(y * width + x, this.#judgeCell(x, y, levels));
      plainFrom = x + 1;
    }
    this.#judgePlain(y, plainFrom, x1, levels);
  }

  #judgePlain(y: number, x0: number, x1: number, levels: HindranceBits): void {
    let verdicts = this.#verdicts.get(levels);
    if (!verdicts)
      this.#verdicts.set(levels, (verdicts = new Int16Array((this.#ranges.length + 1) * 256).fill(UNJUDGED)));
    const { map, world } = this.#observer;
    const light = map.data;
    const { grid } = world.scene.settings;
    const dy = y + 0.5 - this.#eye[1];
    const reach = cellsOfRange(grid, this.#ranges.at(-1) ?? 0);
    // Beyond the longest range, only the light tells cells apart.
    const nearFrom = Math.abs(dy) <= reach ? Math.ceil(this.#eye[0] - 0.5 - reach) | 0 : x1;
    const nearTo = (Math.floor(this.#eye[0] - 0.5 + reach) | 0) + 1;
    const rowStart = y * world.width;
    for (let x = x0; x < x1; ) {
      const value = light[rowStart + x];
      let ring = this.#ranges.length;
      let end = x + 1;
      if (x >= nearFrom && x < nearTo) {
        const feet = cellsApart(grid.distance, x + 0.5 - this.#eye[0], dy) * grid.feetPerCell;
        while (ring > 0 && isWithin(feet, this.#ranges[ring - 1])) ring--;
      } else {
        const farTo = x < nearFrom ? Math.min(nearFrom, x1) : x1;
        while (end < farTo && light[rowStart + end] === value) end++;
      }
      const key = ring * 256 + value;
      if (verdicts[key] === UNJUDGED) verdicts[key] = this.#judgeCell(x, y, levels);
      this.#canvas.offerAll(rowStart + x, rowStart + end, verdicts[key]);
      x = end;
    }
  }

  #judgeCell(x: number, y: number, levels: HindranceBits): Verdict {
    const { vision } = this.#observer;
    const line = this.#line;
    this.#observer.aim(line, this.#eye, x, y);
    this.#survey.describe(levels, line);
    const value = vision.judge(line);
    return verdictOf(value, value !== this.#observer.world.rules.sight.worst && vision.seesGrey(line));
  }

  /** Senses that heed no walls have ranges, so the cells near the eye are judged once more, each with its walls. */
  #judgeThroughWalls(near: Box, inSight: (x: number, y: number) => boolean): void {
    const { sweep, scene, width } = this.#observer.world;
    const uncovered = sweep.reach(this.#eye, near, 'effect').maskIn(near);
    for (let y = near.minY; y < near.maxY; y++) {
      this.#survey.forEachStretch(y, near.minX, near.maxX, (from, to, levels) => {
        for (let x = from; x < to; x++) {
          if (scene.terrain[y * width + x] !== 0) continue;
          this.#line.blocked = !inSight(x, y);
          this.#line.totalCover = !uncovered(x, y);
          this.#canvas.offer(y * width + x, this.#judgeCell(x, y, levels));
        }
      });
      this.#canvas.finishRun(y, near.minX, near.maxX);
    }
  }
}

/** A sight value in the low byte, and above it whether the cell is seen in grey. */
type Verdict = number;

const GREY = 0x100;
/** From this many cells on, a call to `fill` beats a loop. */
const LONG_RUN = 16;

const verdictOf = (value: number, isGrey: boolean): Verdict => (isGrey ? value | GREY : value);

/** The bytes of a sight map. Only what the last view wrote is cleared, so a view costs nothing for the map's size. */
export class SightCanvas {
  readonly data: Uint8Array;
  readonly grey: Uint8Array;
  readonly #width: number;
  readonly #unseen: number;
  readonly #clearest: Verdict;
  readonly #written = new RunList();

  constructor({ scene, rules, width }: World) {
    this.#width = width;
    this.#unseen = rules.sight.worst;
    this.#clearest = rules.sight.best;
    this.data = new Uint8Array(scene.terrain.length).fill(this.#unseen);
    this.grey = new Uint8Array(scene.terrain.length);
  }

  clear(): void {
    this.#written.forEach((y, x0, x1) => {
      this.data.fill(this.#unseen, y * this.#width + x0, y * this.#width + x1);
      this.grey.fill(0, y * this.#width + x0, y * this.#width + x1);
    });
    this.#written.clear();
  }

  /** Keeps the best of all lines to a cell: the better value, and of equal ones the one in colour. */
  offer(index: number, verdict: Verdict): void {
    const value = verdict & 0xff;
    const held = this.data[index];
    if (value === held) {
      if (verdict < GREY) this.grey[index] = 0;
    } else if (Math.abs(value - this.#unseen) > Math.abs(held - this.#unseen)) {
      this.data[index] = value;
      this.grey[index] = verdict >> 8;
    }
  }

  offerAll(from: number, to: number, verdict: Verdict): void {
    if (verdict === this.#unseen) return;
    if (verdict !== this.#clearest || to - from < LONG_RUN) {
      for (let index = from; index < to; index++) this.offer(index, verdict);
      return;
    }
    this.data.fill(verdict, from, to);
    this.grey.fill(0, from, to);
  }

  /** Call for each run after offering its cells. */
  finishRun(y: number, from: number, to: number): void {
    const rowStart = y * this.#width;
    let [x0, x1] = [from, to];
    while (x0 < x1 && this.data[rowStart + x0] === this.#unseen) x0++;
    while (x0 < x1 && this.data[rowStart + x1 - 1] === this.#unseen) x1--;
    if (x0 < x1) this.#written.push(y, x0, x1);
  }

  bounds(): Box {
    return this.#written.bounds();
  }
}
