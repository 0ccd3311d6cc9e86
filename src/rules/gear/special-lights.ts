import { feetBetween, isWithin } from '../../geometry/index.ts';
import { InputError, isOnMap, isSolid, type Light, SUNBLADE_CHARGES } from '../../scene/index.ts';
import { HOUR } from '../duration.ts';
import { fullTime } from '../sources/listing.ts';
import { rounded } from '../wording.ts';
import { type Action, action, rollOf } from './action.ts';
import { lightOrPutOut, renewal, setDown } from './flames.ts';
import type { HeldLight } from './held-light.ts';

const LAUNCH_FEET = 120;
const STRIKE_DIE = 4;
const DAWN_DIE = 3;

/** A darkstone crumbles once it has been in bright light for longer than this. */
export const BRIGHT_LIGHT_LIMIT = HOUR;

/** Whether a light is a darkstone that the light around it can harm. One that is carried and put away is safe. */
export const isExposed = (light: Light): boolean =>
  light.source === 'darkstone' && !light.broken && (light.carriedBy === undefined || light.lit !== false);

function launch({ light, scene, place, change }: HeldLight): Action {
  const input = { kind: 'point', from: place, feet: LAUNCH_FEET } as const;
  const disabled = light.broken || light.burnt ? 'Only a fresh flare can be launched.' : undefined;
  return action({ id: 'launch', label: 'Launch', input, disabled }, ({ at }) => {
    if (!at) throw new InputError('Choose where the flare should land.');
    const [x, y] = at.map(Math.floor);
    if (!isOnMap(scene, x, y) || isSolid(scene, x, y))
      throw new InputError('A flare must land on the floor of the map.');
    const feet = feetBetween(scene.settings.grid, place, at);
    if (!isWithin(feet, LAUNCH_FEET)) {
      throw new InputError(`A flare flies up to ${LAUNCH_FEET} ft, and that is ${rounded(feet)} ft away.`);
    }
    return change({ at, carriedBy: null, lit: null }, `lands burning, ${rounded(feet)} ft away`);
  });
}

function flare(held: HeldLight): Action[] {
  const douse = action({ id: 'douse', label: 'Douse in water' }, () =>
    held.change({ lit: false, broken: true }, 'is doused, and ruined'),
  );
  return [held.burning ? douse : lightOrPutOut(held), launch(held), ...renewal(held), ...setDown(held)];
}

function sunblade(held: HeldLight): Action[] {
  const { light, burning, released, change } = held;
  const charges = light.charges ?? SUNBLADE_CHARGES;
  const drained = charges === 0 ? 'It has no charges left.' : undefined;
  const disabled = light.broken ? 'It is ruined.' : drained;
  const remaining = (count: number): string => `${count} of ${SUNBLADE_CHARGES} charges`;

  const dismiss = action({ id: 'put-out', label: 'Dismiss the glow' }, () => change({ lit: false }, 'stops glowing'));
  const glow = action({ id: 'light', label: `Glow (${remaining(charges)})`, disabled }, () =>
    change({ lit: null, burnt: null, charges: charges - 1 }, `glows, with ${remaining(charges - 1)} left`),
  );
  const strike = action(
    { id: 'strike', label: 'Radiant strike', input: { kind: 'die', sides: STRIKE_DIE }, disabled },
    ({ die }) => {
      const damage = rollOf(STRIKE_DIE, die);
      return change(
        { charges: charges - 1 },
        `deals ${damage} more radiant damage, with ${remaining(charges - 1)} left`,
      );
    },
  );
  const full = charges === SUNBLADE_CHARGES ? 'It has all its charges.' : undefined;
  const dawn = action(
    { id: 'dawn', label: 'Recharge at dawn', input: { kind: 'die', sides: DAWN_DIE }, disabled: full },
    ({ die }) => {
      const recharged = Math.min(charges + rollOf(DAWN_DIE, die), SUNBLADE_CHARGES);
      return change({ charges: recharged }, `now has ${remaining(recharged)}`);
    },
  );
  const letGo = action({ id: 'set-down', label: 'Let go' }, () => change({ ...released, lit: false }, 'lies dark'));
  return [burning ? dismiss : glow, strike, dawn, ...(light.carriedBy === undefined ? [] : [letGo])];
}

/** Its one use between long rests is its burn time: waking it needs none spent, and only a rest gives it back. */
function darkstone(held: HeldLight): Action[] {
  const { light, scene, burning, change } = held;
  const dust = light.broken ? 'It has crumbled to dust.' : undefined;
  const used = light.burnt ? 'It works once between long rests.' : undefined;
  const wake = action({ id: 'light', label: 'Wake with a drop of blood', disabled: dust ?? used }, () =>
    change({ lit: null }, 'starts to swallow light'),
  );
  const putAway = action({ id: 'put-out', label: 'Put away' }, () => {
    const burnt = Math.max(light.burnt ?? 0, fullTime(light, scene.settings) ?? 0);
    return change({ lit: false, burnt, exposed: null }, 'is put away until after a long rest');
  });
  const rest = action(
    { id: 'long-rest', label: 'Finish a long rest', disabled: dust ?? (used ? undefined : 'It is ready.') },
    () => change({ lit: false, burnt: null }, 'can be woken again'),
  );
  return [light.lit === false || light.broken ? wake : putAway, ...(burning ? [] : [rest]), ...setDown(held)];
}

/** By source, the lights that have rules of their own. */
export const SPECIAL_LIGHTS: ReadonlyMap<string, (held: HeldLight) => Action[]> = new Map([
  ['flare', flare],
  ['sunblade', sunblade],
  ['darkstone', darkstone],
]);
