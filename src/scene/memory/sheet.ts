import { z } from 'zod';
import { checkShape } from '../input-error.ts';
import { LIMITS } from '../limits.ts';
import type { Box, Point } from '../space.ts';
import {
  type SpeckRows,
  type Ground,
  groundWith,
  groundWithout,
  isSameGround,
  SHEET_CELLS,
  SHEET_SPECKS,
  SPECKS_PER_CELL,
} from './ground.ts';
import { KEPT_KINDS, type Kinds, kindsField, kindsWith, kindsWithout } from './kinds.ts';

/** How a wall can look to a character. A closed secret door looks like a wall, and so does a wall that is passable. */
export const GUISES = [
  'wall',
  'door',
  'open-door',
  'portcullis',
  'window',
  'curtain',
  'archway',
  'low',
  'high',
  'passable-door',
  'passable-portcullis',
  'passable-window',
  'passable-high',
] as const;
export type Guise = (typeof GUISES)[number];

/**
 * A piece of wall as it was last seen, in cells from its sheet's corner. Where characters remember one door
 * differently, the one with the highest `turn` saw it last.
 */
export type Trace = readonly [x0: number, y0: number, x1: number, y1: number, guise: Guise, turn?: number];

/** What is remembered of one square of the map. It is replaced, never changed in place. */
export interface Sheet {
  /** Its top left cell. */
  readonly at: Point;
  readonly ground: Ground;
  readonly walls: readonly Trace[];
  readonly kinds?: Kinds;
}

const isRising = (ends: readonly number[]): boolean => ends.every((end, i) => i === 0 || end > ends[i - 1]);

const bandSchema = z
  .array(z.int().min(0).max(SHEET_SPECKS))
  .min(4)
  .refine(
    (band) => band.length % 2 === 0 && band[0] < band[1] && isRising(band.slice(2)),
    'must be a top and a bottom, then rising pairs of start and end',
  );
const corner = z.int().min(-LIMITS.coordinate).max(LIMITS.coordinate);
const within = z.number().min(0).max(SHEET_CELLS);

const groundSchema = z
  .array(bandSchema)
  .max(SHEET_SPECKS)
  .refine(
    (bands) => bands.every((band, i) => i === 0 || band[0] >= bands[i - 1][1]),
    'must have its bands in order, from the top down',
  );

export const sheetSchema = z.strictObject({
  at: z.tuple([corner, corner]),
  ground: groundSchema,
  walls: z.array(z.tuple([within, within, within, within, z.enum(GUISES), z.int().min(1).optional()])),
  kinds: z.strictObject(Object.fromEntries(KEPT_KINDS.map((kind) => [kind, groundSchema.optional()]))).optional(),
});

const isCount = (value: unknown, most: number): boolean => Number.isInteger(value) && Math.abs(value as number) <= most;

/** The schema takes a millisecond for every few sheets, and makes a copy. It is left to say what is wrong. */
export function checkSheets(sheets: readonly Sheet[], field: string): readonly Sheet[] {
  const isBand = (band: SpeckRows, index: number, bands: Ground): boolean =>
    band?.length >= 4 &&
    band.length % 2 === 0 &&
    band[0] >= (index > 0 ? bands[index - 1][1] : 0) &&
    band[2] >= 0 &&
    band.every((end, i) => isCount(end, SHEET_SPECKS) && (i === 0 || i === 2 || end > band[i - 1]));
  const isTrace = (trace: Trace): boolean =>
    GUISES.includes(trace?.[4]) &&
    (trace.length === 5 || (trace.length === 6 && isCount(trace[5], Infinity) && (trace[5] as number) > 0)) &&
    trace.every((end, i) => i > 3 || (typeof end === 'number' && end >= 0 && end <= SHEET_CELLS));
  const isKind = ([kind, ground]: [string, Ground]): boolean =>
    KEPT_KINDS.some((one) => one === kind) && Array.isArray(ground) && ground.every(isBand);
  const isSheet = (sheet: Sheet): boolean =>
    Array.isArray(sheet?.at) &&
    Array.isArray(sheet.ground) &&
    Array.isArray(sheet.walls) &&
    sheet.at.length === 2 &&
    sheet.at.every((cell) => isCount(cell, LIMITS.coordinate)) &&
    sheet.ground.every(isBand) &&
    sheet.walls.every(isTrace) &&
    Object.entries(sheet.kinds ?? {}).every(isKind);
  return Array.isArray(sheets) && sheets.every(isSheet) ? sheets : checkShape(z.array(sheetSchema), sheets, field);
}

const NOTHING: readonly never[] = [];
const ALL_GROUND: Ground = [[0, SHEET_SPECKS, 0, SHEET_SPECKS]];

export const blankSheet = (at: Point): Sheet => ({ at, ground: NOTHING, walls: NOTHING });

/** Most sheets of an open field are whole and have no walls. Shared parts make them a fifth of the size. */
export const compactSheet = ({ at, ground, walls, kinds }: Sheet): Sheet => ({
  at,
  ground: isSameGround(ground, ALL_GROUND) ? ALL_GROUND : ground,
  walls: walls.length === 0 ? NOTHING : walls,
  ...kindsField(kinds),
});

export const isBlank = ({ ground, walls, kinds }: Sheet): boolean =>
  ground.length === 0 && walls.length === 0 && !kinds;
export const keyOfSheet = ({ at }: Pick<Sheet, 'at'>): string => `${at[0]},${at[1]}`;

/** Row by row. */
export const inMapOrder = (sheets: Iterable<Sheet>): Sheet[] =>
  [...sheets].sort((a, b) => a.at[1] - b.at[1] || a.at[0] - b.at[0]);

export const boxOfSheet = ({ at: [x, y] }: Pick<Sheet, 'at'>): Box => ({
  minX: x,
  minY: y,
  maxX: x + SHEET_CELLS,
  maxY: y + SHEET_CELLS,
});

/** A sheet's ground as rectangles on the map, in cells. */
export function boxesOfGround({ at: [x, y], ground }: Pick<Sheet, 'at' | 'ground'>): Box[] {
  const boxes: Box[] = [];
  for (const [top, bottom, ...ends] of ground) {
    const [minY, maxY] = [y + top / SPECKS_PER_CELL, y + bottom / SPECKS_PER_CELL];
    for (let i = 0; i < ends.length; i += 2) {
      boxes.push({ minX: x + ends[i] / SPECKS_PER_CELL, minY, maxX: x + ends[i + 1] / SPECKS_PER_CELL, maxY });
    }
  }
  return boxes;
}

export const compareTraces = (a: Trace, b: Trace): number =>
  a[0] - b[0] ||
  a[1] - b[1] ||
  a[2] - b[2] ||
  a[3] - b[3] ||
  GUISES.indexOf(a[4]) - GUISES.indexOf(b[4]) ||
  (a[5] ?? 0) - (b[5] ?? 0);

const inOrder = (traces: readonly Trace[]): readonly Trace[] =>
  traces.every((trace, i) => i === 0 || compareTraces(traces[i - 1], trace) < 0)
    ? traces
    : traces.toSorted(compareTraces);

function tracesWithout(all: readonly Trace[], less: readonly Trace[]): readonly Trace[] {
  if (all.length === 0 || less.length === 0) return all;
  const gone = inOrder(less);
  let next = 0;
  const left = inOrder(all).filter((trace) => {
    while (next < gone.length && compareTraces(gone[next], trace) < 0) next++;
    return next === gone.length || compareTraces(gone[next], trace) > 0;
  });
  return left.length === all.length ? all : left;
}

/** Whichever of some sheets has these parts already. Six who are shown one huge map then hold it once. */
const sheetOf = (ground: Ground, walls: readonly Trace[], kinds: Kinds, ...alike: Sheet[]): Sheet =>
  alike.find((sheet) => sheet.ground === ground && sheet.walls === walls && sheet.kinds === kinds) ?? {
    at: alike[0].at,
    ground,
    walls,
    ...kindsField(kinds),
  };

export function sheetWith(sheet: Sheet, more: Sheet): Sheet {
  const added = tracesWithout(more.walls, sheet.walls);
  const walls = sheet.walls.length === 0 ? added : added.length === 0 ? sheet.walls : [...sheet.walls, ...added];
  return sheetOf(
    groundWith(sheet.ground, more.ground),
    inOrder(walls),
    kindsWith(sheet.kinds, more.kinds),
    sheet,
    more,
  );
}

export const sheetWithout = (sheet: Sheet, less: Sheet): Sheet =>
  sheetOf(
    groundWithout(sheet.ground, less.ground),
    tracesWithout(sheet.walls, less.walls),
    kindsWithout(sheet.kinds, less.kinds),
    sheet,
  );
