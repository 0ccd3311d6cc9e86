import { isOnMap, isSolid, type Point, type Scene } from '../scene/index.ts';
import type { Obstacles } from './obstacles.ts';
import { type Channel, offsetFromWall, opacityOf } from './walls.ts';

/**
 * A point that lines start from. One that lies exactly on a wall counts as moved off it by a hair along x and by far
 * less along y, and the nudges give the directions. They are both 0 for any other point.
 */
export interface Origin {
  readonly x: number;
  readonly y: number;
  readonly nudgeX: number;
  readonly nudgeY: number;
}

/** Right and down come first; the others serve a light on a rock face that would then be buried. */
const NUDGES: readonly Point[] = [
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

const cellAlong = (coordinate: number, nudge: number): number =>
  nudge < 0 ? Math.ceil(coordinate) - 1 : Math.floor(coordinate);

export const columnOf = (origin: Origin): number => cellAlong(origin.x, origin.nudgeX);
export const rowOf = (origin: Origin): number => cellAlong(origin.y, origin.nudgeY);

export function isOnWall(obstacles: Obstacles, x: number, y: number, channel: Channel): boolean {
  if (obstacles.scene.walls.length === 0) return false;
  return obstacles
    .wallsIn({ minX: x, minY: y, maxX: x, maxY: y })
    .some((wall) => offsetFromWall(wall, x, y) === 0 && opacityOf(wall, channel) !== 'none');
}

/** The point as the terrain alone places it: on a rock face it moves into the floor, and inside rock it is null. */
export function originInFloor(scene: Scene, [x, y]: Point): Origin | null {
  if (!Number.isInteger(x) && !Number.isInteger(y)) {
    return isSolid(scene, Math.floor(x), Math.floor(y)) ? null : { x, y, nudgeX: 0, nudgeY: 0 };
  }
  const ways = NUDGES.map(([nudgeX, nudgeY]) => ({ x, y, nudgeX, nudgeY }));
  const isInRock = (way: Origin): boolean => isSolid(scene, columnOf(way), rowOf(way));
  if (!ways.some(isInRock)) return { x, y, nudgeX: 0, nudgeY: 0 };
  return ways.find((way) => isOnMap(scene, columnOf(way), rowOf(way)) && !isInRock(way)) ?? null;
}

/** Null for a point inside rock. */
export function originOf(obstacles: Obstacles, point: Point, channel: Channel): Origin | null {
  const origin = originInFloor(obstacles.scene, point);
  if (origin?.nudgeX !== 0 || !isOnWall(obstacles, origin.x, origin.y, channel)) return origin;
  return { x: origin.x, y: origin.y, nudgeX: 1, nudgeY: 1 };
}
