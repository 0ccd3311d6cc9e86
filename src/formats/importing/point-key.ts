import { LIMITS, type Point, STEPS_PER_CELL } from '../../scene/index.ts';

const SPAN = 2 * LIMITS.coordinate * STEPS_PER_CELL + 1;

/** A number that no other position of a scene has. Keys sort by x, then by y. */
export const keyOfPoint = (point: Point): number =>
  ((point[0] + LIMITS.coordinate) * SPAN + point[1] + LIMITS.coordinate) * STEPS_PER_CELL;

export function pointOfKey(key: number): Point {
  const column = Math.floor(key / SPAN);
  return [column / STEPS_PER_CELL - LIMITS.coordinate, (key - column * SPAN) / STEPS_PER_CELL - LIMITS.coordinate];
}
