// On a painted map, much of a floor has its walls' colour. But only a wall has an edge that runs all along it.
// Lengths are in cells.
import {
  boxAround,
  boxOfSegment,
  clamp,
  distance,
  distanceTo,
  pointAlong,
  type Segment,
  SpatialIndex,
} from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import { difference } from './colour.ts';
import { TOUCH } from './ends.ts';
import { pixelOfCells, type Reduced } from './pixels.ts';

/** How far a wall's edge may lie from its middle, and how soft it may be. */
const REACH = 0.4;
const SOFTNESS = 0.06;
/** A step in colour that is an edge on any map. */
const CLEAR = 20;
/** A wall this short is too short to show an edge, and stays if it joins two that do. */
const LINK = 1;
/** Walls that join no others must be this long together. */
const SHORTEST = 1.5;

const lengthOf = ({ from, to }: Segment): number => distance(from, to);

const sumOf = (walls: readonly Segment[]): number => walls.reduce((sum, wall) => sum + lengthOf(wall), 0);

/** The largest step in colour across a wall, once the picture is averaged along it. */
function edgeOf(picture: Reduced, wall: Segment): number {
  const { width, height, rgb, pixelsPerCell } = picture;
  const [from, to] = [pixelOfCells(picture, wall.from), pixelOfCells(picture, wall.to)];
  const length = distance(from, to);
  const [reach, step, count] = [REACH * pixelsPerCell, SOFTNESS * pixelsPerCell, length / 2].map(Math.ceil);
  const [asideX, asideY] = [(to[1] - from[1]) / length, (from[0] - to[0]) / length];
  const sums = new Float32Array(3 * (2 * reach + 1));
  for (let index = 0.5; index < count; index++) {
    const [x, y] = pointAlong(from, to, index / count);
    for (let aside = -reach; aside <= reach; aside++) {
      const column = clamp(Math.floor(x + aside * asideX), 0, width - 1);
      const at = clamp(Math.floor(y + aside * asideY), 0, height - 1) * width + column;
      for (let part = 0; part < 3; part++) sums[3 * (aside + reach) + part] += rgb[3 * at + part];
    }
  }
  const means = Uint8Array.from(sums, (sum) => sum / count);
  return Math.max(...Array.from({ length: 2 * reach + 1 - step }, (_, at) => difference(means, at, at + step)));
}

/** Gives the walls that pass through a point. */
function meetingIn(walls: readonly Segment[]): (point: Point) => Segment[] {
  const index = new SpatialIndex(
    () => walls,
    ({ from, to }: Segment) => boxOfSegment(from, to),
  );
  return (point) => index.search(boxAround(point, TOUCH)).filter((wall) => distanceTo(wall, point) <= TOUCH);
}

function withoutScraps(walls: readonly Segment[]): Segment[] {
  const wallsAt = meetingIn(walls);
  return walls.filter((wall) => {
    const joined = new Set([wall]);
    for (const { from, to } of joined) {
      if (sumOf([...joined]) >= SHORTEST) return true;
      for (const other of [from, to].flatMap(wallsAt)) joined.add(other);
    }
    return false;
  });
}

/** The walls that have an edge like those at the picks, and the short ones between them. */
export function edged(picture: Reduced, walls: Segment[], picks: readonly Point[], ease: number): Segment[] {
  // Over a short way, texture looks like an edge by chance.
  const edges = walls.map((wall) => edgeOf(picture, wall) / (1 + 1 / lengthOf(wall)));
  const picked = picks.map((pick) =>
    Math.max(0, ...edges.filter((_, index) => distanceTo(walls[index], pick) <= REACH)),
  );
  const least = Math.min(CLEAR, ...picked.filter(Boolean).map((edge) => 0.7 * edge)) / ease;
  const clear = walls.filter((_, index) => edges[index] >= least);
  // Where nearly all have one, the colour alone has told the walls from the floor.
  if (sumOf(clear) > 0.85 * sumOf(walls)) return walls;
  const clearAt = meetingIn(clear);
  const isLink = (wall: Segment): boolean =>
    lengthOf(wall) <= LINK && [wall.from, wall.to].every((end) => clearAt(end).length > 0);
  return withoutScraps(walls.filter((wall, index) => edges[index] >= least || isLink(wall)));
}
