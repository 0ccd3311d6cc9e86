import {
  boxOfSegment,
  distance,
  grown,
  offsetFrom,
  pointAlong,
  roundPoint,
  type Segment,
  SpatialIndex,
  shareAlong,
} from '../../geometry/index.ts';
import { checkSize, coordinatesOf, InputError, type Point } from '../../scene/index.ts';
import type { OnProgress, Watched } from '../progress.ts';
import { edged } from './edged.ts';
import { inkOf } from './ink.ts';
import {
  cellsOfPixel,
  checkPixels,
  isPoint,
  type PictureGrid,
  type Pixels,
  pixelOfCells,
  type Reduced,
  reduce,
} from './pixels.ts';
import { skeletonOf } from './skeleton.ts';
import { straightened } from './straighten.ts';
import { strokesOf } from './strokes.ts';

export interface TraceOptions extends Watched {
  readonly pixelsPerCell: number;
  readonly offset?: Point;
  /** Pixels that lie on walls. */
  readonly picks: readonly Point[];
  /** From 0 to 1, and 0.5 unless given. More takes in colours that are less like the picks', and thinner strokes. */
  readonly leeway?: number;
}

export const MOST_PICKS = 16;
/** The pixels to a cell of the copy that is traced, as far as `MOST_PIXELS` allows. */
const DETAIL = [16, 48] as const;
const MOST_PIXELS = 6_000_000;
/** In cells. A bump on a wall's side that is lower than this is no wall. */
const TWIG = 0.22;
/** In cells. Two walls that run this near each other stand for the same one. */
const SAME_WALL = 0.3;

/** The size, as a share of the picture's, at which it is traced. */
export function tracingScale(width: number, height: number, pixelsPerCell: number): number {
  const detail = Math.max(DETAIL[0], Math.min(DETAIL[1], pixelsPerCell));
  return Math.min(detail / pixelsPerCell, Math.sqrt(MOST_PIXELS / (width * height)));
}

/** A click on a wall, and how far it may have missed, in cells. */
export interface WallPick {
  readonly at: Point;
  readonly slip: number;
}

/** `traceWalls` on a picture that is reduced already. */
export function wallsOf(
  picture: Reduced,
  picks: readonly WallPick[],
  leeway: number,
  onProgress?: OnProgress,
): Segment[] {
  const { width, height, pixelsPerCell } = picture;
  const clicked = picks.map(({ at, slip }) => {
    const [x, y] = pixelOfCells(picture, at).map((value) => Math.max(0, Math.floor(value)));
    return { pixel: Math.min(y, height - 1) * width + Math.min(x, width - 1), slip };
  });
  const ease = 2 ** (2 * leeway - 1);
  const ink = inkOf(picture, clicked, ease);
  onProgress?.(0.5);
  const strokes = strokesOf(ink, picture);
  onProgress?.(0.75);
  const lines = skeletonOf(strokes, TWIG * (ink.isMasonry ? 2 : 1) * pixelsPerCell);
  // Each point is turned once, so that lines that meet still share theirs.
  const inCells = new Map(lines.flat().map((point) => [point, cellsOfPixel(picture, point)]));
  const walls = straightened(
    lines.map((line) => line.map((point) => inCells.get(point) as Point)),
    1 / pixelsPerCell,
    ink.isMasonry,
  );
  const clear = ink.isMasonry
    ? edged(
        picture,
        walls,
        picks.map(({ at }) => at),
        ease,
      )
    : walls;
  onProgress?.(1);
  return clear;
}

/** The walls that look like the picked ones, in cells. */
export function traceWalls(pixels: Pixels, options: TraceOptions): Segment[] {
  checkPixels(pixels);
  const { width, height } = pixels;
  const { pixelsPerCell, offset = [0, 0], picks, leeway = 0.5, onProgress } = options ?? {};
  if (!(Number.isFinite(pixelsPerCell) && pixelsPerCell > 0))
    throw new InputError('pixelsPerCell must be a number above 0.');
  if (!isPoint(offset)) throw new InputError('offset must be [x, y], in pixels.');
  if (!(leeway >= 0 && leeway <= 1)) throw new InputError('leeway must be from 0 to 1.');
  checkSize(Math.ceil(width / pixelsPerCell), Math.ceil(height / pixelsPerCell));
  if (!Array.isArray(picks) || picks.length < 1 || picks.length > MOST_PICKS || !picks.every(isPoint)) {
    throw new InputError(`picks must be 1 to ${MOST_PICKS} pixels on walls, each as [x, y].`);
  }
  const stray = picks.find(([x, y]) => x < 0 || y < 0 || x > width || y > height);
  if (stray)
    throw new InputError(`The pick at ${coordinatesOf(stray)} is outside the picture of ${width} × ${height} pixels.`);
  const grid: PictureGrid = { pixelsPerCell, offset };
  const picture = reduce(pixels, grid, tracingScale(width, height, pixelsPerCell));
  return wallsOf(
    picture,
    picks.map((pick) => ({ at: cellsOfPixel(grid, pick), slip: 0 })),
    leeway,
    onProgress,
  );
}

/** The stretches of the found walls along which no wall, door or window runs yet, so that tracing again doubles nothing. */
export function withoutTraced(found: readonly Segment[], traced: readonly Segment[]): Segment[] {
  const index = new SpatialIndex(
    () => traced,
    ({ from, to }: Segment) => grown(boxOfSegment(from, to), SAME_WALL),
  );
  return found.flatMap((wall) => {
    const length = distance(wall.from, wall.to);
    const covered = index.search(boxOfSegment(wall.from, wall.to)).flatMap((other) => {
      const [first, last] = [shareAlong(wall, other.from), shareAlong(wall, other.to)];
      const shares = [Math.max(0, Math.min(first, last)), Math.min(1, Math.max(first, last))];
      const isParallel = Math.abs(last - first) * length > 0.8 * distance(other.from, other.to);
      const isNear = shares.every(
        (share) => Math.abs(offsetFrom(other, pointAlong(wall.from, wall.to, share))) <= SAME_WALL,
      );
      return isParallel && isNear && shares[0] < shares[1] ? [shares] : [];
    });
    if (covered.length === 0) return [wall];
    const left: Segment[] = [];
    let start = 0;
    for (const [from, to] of [...covered.sort((a, b) => a[0] - b[0]), [1, 1]]) {
      const ends = [start, from].map((share) => roundPoint(pointAlong(wall.from, wall.to, share)));
      if ((from - start) * length > SAME_WALL) left.push({ from: ends[0], to: ends[1] });
      start = Math.max(start, to);
    }
    return left;
  });
}
