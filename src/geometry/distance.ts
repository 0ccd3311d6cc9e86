import { type DistanceRule, type Grid, LIMITS, type Point } from '../scene/index.ts';

/** Feet such as 0.3 have no exact double. This keeps "a radius includes its end" true for them. */
const ROUNDING_SLACK = 1 + 2 ** -50;

/** No two points of a scene are this far apart, so a longer range can be cut to it. */
const FARTHEST = 4 * LIMITS.coordinate;

export function cellsApart(rule: DistanceRule, dx: number, dy: number): number {
  if (rule === 'euclidean') return Math.sqrt(dx * dx + dy * dy);
  const long = Math.max(Math.abs(dx), Math.abs(dy));
  const short = Math.min(Math.abs(dx), Math.abs(dy));
  return rule === '5-5-5' ? long : long + Math.floor(short / 2);
}

export function feetBetween(grid: Pick<Grid, 'feetPerCell' | 'distance'>, from: Point, to: Point): number {
  return cellsApart(grid.distance, to[0] - from[0], to[1] - from[1]) * grid.feetPerCell;
}

/** Under 5-10-5 a diagonal's price depends on those before it, so they are measured together. */
export const feetOfWalk = (grid: Pick<Grid, 'feetPerCell' | 'distance'>, steps: number, diagonals: number): number =>
  (steps - diagonals) * grid.feetPerCell + feetBetween(grid, [0, 0], [diagonals, diagonals]);

export const isWithin = (feet: number, range: number): boolean => feet <= range * ROUNDING_SLACK;

/** A range in cells. Under every rule, nothing farther than this along either axis is within the range. */
export const cellsOfRange = (grid: Grid, feet: number): number =>
  Math.min((feet * ROUNDING_SLACK) / grid.feetPerCell, FARTHEST);

/**
 * How many cells of a row lie within `range` cells of a point, walking away from the point.
 * The first is `firstDx` to the side of it, and the row is `dy` above or below it.
 */
export function cellsInRange(rule: DistanceRule, firstDx: number, dy: number, range: number): number {
  const rise = Math.abs(dy);
  if (rise > range) return 0;
  let widest = range;
  if (rule === 'euclidean') widest = Math.sqrt(range * range - rise * rise);
  else if (rule === '5-10-5') widest = Math.min(range - Math.floor(rise / 2), 2 * Math.floor(range - rise) + 2);
  // The estimate can be a cell out, and the distance itself has the last word.
  let count = Math.max(0, Math.floor(widest - firstDx) + 1);
  while (count > 0 && cellsApart(rule, firstDx + count - 1, dy) > range) count--;
  while (cellsApart(rule, firstDx + count, dy) <= range) count++;
  return count;
}
