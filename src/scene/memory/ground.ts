/** Memory is kept in square sheets of this many cells a side, so that a step touches only a few of them. */
export const SHEET_CELLS = 16;

/** Ground is remembered in specks, this many to a cell's side, so that a cell cut by a wall keeps its far side dark. */
export const SPECKS_PER_CELL = 8;
export const SHEET_SPECKS = SHEET_CELLS * SPECKS_PER_CELL;

/** Specks of a sheet. A band is its top and bottom, then the start and end of each of its stretches. */
export type Ground = readonly (readonly number[])[];

/** The same as a number for each row of specks, whose lowest bit is the leftmost. */
export type SpeckRows = bigint[];

export const specksBetween = (start: number, end: number): bigint => (1n << BigInt(end)) - (1n << BigInt(start));

const NO_ROWS: SpeckRows = Array.from({ length: SHEET_SPECKS }, () => 0n);

export function rowsOf(ground: Ground): SpeckRows {
  const rows = NO_ROWS.slice();
  for (const [top, bottom, ...ends] of ground) {
    let row = 0n;
    for (let i = 0; i < ends.length; i += 2) row |= specksBetween(ends[i], ends[i + 1]);
    rows.fill(row, top, bottom);
  }
  return rows;
}

function endsOf(row: bigint): number[] {
  const ends: number[] = [];
  const turns = (row ^ (row << 1n)).toString(2);
  for (let at = turns.indexOf('1'); at >= 0; at = turns.indexOf('1', at + 1)) ends.unshift(turns.length - 1 - at);
  return ends;
}

/** The same specks always give the same bands. */
export function groundOf(rows: SpeckRows): Ground {
  const bands: number[][] = [];
  for (let top = 0, bottom = 1; top < rows.length; top = bottom++) {
    while (rows[bottom] === rows[top]) bottom++;
    if (rows[top] !== 0n) bands.push([top, bottom, ...endsOf(rows[top])]);
  }
  return bands;
}

function combined(a: Ground, b: Ground, combine: (a: bigint, b: bigint) => bigint): Ground {
  const others = rowsOf(b);
  return groundOf(rowsOf(a).map((row, y) => combine(row, others[y])));
}

export const groundWith = (a: Ground, b: Ground): Ground => combined(a, b, (one, other) => one | other);
export const groundWithout = (a: Ground, b: Ground): Ground =>
  a.length === 0 || b.length === 0 ? a : combined(a, b, (one, other) => one & ~other);
export const groundWithin = (a: Ground, b: Ground): Ground => combined(a, b, (one, other) => one & other);

export function holdsSpeck(ground: Ground, x: number, y: number): boolean {
  const band = ground.find(([top, bottom]) => top <= y && y < bottom) ?? [];
  for (let i = 2; i < band.length; i += 2) if (band[i] <= x && x < band[i + 1]) return true;
  return false;
}
