// Convex polygons, which run clockwise on screen, so that the inside is on the right of each edge.
import { pointAlong } from '../../geometry/index.ts';
import type { Box, Point } from '../../scene/index.ts';
import { spanInside } from './framing.ts';

/** A signed distance from a line. */
export type Side = (x: number, y: number) => number;

/** From the line through two points; positive to its right, on screen. */
export function distanceFrom([x0, y0]: Point, [x1, y1]: Point): Side {
  const length = Math.hypot(x1 - x0, y1 - y0);
  return (x, y) => (length === 0 ? 0 : ((x1 - x0) * (y - y0) - (y1 - y0) * (x - x0)) / length);
}

/** The part of a polygon where `inside` is not negative. */
export function cut(polygon: readonly Point[], inside: Side): Point[] {
  const kept: Point[] = [];
  polygon.forEach((point, index) => {
    const next = polygon[(index + 1) % polygon.length];
    const [here, there] = [inside(point[0], point[1]), inside(next[0], next[1])];
    if (here >= 0) kept.push(point);
    if (here < 0 !== there < 0) kept.push(pointAlong(point, next, here / (here - there)));
  });
  return kept;
}

export const sidesOf = (polygon: readonly Point[]): Side[] =>
  polygon.map((corner, index) => distanceFrom(corner, polygon[(index + 1) % polygon.length]));

/** Visits the corners of the triangles that fill a polygon. */
export function eachVertexOf(polygon: readonly Point[], visit: (x: number, y: number) => void): void {
  for (let corner = 2; corner < polygon.length; corner++) {
    for (const [x, y] of [polygon[0], polygon[corner - 1], polygon[corner]]) visit(x, y);
  }
}

/** A centre on a wall lies this far to the right of it, or else this far squared below it, as it does for the light. */
export const HAIR = 1e-5;

/** Visits the cells in and about a box whose centres lie less than a cell from a segment along both axes. */
export function eachCellNear(from: Point, to: Point, box: Box, visit: (x: number, y: number) => void): void {
  if (from[0] === to[0] && from[1] === to[1]) return;
  const { minX, minY, maxX, maxY } = box;
  const lastY = Math.min(Math.ceil(Math.max(from[1], to[1]) + 0.5), maxY);
  for (let y = Math.max(Math.floor(Math.min(from[1], to[1]) - 0.5), minY); y < lastY; y++) {
    const span = spanInside(from, to, { minX, maxX, minY: y - 0.5, maxY: y + 1.5 });
    if (!span) continue;
    const [a, b] = [pointAlong(from, to, span[0])[0], pointAlong(from, to, span[1])[0]];
    for (let x = Math.floor(Math.min(a, b) - 0.5); x < Math.max(a, b) + 0.5; x++) visit(x, y);
  }
}
