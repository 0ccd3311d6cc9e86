import {
  distance,
  distanceTo,
  nearestOn,
  offsetFromWall,
  opacityOf,
  samePoint,
  type Segment,
} from '../../geometry/index.ts';
import { type Box, isDoor, type Point, STEPS_PER_CELL, type Wall } from '../../scene/index.ts';
import { CROWD, keyOfPoint, PointTree } from './point-tree.ts';

/** In cells. A gap this wide is a real opening. */
export const HAIRLINE = 1 / 16;

export type WallPiece = Omit<Wall, 'id'>;

const STRENGTHS = { none: 0, limited: 1, solid: 2 };
const OPAQUE = 2 * STRENGTHS.solid;

/** How much a wall stops of light and sight together, taking a door as closed. */
function strengthOf(piece: WallPiece): number {
  const wall = (piece.open ? { ...piece, open: false } : piece) as Wall;
  return STRENGTHS[opacityOf(wall, 'light')] + STRENGTHS[opacityOf(wall, 'sight')];
}

const stopsAnything = (wall: Wall): boolean =>
  strengthOf(wall) > 0 || wall.kind === 'wall' || wall.kind === 'window' || isDoor(wall);

/** Where a piece from `end` meets the wall. Positions are rounded, so it may have to overshoot a slanting wall. */
function landingOn(wall: WallPiece, end: Point): Point {
  const [x, y] = nearestOn(wall, end);
  const steps = (value: number): number[] =>
    [Math.floor, Math.ceil].map((round) => round(value * STEPS_PER_CELL) / STEPS_PER_CELL + 0);
  const around = steps(x).flatMap((nearX) => steps(y).map((nearY): Point => [nearX, nearY]));
  const ends = [wall.from, wall.to].sort((a, b) => distance(a, end) - distance(b, end));
  if (distance(ends[0], end) < HAIRLINE) return ends[0];
  return around.find((to) => touch({ from: end, to }, wall)) ?? ends[0];
}

/** It stops no more than the weaker of the walls that it joins. */
function pieceBetween(own: WallPiece, end: Point, other: WallPiece): WallPiece {
  const { kind, light, sight } = strengthOf(other) < strengthOf(own) ? other : own;
  const landing = landingOn(other, end);
  // It carries on in its own wall's direction, so that the same side is the closed one.
  const [from, to] = samePoint(own.from, end) ? [landing, end] : [end, landing];
  const { oneWay } = own;
  const piece: WallPiece = { from, to, kind: isDoor({ kind }) ? 'wall' : kind };
  const passable = own.passable || other.passable;
  return {
    ...piece,
    ...(light && { light }),
    ...(sight && { sight }),
    ...(oneWay && { oneWay }),
    ...(passable && { passable }),
  };
}

/** A piece that joins an end to the nearest of the walls around it that it has no path to, if there is one. */
function missingPiece(end: Point, around: readonly WallPiece[]): WallPiece | undefined {
  const joined = around.filter((wall) => holdsPoint(wall, end));
  if (joined.length === 0 || joined.length === around.length) return undefined;
  const own = joined.reduce((a, b) => (strengthOf(b) > strengthOf(a) ? b : a));
  const loose = new Set(around.filter((wall) => !joined.includes(wall)));
  for (const wall of joined) {
    for (const other of loose) if (touch(wall, other) && loose.delete(other)) joined.push(other);
  }
  if (loose.size === 0) return undefined;
  const nearest = [...loose].reduce((a, b) => (distanceTo(b, end) < distanceTo(a, end) ? b : a));
  return pieceBetween(own, end, nearest);
}

/** The walls within a hairline of each wall end, as linked lists, since an array for each end would not fit. */
class Surroundings {
  readonly ends: PointTree;
  /** 1 for an end with a wall near it that does not share it. No other end can have a gap. */
  readonly doubtful: Uint8Array;
  readonly #counts: Uint8Array;
  readonly #lastLinks: Int32Array;
  readonly #earlierLinks: number[] = [];
  readonly #walls: WallPiece[] = [];

  constructor(walls: readonly Wall[]) {
    const keys = new Float64Array(2 * walls.length);
    let count = 0;
    for (const { from, to } of walls) {
      // Most walls start where the last one ended, and sorting the keys is much of the work.
      if (count === 0 || keyOfPoint(from) !== keys[count - 1]) keys[count++] = keyOfPoint(from);
      keys[count++] = keyOfPoint(to);
    }
    this.ends = new PointTree(keys.subarray(0, count));
    this.doubtful = new Uint8Array(this.ends.size);
    this.#counts = new Uint8Array(this.ends.size);
    this.#lastLinks = new Int32Array(this.ends.size).fill(-1);
    for (const wall of walls) this.add(wall);
  }

  add(wall: WallPiece): void {
    this.ends.along(wall, HAIRLINE, this.#link);
  }

  /** Whether the end is now in a crowd. */
  readonly #link = (end: number, wall: WallPiece): boolean => {
    if (!this.ends.isAt(end, wall.from) && !this.ends.isAt(end, wall.to)) {
      if (distanceTo(wall, this.ends.point(end)) >= HAIRLINE) return false;
      this.doubtful[end] = 1;
    }
    this.#earlierLinks.push(this.#lastLinks[end]);
    this.#lastLinks[end] = this.#walls.push(wall) - 1;
    return ++this.#counts[end] === CROWD;
  };

  around(end: number): WallPiece[] {
    const walls: WallPiece[] = [];
    if (this.#counts[end] === CROWD) return walls;
    for (let link = this.#lastLinks[end]; link >= 0; link = this.#earlierLinks[link]) walls.push(this.#walls[link]);
    return walls;
  }
}

/** Short walls that close the hairline gaps between these. No wall is moved, as that could open another gap. */
export function* hairlinePieces(walls: readonly Wall[]): Generator<WallPiece> {
  const surroundings = new Surroundings(walls.filter(stopsAnything));
  // Opaque walls go first and alone, because a window that touches two of them does not keep the light out.
  for (const weakest of [OPAQUE, 0]) {
    for (let index = 0; index < surroundings.ends.size; index++) {
      while (surroundings.doubtful[index]) {
        const around = surroundings.around(index).filter((wall) => strengthOf(wall) >= weakest);
        const piece = missingPiece(surroundings.ends.point(index), around);
        if (!piece) break;
        surroundings.add(piece);
        yield piece;
      }
    }
  }
}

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

const holdsPoint = (segment: Segment, [x, y]: Point): boolean =>
  meetsBox(segment, { minX: x, minY: y, maxX: x, maxY: y }, 0);

const straddles = (a: Segment, { from, to }: Segment): boolean =>
  sideOf(a, from[0], from[1]) * sideOf(a, to[0], to[1]) < 0;

export const touch = (a: Segment, b: Segment): boolean =>
  holdsPoint(a, b.from) ||
  holdsPoint(a, b.to) ||
  holdsPoint(b, a.from) ||
  holdsPoint(b, a.to) ||
  (straddles(a, b) && straddles(b, a));
