import type { Box, Point } from '../scene/index.ts';
import type { Obstacles } from './obstacles.ts';
import { originOf } from './origin.ts';
import { depthAt, type Line, type Surface } from './outline/envelope.ts';
import { horizonOf, type Lookout } from './outline/horizon.ts';
import { Quarter } from './outline/quarter.ts';
import type { Channel } from './wall-kinds.ts';

/** A polygon that runs clockwise on screen around the point that it is seen from. */
export interface Outline {
  /** A flat list of x and y. */
  readonly points: readonly number[];
  /** For each corner, what the edge from it to the next corner lies on. */
  readonly surfaces: readonly Surface[];
}

const AXES: readonly Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** A range of slopes or a distance this small comes from rounding. */
const SLIVER = 1e-13;
const SAME_PLACE = 1e-9;

/**
 * All that a point reaches within a box, which grows to hold the point. It is empty for a point inside rock.
 * For drawing alone: it is worked out in floating point, and the kernels decide which cells are reached.
 */
export function outlineOf(obstacles: Obstacles, point: Point, within: Box, channel: Channel): Outline {
  const points: number[] = [];
  const surfaces: Surface[] = [];
  const origin = originOf(obstacles, point, channel);
  if (!origin) return { points, surfaces };
  const box = {
    minX: Math.min(within.minX, point[0]),
    minY: Math.min(within.minY, point[1]),
    maxX: Math.max(within.maxX, point[0]),
    maxY: Math.max(within.maxY, point[1]),
  };
  const lookout: Lookout = { obstacles, channel, box, point, origin };

  // Each corner is added with a shadow after it, which becomes a surface when one starts in the same place.
  const isAt = (index: number, [x, y]: Point): boolean =>
    Math.abs(points[index] - x) + Math.abs(points[index + 1] - y) < SAME_PLACE;
  const addCorner = (corner: Point): void => {
    if (isAt(points.length - 2, corner)) return;
    points.push(corner[0], corner[1]);
    surfaces.push('shadow');
  };
  for (const axis of AXES) {
    const quarter = new Quarter(point, axis);
    let previous: Line | undefined;
    for (const { from, to, line } of horizonOf(lookout, quarter)) {
      if (to - from < SLIVER) continue;
      if (previous && isContinuedBy(previous, line)) {
        points.length -= 2;
        surfaces.pop();
      } else addCorner(quarter.pointAt(from, depthAt(line, from)));
      const end = quarter.pointAt(to, depthAt(line, to));
      previous = isAt(points.length - 2, end) ? undefined : line;
      if (previous) surfaces[surfaces.length - 1] = line.surface;
      addCorner(end);
    }
  }
  if (surfaces.length > 1 && isAt(points.length - 2, [points[0], points[1]])) {
    points.length -= 2;
    surfaces.pop();
  }
  return { points, surfaces };
}

const isContinuedBy = (a: Line, b: Line): boolean =>
  a.surface === b.surface && a.across * b.offset === b.across * a.offset && a.ahead * b.offset === b.ahead * a.offset;
