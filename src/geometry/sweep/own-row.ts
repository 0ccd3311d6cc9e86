import type { Box } from '../../scene/index.ts';
import type { Obstacles } from '../obstacles.ts';
import { columnOf, isOnWall, type Origin } from '../origin.ts';
import type { RunList } from '../run-list.ts';
import type { WallFilter } from './wall-filter.ts';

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
  for (const wall of obstacles.wallsIn({ minX: Math.min(x, x0), minY: y, maxX: Math.max(x, x1), maxY: y })) {
    const fromY = wall.from[1] - y;
    const toY = wall.to[1] - y;
    if (fromY === toY || !filter.stops(wall, origin)) continue;
    const crossing = (wall.from[0] * toY - wall.to[0] * fromY) / (toY - fromY);
    const isRight = (crossing - x || -origin.nudgeX) > 0;
    if (fromY < 0 || toY < 0) narrow(above, crossing, isRight);
    if (fromY > 0 || toY > 0) narrow(below, crossing, isRight);
  }
  // A nudged line runs just below the centre line; any other may use either side.
  runs.pushWhere(y - 0.5, x0, x1, (column) => {
    const centre = column + 0.5;
    if (centre >= below.from && centre < below.to) return true;
    if (centre < above.from || centre >= above.to) return false;
    return origin.nudgeX === 0 && !isOnWall(obstacles, centre, y, filter.channel);
  });
}

function narrow(gap: Gap, wallX: number, isRight: boolean): void {
  if (isRight) gap.to = Math.min(gap.to, wallX);
  else gap.from = Math.max(gap.from, wallX);
}
