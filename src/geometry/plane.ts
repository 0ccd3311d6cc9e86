// Measures between points and segments. Whether a line is clear is decided exactly, in line.ts, and never by these.
import { type Point, roundCoordinate } from '../scene/index.ts';

export interface Segment {
  readonly from: Point;
  readonly to: Point;
}

export const distance = (a: Point, b: Point): number => Math.sqrt((b[0] - a[0]) ** 2 + (b[1] - a[1]) ** 2);

export const samePoint = (a: Point, b: Point): boolean => a[0] === b[0] && a[1] === b[1];

export const cellOf = ([x, y]: Point): Point => [Math.floor(x), Math.floor(y)];

export const clamp = (value: number, min: number, max: number): number => Math.max(min, Math.min(max, value));

/** The point as the scene would store it. */
export const roundPoint = ([x, y]: Point): Point => [roundCoordinate(x), roundCoordinate(y)];

export const roundTo = (value: number, step: number): number => Math.round(value / step) * step + 0;

/** The point at a share of the way from one to another. */
export const pointAlong = (from: Point, to: Point, share: number): Point => [
  from[0] + (to[0] - from[0]) * share,
  from[1] + (to[1] - from[1]) * share,
];

export const midpointOf = ({ from, to }: Segment): Point => pointAlong(from, to, 0.5);

/** The share of the way at which a point stands beside the segment's line; below 0 or above 1 beyond its ends. */
export function shareAlong({ from, to }: Segment, [x, y]: Point): number {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  return ((x - from[0]) * dx + (y - from[1]) * dy) / (dx * dx + dy * dy || 1);
}

/** The share of the way along a segment at which it comes nearest to a point. */
export const shareNearest = (segment: Segment, point: Point): number => clamp(shareAlong(segment, point), 0, 1);

export const nearestOn = (segment: Segment, point: Point): Point =>
  pointAlong(segment.from, segment.to, shareNearest(segment, point));

export const distanceTo = (segment: Segment, point: Point): number => distance(nearestOn(segment, point), point);

/** How far a point lies to the right of the segment's line, facing along it on screen. Exactly 0 for a stored point on it. */
export function offsetFrom({ from, to }: Segment, [x, y]: Point): number {
  return ((to[0] - from[0]) * (y - from[1]) - (to[1] - from[1]) * (x - from[0])) / distance(from, to);
}

/** The item with the least measure, if that is no more than `limit`. Of equals, the last. */
export function nearest<T>(items: Iterable<T>, measure: (item: T) => number, limit = Infinity): T | undefined {
  let best: T | undefined;
  let least = limit;
  for (const item of items) {
    const value = measure(item);
    if (value <= least) [best, least] = [item, value];
  }
  return best;
}

/** The point at an angle in degrees from another: 0 to the right, 90 down. */
export function polar([x, y]: Point, degrees: number, length: number): Point {
  const radians = (degrees * Math.PI) / 180;
  return [x + Math.cos(radians) * length, y + Math.sin(radians) * length];
}

/** From 0 up to 360. */
export const bearing = (from: Point, to: Point): number =>
  ((Math.atan2(to[1] - from[1], to[0] - from[0]) * 180) / Math.PI + 360) % 360;
