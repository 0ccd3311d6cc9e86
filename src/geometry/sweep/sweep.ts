import { boundsOf, type Box, type Point } from '../../scene/index.ts';
import { areaOf, cellsAround, intersection, isEmptyBox, union } from '../box.ts';
import type { Obstacles } from '../obstacles.ts';
import { type Origin, originOf } from '../origin.ts';
import type { ReachMemo } from '../reach-memo.ts';
import { RunList } from '../run-list.ts';
import type { Channel } from '../walls.ts';
import { followBeams } from './beams.ts';
import { FIRST_REACH, walkOwnRow } from './own-row.ts';
import { RowSweep } from './row-sweep.ts';

/** Added to a radius, so that rounding never costs a cell on its very edge. */
const SPARE = 1 / 1024;
/** In cells. A light this small is remembered whole. */
const SMALL_RADIUS = 40;

/** The reach kernel. It keeps its buffers between calls, so it allocates nothing for a cell or a row. */
export class Sweep {
  readonly #obstacles: Obstacles;
  readonly #rows: RowSweep;

  readonly #reached = new RunList();

  constructor(obstacles: Obstacles) {
    this.#obstacles = obstacles;
    this.#rows = new RowSweep(obstacles);
  }

  /**
   * The floor cells of `box`, a part of the map, that have a clear line from a point. Valid until the next call.
   * With a `radius` in cells, those beyond it in a straight line may be there or not.
   */
  reach(point: Point, box: Box, channel: Channel, radius = Infinity): RunList {
    const obstacles = this.#obstacles;
    if (obstacles.scene.walls.length === 0 && followBeams(obstacles.rock, point, box, this.#reached))
      return this.#reached;
    const memo = obstacles.lightMemo;
    return memo && channel === 'light'
      ? this.#recall(memo, point, box, radius)
      : this.#trace(point, box, channel, radius);
  }

  #recall(memo: ReachMemo, point: Point, box: Box, radius: number): RunList {
    const known = memo.recall(point, box, radius);
    if (known || isEmptyBox(box)) return known ?? this.#trace(point, box, 'light', radius);
    // The next question is mostly about another part of the same light.
    const around = intersection(cellsAround(point, radius), boundsOf(this.#obstacles.scene));
    const whole = radius <= SMALL_RADIUS ? union(around, box) : box;
    const runs = memo.keep(point, whole, radius, this.#trace(point, whole, 'light', radius));
    return areaOf(whole) === areaOf(box) ? runs : (memo.recall(point, box, radius) as RunList);
  }

  #trace(point: Point, box: Box, channel: Channel, radius: number): RunList {
    const obstacles = this.#obstacles;
    const runs = this.#reached;
    runs.clear();
    if (isEmptyBox(box)) return runs;
    const hasWalls = obstacles.mayHaveWalls(point, box);
    if (!hasWalls && followBeams(obstacles.rock, point, box, runs)) return runs;
    const origin = originOf(obstacles, point, channel);
    if (!origin) return runs;
    this.#rows.radius = radius + SPARE;
    this.#rows.channel = channel;
    walkOwnRow(obstacles, channel, origin, box, runs);
    for (let direction = 1; direction >= -1; direction -= 2) {
      if (hasWalls) this.#sweepAmongWalls(origin, direction, box, runs);
      else this.#rows.run(origin, direction, box, null, runs);
    }
    return runs;
  }

  /** Nearly level rays would fetch walls from the whole width of a map, so narrower boxes are tried first. */
  #sweepAmongWalls(origin: Origin, direction: number, box: Box, runs: RunList): void {
    const start = runs.end;
    const column = Math.floor(origin.x);
    const isInside = column >= box.minX && column < box.maxX;
    for (let reach = FIRST_REACH; isInside && 4 * reach < box.maxX - box.minX; reach *= 4) {
      const trial = { ...box, minX: Math.max(box.minX, column - reach), maxX: Math.min(box.maxX, column + reach) };
      this.#rows.run(origin, direction, box, trial, runs);
      if (!this.#rows.hasPassed(origin.x - reach + 1, origin.x + reach - 1)) return;
      runs.end = start;
    }
    this.#rows.run(origin, direction, box, box, runs);
  }
}
