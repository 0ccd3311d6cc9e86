import { type Creature, SIZES } from '../../scene/index.ts';
import type { Look, Say } from '../ruleset.ts';
import { mentionOf, subjectOf } from '../wording.ts';

export const [CLEAR, SLIGHT, HALF, HEAVY, FULL] = [0, 1, 2, 3, 4];

/** By Obscured level, what it gives a creature. */
const BENEFITS = [
  [],
  ['has +1 to AC'],
  ['has +2 to AC and Reflex saves', 'can use Stealth to become Concealed'],
  ['has +5 to AC and to saves against effects that target it', 'can use Stealth to become Concealed, with advantage'],
  [
    'cannot be targeted by ranged attacks or by abilities that name a target',
    'can use Stealth to become Concealed, with advantage and a d4 bonus die',
  ],
];

export function verdictOn(level: number): string {
  if (level === CLEAR) return `in plain view (Obscured ${level})`;
  return level === FULL ? `not seen (Obscured ${level})` : `Obscured ${level}`;
}

export function effectsOf(level: number, inDarkness: boolean, creature?: Creature): string[] {
  if (level === CLEAR) return [];
  const [defence, stealth] = BENEFITS[level];
  const effects = [`${creature ? subjectOf(creature) : 'A creature here'} ${defence}.`];
  if (stealth) effects.push(`It ${stealth}.`);
  if (level === FULL && inDarkness) effects.push('Only Faultless Fusillade can attack into darkness.');
  return effects;
}

/** The Obscured level that each kind of wall gives a large creature. */
export type LargeCover = Readonly<Record<NonNullable<Look['cover']>, number>>;

const rankOf = (creature: Creature): number => SIZES.indexOf(creature.size);
const LARGE = SIZES.indexOf('large');

function fromWall({ cover, target }: Look, large: LargeCover): number {
  if (!cover) return CLEAR;
  const rank = target ? rankOf(target.creature) : 0;
  if (rank < LARGE) return cover === 'low' ? HALF : HEAVY;
  return rank === LARGE ? large[cover] : CLEAR;
}

function fromCreature({ target }: Look): number {
  if (!target?.behind) return CLEAR;
  const larger = rankOf(target.behind) - rankOf(target.creature);
  if (larger < 0) return CLEAR;
  return larger === 0 ? HALF : HEAVY;
}

export function coverOf(look: Look, large: LargeCover, say?: Say): number {
  const wall = fromWall(look, large);
  const creature = fromCreature(look);
  if (look.cover)
    say?.(wall ? `The wall's cover is Obscured ${wall}.` : 'The wall is too low to cover so large a creature.');
  if (creature && look.target?.behind) say?.(`Cover behind ${mentionOf(look.target.behind)} is Obscured ${creature}.`);
  return Math.max(wall, creature);
}
