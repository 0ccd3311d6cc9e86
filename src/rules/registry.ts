import { InputError, unknownWord } from '../scene/index.ts';
import { fifthEdition } from './5e/index.ts';
import { chase } from './chase/index.ts';
import { darkerDungeons } from './darker-dungeons/index.ts';
import { fullplate } from './fullplate/index.ts';
import type { Ruleset } from './ruleset.ts';
import { stepsOf, valueAtStep } from './scale.ts';

export const RULESETS: readonly Ruleset[] = [fifthEdition, fullplate, chase, darkerDungeons];

/** `place` says where the id stood, for the message if no ruleset has it. */
export function rulesetOf(id: string, place = 'rules'): Ruleset {
  const ruleset = RULESETS.find((known) => known.id === id);
  if (ruleset) return ruleset;
  const ids = RULESETS.map((known) => known.id);
  throw new InputError(`${place}: ${unknownWord('ruleset', id, ids)}`);
}

/** The values that `exactAmbient` may give a ruleset, from darkest to brightest. */
export function ambientValuesOf({ light }: Ruleset): number[] {
  return Array.from({ length: stepsOf(light, light.best) + 1 }, (_, steps) => valueAtStep(light, steps));
}
