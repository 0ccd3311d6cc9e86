import type { Box } from '../../scene/index.ts';
import type { Obstacles } from '../obstacles.ts';
import { columnOf, isOnWall, type Origin } from '../origin.ts';
import type { RunList } from '../run-list.ts';
import { endOfChain } from '../wall-index.ts';
import type { WallFilter } from './wall-filter.ts';

/** Walls are looked for this many cells to each side, then four times as far, for as long as rays get through. */
export const FIRST_REACH = 32;

/** The stretch of a row's centre line between the nearest walls that touch it from one side. */
interface Gap {
  from: number;
  to: number;
}

/** Adds the cells reached in the row on whose centre line the origin lies. Level rays have no slope to sweep by. */
export function walkOwnRow(obstacles: Obstacles, filter: WallFilter, origin: Origin, box: Box, runs: RunList): void {
  const row = Math.floor(origin.y) | 0;
  if (origin.y !== row + 0.5 || row < box.minY || row >= box.maxY) return;
  const { scene, rock } = obstacles;
  const { width } = scene.settings.grid;
  const rowStart = row * width;
  const start = rowStart + Math.min(Math.max(columnOf(origin) | 0, 0), width);
  const x0 = Math.max(box.minX | 0, rock.floorStart(start, rowStart + (box.minX | 0)) - rowStart);
  const x1 = rock.nextRock(start, rowStart + (box.maxX | 0)) - rowStart;
  if (x0 >= x1) return;
  if (scene.walls.length === 0) runs.push(row, x0, x1);
  else passWalls(obstacles, filter, origin, x0, x1, runs);
}

function passWalls(
  obstacles: Obstacles,
  filter: WallFilter,
  origin: Origin,
  x0: number,
  x1: number,
  runs: RunList,
): void {
  const { x, y } = origin;
  const above: Gap = { from: -Infinity, to: Infinity };
  const below: Gap = { from: -Infinity, to: Infinity };
  for (let reach = FIRST_REACH, isDone = false; !isDone; reach *= 4) {
    const minX = Math.max(x - reach, Math.min(x, x0));
    const maxX = Math.min(x + reach, Math.max(x, x1));
    for (const cluster of obstacles.clustersIn({ minX, minY: y, maxX, maxY: y })) {
      const { chains, rare } = cluster.screenFor(filter.channel);
      for (let head = 0; head < chains.length; head = endOfChain(chains, head)) {
        meet(chains, head + 1, endOfChain(chains, head), origin, above, below);
      }
      for (const wall of rare) {
        const isAcross = (wall.from[1] - y) * (wall.to[1] - y) <= 0;
        if (isAcross && filter.stops(wall, origin)) meet([...wall.from, ...wall.to], 0, 4, origin, above, below);
      }
    }
    isDone =
      minX <= Math.max(x0, Math.min(above.from, below.from)) && maxX >= Math.min(x1, Math.max(above.to, below.to));
  }
  const from = Math.max(x0, Math.floor(Math.min(above.from, below.from)));
  const to = Math.min(x1, Math.ceil(Math.max(above.to, below.to)));
  // A nudged line runs just below the centre line; any other may use either side.
  runs.pushWhere(y - 0.5, from, to, (column) => {
    const centre = column + 0.5;
    if (centre >= below.from && centre < below.to) return true;
    if (centre < above.from || centre >= above.to) return false;
    return origin.nudgeX === 0 && !isOnWall(obstacles, centre, y, filter.channel);
  });
}

/** Narrows the gaps by the walls of a chain that touch the origin's line. */
function meet(corners: readonly number[], start: number, end: number, origin: Origin, above: Gap, below: Gap): void {
  const { x, y } = origin;
  for (let i = start; i < end - 2; i += 2) {
    const fromY = corners[i + 1] - y;
    const toY = corners[i + 3] - y;
    if (fromY * toY > 0 || fromY === toY) continue;
    const crossing = (corners[i] * toY - corners[i + 2] * fromY) / (toY - fromY);
    const isRight = (crossing - x || -origin.nudgeX) > 0;
    if (fromY < 0 || toY < 0) narrow(above, crossing, isRight);
    if (fromY > 0 || toY > 0) narrow(below, crossing, isRight);
  }
}

function narrow(gap: Gap, wallX: number, isRight: boolean): void {
  if (isRight) gap.to = Math.min(gap.to, wallX);
  else gap.from = Math.max(gap.from, wallX);
}
