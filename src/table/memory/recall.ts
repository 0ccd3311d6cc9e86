import {
  boundsOf,
  type Box,
  boxOfSheet,
  groundWith,
  inMapOrder,
  isBlank,
  kindsField,
  kindsWith,
  memoryOf,
  type Scene,
  type Sheet,
  type Trace,
} from '../../scene/index.ts';
import { viewersAmong } from '../player-view.ts';
import { SAME_WALL } from '../view/segments.ts';
import { partOfSheet } from './sheets.ts';
import { isDoorTrace, overlapsOf, segmentOf, traceOf, traceWithout, turnOf, withTraces } from './traces.ts';

/** Gives the same result for the same sheet, so that what has not changed can be told by its identity. */
function perSheet<Result>(work: (sheet: Sheet) => Result): (sheet: Sheet) => Result {
  const results = new WeakMap<Sheet, Result>();
  return (sheet) => {
    const result = results.get(sheet) ?? work(sheet);
    results.set(sheet, result);
    return result;
  };
}

/** A door holds over a wall in its place, and over the same door as it was seen earlier. */
function yielding(own: readonly Trace[], others: readonly Trace[]): Trace[] {
  const doors = others.filter(isDoorTrace);
  return own.flatMap((trace) => {
    const later = doors.filter((door) => trace[4] === 'wall' || (isDoorTrace(trace) && turnOf(door) > turnOf(trace)));
    return traceWithout(trace, overlapsOf(trace, later), SAME_WALL);
  });
}

const pool = (a: Sheet, b: Sheet): Sheet =>
  a === b
    ? a
    : {
        at: a.at,
        ground: groundWith(a.ground, b.ground),
        walls: withTraces(yielding(a.walls, b.walls), yielding(b.walls, a.walls)),
        ...kindsField(kindsWith(a.kinds, b.kinds)),
      };
const pooled = perSheet((a) => perSheet((b) => pool(a, b)));

/** A door's turn would tell how often others have seen it swing. */
const withoutTurns = perSheet((sheet) => withTurn(sheet, 0));

const withTurn = (sheet: Sheet, turn: number): Sheet => ({
  ...sheet,
  walls: sheet.walls.map((trace) => (isDoorTrace(trace) ? traceOf(segmentOf(trace), trace[4], turn) : trace)),
});

/** What `recall` gives of a sheet once one of the creatures has glimpsed more of it, and has had nothing to correct. */
export const withGlimpse = (recalled: Sheet, glimpsed: Sheet): Sheet =>
  withTurn(pool(recalled, withTurn(glimpsed, 1)), 0);

const crops = new WeakMap<Sheet, { readonly map: Box; readonly part: Sheet }>();

/** What a resize has cut off is still remembered, but is no longer on the map. The same sheet gives the same object. */
function cropped(sheet: Sheet, map: Box): Sheet {
  const { minX, minY, maxX, maxY } = boxOfSheet(sheet);
  if (minX >= 0 && minY >= 0 && maxX <= map.maxX && maxY <= map.maxY) return sheet;
  const known = crops.get(sheet);
  if (known?.map.maxX === map.maxX && known.map.maxY === map.maxY) return known.part;
  const part = partOfSheet(sheet, map, sheet.at);
  crops.set(sheet, { map, part });
  return part;
}

/** Whether any of some creatures remembers a wall or rock, and so what it is made of. */
export function recallsRock(scene: Scene, ids: readonly string[]): boolean {
  for (const id of viewersAmong(scene, ids))
    for (const { walls } of memoryOf(scene).get(id)?.values() ?? [])
      if (walls.some((trace) => trace[4] === 'wall')) return true;
  return false;
}

/** What some creatures remember together. */
export function recall(scene: Scene, ids: readonly string[]): Sheet[] {
  const sheets = new Map<string, Sheet>();
  for (const id of viewersAmong(scene, ids).sort()) {
    for (const [key, sheet] of memoryOf(scene).get(id) ?? []) {
      const others = sheets.get(key);
      if (!others) sheets.set(key, sheet);
      else if (others.ground !== sheet.ground || others.walls !== sheet.walls || others.kinds !== sheet.kinds)
        sheets.set(key, pooled(others)(sheet));
    }
  }
  const map = boundsOf(scene);
  return inMapOrder(sheets.values())
    .map((sheet) => cropped(sheet.walls.some(turnOf) ? withoutTurns(sheet) : sheet, map))
    .filter((sheet) => !isBlank(sheet));
}
