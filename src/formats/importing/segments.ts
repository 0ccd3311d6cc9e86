import { offsetFromWall, type Segment } from '../../geometry/index.ts';
import type { Box, Point, Wall } from '../../scene/index.ts';

/** -1 on a segment's left, 1 on its right, 0 on its line. */
const sideOf = (segment: Segment, x: number, y: number): number => Math.sign(offsetFromWall(segment as Wall, x, y));

/** Whether a segment comes within about `margin` of a box. With no margin, the answer is exact. */
export function meetsBox(segment: Segment, box: Box, margin: number): boolean {
  const { from, to } = segment;
  const minX = box.minX - margin;
  const minY = box.minY - margin;
  const maxX = box.maxX + margin;
  const maxY = box.maxY + margin;
  if (Math.max(from[0], to[0]) < minX || Math.min(from[0], to[0]) > maxX) return false;
  if (Math.max(from[1], to[1]) < minY || Math.min(from[1], to[1]) > maxY) return false;
  const upper = sideOf(segment, minX, minY) + sideOf(segment, maxX, minY);
  return Math.abs(upper + sideOf(segment, minX, maxY) + sideOf(segment, maxX, maxY)) < 4;
}

export const holdsPoint = (segment: Segment, [x, y]: Point): boolean =>
  meetsBox(segment, { minX: x, minY: y, maxX: x, maxY: y }, 0);

const straddles = (a: Segment, { from, to }: Segment): boolean =>
  sideOf(a, from[0], from[1]) * sideOf(a, to[0], to[1]) < 0;

export const touch = (a: Segment, b: Segment): boolean =>
  holdsPoint(a, b.from) ||
  holdsPoint(a, b.to) ||
  holdsPoint(b, a.from) ||
  holdsPoint(b, a.to) ||
  (straddles(a, b) && straddles(b, a));
