import {
  areaOf,
  cellBox,
  cellsApart,
  cellsAround,
  cellsOfRange,
  centreOf,
  intersection,
  isWithin,
  type RunList,
  union,
} from '../../geometry/index.ts';
import type { Box, Point } from '../../scene/index.ts';
import { blankLook, type Gaze } from './gaze.ts';
import { columnsBehind, type Hindrance, hinder, hindrancesIn } from './hindrance.ts';
import { type SightCanvas, type Verdict, verdictOf } from './sight-canvas.ts';

const UNJUDGED = -1;

/** A hindrance, and the columns of one row that it may touch. */
interface Shade {
  readonly hindrance: Hindrance;
  readonly from: number;
  readonly to: number;
}

/**
 * Judges all that one eye has a line to. Most cells differ only in their light and in which senses reach them, so the
 * ruleset is asked once for each such pair. A cell under magic, or behind fog or cover, gets a look of its own.
 */
export class EyeScan {
  readonly #gaze: Gaze;
  readonly #eye: Point;
  readonly #canvas: SightCanvas;
  readonly #look = blankLook();
  readonly #ranges: number[];
  /** By how many of the ranges fall short, then by light. */
  readonly #verdicts: Int16Array;

  constructor(gaze: Gaze, eye: Point, canvas: SightCanvas) {
    this.#gaze = gaze;
    this.#eye = eye;
    this.#canvas = canvas;
    this.#ranges = gaze.viewer.ranges.filter(Number.isFinite).sort((a, b) => a - b);
    this.#verdicts = new Int16Array((this.#ranges.length + 1) * 256).fill(UNJUDGED);
  }

  run(): void {
    const { world, viewer, light } = this.#gaze;
    const inSight = world.sweep.reach(this.#eye, world.bounds, 'sight');
    const ownCell = cellBox(Math.floor(this.#eye[0]), Math.floor(this.#eye[1]));
    const throughWalls = Math.max(viewer.ghostsight, viewer.blindsight);
    const near = intersection(
      cellsAround(this.#eye, cellsOfRange(world.scene.settings.grid, throughWalls)),
      world.bounds,
    );
    const hindrances = hindrancesIn(world, light, union(union(inSight.bounds(), ownCell), near));

    inSight.forEach((y, x0, x1) => {
      this.#judgeRun(y, x0, x1, this.#shadesOn(y, x0, x1, hindrances));
      this.#canvas.finishRun(y, x0, x1);
    });
    if (throughWalls > 0) this.#judgeThroughWalls(near, maskOf(inSight, near), hindrances);
  }

  #shadesOn(y: number, x0: number, x1: number, hindrances: readonly Hindrance[]): Shade[] {
    const shades: Shade[] = [];
    for (const hindrance of hindrances) {
      const [from, to] = columnsBehind(hindrance.box, this.#eye, y);
      if (from < x1 && to > x0) shades.push({ hindrance, from, to });
    }
    return shades;
  }

  #judgeRun(y: number, x0: number, x1: number, shades: readonly Shade[]): void {
    const { zones, width } = this.#gaze.world;
    const { magic } = zones;
    let plainFrom = x0;
    if (magic || shades.length > 0) {
      for (let x = x0; x < x1; x++) {
        if (!magic?.[y * width + x] && !isShaded(shades, x)) continue;
        this.#judgePlain(y, plainFrom, x);
        this.#canvas.offer(y * width + x, this.#judgeCell(x, y, shades));
        plainFrom = x + 1;
      }
    }
    this.#judgePlain(y, plainFrom, x1);
  }

  #judgePlain(y: number, x0: number, x1: number): void {
    const { light, world } = this.#gaze;
    const { grid } = world.scene.settings;
    const ranges = this.#ranges;
    const reach = cellsOfRange(grid, ranges.at(-1) ?? 0);
    const dy = y + 0.5 - this.#eye[1];
    const isRowNear = Math.abs(dy) <= reach;
    for (let x = x0, index = y * world.width + x0; x < x1; x++, index++) {
      const dx = x + 0.5 - this.#eye[0];
      let ring = ranges.length;
      if (isRowNear && Math.abs(dx) <= reach) {
        const feet = cellsApart(grid.distance, dx, dy) * grid.feetPerCell;
        while (ring > 0 && isWithin(feet, ranges[ring - 1])) ring--;
      }
      const key = ring * 256 + light[index];
      if (this.#verdicts[key] === UNJUDGED) this.#verdicts[key] = this.#judgeCell(x, y, []);
      this.#canvas.offer(index, this.#verdicts[key]);
    }
  }

  #judgeCell(x: number, y: number, shades: readonly Shade[]): Verdict {
    const { viewer, world } = this.#gaze;
    const look = this.#look;
    this.#gaze.aim(look, this.#eye, x, y);
    for (const { hindrance, from, to } of shades) {
      if (x >= from && x < to)
        hinder(look, hindrance, this.#eye, centreOf(x, y), world.scene.settings.grid.feetPerCell);
    }
    return verdictOf(viewer.judge(look), viewer.seesGrey(look));
  }

  /** Ghostsight and blindsight have ranges, so the cells near the eye are judged once more, each with its walls. */
  #judgeThroughWalls(near: Box, inSight: Mask, hindrances: readonly Hindrance[]): void {
    const { sweep, scene, width } = this.#gaze.world;
    const uncovered = maskOf(sweep.reach(this.#eye, near, 'blindsight'), near);
    for (let y = near.minY; y < near.maxY; y++) {
      const shades = this.#shadesOn(y, near.minX, near.maxX, hindrances);
      for (let x = near.minX; x < near.maxX; x++) {
        if (scene.terrain[y * width + x] !== 0) continue;
        this.#look.blocked = !inSight(x, y);
        this.#look.totalCover = !uncovered(x, y);
        this.#canvas.offer(y * width + x, this.#judgeCell(x, y, shades));
      }
      this.#canvas.finishRun(y, near.minX, near.maxX);
    }
  }
}

function isShaded(shades: readonly Shade[], x: number): boolean {
  for (const { from, to } of shades) if (x >= from && x < to) return true;
  return false;
}

type Mask = (x: number, y: number) => boolean;

/** Copies what the runs hold of a box, as the next sweep will overwrite them. */
function maskOf(runs: RunList, box: Box): Mask {
  const cells = new Uint8Array(areaOf(box));
  const indexOf = (x: number, y: number): number => (y - box.minY) * (box.maxX - box.minX) + x - box.minX;
  runs.forEach((y, x0, x1) => {
    const [from, to] = [Math.max(x0, box.minX), Math.min(x1, box.maxX)];
    if (y >= box.minY && y < box.maxY && from < to) cells.fill(1, indexOf(from, y), indexOf(to, y));
  });
  return (x, y) => cells[indexOf(x, y)] === 1;
}
