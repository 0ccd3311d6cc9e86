import { boxOfSegment, grown, pointAlong } from '../../geometry/index.ts';
import {
  groundOf,
  inMapOrder,
  isBlank,
  keyOfSheet,
  type Point,
  rowsOf,
  SHEET_CELLS,
  SHEET_SPECKS,
  type Sheet,
  SPECKS_PER_CELL,
  type SpeckRows,
  specksBetween,
  type Trace,
} from '../../scene/index.ts';
import type { PresentView } from '../player-view.ts';
import { piecesByCell, SAME_WALL } from '../view/segments.ts';
import { cornerAt } from './atlas.ts';
import { specksInside } from './specks.ts';
import { lengthOfTrace, guiseOf, traceOf } from './traces.ts';

interface Draft {
  readonly at: Point;
  readonly rows: SpeckRows;
  readonly walls: Trace[];
}

/**
 * The ground and walls of a view as sheets, on the lattice through `corner`. All memory is made by this, so it can
 * hold nothing that a view did not.
 */
export function glimpseOf({ outlines, walls }: Pick<PresentView, 'outlines' | 'walls'>, corner: Point): Sheet[] {
  const drafts = new Map<string, Draft>();
  const draftAt = (point: Point): Draft => {
    const at = cornerAt(corner, point);
    const key = keyOfSheet({ at });
    const draft = drafts.get(key) ?? { at, rows: rowsOf([]), walls: [] };
    drafts.set(key, draft);
    return draft;
  };

  for (const [y, stretches] of specksInside(outlines)) {
    for (let i = 0; i < stretches.length; i += 2) {
      for (let x = stretches[i]; x < stretches[i + 1]; ) {
        const { at, rows } = draftAt([x / SPECKS_PER_CELL, y / SPECKS_PER_CELL]);
        const left = at[0] * SPECKS_PER_CELL;
        const end = Math.min(stretches[i + 1], left + SHEET_SPECKS);
        rows[y - at[1] * SPECKS_PER_CELL] |= specksBetween(x - left, end - left);
        x = end;
      }
    }
  }

  const inSheets = ([x, y]: Point): Point => [(x - corner[0]) / SHEET_CELLS, (y - corner[1]) / SHEET_CELLS];
  for (const wall of walls) {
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

  const sheets = Array.from(drafts.values(), (draft) => ({
    at: draft.at,
    ground: groundOf(draft.rows),
    walls: draft.walls,
  }));
  return inMapOrder(sheets.filter((sheet) => !isBlank(sheet)));
}
