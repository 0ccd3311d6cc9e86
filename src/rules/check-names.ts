import {
  type Creature,
  InputError,
  isSlipFor,
  type NameCheck,
  type Part,
  quote,
  type Settings,
  unknownWord,
} from '../scene/index.ts';
import { MOST_CHARGES } from './actions.ts';
import { rulesetsOf, rulesOf } from './rules-of.ts';
import type { Ruleset } from './ruleset.ts';

/** A creature may touch anything, so the list is open. But "aire" must not let a flier be felt through the ground. */
const USUAL_SURFACES = ['ground', 'air', 'water', 'wall', 'ceiling'];

function checkRange(value: number, min: number, max: number, place: string): void {
  if (Number.isInteger(value) && value >= min && value <= max) return;
  throw new InputError(`${place}: must be a whole number from ${min} to ${max}, not ${value}`);
}

function rowOf<Row>(rows: ReadonlyMap<string, Row>, what: string, id: string, place: string): Row {
  const row = rows.get(id);
  if (row === undefined) throw new InputError(`${place}: ${unknownWord(what, id, [...rows.keys()])}`);
  return row;
}

function checkExactAmbient(exactAmbient: Settings['exactAmbient'], settings: Settings, place: string): void {
  for (const [id, value] of Object.entries(exactAmbient ?? {})) {
    const { worst, best } = rulesOf(settings, id, place).light;
    checkRange(value, 0, Math.max(worst, best), `${place}.${id}`);
  }
}

function checkSettings(settings: Settings): void {
  checkExactAmbient(settings.exactAmbient, settings, 'exactAmbient');
  for (const [id, figures] of Object.entries(settings.houseRules ?? {})) {
    const declared = new Map(rulesOf(settings, id, 'houseRules').houseValues.map((house) => [house.key, house]));
    for (const [key, value] of Object.entries(figures)) {
      const { min, max } = rowOf(declared, 'house rule', key, `houseRules.${id}`);
      checkRange(value, min, max, `houseRules.${id}.${key}`);
    }
  }
}

function checkCreature(
  { senses, trait, conditions, gear, touching }: Creature,
  settings: Settings,
  place: string,
): void {
  const known = rulesOf(settings).senses;
  for (const [id, given] of Object.entries(senses ?? {})) {
    const { ranged } = rowOf(known.senses, 'sense', id, `${place}.senses`);
    // A pack may give a sense a range that it lacks in the others.
    const fits = (rules: Ruleset): boolean => rules.senses.senses.get(id)?.ranged === (typeof given === 'number');
    if (given === undefined || ranged === (typeof given === 'number') || rulesetsOf(settings).some(fits)) continue;
    throw new InputError(`${place}.senses.${id}: must be ${ranged ? 'a number' : 'true or false'}, not ${given}`);
  }
  if (trait) rowOf(known.traits, 'trait', trait, `${place}.trait`);
  for (const id of conditions ?? []) rowOf(known.conditions, 'condition', id, `${place}.conditions`);
  for (const id of gear ?? []) rowOf(known.gear, 'gear', id, `${place}.gear`);
  const meant = touching && USUAL_SURFACES.find((surface) => isSlipFor(touching, surface));
  if (!meant) return;
  throw new InputError(
    `${place}.touching: did you mean "${meant}"? Another thing needs a name less like that than ${quote(touching)}`,
  );
}

export const checkNames: NameCheck = ({ settings, lights, creatures, zones }) => {
  const { sources } = rulesOf(settings);
  checkSettings(settings);
  // An edit passes its one item alone, and its index there would mean nothing to the user.
  const placeOf = (part: Part, index: number, id: string): string =>
    lights && creatures && zones ? `${part}[${index}]` : quote(id);

  lights?.forEach(({ id, source, charges }, index) => {
    if (charges) checkRange(charges, 0, MOST_CHARGES, `${placeOf('lights', index, id)}.charges`);
    if (sources.has(source)) return;
    throw new InputError(`${placeOf('lights', index, id)}.source: ${unknownWord('source', source, sources.ids)}`);
  });
  creatures?.forEach((creature, index) => checkCreature(creature, settings, placeOf('creatures', index, creature.id)));
  zones?.forEach(({ id, exactAmbient }, index) => {
    if (exactAmbient) checkExactAmbient(exactAmbient, settings, `${placeOf('zones', index, id)}.exactAmbient`);
  });
};
