import { boxOfSegment, grown, pointAlong } from '../../geometry/index.ts';
import {
  type Box,
  groundOf,
  inMapOrder,
  isBlank,
  keyOfSheet,
  type Point,
  rowsOf,
  SHEET_CELLS,
  type Sheet,
  SPECKS_PER_CELL,
  type SpeckRows,
  specksBetween,
  type Trace,
} from '../../scene/index.ts';
import type { SeenWall } from '../player-view.ts';
import { guiseOf } from '../view/guise.ts';
import { piecesByCell, SAME_WALL } from '../view/segments.ts';
import { cornerAt } from './atlas.ts';
import { lengthOfTrace, traceOf } from './traces.ts';

interface Draft {
  readonly at: Point;
  readonly rows: SpeckRows;
  readonly walls: Trace[];
}

type DraftAt = (point: Point) => Draft;

/** Cuts ground, given as boxes of whole specks, and walls into sheets on the lattice through `corner`. */
export function sheetsOf(ground: readonly Box[], walls: readonly SeenWall[], corner: Point): Sheet[] {
  const drafts = new Map<string, Draft>();
  const draftAt: DraftAt = (point) => {
    const at = cornerAt(corner, point);
    const key = keyOfSheet({ at });
    const draft = drafts.get(key) ?? { at, rows: rowsOf([]), walls: [] };
    drafts.set(key, draft);
    return draft;
  };
  for (const box of ground) addGround(draftAt, box, corner);
  for (const wall of walls) addWall(draftAt, wall, corner);
  const sheets = Array.from(drafts.values(), (one) => ({ at: one.at, ground: groundOf(one.rows), walls: one.walls }));
  return inMapOrder(sheets.filter((sheet) => !isBlank(sheet)));
}

function addGround(draftAt: DraftAt, { minX, minY, maxX, maxY }: Box, corner: Point): void {
  const [firstX, firstY] = cornerAt(corner, [minX, minY]);
  const specks = (cells: number): number => Math.max(0, Math.min(cells, SHEET_CELLS)) * SPECKS_PER_CELL;
  for (let y = firstY; y < maxY; y += SHEET_CELLS) {
    for (let x = firstX; x < maxX; x += SHEET_CELLS) {
      const { rows } = draftAt([x, y]);
      const stretch = specksBetween(specks(minX - x), specks(maxX - x));
      for (let row = specks(minY - y), end = specks(maxY - y); row < end; row++) {
        rows[row] = rows[row] === 0n ? stretch : rows[row] | stretch;
      }
    }
  }
}

function addWall(draftAt: DraftAt, wall: SeenWall, corner: Point): void {
  const inSheets = ([x, y]: Point): Point => [(x - corner[0]) / SHEET_CELLS, (y - corner[1]) / SHEET_CELLS];
  const [from, to] = [inSheets(wall.from), inSheets(wall.to)];
  const { minX, minY, maxX, maxY } = grown(boxOfSegment(from, to), 1);
  for (const [start, end] of piecesByCell(from, to, { minX: Math.floor(minX), minY: Math.floor(minY), maxX, maxY })) {
    const draft = draftAt(pointAlong(wall.from, wall.to, (start + end) / 2));
    const [first, last] = [start, end].map((share): Point => {
      const [x, y] = pointAlong(wall.from, wall.to, share);
      return [x - draft.at[0], y - draft.at[1]];
    });
    const trace = traceOf({ from: first, to: last }, guiseOf(wall));
    if (lengthOfTrace(trace) >= 2 * SAME_WALL) draft.walls.push(trace);
  }
}
