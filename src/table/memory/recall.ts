import {
  boundsOf,
  groundWith,
  inMapOrder,
  isBlank,
  memoryOf,
  type Scene,
  type Sheet,
  type Trace,
} from '../../scene/index.ts';
import { viewersAmong } from '../view/party.ts';
import { SAME_WALL } from '../view/segments.ts';
import { cropped } from './crop.ts';
import { withTraces } from './learn.ts';
import { isDoorTrace, overlapsOf, segmentOf, traceOf, traceWithout, turnOf } from './traces.ts';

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

const pooled = perSheet((a) =>
  perSheet(
    (b): Sheet => ({
      at: a.at,
      ground: groundWith(a.ground, b.ground),
      walls: withTraces(yielding(a.walls, b.walls), yielding(b.walls, a.walls)),
    }),
  ),
);

/** A door's turn would tell how often others have seen it swing. */
const withoutTurns = perSheet(
  (sheet): Sheet => ({
    ...sheet,
    walls: sheet.walls.map((trace) => traceOf(segmentOf(trace), trace[4])),
  }),
);

/** What some creatures remember together. */
export function recall(scene: Scene, ids: readonly string[]): Sheet[] {
  const sheets = new Map<string, Sheet>();
  for (const id of viewersAmong(scene, ids).sort()) {
    for (const [key, sheet] of memoryOf(scene).get(id) ?? []) {
      const others = sheets.get(key);
      sheets.set(key, others ? pooled(others)(sheet) : sheet);
    }
  }
  const map = boundsOf(scene);
  return inMapOrder(sheets.values())
    .map((sheet) => cropped(withoutTurns(sheet), map))
    .filter((sheet) => !isBlank(sheet));
}
