import type { Box, Point } from '../../scene/index.ts';
import { centreOf, isEmptyBox } from '../box.ts';
import { blockerOf } from '../line.ts';
import type { Obstacles } from '../obstacles.ts';
import { isPlainPoint, type Origin, originOf } from '../origin.ts';
import { RunList } from '../run-list.ts';
import type { Channel } from '../wall-kinds.ts';
import { suitsBeam } from './beam.ts';
import { FIRST_REACH, walkOwnRow } from './own-row.ts';
import { RowSweep } from './row-sweep.ts';
import { WallFilter } from './wall-filter.ts';

/** Added to a radius, so that rounding never costs a cell on its very edge. */
const SPARE = 1 / 1024;

/** The reach kernel. It keeps its buffers between calls, so it allocates nothing for a cell or a row. */
export class Sweep {
  readonly #obstacles: Obstacles;
  readonly #filter = new WallFilter();
  readonly #rows: RowSweep;
  readonly #plain = { x: 0.5, y: 0.5, nudgeX: 0, nudgeY: 0 };
  readonly #reached = new RunList();
  readonly #certain = new RunList();
  readonly #checked = new RunList();

  constructor(obstacles: Obstacles) {
    this.#obstacles = obstacles;
    this.#rows = new RowSweep(obstacles, this.#filter);
  }

  /**
   * The floor cells of `box`, a part of the map, that have a clear line from a point. Valid until the next call.
   * With a `radius` in cells, those beyond it in a straight line may be there or not.
   */
  reach(point: Point, box: Box, channel: Channel, radius = Infinity): RunList {
    const memo = this.#obstacles.lightMemo;
    if (memo === null || channel !== 'light') return this.#trace(point, box, channel, radius);
    return memo.recall(point, box, radius) ?? memo.keep(point, box, radius, this.#trace(point, box, channel, radius));
  }

  #trace(point: Point, box: Box, channel: Channel, radius: number): RunList {
    this.#rows.radius = radius + SPARE;
    const origin = isEmptyBox(box) ? null : this.#originOf(point, channel);
    if (!origin) {
      this.#reached.clear();
      return this.#reached;
    }
    this.#filter.reset(channel, false);
    this.#sweep(origin, box, this.#reached);
    if (!this.#filter.metLimited) return this.#reached;
    this.#filter.reset(channel, true);
    this.#sweep(origin, box, this.#certain);
    return this.#checkBehindLimited(point, channel);
  }

  /** One object serves all plain points: garbage for each light of a huge map would bring on a collection. */
  #originOf(point: Point, channel: Channel): Origin | null {
    if (!isPlainPoint(this.#obstacles, point, channel)) return originOf(this.#obstacles, point, channel);
    this.#plain.x = point[0];
    this.#plain.y = point[1];
    return this.#plain;
  }

  #sweep(origin: Origin, box: Box, runs: RunList): void {
    runs.clear();
    const hasWalls = this.#obstacles.mayHaveWalls(origin, box);
    if (!hasWalls && suitsBeam(origin, box)) {
      this.#rows.runAsBeam(origin, box, runs);
      return;
    }
    walkOwnRow(this.#obstacles, this.#filter, origin, box, runs);
    for (let direction = 1; direction >= -1; direction -= 2) {
      if (hasWalls) this.#sweepAmongWalls(origin, direction, box, runs);
      else this.#rows.run(origin, direction, box, null, runs);
    }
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

  /** Each cell behind a limited wall gets the line test. Both lists share one order. */
  #checkBehindLimited(point: Point, channel: Channel): RunList {
    const { data: certain, end } = this.#certain;
    let next = 0;
    const isReached = (x: number, y: number): boolean => {
      if (next < end && certain[next] === y && certain[next + 1] <= x) {
        if (x + 1 === certain[next + 2]) next += 3;
        return true;
      }
      return blockerOf(this.#obstacles, point, centreOf(x, y), channel) === null;
    };
    this.#checked.clear();
    this.#reached.forEach((y, x0, x1) => this.#checked.pushWhere(y, x0, x1, isReached));
    return this.#checked;
  }
}
