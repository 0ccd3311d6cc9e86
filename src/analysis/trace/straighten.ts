// From lines of many points to few walls: straight where they run straight, on the grid where they are near it.
// Everything is in cells. Lines that meet share a `Point`, and so do the walls that are made of them.
import simplify from 'simplify-js';
import {
  boxAround,
  boxOfSegment,
  distance,
  distanceTo,
  midpointOf,
  nearest,
  nearestOn,
  offsetFrom,
  pointAlong,
  roundPoint,
  type Segment,
  SpatialIndex,
  samePoint,
} from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import type { Polyline } from './skeleton.ts';

/** How far a wall may lie from the line that it stands for. */
const TOLERANCE = 0.09;
/** A piece this short between two longer ones is a corner that thinning has cut off. */
const CHAMFER = 0.45;
/** A wall this near a grid line is put on it. */
const SNAP = 0.2;
/** How far the middle of a ragged wall strays from its line. */
const WAVER = 0.32;
/** A loose end this near another wall is joined to it. */
const SEAL = 0.4;

/** The few points that keep a path within a distance of where it was. */
export function simplified(points: readonly Point[], tolerance: number): Point[] {
  const marked = points.map((point) => ({ x: point[0], y: point[1], point }));
  return (simplify(marked, tolerance, true) as typeof marked).map(({ point }) => point);
}

export const segmentsOf = (points: readonly Point[]): Segment[] =>
  points.slice(1).map((to, index) => ({ from: points[index], to }));

const lengthOf = ({ from, to }: Segment): number => distance(from, to);

/** The least-squares line through the middle part of some points, whose ends may bend into corners. */
function fitOf(points: readonly Point[]): Segment {
  const [first, last] = [points[0], points[points.length - 1]];
  const margin = Math.min(0.25, distance(first, last) / 4);
  const middle = points.filter((point) => Math.min(distance(point, first), distance(point, last)) >= margin);
  if (middle.length < 4) return { from: first, to: last };
  const mean = (value: (point: Point) => number): number =>
    middle.reduce((sum, point) => sum + value(point), 0) / middle.length;
  const [x, y] = [mean((point) => point[0]), mean((point) => point[1])];
  const angle =
    Math.atan2(
      2 * mean(([u, v]) => (u - x) * (v - y)),
      mean(([u, v]) => (u - x) ** 2 - (v - y) ** 2),
    ) / 2;
  const [dx, dy] = [Math.cos(angle), Math.sin(angle)];
  const [from, to] = [first, last].map(([u, v]): Point => {
    const along = (u - x) * dx + (v - y) * dy;
    return [x + along * dx, y + along * dy];
  });
  return { from, to };
}

/** Where two lines cross, if that is within `reach` of both the end of one and the start of the other. */
function cornerOf(a: Segment, b: Segment, reach: number): Point | undefined {
  const [start, end] = [offsetFrom(b, a.from), offsetFrom(b, a.to)];
  const corner = pointAlong(a.from, a.to, start / (start - end));
  return distance(corner, a.to) <= reach && distance(corner, b.from) <= reach ? corner : undefined;
}

/** A line's corners, sharp again. Its ends stay, unless it is a ring that meets nothing. */
function cornersOf(line: Polyline, isFreeRing: boolean, tolerance: number): Point[] {
  if (isFreeRing) {
    // Start at a corner, so that no side is cut in two.
    const start = line.indexOf(nearest(line, (point) => -distance(point, line[0])) as Point);
    line = [...line.slice(start), ...line.slice(1, start + 1)];
  }
  const places = new Map(line.slice(0, -1).map((point, index) => [point, index]));
  const cuts = [
    ...simplified(line, tolerance)
      .slice(0, -1)
      .map((point) => places.get(point) as number),
    line.length - 1,
  ];
  // Simplifying may cut a straight side that runs parallel to the chord in hand.
  for (let cut = cuts.length - 2; cut > 0; cut--) {
    const span = line.slice(cuts[cut - 1], cuts[cut + 1] + 1);
    const chord = { from: span[0], to: span[span.length - 1] };
    if (span.every((point) => distanceTo(chord, point) <= tolerance)) cuts.splice(cut, 1);
  }
  const fits = cuts.slice(1).map((cut, index) => fitOf(line.slice(cuts[index], cut + 1)));
  const sides = fits.filter((side, index) => {
    const [before, after] = [-1, 1].map((step) =>
      isFreeRing ? fits.at((index + step) % fits.length) : fits[index + step],
    );
    const isShort = [before, after].every((other) => !other || lengthOf(other) > 1.5 * lengthOf(side));
    if (!isShort || lengthOf(side) > CHAMFER || !(before || after)) return true;
    // At a joint, a line bends towards the others.
    if (!before || !after)
      return Math.abs(offsetFrom((before ?? after) as Segment, before ? side.to : side.from)) > 2 * tolerance;
    return !cornerOf(before, after, CHAMFER);
  });
  const between = (a: Segment, b: Segment): Point => cornerOf(a, b, CHAMFER) ?? midpointOf({ from: a.to, to: b.from });
  const inner = sides.slice(1).map((side, index) => between(sides[index], side));
  if (!isFreeRing) return [line[0], ...inner, line[line.length - 1]];
  const first = between(sides[sides.length - 1], sides[0]);
  return [first, ...inner, first];
}

function wallsByEnd(walls: readonly Segment[]): Map<Point, Segment[]> {
  const byEnd = new Map<Point, Segment[]>();
  for (const wall of walls) for (const end of [wall.from, wall.to]) byEnd.set(end, [...(byEnd.get(end) ?? []), wall]);
  return byEnd;
}

const moved = (walls: readonly Segment[], move: (point: Point) => Point): Segment[] =>
  walls.map(({ from, to }) => ({ from: move(from), to: move(to) })).filter(({ from, to }) => !samePoint(from, to));

/** Makes one joint of two that lie side by side, as where two thick walls cross. */
function withSingleJoints(walls: readonly Segment[]): Segment[] {
  const byEnd = wallsByEnd(walls);
  const moves = new Map<Point, Point>();
  for (const wall of walls) {
    const ends = [wall.from, wall.to];
    if (lengthOf(wall) > SNAP || ends.some((end) => moves.has(end) || Number(byEnd.get(end)?.length) < 3)) continue;
    const middle = midpointOf(wall);
    for (const end of ends) moves.set(end, middle);
  }
  return moved(walls, (point) => moves.get(point) ?? point);
}

/** Joins each loose end to a wall that it nearly meets: at that wall's end if one is near, or else at a new joint. */
function sealed(walls: readonly Segment[]): Segment[] {
  const byEnd = wallsByEnd(walls);
  const index = new SpatialIndex(
    () => walls,
    ({ from, to }: Segment) => boxOfSegment(from, to),
  );
  const moves = new Map<Point, Point>();
  const cuts = new Map<Segment, Point[]>();
  const now = (point: Point): Point => (moves.has(point) ? now(moves.get(point) as Point) : point);
  for (const [end, [own, second]] of byEnd) {
    if (second) continue;
    const root = own.from === end ? own.to : own.from;
    const others = index.search(boxAround(end, SEAL)).filter(({ from, to }) => from !== root && to !== root);
    const other = nearest(others, (wall) => distanceTo(wall, end), SEAL);
    if (!other) continue;
    const tip = nearest([other.from, other.to], (point) => distance(point, end), SEAL);
    if (tip && now(tip) === end) continue;
    const joint = tip ?? nearestOn(other, end);
    moves.set(end, joint);
    if (!tip) cuts.set(other, [...(cuts.get(other) ?? []), joint]);
  }
  const pieces = walls.flatMap((wall) => {
    const joints = (cuts.get(wall) ?? []).sort((a, b) => distance(wall.from, a) - distance(wall.from, b));
    return segmentsOf([wall.from, ...joints, wall.to]);
  });
  return moved(pieces, now);
}

const snapped = (value: number, reach = SNAP): number =>
  Math.abs(value - Math.round(value)) <= reach ? Math.round(value) + 0 : value;

/** For the ends of each run of nearly upright walls, the one x that they should share; or the same for y. */
function sharedAlong(walls: readonly Segment[], axis: number): Map<Point, number> {
  const isAlong = (wall: Segment): boolean => {
    const slant = Math.abs(wall.to[axis] - wall.from[axis]);
    return slant <= Math.min(SNAP, lengthOf(wall) * 0.16);
  };
  const byEnd = wallsByEnd(walls.filter(isAlong));
  const shared = new Map<Point, number>();
  const seen = new Set<Point>();
  for (const first of byEnd.keys()) {
    if (seen.has(first)) continue;
    const ends = new Set([first]);
    let [sum, length] = [0, 0];
    for (const end of ends) {
      seen.add(end);
      for (const wall of byEnd.get(end) ?? []) {
        ends.add(wall.from).add(wall.to);
        sum += (end[axis] * lengthOf(wall)) / 2;
        length += lengthOf(wall) / 2;
      }
    }
    // A run that drifts is a wall at a slight angle, or a wide curve.
    if (length < 0.35 || [...ends].some((end) => Math.abs(end[axis] - sum / length) > SNAP)) continue;
    const value = snapped(sum / length, length < 0.7 ? SNAP / 2 : SNAP);
    for (const end of ends) shared.set(end, value);
  }
  return shared;
}

function onGrid(walls: readonly Segment[]): Segment[] {
  const [xs, ys] = [sharedAlong(walls, 0), sharedAlong(walls, 1)];
  const places = new Map<Point, Point>();
  for (const [end, meeting] of wallsByEnd(walls)) {
    const [x, y] = [xs.get(end), ys.get(end)];
    const plain: Point = [x ?? end[0], y ?? end[1]];
    const corner: Point = [x ?? snapped(end[0]), y ?? snapped(end[1])];
    // The ends of long walls belong on the grid's corners; the bends of a cave stay where they are.
    const belongs = meeting.length === 1 || meeting.every((wall) => lengthOf(wall) > 0.85);
    places.set(end, roundPoint(belongs && (meeting.length === 1 || corner.every(Number.isInteger)) ? corner : plain));
  }
  return moved(walls, (point) => places.get(point) as Point);
}

/** Makes one wall of level or upright ones that continue each other. Walls that end on it stay exactly on it. */
function merged(walls: readonly Segment[]): Segment[] {
  const result = walls.filter(({ from, to }) => from[0] !== to[0] && from[1] !== to[1]);
  for (const [axis, along] of [
    [0, 1],
    [1, 0],
  ]) {
    const runs = walls
      .filter(({ from, to }) => from[axis] === to[axis])
      .map(({ from, to }) => (from[along] < to[along] ? { from, to } : { from: to, to: from }))
      .sort((a, b) => a.from[axis] - b.from[axis] || a.from[along] - b.from[along]);
    let last: (typeof runs)[number] | undefined;
    for (const run of runs) {
      if (last?.to[axis] !== run.from[axis] || last.to[along] < run.from[along]) result.push((last = run));
      else if (run.to[along] > last.to[along]) last.to = run.to;
    }
  }
  return result;
}

/** Puts on a grid line each long stretch that only wavers about it. */
function calmed(lines: readonly Polyline[]): Polyline[] {
  const places = new Map<Point, [number, number]>(lines.flat().map((point) => [point, [...point]]));
  for (const line of lines) {
    for (const axis of [0, 1]) {
      for (let start = 0, end = 1; start < line.length; start = end++) {
        const value = Math.round(line[start][axis]);
        const isNear = (point?: Point): boolean => point !== undefined && Math.abs(point[axis] - value) <= WAVER;
        if (!isNear(line[start])) continue;
        while (isNear(line[end])) end++;
        const stretch = line.slice(start, end);
        // Where the line leaves at a slant, that slant is kept.
        const isLeaving = (last?: Point, before?: Point): boolean =>
          !!last && !!before && Math.abs(last[axis] - value) > Math.abs(before[axis] - value);
        if (end < line.length) while (isLeaving(stretch.at(-1), stretch.at(-3))) stretch.pop();
        if (start > 0) while (isLeaving(stretch[0], stretch[2])) stretch.shift();
        const isLong = stretch.some((point) => Math.abs(point[1 - axis] - line[start][1 - axis]) >= 1.2);
        if (isLong) for (const point of stretch) (places.get(point) as number[])[axis] = value;
      }
    }
  }
  return lines.map((line) => line.map((point) => places.get(point) as Point));
}

/** The walls for some lines, whose points are a pixel of that size apart. */
export function straightened(traced: readonly Polyline[], pixel: number, isRagged: boolean): Segment[] {
  const lines = isRagged ? calmed(traced) : traced;
  const meetings = wallsByEnd(lines.map((line) => ({ from: line[0], to: line[line.length - 1] })));
  const walls = lines.flatMap((line) => {
    const isFreeRing = line[0] === line[line.length - 1] && meetings.get(line[0])?.length === 2;
    return segmentsOf(cornersOf(line, isFreeRing, Math.max(TOLERANCE * (isRagged ? 2 : 1), 1.2 * pixel)));
  });
  return merged(onGrid(sealed(withSingleJoints(walls))));
}
