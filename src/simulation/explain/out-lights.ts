import { centreOf, feetBetween } from '../../geometry/index.ts';
import { glowOf, isBurning, timeLeft } from '../../rules/index.ts';
import { type Creature, type Light, middleOf, type Point, type Settings } from '../../scene/index.ts';
import type { World } from '../world.ts';
import { type Account, howFar } from './account.ts';

const MOST_TRIED = 8;
const CELLS_TO_LOOK = 64;

/** Whether a light would help the cell if it burnt. */
type WouldHelp = (fresh: Light, at: Point, carrier: Creature | undefined) => boolean;

const mayBeOut = ({ lit, broken, burnt, hood }: Light): boolean =>
  lit === false || !!broken || !!burnt || hood === 'shut';

function stateOf(light: Light, settings: Settings): string | null {
  if (isBurning(light, settings)) return light.hood === 'shut' ? 'has its hood shut' : null;
  if (light.broken) return 'is ruined';
  return timeLeft(light, settings) === 0 ? 'has run out' : 'is not lit';
}

/** Names the nearest light that is out or covered and would otherwise help the cell, and says whether there is one. */
export function sayWhichIsOut({ scene }: World, cell: Point, account: Account, wouldHelp: WouldHelp): boolean {
  const { settings } = scene;
  const carriers = new Map<string | undefined, Creature>(scene.creatures.map((creature) => [creature.id, creature]));
  const nearest = scene.lights
    .filter(mayBeOut)
    .map((light) => {
      const carrier = carriers.get(light.carriedBy);
      const at = light.at ?? middleOf(carrier as Creature);
      return { light, carrier, at, feet: feetBetween(settings.grid, at, centreOf(...cell)) };
    })
    .filter(({ feet }) => feet <= CELLS_TO_LOOK * settings.grid.feetPerCell)
    .sort((a, b) => a.feet - b.feet)
    .slice(0, MOST_TRIED);
  for (const { light, carrier, at, feet } of nearest) {
    const state = stateOf(light, settings);
    if (!state || !wouldHelp({ ...light, lit: true, broken: false, burnt: 0, hood: 'up' }, at, carrier)) continue;
    account.say(`${account.theLight({ light, at, glow: glowOf(light, settings) })}, ${howFar(feet)}, ${state}.`);
    return true;
  }
  return false;
}
