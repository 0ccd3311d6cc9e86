import type { Condition, Creature, Settings } from '../../scene/index.ts';
import { GOGGLES } from '../gear/gear.ts';
import type { House } from '../house-values.ts';

type GearHouse = Pick<House<'gear-darkvision'>, 'get'>;

const TRAIT_RANGES = { darkvision: 60, 'superior-darkvision': 120 };

export const hasCondition = (creature: Creature, condition: Condition): boolean =>
  creature.conditions?.includes(condition) === true;

export const wears = (creature: Creature, gear: string): boolean => creature.gear?.includes(gear) === true;

/** The range of darkvision that a creature was not born with: from a spell, goggles or a potion. */
export function gainedDarkvision(creature: Creature, settings: Settings, house: GearHouse): number {
  const fromGear = creature.potionLeft || wears(creature, GOGGLES) ? house.get('gear-darkvision', settings) : 0;
  return Math.max(creature.senses?.darkvision ?? 0, fromGear);
}

/** The range of darkvision where the inborn kind counts too. */
export function darkvisionOf(creature: Creature, settings: Settings, house: GearHouse): number {
  return Math.max(creature.trait ? TRAIT_RANGES[creature.trait] : 0, gainedDarkvision(creature, settings, house));
}
