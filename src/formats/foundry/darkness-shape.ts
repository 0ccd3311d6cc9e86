// The shape of a darkness source that no circle can stand for: a cone, or one that ignores walls.
import {
  boxAround,
  cornersOf,
  edgesOf,
  intersection,
  isEmptyBox,
  type Obstacles,
  outlineOf,
  polar,
} from '../../geometry/index.ts';
import { boundsOf, type Point, type Polygon } from '../../scene/index.ts';
import type { Side } from '../importing/lights-on-walls.ts';
import { arc } from './region-shapes.ts';

/** In cells. The shape is this much larger all round, so that a centre on its tip or its very edge is inside. */
const HAIR = 1 / 64;

/** The part of a polygon inside a convex one that runs clockwise on the screen. */
function clipped(points: Point[], convex: readonly Point[]): Point[] {
  for (const { from: a, to: b } of edgesOf(convex)) {
    const depthOf = ([x, y]: Point): number => (b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0]);
    points = edgesOf(points).flatMap(({ from, to }): Point[] => {
      const [start, end] = [depthOf(from), depthOf(to)];
      const share = start / (start - end);
      const crossing: Point = [from[0] + (to[0] - from[0]) * share, from[1] + (to[1] - from[1]) * share];
      return [...(start >= 0 ? [from] : []), ...(start * end < 0 ? [crossing] : [])];
    });
  }
  return points;
}

/** The disc, or its cone, in convex pieces. */
function piecesOf(at: Point, radius: number, cone: Side | undefined): Point[][] {
  const rim = ([x, y]: Point, from: number, to: number): Point[] =>
    arc(radius + 2 * HAIR, from, to, 1).map(([dx, dy]) => [x + dx, y + dy]);
  if (!cone) return [rim(at, 0, 360).slice(1)];
  const angle = cone.angle > 180 ? cone.angle / 2 : cone.angle;
  return (cone.angle > 180 ? [-0.5, 0.5] : [0]).map((turn) => {
    const direction = cone.direction + turn * angle;
    const tip = polar(at, direction + 180, HAIR);
    return [tip, ...rim(tip, direction - angle / 2, direction + angle / 2)];
  });
}

/** `radius` is in cells. Polygons ignore walls, so these are cut to what the walls let through. None if it misses the map. */
export function darknessPolygons(
  obstacles: Obstacles,
  at: Point,
  radius: number,
  cone: Side | undefined,
  throughWalls = false,
): Polygon[] {
  const box = intersection(boxAround(at, radius + 1), boundsOf(obstacles.scene));
  if (isEmptyBox(box)) return [];
  const flat = throughWalls ? cornersOf(box).flat() : outlineOf(obstacles, at, box, 'light').points;
  const reached = Array.from({ length: flat.length / 2 }, (_, index): Point => [flat[2 * index], flat[2 * index + 1]]);
  return piecesOf(at, radius, cone)
    .map((piece) => ({ points: clipped(reached, piece) }))
    .filter(({ points }) => points.length >= 3);
}
