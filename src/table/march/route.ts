import FlatQueue from 'flatqueue';
import { canStep, distance, type Obstacles } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import type { Footing } from '../player/knowledge.ts';
import { NEIGHBOURS } from '../view/cell-set.ts';

/** A search that has looked at this many cells gives up, so that a click on rock never holds up a huge map. */
const MOST_CELLS = 20_000;

export interface Destination {
  readonly isReached: (cell: Point) => boolean;
  /** In cells, no more than is left to walk. */
  readonly estimate: (cell: Point) => number;
  /** What entering a cell costs besides the step; Infinity bars it. */
  readonly toll: (cell: Point) => number;
}

interface Stop {
  readonly cell: Point;
  readonly cost: number;
  readonly previous?: Stop;
}

/** The cells of the cheapest walk, without the one that it starts from. Null if none is found. */
export function routeOf(obstacles: Obstacles, { cell, size }: Footing, aim: Destination): Point[] | null {
  const { width } = obstacles.scene.settings.grid;
  // The margin keeps the cells just off the map apart from those on it.
  const keyOf = ([x, y]: Point): number => y * (width + 2) + x;
  const start: Stop = { cell, cost: 0 };
  const best = new Map([[keyOf(cell), start]]);
  const queue = new FlatQueue<Stop>();
  for (let stop: Stop | undefined = start; stop && best.size < MOST_CELLS; stop = queue.pop()) {
    if (best.get(keyOf(stop.cell)) !== stop) continue;
    if (aim.isReached(stop.cell)) {
      const route: Point[] = [];
      for (let at = stop; at.previous; at = at.previous) route.push(at.cell);
      return route.reverse();
    }
    for (const [dx, dy] of NEIGHBOURS) {
      const next: Point = [stop.cell[0] + dx, stop.cell[1] + dy];
      const cost = stop.cost + distance(stop.cell, next) + aim.toll(next);
      if (cost >= (best.get(keyOf(next))?.cost ?? Infinity)) continue;
      if (!canStep(obstacles, { cell: stop.cell, size }, dx, dy)) continue;
      const better: Stop = { cell: next, cost, previous: stop };
      best.set(keyOf(next), better);
      queue.push(better, cost + aim.estimate(next));
    }
  }
  return null;
}
