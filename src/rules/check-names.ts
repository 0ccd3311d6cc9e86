import { InputError, isSlipFor, type NameCheck, type Part, quote, type Settings, unknownWord } from '../scene/index.ts';
import { GEAR } from './gear/gear.ts';
import { rulesetOf } from './registry.ts';
import { isSource, unknownSource } from './sources/form.ts';

const GEAR_IDS = GEAR.map(({ id }) => id);

/** A creature may touch anything, so the list is open. But "aire" must not put a flier within reach of tremorsense. */
const USUAL_SURFACES = ['ground', 'air', 'water', 'wall', 'ceiling'];

function checkSurface(touching: string, place: string): void {
  const meant = USUAL_SURFACES.find((surface) => isSlipFor(touching, surface));
  if (!meant) return;
  throw new InputError(
    `${place}: did you mean "${meant}"? Another thing needs a name less like that than ${quote(touching)}`,
  );
}

function checkRange(value: number, min: number, max: number, place: string): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw new InputError(`${place}: must be a whole number from ${min} to ${max}, not ${value}`);
}

function checkExactAmbient(exactAmbient: Settings['exactAmbient'], place: string): void {
  for (const [id, value] of Object.entries(exactAmbient ?? {})) {
    const { worst, best } = rulesetOf(id, place).light;
    checkRange(value, Math.min(worst, best), Math.max(worst, best), `${place}.${id}`);
  }
}

function checkSettings({ rules, exactAmbient, houseRules = {} }: Settings): void {
  rulesetOf(rules);
  checkExactAmbient(exactAmbient, 'exactAmbient');
  for (const [id, figures] of Object.entries(houseRules)) {
    const { houseValues } = rulesetOf(id, 'houseRules');
    for (const [key, value] of Object.entries(figures)) {
      const declared = houseValues.find((known) => known.key === key);
      if (!declared) {
        const keys = houseValues.map((known) => known.key);
        throw new InputError(`houseRules.${id}: ${unknownWord('house rule', key, keys)}`);
      }
      checkRange(value, declared.min, declared.max, `houseRules.${id}.${key}`);
    }
  }
}

export const checkNames: NameCheck = ({ settings, lights, creatures, zones }) => {
  checkSettings(settings);
  // An edit passes its one item alone, and its index there would mean nothing to the user.
  const placeOf = (part: Part, index: number, id: string): string =>
    lights && creatures && zones ? `${part}[${index}]` : quote(id);

  lights?.forEach(({ id, source }, index) => {
    if (isSource(source, settings)) return;
    throw new InputError(`${placeOf('lights', index, id)}.source: ${unknownSource(source, settings)}`);
  });
  creatures?.forEach(({ id, gear, touching }, index) => {
    if (touching) checkSurface(touching, `${placeOf('creatures', index, id)}.touching`);
    const unknown = gear?.find((name) => !GEAR_IDS.includes(name));
    if (unknown === undefined) return;
    throw new InputError(`${placeOf('creatures', index, id)}.gear: ${unknownWord('gear', unknown, GEAR_IDS)}`);
  });
  zones?.forEach(({ id, exactAmbient }, index) => {
    if (exactAmbient) checkExactAmbient(exactAmbient, `${placeOf('zones', index, id)}.exactAmbient`);
  });
};
