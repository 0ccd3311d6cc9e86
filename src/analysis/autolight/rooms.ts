import { isAtLeast, type Ruleset, TWENTIETHS } from '../../rules/index.ts';
import { type Light, LIMITS } from '../../scene/index.ts';
import { type Room, Simulation } from '../../simulation/index.ts';
import { cellsOf, pointOf, spreadOver, regionsOf } from '../floor/regions.ts';
import { type Job, type Placement, tooWeak } from './job.ts';

const WEIGHED_ROOMS = 64;

/** How many more of one light a room needs for a level; Infinity if no number will do. */
export function lightsToLift(
  rules: Ruleset,
  { ambient, power, scale, squareFeet }: Room,
  light: Light,
  level: number,
): number {
  const each = rules.outputOf(light)?.twentieths ?? 0;
  for (let count = 0; count <= LIMITS.lights; ) {
    const twentieths = Math.round(power * TWENTIETHS) + count * each;
    const now = rules.roomLevel!({ ambient, twentieths, scale, squareFeet });
    if (isAtLeast(rules.light, now.level, level)) return count;
    if (each <= 0 || now.powerToNext === null) break;
    count += Math.ceil(Math.round(now.powerToNext * TWENTIETHS) / each);
  }
  return Infinity;
}

interface RoomCost {
  readonly lights: number;
  readonly cells: number;
  readonly sites: Int32Array;
}

const totalOf = (offers: readonly RoomCost[], field: 'lights' | 'cells'): number =>
  offers.reduce((sum, offer) => sum + offer[field], 0);

/** The light of each cell if every room were at its best, which shows where magic keeps it dark. */
function bestCase({ scene, rules }: Simulation): Uint8Array {
  const exactAmbient = { [rules.id]: rules.light.best };
  const zones = scene.zones.filter(({ kind }) => kind !== 'area');
  return new Simulation({ ...scene, lights: [], zones, settings: { ...scene.settings, exactAmbient } }).light().data;
}

function offersOf({ simulation, light, level, wanted, sites, onProgress }: Job): RoomCost[] {
  const { scene, rules } = simulation;
  const { width } = scene.settings.grid;
  const best = bestCase(simulation);
  const isLightable = (cell: number): boolean => isAtLeast(rules.light, best[cell], level);
  const numbers = simulation.roomNumbers();
  const rooms = [...regionsOf(numbers, width).values()];
  return rooms.flatMap((room, index) => {
    onProgress(index / rooms.length);
    const lightable = cellsOf(room, numbers, width).filter(isLightable);
    const cells = lightable.reduce((sum, cell) => sum + wanted[cell], 0);
    const open = lightable.filter((cell) => sites.has(cell));
    if (cells === 0 || open.length === 0) return [];
    const lights = lightsToLift(rules, simulation.roomAt(pointOf(open[0], width)) as Room, light, level);
    return { lights, cells, sites: open };
  });
}

/** The rooms that light the most cells for the fewest lights: a knapsack, filled exactly while that is cheap. */
function choose(offers: readonly RoomCost[], quota: number, budget: number): RoomCost[] {
  if (totalOf(offers, 'cells') <= quota && totalOf(offers, 'lights') <= budget) return [...offers];
  const byYield = offers.toSorted((a, b) => b.cells / b.lights - a.cells / a.lights);
  const chosen: RoomCost[] = [];
  let [next, missing, left] = [0, quota, budget];
  // The best yields are sure to be wanted until the end is near, and only the last few rooms need weighing.
  for (; byYield.length - next > WEIGHED_ROOMS; next++) {
    const ahead = byYield.slice(next, next + WEIGHED_ROOMS / 2);
    if (totalOf(ahead, 'cells') >= missing || totalOf(ahead, 'lights') >= left) break;
    chosen.push(byYield[next]);
    missing -= byYield[next].cells;
    left -= byYield[next].lights;
  }
  const affordable = byYield.slice(next).filter(({ lights }) => lights <= left);
  return [...chosen, ...knapsack(affordable.slice(0, WEIGHED_ROOMS), missing, left)];
}

function knapsack(offers: readonly RoomCost[], quota: number, budget: number): RoomCost[] {
  const most = Math.min(budget, totalOf(offers, 'lights'));
  const gains = new Int32Array(most + 1);
  const taken = offers.map(({ lights, cells }) => {
    const isTaken = new Uint8Array(most + 1);
    for (let spent = most; spent >= lights; spent--) {
      if (gains[spent - lights] + cells <= gains[spent]) continue;
      gains[spent] = gains[spent - lights] + cells;
      isTaken[spent] = 1;
    }
    return isTaken;
  });
  let spent = gains.findIndex((gain) => gain >= Math.min(quota, gains[most]));
  const chosen: RoomCost[] = [];
  for (let index = offers.length - 1; index >= 0; index--) {
    if (!taken[index][spent]) continue;
    chosen.push(offers[index]);
    spent -= offers[index].lights;
  }
  return chosen;
}

/** Where whole rooms are lit, a room needs a known number of lights, and it does not matter where in it they stand. */
export function placeInRooms(job: Job): Placement[] {
  const { simulation, light, quota, budget, sites } = job;
  const { settings } = simulation.scene;
  if ((simulation.rules.outputOf(light)?.twentieths ?? 0) <= 0) throw tooWeak(job);
  const offers = offersOf(job).filter(({ lights }) => lights <= budget);
  return choose(offers, quota, budget)
    .flatMap((offer) => spreadOver(offer.sites, offer.lights, settings.grid.width))
    .map((cell) => ({ at: sites.positionIn(cell) }));
}
