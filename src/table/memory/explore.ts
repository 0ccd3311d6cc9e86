import {
  batch,
  blankSheet,
  type Edit,
  flattened,
  type Ground,
  groundWithin,
  keyOfSheet,
  type Kinds,
  kindsWithout,
  type LastingEdit,
  mapKinds,
  type Memory,
  memoryEdit,
  memoryOf,
  type Scene,
  type Sheet,
  SHEET_SPECKS,
  sheetWithout,
  shiftedGround,
  SPECKS_PER_CELL,
  type Trace,
} from '../../scene/index.ts';
import { learnt } from './learn.ts';
import { Atlas } from './sheets.ts';
import { isDoorTrace, liesAlong, segmentOf, traceOf, turnOf } from './traces.ts';

/** Gives each glimpsed door the turn that ranks it after all that anybody has seen of it in another state. */
function withTurns(glimpsed: Sheet, memory: Memory): Sheet {
  if (!glimpsed.walls.some(isDoorTrace)) return glimpsed;
  const doors = [...memory.values()].flatMap(
    (sheets) => sheets.get(keyOfSheet(glimpsed))?.walls.filter(isDoorTrace) ?? [],
  );
  const ranked = (trace: Trace): Trace => {
    const turns = doors
      .filter((door) => liesAlong(trace, door))
      .map((door) => turnOf(door) + Number(door[4] !== trace[4]));
    return traceOf(segmentOf(trace), trace[4], Math.max(0, ...turns));
  };
  const walls = glimpsed.walls.map((trace) => (isDoorTrace(trace) ? ranked(trace) : trace));
  return walls.some((trace) => turnOf(trace) > 0) ? { ...glimpsed, walls } : glimpsed;
}

/** The kinds that a sheet has where the same sheet of a glimpse shows others. */
function kindsGone(known: Sheet, glimpsed: Sheet, surveyed: Ground | undefined): Kinds {
  const unseen = kindsWithout(known.kinds, glimpsed.kinds);
  if (!unseen) return unseen;
  const [left, top] = known.at.map((cells) => cells * SPECKS_PER_CELL);
  const near = surveyed?.filter((band) => band[1] > top && band[0] < top + SHEET_SPECKS);
  const shown = near ? shiftedGround(near, -left, -top) : glimpsed.ground;
  return mapKinds(unseen, (ground) => groundWithin(ground, shown));
}

/**
 * The edit by which a creature remembers a glimpse or, given `keys`, only those sheets of it. `surveyed` has the cells
 * whose kinds the glimpse shows, if that is not all of its ground.
 */
export function learning(
  scene: Scene,
  id: string,
  glimpse: readonly Sheet[],
  keys?: ReadonlySet<string>,
  surveyed?: Ground,
): { edit: Edit; isCorrection: boolean } {
  const memory = memoryOf(scene);
  const seen = new Atlas(glimpse);
  const changes: [before: Sheet, after: Sheet][] = [];
  let isCorrection = false;
  for (const glimpsed of glimpse) {
    const key = keyOfSheet(glimpsed);
    if (keys && !keys.has(key)) continue;
    const before = memory.get(id)?.get(key) ?? blankSheet(glimpsed.at);
    const gone = kindsGone(before, glimpsed, surveyed);
    const believed = gone ? sheetWithout(before, { ...blankSheet(before.at), kinds: gone }) : before;
    const after = learnt(believed, withTurns(glimpsed, memory), seen);
    if (after.sheet !== before) changes.push([before, after.sheet]);
    isCorrection ||= after.isCorrection || gone !== undefined;
  }
  return { edit: memoryEdit(id, changes), isCorrection };
}

const touched = new WeakMap<Edit, Map<string, Set<string>>>();

/** By creature, the keys of the sheets that an edit changes. */
function sheetsIn(edit: Edit): Map<string, Set<string>> {
  let sheets = touched.get(edit);
  if (sheets) return sheets;
  sheets = new Map();
  for (const one of flattened(edit)) {
    if (one.type !== 'remember') continue;
    sheets.set(one.id, new Set([...(sheets.get(one.id) ?? []), ...[...one.gain, ...one.lose].map(keyOfSheet)]));
  }
  touched.set(edit, sheets);
  return sheets;
}

/**
 * A change of some creatures' memory that outlasts the undoing of earlier ones: it is made again on the sheets that
 * such an undo touches, for as long as the map keeps its size.
 */
export function lastingMemory(
  scene: Scene,
  ids: readonly string[],
  editOf: (id: string, keys?: ReadonlySet<string>) => Edit,
  exists = (id: string): boolean => scene.creatures.some((creature) => creature.id === id),
): LastingEdit {
  const { terrain } = scene;
  return (takenBack) => {
    const sheets = takenBack && sheetsIn(takenBack);
    const due = scene.terrain === terrain ? ids.filter((id) => sheets?.has(id) ?? true) : [];
    return batch(due.filter(exists).map((id) => editOf(id, sheets?.get(id))));
  };
}
