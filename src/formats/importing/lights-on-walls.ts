import { distance, opacityOf } from '../../geometry/index.ts';
import type { Light, Point, Scene, Wall } from '../../scene/index.ts';
import { keyOfPoint } from './point-key.ts';
import { PointTree } from './point-tree.ts';

/** Far enough to clear a wall after rounding, in cells. */
const STEP_ASIDE = 1 / 64;

/** A point on a wall counts as right of it, or else below it. This is just off the wall on the other side. */
function otherSide([x, y]: Point, { from, to }: Wall): Point {
  const scale = (STEP_ASIDE * Math.sign(to[1] - from[1] || from[0] - to[0])) / distance(from, to);
  return [x - (to[1] - from[1]) * scale, y + (to[0] - from[0]) * scale];
}

/** The lights that lie exactly on a wall that stops them, each with a place on the side that it does not light. */
export function* lightsOnWalls({ lights, walls }: Scene): Generator<[light: Light, otherSide: Point]> {
  const placed = lights.filter((light): light is Light & { at: Point } => !!light.at && !light.throughWalls);
  if (placed.length === 0) return;
  const places = new PointTree(Float64Array.from(placed, ({ at }) => keyOfPoint(at)));
  const wallsAt = new Map<number, Wall>();
  for (const wall of walls) {
    if (opacityOf(wall, 'light') !== 'solid') continue;
    places.along(wall, 0, (index) => {
      wallsAt.set(keyOfPoint(places.point(index)), wall);
      return true;
    });
  }
  for (const light of placed) {
    const wall = wallsAt.get(keyOfPoint(light.at));
    if (wall) yield [light, otherSide(light.at, wall)];
  }
}
