// From what is seen to sheets of memory, and back to walls on the map.

import { boxAround, cellOf, holdsCell, pointAlong } from '../../geometry/index.ts';
import {
  addBand,
  type Box,
  boxOfSheet,
  compactSheet,
  compareTraces,
  type Ground,
  groundOfBox,
  groundWithin,
  holdsSpeck,
  inMapOrder,
  isBlank,
  KEPT_KINDS,
  type KeptKind,
  keyOfSheet,
  type Kinds,
  kindsField,
  LIMITS,
  mapKinds,
  type Point,
  type Sheet,
  SHEET_CELLS,
  SHEET_SPECKS,
  shiftedGround,
  SPECKS_PER_CELL,
  type Trace,
} from '../../scene/index.ts';
import { guiseOf, type SeenWall, wallInGuise } from '../player-view.ts';
import type { Plan } from '../view/field.ts';
import { piecesByCell, SAME_WALL } from '../view/segments.ts';
import { specksInside } from './specks.ts';
import { isDoorTrace, joinedWith, lengthOfTrace, segmentOf, traceOf } from './traces.ts';

/** The top left cell of the sheet that holds a point, on the lattice through `corner`. */
export function cornerAt(corner: Point, point: Point): Point {
  const along = (axis: 0 | 1): number =>
    corner[axis] + Math.floor((point[axis] - corner[axis]) / SHEET_CELLS) * SHEET_CELLS;
  return [along(0), along(1)];
}

/** Sheets of one lattice, to be looked up by place. Of two at one place, the later holds. */
export class Atlas {
  readonly #sheets: Map<string, Sheet>;
  readonly #corner: Point;
  /** Most questions are about the same sheet as the one before. */
  #last: Sheet | undefined;

  constructor(sheets: readonly Sheet[]) {
    this.#sheets = new Map(sheets.map((sheet) => [keyOfSheet(sheet), sheet]));
    this.#corner = sheets[0]?.at ?? [0, 0];
  }

  sheetAt(point: Point): Sheet | undefined {
    if (!this.#last || !holdsCell(boxOfSheet(this.#last), point[0], point[1])) {
      this.#last = this.#sheets.get(keyOfSheet({ at: cornerAt(this.#corner, point) }));
    }
    return this.#last;
  }

  holds(x: number, y: number): boolean {
    const sheet = this.sheetAt([x, y]);
    if (!sheet) return false;
    return holdsSpeck(sheet.ground, (x - sheet.at[0]) * SPECKS_PER_CELL, (y - sheet.at[1]) * SPECKS_PER_CELL);
  }
}

interface Draft {
  readonly at: Point;
  readonly ground: number[][];
  readonly walls: Trace[];
  kinds?: Partial<Record<KeptKind, number[][]>>;
}

/** Adds each part of some ground to the bands of its sheet, which is named by its column and row on the lattice. */
function cutUp(ground: Ground, corner: Point, bandsAt: (column: number, row: number) => number[][]): void {
  const [left, top] = [corner[0] * SPECKS_PER_CELL, corner[1] * SPECKS_PER_CELL];
  for (const band of ground) {
    for (let row = Math.floor((band[0] - top) / SHEET_SPECKS); top + row * SHEET_SPECKS < band[1]; row++) {
      const y = top + row * SHEET_SPECKS;
      let part: number[] = [];
      let column = Number.NaN;
      for (let i = 2; i < band.length; i += 2) {
        for (let next = Math.floor((band[i] - left) / SHEET_SPECKS); left + next * SHEET_SPECKS < band[i + 1]; next++) {
          if (next !== column) {
            if (part.length > 0) addBand(bandsAt(column, row), part);
            part = [Math.max(band[0] - y, 0), Math.min(band[1] - y, SHEET_SPECKS)];
            column = next;
          }
          const x = left + next * SHEET_SPECKS;
          part.push(Math.max(band[i] - x, 0), Math.min(band[i + 1] - x, SHEET_SPECKS));
        }
      }
      addBand(bandsAt(column, row), part);
    }
  }
}

/** Cuts ground, in specks from the map's corner, and walls into sheets on the lattice through `corner`. */
export function sheetsOf(
  ground: Ground,
  walls: readonly (SeenWall & { readonly turn?: number })[],
  kinds: Kinds,
  corner: Point,
): Sheet[] {
  const drafts = new Map<number, Draft>();
  /** By the sheet's column and row on the lattice. */
  const draftAt = (column: number, row: number): Draft => {
    const key = row * LIMITS.coordinate + column;
    let draft = drafts.get(key);
    if (!draft) {
      draft = { at: [corner[0] + column * SHEET_CELLS, corner[1] + row * SHEET_CELLS], ground: [], walls: [] };
      drafts.set(key, draft);
    }
    return draft;
  };

  cutUp(ground, corner, (column, row) => draftAt(column, row).ground);
  for (const kind of KEPT_KINDS)
    cutUp(kinds?.[kind] ?? [], corner, (column, row) => ((draftAt(column, row).kinds ??= {})[kind] ??= []));

  const inSheets = ([x, y]: Point): Point => [(x - corner[0]) / SHEET_CELLS, (y - corner[1]) / SHEET_CELLS];
  for (const wall of walls) {
    const [from, to] = [inSheets(wall.from), inSheets(wall.to)];
    for (const [start, end] of piecesByCell(from, to, EVERYWHERE)) {
      const [column, row] = cellOf(pointAlong(from, to, (start + end) / 2));
      const draft = draftAt(column, row);
      const inDraft = (share: number): Point => {
        const [x, y] = pointAlong(wall.from, wall.to, share);
        return [x - draft.at[0], y - draft.at[1]];
      };
      const trace = traceOf({ from: inDraft(start), to: inDraft(end) }, guiseOf(wall), wall.turn);
      if (lengthOfTrace(trace) >= 2 * SAME_WALL) draft.walls.push(trace);
    }
  }
  for (const draft of drafts.values()) draft.walls.sort(compareTraces);
  return inMapOrder(drafts.values())
    .filter((sheet) => !isBlank(sheet))
    .map(compactSheet);
}

const EVERYWHERE = boxAround([0, 0], 2 * LIMITS.coordinate);

/**
 * The ground, walls and kinds of a view as sheets, on the lattice through `corner`. All memory is made by this, so it can
 * hold nothing that a view did not.
 */
export const glimpseOf = ({ outlines, walls }: Plan, corner: Point, kinds?: Kinds): Sheet[] =>
  sheetsOf(specksInside(outlines), walls, kinds, corner);

/** The part of a sheet that lies in a box of cells, as a sheet at `at`. */
export function partOfSheet(sheet: Sheet, box: Box, at: Point): Sheet {
  const [dx, dy] = [sheet.at[0] - at[0], sheet.at[1] - at[1]];
  const within = { minX: box.minX - at[0], minY: box.minY - at[1], maxX: box.maxX - at[0], maxY: box.maxY - at[1] };
  const walls = sheet.walls.flatMap((trace) => {
    const [from, to]: Point[] = [
      [trace[0] + dx, trace[1] + dy],
      [trace[2] + dx, trace[3] + dy],
    ];
    const shares = piecesByCell(from, to, within).flat();
    if (shares.length === 0) return [];
    const piece = traceOf(
      { from: pointAlong(from, to, shares[0]), to: pointAlong(from, to, shares[shares.length - 1]) },
      trace[4],
    );
    // What lies on the far edge of a sheet belongs to the next one.
    const isBeyond = [0, 1].some((axis) => piece[axis] === SHEET_CELLS && piece[axis + 2] === SHEET_CELLS);
    return isBeyond || lengthOfTrace(piece) < 2 * SAME_WALL ? [] : [piece];
  });
  const partOf = (ground: Ground): Ground =>
    groundWithin(shiftedGround(ground, dx * SPECKS_PER_CELL, dy * SPECKS_PER_CELL), groundOfBox(within));
  return { at, ground: partOf(sheet.ground), walls, ...kindsField(mapKinds(sheet.kinds, partOf)) };
}

const onMap = ([x, y]: Point, [x0, y0, x1, y1, guise]: Trace): Trace => [x + x0, y + y0, x + x1, y + y1, guise];

const mayBeHalfADoor = (trace: Trace): boolean =>
  isDoorTrace(trace) && trace.slice(0, 4).some((end) => end === 0 || end === SHEET_CELLS);

/** The walls of some sheets, at their places on the map. A door across the edge between two of them is one door. */
export function wallsOfSheets(sheets: readonly Sheet[]): SeenWall[] {
  const traces = (areHalves: boolean): Trace[] =>
    sheets.flatMap(({ at, walls }) =>
      walls.filter((trace) => mayBeHalfADoor(trace) === areHalves).map((trace) => onMap(at, trace)),
    );
  const whole = [...traces(false), ...traces(true).reduce<Trace[]>(joinedWith, [])];
  return whole.map((trace) => wallInGuise(segmentOf(trace), trace[4]));
}
