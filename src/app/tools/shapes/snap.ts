import {
  boxAround,
  distance,
  distanceTo,
  nearest,
  nearestOn,
  type Obstacles,
  offsetFrom,
  roundPoint,
  samePoint,
} from '../../../geometry/index.ts';
import { type Point, STEPS_PER_CELL, type Wall } from '../../../scene/index.ts';

const STEP = 1 / STEPS_PER_CELL;

/** Rounding can put a point that is meant to be on a wall this far from it. */
export const ON_WALL = 2 * STEP;

export interface SnapOptions {
  /** How near, in cells, a wall must be to draw the point to it. */
  readonly reach: number;
  readonly toGrid: boolean;
  /** The ids of walls that do not attract: those being moved. */
  readonly except?: ReadonlySet<string>;
}

/** Where a wall's end goes: to the end of another wall, onto another wall, or to a corner of the grid. */
export function snapPoint(obstacles: Obstacles, at: Point, { reach, toGrid, except }: SnapOptions): Point {
  const walls = obstacles.wallsIn(boxAround(at, reach)).filter((wall) => !except?.has(wall.id));
  const end = nearest(
    walls.flatMap((wall) => [wall.from, wall.to]),
    (point) => distance(point, at),
    reach,
  );
  if (end) return end;
  const plain = roundPoint(toGrid ? [Math.round(at[0]), Math.round(at[1])] : at);
  const wall = nearest(walls, (candidate) => distanceTo(candidate, at), reach);
  if (!wall) return plain;
  // A corner of the grid that is under the pointer stays within reach, however near a wall passes.
  if (toGrid && distanceTo(wall, plain) > reach && distance(plain, at) < distanceTo(wall, at)) return plain;
  return roundPoint(nearestOn(wall, plain));
}

export const wallsEndingAt = (obstacles: Obstacles, point: Point): Wall[] =>
  obstacles.wallsIn(boxAround(point, 0)).filter((wall) => samePoint(wall.from, point) || samePoint(wall.to, point));

/**
 * A slanted wall passes between the positions that can be stored, so an end that is snapped onto it may fall a hair
 * short. This pushes such an end through, away from the wall's `other` end, and no light slips past.
 */
export function sealedEnd(obstacles: Obstacles, end: Point, other: Point, except?: ReadonlySet<string>): Point {
  const touched = obstacles
    .wallsIn(boxAround(end, ON_WALL))
    .filter((wall) => !except?.has(wall.id) && distanceTo(wall, end) <= ON_WALL);
  if (touched.some((wall) => samePoint(wall.from, end) || samePoint(wall.to, end))) return end;
  const short = touched.find(
    (wall) => Math.abs(offsetFrom(wall, other)) > ON_WALL && offsetFrom(wall, end) * offsetFrom(wall, other) > 0,
  );
  if (!short) return end;
  const side = Math.sign(offsetFrom(short, other));
  const around = [-STEP, 0, STEP].flatMap((dx) => [-STEP, 0, STEP].map((dy): Point => [end[0] + dx, end[1] + dy]));
  const through = around.filter((point) => offsetFrom(short, point) * side <= 0);
  return nearest(through, (point) => distance(point, end)) ?? end;
}
