import {
  batch,
  blankSheet,
  type Edit,
  flattened,
  keyOfSheet,
  latticeOf,
  type Memory,
  memoryEdit,
  memoryOf,
  type Point,
  type Scene,
  type Sheet,
  type Trace,
} from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import { fieldsOf } from '../view/field.ts';
import { planOf } from '../view/plan.ts';
import { sightingOf } from '../view/sighting.ts';
import { Atlas } from './atlas.ts';
import { glimpseOf } from './glimpse.ts';
import { learnt } from './learn.ts';
import { isDoorTrace, liesAlong, segmentOf, traceOf, turnOf } from './traces.ts';

/** Something that has just been done in play: a walk, a door swung, a light lit. */
export interface Deed {
  /** The inverse of its edit. */
  readonly inverse: Edit;
  /** Those who did it. They explore in any case, and the players' characters only if it changes what they see. */
  readonly actors: readonly string[];
  /** Others who are watched as the players' characters are. */
  readonly onlookers?: readonly string[];
  /** The cells that the first actor passed between its start and its end. */
  readonly through?: readonly Point[];
}

/** What one creature saw of a deed: its glimpses, from first to last. */
export interface Witness {
  readonly id: string;
  readonly glimpses: readonly (readonly Sheet[])[];
}

/** Whether an edit, or its inverse, opens or shuts a door. */
export const swingsDoor = (edit: Edit): boolean =>
  flattened(edit).some((one) => one.type === 'update' && 'open' in one.set);

/** Who saw what of a deed. The simulation has the deed's edit applied, and is left so. */
export function witnessesOf(
  simulation: Simulation,
  { inverse, actors, onlookers = [], through = [] }: Deed,
): Witness[] {
  const { creatures } = simulation.scene;
  const lattice = latticeOf(memoryOf(simulation.scene));
  const glimpse = (id: string): Sheet[] => {
    const { obstacles } = simulation;
    return glimpseOf(planOf(obstacles, fieldsOf(obstacles, sightingOf(simulation, id))), lattice);
  };
  const meanwhile = <Result>(edit: Edit, work: () => Result): Result => {
    const back = simulation.apply(edit);
    try {
      return work();
    } finally {
      simulation.apply(back);
    }
  };
  const isNew = (id: string): boolean => flattened(inverse).some((one) => one.type === 'remove' && one.id === id);
  const ids = creatures
    .filter(({ id, player }) => (player || actors.includes(id) || onlookers.includes(id)) && !isNew(id))
    .map(({ id }) => id);
  const before = meanwhile(inverse, () => ids.map(glimpse));
  return ids.flatMap((id, index) => {
    const after = glimpse(id);
    if (!actors.includes(id) && JSON.stringify(after) === JSON.stringify(before[index])) return [];
    const way = id === actors[0] ? through : [];
    const between = way.map((cell) => meanwhile({ type: 'update', id, set: { cell } }, () => glimpse(id)));
    return [{ id, glimpses: [before[index], ...between, after] }];
  });
}

/** Gives each glimpsed door the turn that ranks it after all that anybody has seen of it in another state. */
function withTurns(glimpsed: Sheet, known: readonly Sheet[]): Sheet {
  const doors = known.flatMap(({ walls }) => walls.filter(isDoorTrace));
  const ranked = (trace: Trace): Trace => {
    const turns = doors
      .filter((door) => liesAlong(trace, door))
      .map((door) => turnOf(door) + Number(door[4] !== trace[4]));
    return traceOf(segmentOf(trace), trace[4], Math.max(0, ...turns));
  };
  return { ...glimpsed, walls: glimpsed.walls.map((trace) => (isDoorTrace(trace) ? ranked(trace) : trace)) };
}

function learning(memory: Memory, { id, glimpses }: Witness): Edit {
  const changes = new Map<string, [before: Sheet, after: Sheet]>();
  for (const glimpse of glimpses) {
    const seen = new Atlas(glimpse);
    for (const sheet of glimpse) {
      const key = keyOfSheet(sheet);
      const before = memory.get(id)?.get(key) ?? blankSheet(sheet.at);
      const latest = changes.get(key)?.[1] ?? before;
      const known = [latest, ...Array.from(memory.values(), (sheets) => sheets.get(key) ?? latest)];
      changes.set(key, [before, learnt(latest, withTurns(sheet, known), seen)]);
    }
  }
  return memoryEdit(
    id,
    [...changes.values()].filter(([before, after]) => before !== after),
  );
}

/** The edit by which the witnesses who are still in the scene remember what they saw. */
export function exploration(scene: Scene, witnesses: readonly Witness[]): Edit {
  const present = witnesses.filter((witness) => scene.creatures.some(({ id }) => id === witness.id));
  return batch(present.map((witness) => learning(memoryOf(scene), witness)));
}
