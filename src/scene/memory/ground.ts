import type { Box, Point } from '../space.ts';

/** Memory is kept in square sheets of this many cells a side, so that a step touches only a few of them. */
export const SHEET_CELLS = 16;

/** Ground is remembered in specks, this many to a cell's side, so that a cell cut by a wall keeps its far side dark. */
export const SPECKS_PER_CELL = 8;
export const SHEET_SPECKS = SHEET_CELLS * SPECKS_PER_CELL;

/** Rows of specks that are all alike: their top and bottom, then the start and end of each stretch. */
export type SpeckRows = readonly number[];
/** Specks, as bands from the top down. The same specks always have the same bands. */
export type Ground = readonly SpeckRows[];

/** Beyond every speck. Unlike Infinity it is a small whole number, as all others in a band are, which keeps bands quick. */
const FAR = 2 ** 29;
const NO_BAND: SpeckRows = [FAR, FAR];

function haveSameStretches(a: SpeckRows, b: SpeckRows, length = b.length): boolean {
  if (a.length !== length) return false;
  for (let i = 2; i < length; i++) if (a[i] !== b[i]) return false;
  return true;
}

export const isSameGround = (a: Ground, b: Ground): boolean =>
  a === b ||
  (a.length === b.length &&
    a.every((band, i) => band[0] === b[i][0] && band[1] === b[i][1] && haveSameStretches(band, b[i])));

/** Adds a copy of a band, or of its first so many numbers, below the others, or makes the last one taller. */
export function addBand(bands: number[][], band: SpeckRows, length = band.length): void {
  if (length === 2) return;
  const last = bands.length > 0 ? bands[bands.length - 1] : null;
  if (last?.[1] === band[0] && haveSameStretches(last, band, length)) last[1] = band[1];
  else bands.push(band.slice(0, length));
}

/** `kept` has a bit for specks that are in the first alone (2), in the second alone (4), and in both (8). */
function combined(a: Ground, b: Ground, kept: number): Ground {
  const bands: number[][] = [];
  const band = [0, 0];
  for (let i = 0, j = 0, top = -FAR; i < a.length || j < b.length; ) {
    const nextA = i < a.length ? a[i] : NO_BAND;
    const nextB = j < b.length ? b[j] : NO_BAND;
    top = Math.max(top, Math.min(nextA[0], nextB[0]));
    const one = nextA[0] <= top ? nextA : NO_BAND;
    const other = nextB[0] <= top ? nextB : NO_BAND;
    const bottom = Math.min(nextA[0] <= top ? nextA[1] : nextA[0], nextB[0] <= top ? nextB[1] : nextB[0]);
    band[0] = top;
    band[1] = bottom;
    let length = 2;
    for (let p = 2, q = 2; p < one.length || q < other.length; ) {
      const x = Math.min(p < one.length ? one[p] : FAR, q < other.length ? other[q] : FAR);
      if (p < one.length && one[p] === x) p++;
      if (q < other.length && other[q] === x) q++;
      if (((kept >> ((p & 1) + 2 * (q & 1))) & 1) !== (length & 1)) band[length++] = x;
    }
    addBand(bands, band, length);
    top = bottom;
    if (nextA[1] === bottom) i++;
    if (nextB[1] === bottom) j++;
  }
  return isSameGround(a, bands) ? a : bands;
}

export const groundWith = (a: Ground, b: Ground): Ground =>
  a === b || b.length === 0 ? a : a.length === 0 ? b : combined(a, b, 14);
export const groundWithout = (a: Ground, b: Ground): Ground =>
  a === b ? [] : a.length === 0 || b.length === 0 ? a : combined(a, b, 2);
export const groundWithin = (a: Ground, b: Ground): Ground => combined(a, b, 8);

export const shiftedGround = (ground: Ground, dx: number, dy: number): Ground =>
  ground.map((band) => band.map((specks, i) => specks + (i < 2 ? dy : dx)));

/** A box of cells, with its specks counted from a corner. */
export const groundOfBox = ({ minX, minY, maxX, maxY }: Box, [x, y]: Point = [0, 0]): Ground =>
  minX < maxX && minY < maxY ? [[minY - y, maxY - y, minX - x, maxX - x].map((cells) => cells * SPECKS_PER_CELL)] : [];

export function holdsSpeck(ground: Ground, x: number, y: number): boolean {
  let low = 0;
  for (let high = ground.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (ground[middle][1] <= y) low = middle + 1;
    else high = middle;
  }
  const band = low < ground.length ? ground[low] : NO_BAND;
  if (band[0] <= y) for (let i = 2; i < band.length; i += 2) if (band[i] <= x && x < band[i + 1]) return true;
  return false;
}
