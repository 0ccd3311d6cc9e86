import FlatQueue from 'flatqueue';
import { ALL_WAYS, cellsApart, feetOfWalk, forEachCell, STRAIGHT_WAYS, WAY_X, WAY_Y } from '../geometry/index.ts';
import { mentionOf, rulesOf, type Scale, stepsOf } from '../rules/index.ts';
import { InputError, isOnMap, isSolid, type Point, type Scene, spaceOf, type Wall } from '../scene/index.ts';
import { type CellMap, HiderExposure, Simulation } from '../simulation/index.ts';
import { pointOf } from './floor/regions.ts';
import { Steps } from './floor/steps.ts';
import { type OnProgress, stretchOf, type Watched } from './progress.ts';

/** For each cell, how many steps of `scale` its value lies above the worst: 0 is unseen or unlit. */
export interface Exposure extends CellMap {
  readonly scale: Scale;
}

/** How well the guard who sees it best sees each cell or, without guards, how well it is lit. */
export function exposureOf(simulation: Simulation, guards: readonly string[] = [], onProgress?: OnProgress): Exposure {
  const { width, height } = simulation.scene.settings.grid;
  const scale = guards.length > 0 ? simulation.rules.sight : simulation.rules.light;
  const data = new Uint8Array(width * height);
  if (guards.length === 0) {
    const light = simulation.light().data;
    for (let cell = 0; cell < data.length; cell++) data[cell] = stepsOf(scale, light[cell]);
  }
  guards.forEach((id, index) => {
    onProgress?.(index / guards.length);
    const { data: sight, bounds } = simulation.sight(id);
    for (let y = bounds.minY; y < bounds.maxY; y++) {
      for (let cell = y * width + bounds.minX; cell < y * width + bounds.maxX; cell++) {
        data[cell] = Math.max(data[cell], stepsOf(scale, sight[cell]));
      }
    }
  });
  return { width, height, data, scale };
}

/**
 * The same for one creature, by the cell of its top left corner: how well it would be perceived there, with its size, its
 * conditions, its Stealth and the lights that it carries. Where it is only sensed counts as 1.
 */
function exposureOfHider(scene: Scene, id: string, chosen: readonly string[], onProgress?: OnProgress): Exposure {
  if (chosen.length === 0) {
    // Without guards a route keeps out of the light, and none gets away from its own.
    const simulation = new Simulation({ ...scene, lights: scene.lights.filter(({ carriedBy }) => carriedBy !== id) });
    simulation.creature(id);
    return exposureOf(simulation);
  }
  const exposure = new HiderExposure(scene, id);
  const guards = chosen.filter((guard) => guard !== id);
  guards.forEach((guard, index) => {
    onProgress?.(index / guards.length);
    exposure.addGuard(guard, (share) => onProgress?.((index + share) / guards.length));
  });
  const { width, height } = scene.settings.grid;
  return { width, height, data: exposure.data, scale: rulesOf(scene.settings).sight };
}

export interface PathOptions extends Watched {
  readonly from: Point;
  readonly to: Point;
  /** The ids of the creatures to hide from. Without any, the route keeps out of the light. */
  readonly guards?: readonly string[];
  /** The id of the creature that walks it. Its size, conditions and Stealth then count. */
  readonly hider?: string;
  /** Lets the route pass closed doors that are neither locked nor secret. Light and sight stay as they are. */
  readonly openDoors?: boolean;
}

export interface Route {
  /** Both ends included. */
  readonly cells: Point[];
  /** Summed over the cells. */
  readonly exposure: number;
  readonly feet: number;
  /** Where the `hider` is first perceived, by which guard and why. */
  readonly noticed?: { readonly cell: Point; readonly by: string; readonly reason: string };
}

/** Where a slanting step is no longer than a straight one, this keeps routes from zigzagging. No map adds it up to 1. */
const SLANT_TIE_BREAK = 2 ** -27;
const CELLS_BETWEEN_REPORTS = 2 ** 16;
const UNREACHED = 0;

function checkEnd(scene: Scene, [x, y]: Point, name: string): void {
  const { width, height } = scene.settings.grid;
  if (!Number.isInteger(x) || !Number.isInteger(y) || !isOnMap(scene, x, y)) {
    throw new InputError(
      `The route's ${name}, ${x},${y}, is no cell: this map's cells run from 0,0 to ${width - 1},${height - 1}.`,
    );
  }
  if (isSolid(scene, x, y)) throw new InputError(`The route's ${name}, ${x},${y}, is in solid rock.`);
}

/**
 * For each cell, one more than the way by which the best route enters it; null if none gets to the goal.
 * Exposure is a whole number, so each total has a queue of its own, and within one the search is A* by length.
 */
function search(
  scene: Scene,
  steps: Pick<Steps, 'allows'>,
  costs: Uint8Array,
  ends: number[],
  report: OnProgress,
): Uint8Array | null {
  const { width, distance } = scene.settings.grid;
  const [start, goal] = ends;
  const [goalX, goalY] = pointOf(goal, width);
  const slant = cellsApart(distance, 1, 1) + (distance === 'euclidean' ? 0 : SLANT_TIE_BREAK);
  const entries = new Uint8Array(costs.length);
  const settled = new Uint8Array(costs.length);
  const lengths = new Float64Array(costs.length);
  const queues = Array.from({ length: 256 }, () => new FlatQueue<number>());
  // A cell costs the same from every side, so the first total that reaches it is its least.
  const totals = new Uint32Array(costs.length);
  queues[0].push(start, 0);

  for (let total = 0, waiting = 1, done = 0; waiting > 0; total++) {
    const queue = queues[total % queues.length];
    for (let cell = queue.pop(); cell !== undefined; cell = queue.pop()) {
      waiting--;
      if (cell === goal) return entries;
      if (settled[cell]) continue;
      settled[cell] = 1;
      if (++done % CELLS_BETWEEN_REPORTS === 0) report(done / costs.length);
      const x = cell % width;
      const y = (cell - x) / width;
      for (let way = 0; way < ALL_WAYS; way++) {
        const next = cell + WAY_Y[way] * width + WAY_X[way];
        if (next < 0 || next >= costs.length || settled[next]) continue;
        const length = lengths[cell] + (way < STRAIGHT_WAYS ? 1 : slant);
        const nextTotal = total + costs[next];
        if (entries[next] !== UNREACHED && (nextTotal > totals[next] || length >= lengths[next])) continue;
        if (!steps.allows(x, y, way)) continue;
        entries[next] = way + 1;
        totals[next] = nextTotal;
        lengths[next] = length;
        const dx = Math.abs(goalX - x - WAY_X[way]);
        const dy = Math.abs(goalY - y - WAY_Y[way]);
        queues[nextTotal % queues.length].push(next, length + Math.max(dx, dy) + (slant - 1) * Math.min(dx, dy));
        waiting++;
      }
    }
  }
  return null;
}

const opensFreely = ({ kind, locked }: Wall): boolean => kind === 'door' && !locked;

/** Who perceives a hider in a cell, and why. */
function noticedAt(scene: Scene, cell: Point, id: string, guards: readonly string[]): Route['noticed'] {
  const simulation = new Simulation(scene);
  simulation.apply({ type: 'update', id, set: { cell, hidden: null } });
  const by = guards.find((guard) => guard !== id && simulation.exposureTo(guard, id) > 0);
  if (by === undefined) return undefined;
  const { perceived, contest, reasons } = simulation.regard(by, id);
  return { cell, by, reason: (perceived !== 'sensed' && contest) || reasons.join(' ') };
}

/** `findPath` for one who has the exposure already. */
export function routeThrough(scene: Scene, exposure: Exposure, options: PathOptions): Route | null {
  const { from, to, hider, guards = [], openDoors, onProgress } = options;
  const { grid } = scene.settings;
  const { size = 'medium' } = scene.creatures.find(({ id }) => id === hider) ?? {};
  const filled: Point[] = [];
  forEachCell(spaceOf({ cell: [0, 0], size }), 0, (_, x, y) => filled.push([x, y]));
  for (const [dx, dy] of filled) checkEnd(scene, [from[0] + dx, from[1] + dy], 'start');
  for (const [dx, dy] of filled) checkEnd(scene, [to[0] + dx, to[1] + dy], 'end');
  const single = new Steps(scene, openDoors ? scene.walls.filter((wall) => !opensFreely(wall)) : scene.walls);
  const allows = (x: number, y: number, way: number): boolean =>
    filled.every(([dx, dy]) => single.allows(x + dx, y + dy, way));
  const steps = filled.length === 1 ? single : { allows };
  const indexOf = ([x, y]: Point): number => y * grid.width + x;
  const entries = search(scene, steps, exposure.data, [from, to].map(indexOf), stretchOf(onProgress, 0, 1));
  if (!entries) return null;

  const cells: Point[] = [];
  let [cell, diagonals] = [to, 0];
  for (let entry = entries[indexOf(cell)]; entry !== UNREACHED; entry = entries[indexOf(cell)]) {
    const before: Point = [cell[0] - WAY_X[entry - 1], cell[1] - WAY_Y[entry - 1]];
    if (entry > STRAIGHT_WAYS) diagonals++;
    cells.push(cell);
    cell = before;
  }
  const feet = feetOfWalk(grid, cells.length, diagonals);
  cells.push(from);
  cells.reverse();
  const first = cells.find((at) => exposure.data[indexOf(at)] > 0);
  const noticed = first && hider !== undefined && noticedAt(scene, first, hider, guards);
  return {
    cells,
    feet,
    exposure: cells.reduce((sum, at) => sum + exposure.data[indexOf(at)], 0),
    ...(noticed && { noticed }),
  };
}

/** How a hider fares on its route, in a sentence or two. */
export function verdictOn({ noticed }: Route, { creatures }: Scene): string {
  const guard = creatures.find(({ id }) => id === noticed?.by);
  if (!noticed || !guard) return 'It is never noticed.';
  return `First noticed at ${noticed.cell.join(',')}, by ${mentionOf(guard)}. ${noticed.reason}`;
}

/** What each cell costs the route that these options ask for. */
export function exposureFor(
  scene: Scene,
  { hider, guards = [] }: Pick<PathOptions, 'hider' | 'guards'>,
  onProgress?: OnProgress,
): Exposure {
  return hider === undefined
    ? exposureOf(new Simulation(scene), guards, onProgress)
    : exposureOfHider(scene, hider, guards, onProgress);
}

/** The walkable route with the least exposure, and the shortest among those. Null when there is none. */
export function findPath(scene: Scene, options: PathOptions): Route | null {
  const { onProgress } = options;
  const exposure = exposureFor(scene, options, stretchOf(onProgress, 0, 0.2));
  return routeThrough(scene, exposure, { ...options, onProgress: stretchOf(onProgress, 0.2, 1) });
}
