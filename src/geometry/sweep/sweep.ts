import type { Box, Point } from '../../scene/index.ts';
import { centreOf, isEmptyBox } from '../box.ts';
import { blockerOf } from '../line.ts';
import type { Obstacles } from '../obstacles.ts';
import { originOf } from '../origin.ts';
import { RunList } from '../run-list.ts';
import type { Channel } from '../wall-kinds.ts';
import { RowSweep } from './row-sweep.ts';

/** The reach kernel. It keeps its buffers between calls, so it allocates nothing for a cell or a row. */
export class Sweep {
  readonly #obstacles: Obstacles;
  readonly #rows: RowSweep;
  readonly #reached = new RunList();
  readonly #certain = new RunList();
  readonly #checked = new RunList();

  constructor(obstacles: Obstacles) {
    this.#obstacles = obstacles;
    this.#rows = new RowSweep(obstacles);
  }

  /** The floor cells of `box`, a part of the map, that have a clear line from a point. Valid until the next call. */
  reach(point: Point, box: Box, channel: Channel): RunList {
    const origin = isEmptyBox(box) ? null : originOf(this.#obstacles, point, channel);
    if (!origin) {
      this.#reached.clear();
      return this.#reached;
    }
    this.#rows.run(origin, box, channel, false, this.#reached);
    if (!this.#rows.metLimited) return this.#reached;
    this.#rows.run(origin, box, channel, true, this.#certain);
    return this.#checkBehindLimited(point, channel);
  }

  /** A sweep cannot count walls, so each cell behind a limited one gets the line test. Both lists share one order. */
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
