// The edits that the lab times. Each is made on the scene as it is, at a place that the seed picks.
import { canStep, cellBox, EMPTY_BOX } from '../../geometry/index.ts';
import { ownPackOf, rulesOf } from '../../rules/index.ts';
import { type Edit, isDoor, isFloor, LIMITS, type Point, type Scene } from '../../scene/index.ts';
import { Simulation } from '../../simulation/index.ts';
import { indexObstacles } from '../light-crew.ts';
import { type OnProgress, stretchOf } from '../progress.ts';
import { seededRandom } from '../random.ts';
import { type EditKind, EDITS, keysOf, type LabRun, type Spread, type ColdStep, COLD_STEPS } from './report.ts';

/** What a page or Node provides. */
export interface Instruments {
  /** In milliseconds. */
  readonly now: () => number;
  /** After collecting garbage. */
  readonly bytesInUse?: () => Promise<number>;
}

const SAMPLES = { fewest: 3, most: 25 };

/** A figure stops taking samples after this long, once it has the fewest. */
const BUDGET_MS = 1500;

/** The compiler needs a while to settle, and what is timed meanwhile is thrown away. */
const WARM_UP_MS = 120;

/** A browser's clock ticks in tenths of a millisecond, so quicker work is repeated until it has taken this long. */
const SHORTEST_SAMPLE_MS = 2;

export function spreadOf(times: readonly number[]): Spread {
  const sorted = times.toSorted((a, b) => a - b);
  const at = (share: number): number => {
    const place = share * (sorted.length - 1);
    const [below, above] = [sorted[Math.floor(place)], sorted[Math.ceil(place)]];
    return below + (above - below) * (place % 1);
  };
  return { min: at(0), median: at(0.5), p90: at(0.9), max: at(1), samples: sorted.length };
}

function sample<T>({ now }: Instruments, take: () => T | null, onProgress: OnProgress): T[] {
  const warm = now() + WARM_UP_MS;
  for (let tries = 0; tries < 4 * SAMPLES.most && now() < warm; tries++) take();
  const start = now();
  const samples: T[] = [];
  for (let tries = 1, share = 0; share < 1; tries++) {
    const taken = take();
    if (taken !== null) samples.push(taken);
    share = Math.min(1, tries / SAMPLES.fewest, Math.max(tries / SAMPLES.most, (now() - start) / BUDGET_MS));
    onProgress(share);
  }
  return samples;
}

function timeCold(scene: Scene, { now }: Instruments): Record<ColdStep, number> {
  const times = { copy: 0, index: 0, prepare: 0, spread: 0 };
  const start = now();
  let [last, rounds] = [start, 0];
  const lap = (stage: ColdStep): void => {
    const time = now();
    times[stage] += time - last;
    last = time;
  };
  for (; last - start < SHORTEST_SAMPLE_MS; rounds++) {
    const simulation = new Simulation(scene);
    lap('copy');
    indexObstacles(simulation);
    lap('index');
    simulation.light(EMPTY_BOX);
    lap('prepare');
    simulation.light();
    lap('spread');
  }
  for (const stage of keysOf(COLD_STEPS)) times[stage] /= rounds;
  return times;
}

/** The mean time of making the edit and of taking it back, each with its map. */
function timeEdit(simulation: Simulation, { edit, update }: TimedEdit, { now }: Instruments): number {
  update();
  const start = now();
  let count = 0;
  do {
    const undo = simulation.apply(edit);
    update();
    simulation.apply(undo);
    update();
    count += 2;
  } while (now() - start < SHORTEST_SAMPLE_MS);
  return (now() - start) / count;
}

function timeFirstEdit(simulation: Simulation, timed: TimedEdit | null, { now }: Instruments): number | null {
  if (!timed) return null;
  const start = now();
  const undo = simulation.apply(timed.edit);
  timed.update();
  const time = now() - start;
  simulation.apply(undo);
  return time;
}

function mapBytesOf(simulation: Simulation): number {
  const { terrain, creatures } = simulation.scene;
  const sight = creatures.length > 0 ? simulation.sight(creatures[0].id) : null;
  return terrain.length + simulation.light().data.length + (sight ? sight.data.length + sight.grey.length : 0);
}

/** Times one scene on one thread. The scene stays as it is. */
export async function measureScene(
  scene: Scene,
  seed: number,
  instruments: Instruments,
  onProgress?: OnProgress,
): Promise<LabRun> {
  const kinds = keysOf(EDITS);
  const step = (index: number): OnProgress =>
    stretchOf(onProgress, index / (kinds.length + 1), (index + 1) / (kinds.length + 1));
  const colds = sample(instruments, () => timeCold(scene, instruments), step(0));
  const cold = spreadOf(colds.map((times) => Object.values(times).reduce((sum, time) => sum + time)));
  const stages = keysOf(COLD_STEPS).map((stage) => [stage, spreadOf(colds.map((times) => times[stage]))]);

  const before = await instruments.bytesInUse?.();
  const simulation = new Simulation(scene);
  simulation.light();
  const first = editsOn(simulation, seededRandom(seed));
  const firstEditMs = timeFirstEdit(simulation, first.move() ?? first.paint(), instruments);
  const edits: LabRun['edits'] = {};
  for (const [index, kind] of kinds.entries()) {
    const nextEdit = editsOn(simulation, seededRandom(seed))[kind];
    const take = (): number | null => {
      const timed = nextEdit();
      return timed && timeEdit(simulation, timed, instruments);
    };
    const times = sample(instruments, take, step(index + 1));
    if (times.length > 0) edits[kind] = spreadOf(times);
  }
  const after = await instruments.bytesInUse?.();

  const { rules, grid } = scene.settings;
  const named = ownPackOf(scene.settings) && { rulesName: rulesOf(scene.settings).name };
  return {
    scene: {
      rules,
      ...named,
      width: grid.width,
      height: grid.height,
      walls: scene.walls.length,
      lights: scene.lights.length,
    },
    cold,
    stages: Object.fromEntries(stages) as LabRun['stages'],
    firstEditMs,
    edits,
    cellsPerSecond: (1000 * scene.terrain.length) / cold.median,
    lightsPerSecond: (1000 * scene.lights.length) / cold.median,
    mapBytes: mapBytesOf(simulation),
    totalBytes: before === undefined || after === undefined ? null : Math.max(0, after - before),
  };
}

/** An edit, and how to ask for the map that it changes. */
export interface TimedEdit {
  readonly edit: Edit;
  readonly update: () => unknown;
}

const STEPS: readonly Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** For each kind, what gives one timed after another; null where the scene has no place for it. */
export function editsOn(simulation: Simulation, random: () => number): Record<EditKind, () => TimedEdit | null> {
  const { scene, obstacles } = simulation;
  const { width } = scene.settings.grid;
  const pick = <T>(items: readonly T[]): T | undefined => items[Math.floor(random() * items.length)];
  const relit = (edit: Edit): TimedEdit => ({ edit, update: () => simulation.light() });

  const stepFrom = ([x, y]: Point): Point | undefined =>
    pick(STEPS.filter(([dx, dy]) => isFloor(scene, Math.floor(x) + dx, Math.floor(y) + dy)));
  const standing = scene.lights.filter(({ at }) => at);
  const doors = scene.walls.filter(isDoor);

  /** Beside a light if there is one, since an edit in the dark costs next to nothing. */
  const place = (): Point | null => {
    const at = pick(standing)?.at;
    const step = at && stepFrom(at);
    if (step) return [Math.floor(at[0]) + step[0], Math.floor(at[1]) + step[1]];
    const later = scene.terrain.indexOf(0, Math.floor(random() * scene.terrain.length));
    const cell = later < 0 ? scene.terrain.indexOf(0) : later;
    return cell < 0 ? null : [cell % width, Math.floor(cell / width)];
  };

  /** A scene without doors or creatures is lent one. */
  const lend = (part: 'walls' | 'creatures', itemAt: (cell: Point) => object): void => {
    const cell = place();
    if (cell && scene[part].length < LIMITS[part]) simulation.apply({ type: 'add', part, item: itemAt(cell) });
  };

  return {
    move: () => {
      const light = pick(standing);
      const step = light?.at && stepFrom(light.at);
      if (!light?.at || !step) return null;
      return relit({ type: 'update', id: light.id, set: { at: [light.at[0] + step[0], light.at[1] + step[1]] } });
    },
    door: () => {
      if (doors.length === 0) lend('walls', ([x, y]) => ({ kind: 'door', from: [x, y], to: [x, y + 1] }));
      const door = pick(doors) ?? scene.walls.at(-1);
      return door && isDoor(door) ? relit({ type: 'update', id: door.id, set: { open: !door.open } }) : null;
    },
    paint: () => {
      const cell = place();
      if (!cell) return null;
      const { minX, minY, maxX } = cellBox(...cell);
      return relit({ type: 'paint', runs: [[minY, minX, maxX]], solid: true });
    },
    step: () => {
      if (scene.creatures.length === 0) lend('creatures', (cell) => ({ cell }));
      const creature = pick(scene.creatures);
      const step = creature && pick(STEPS.filter(([dx, dy]) => canStep(obstacles, creature, dx, dy)));
      if (!step) return null;
      const { id, cell } = creature;
      const edit: Edit = { type: 'update', id, set: { cell: [cell[0] + step[0], cell[1] + step[1]] } };
      return { edit, update: () => simulation.sight(id) };
    },
  };
}
