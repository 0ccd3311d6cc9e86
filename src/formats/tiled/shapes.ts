import type { Point } from '../../scene/index.ts';
import type { TiledObject } from './schema.ts';

const ELLIPSE_SIDES = 16;

function cornersOf({ width, height, gid, ellipse, polygon }: TiledObject): Point[] {
  if (polygon) return polygon.map(({ x, y }) => [x, y]);
  if (width === 0 && height === 0) return [];
  if (ellipse) {
    return Array.from({ length: ELLIPSE_SIDES }, (_, corner) => {
      const angle = (2 * Math.PI * corner) / ELLIPSE_SIDES;
      return [(width * (1 + Math.cos(angle))) / 2, (height * (1 + Math.sin(angle))) / 2];
    });
  }
  // A tile placed as an object hangs from its bottom left corner.
  const far = gid ? -height : height;
  return [
    [0, 0],
    [width, 0],
    [width, far],
    [0, far],
  ];
}

/** An object's outline as a polyline, in pixels. A point has none. */
export function outlineOf(object: TiledObject): Point[] {
  const corners = cornersOf(object);
  const points = object.polyline?.map(({ x, y }) => [x, y]) ?? [...corners, ...corners.slice(0, 1)];
  const turn = (object.rotation * Math.PI) / 180;
  const [cos, sin] = [Math.cos(turn), Math.sin(turn)];
  return points.map(([x, y]) => [object.x + x * cos - y * sin, object.y + x * sin + y * cos]);
}
