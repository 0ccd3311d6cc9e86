import type { Density, Settings } from '../scene/index.ts';
import type { HouseValue } from './ruleset.ts';

type Declaration = Omit<HouseValue, 'key'>;

export interface House<Key extends string> {
  readonly values: readonly HouseValue[];
  /** The GM's figure, or else ours. */
  get(key: Key, settings: Settings): number;
}

const EVERY_RULESET = {
  'gear-darkvision': { label: 'Darkvision from goggles and potions', default: 60, min: 0, max: 10_000, unit: 'ft' },
} satisfies Record<string, Declaration>;

/** Declares the values of one ruleset that are ours and not its text's. */
export function declareHouse<Key extends string>(
  rulesetId: string,
  own: Record<Key, Declaration>,
): House<Key | keyof typeof EVERY_RULESET> {
  const declared = { ...own, ...EVERY_RULESET };
  return {
    values: Object.entries<Declaration>(declared).map(([key, declaration]) => ({ key, ...declaration })),
    get: (key, settings) => settings.houseRules?.[rulesetId]?.[key] ?? declared[key].default,
  };
}

/** By density, the figures of a ruleset whose text has no fog. */
export const fogValues = (house: House<`fog-${Density}`>, settings: Settings): Record<Density, number> => ({
  thin: house.get('fog-thin', settings),
  light: house.get('fog-light', settings),
  heavy: house.get('fog-heavy', settings),
});
