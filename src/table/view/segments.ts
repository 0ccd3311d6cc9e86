import { distance, distanceTo, pointAlong, type Segment, shareNearest } from '../../geometry/index.ts';
import { type Box, type Point, roundCoordinate } from '../../scene/index.ts';

/** A length in cells that is far above any error of rounding, and far below anything that can be drawn. */
export const HAIR = 1e-6;

/** Rounds to the steps of a scene. The bias keeps a value half way between two steps from going either way by chance. */
export const settled = (value: number): number => roundCoordinate(value + HAIR / Math.PI);

/** A part of a segment, between two shares of its length. */
export type Piece = [start: number, end: number];

/** The pieces between some cuts, without the specks that rounding leaves. */
export function piecesBetween(cuts: number[], length: number): Piece[] {
  cuts.sort((a, b) => a - b);
  const pieces: Piece[] = [];
  for (let i = 1; i < cuts.length; i++) {
    if ((cuts[i] - cuts[i - 1]) * length > HAIR) pieces.push([cuts[i - 1], cuts[i]]);
  }
  return pieces;
}

/** The part of a segment that lies in a box, cut at every line of the grid. */
export function piecesByCell(from: Point, to: Point, box: Box): Piece[] {
  const cuts = [0, 1];
  const lows = [box.minX, box.minY];
  const highs = [box.maxX, box.maxY];
  for (const axis of [0, 1]) {
    const first = Math.max(lows[axis], Math.ceil(Math.min(from[axis], to[axis]) + HAIR));
    const last = Math.min(highs[axis], Math.max(from[axis], to[axis]) - HAIR);
    for (let line = first; line <= last; line++) cuts.push((line - from[axis]) / (to[axis] - from[axis]));
  }
  return piecesBetween(cuts, distance(from, to)).filter((piece) => {
    const [x, y] = pointAlong(from, to, (piece[0] + piece[1]) / 2);
    return x > box.minX - HAIR && x < box.maxX + HAIR && y > box.minY - HAIR && y < box.maxY + HAIR;
  });
}

/** Rounding leaves two sightings of one wall much closer together than this, in cells. */
export const SAME_WALL = 1 / 64;

/** The piece of a segment along which another lies, if there is one. */
export function overlapOf(segment: Segment, other: Segment): Piece | null {
  const { from, to } = segment;
  const [a, b] = [shareNearest(segment, other.from), shareNearest(segment, other.to)];
  const piece: Piece = [Math.min(a, b), Math.max(a, b)];
  const isLong = (piece[1] - piece[0]) * distance(from, to) > SAME_WALL;
  return isLong && piece.every((share) => distanceTo(other, pointAlong(from, to, share)) < SAME_WALL) ? piece : null;
}

/** What is left of a piece without some others, which come in order of their starts. */
export function pieceWithout([start, end]: Piece, others: readonly Piece[]): Piece[] {
  const left: Piece[] = [];
  let from = start;
  for (const other of others) {
    if (other[0] >= end) break;
    if (other[0] > from) left.push([from, other[0]]);
    from = Math.max(from, other[1]);
  }
  return from < end ? [...left, [from, end]] : left;
}
