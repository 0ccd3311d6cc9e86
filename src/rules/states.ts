// The states that a GM switches most often in play, and that a token shows.

import type { Creature, Patch } from '../scene/index.ts';

export const STATES = ['flying', 'invisible', 'hiding'] as const;
export type State = (typeof STATES)[number];

/** The picture that stands for each, and more words that find it. */
export const STATE_SIGNS = {
  flying: { picture: 'bird', keywords: 'air' },
  invisible: { picture: 'ghost', keywords: 'invisibility' },
  hiding: { picture: 'mask', keywords: 'hide stealth' },
} as const satisfies Record<State, object>;

/** Stands until the roll is typed in. It is enough to hide with in every built-in game. */
const USUAL_STEALTH = 15;

export function isIn({ touching, conditions, stealth }: Creature, state: State): boolean {
  if (state === 'flying') return touching === 'air';
  return state === 'hiding' ? stealth !== undefined : conditions?.includes(state) === true;
}

export const statesOf = (creature: Creature): State[] => STATES.filter((state) => isIn(creature, state));

/** The fields that put a creature in a state, or take it out of it. */
export function switching(creature: Creature, state: State, on: boolean): Patch<Creature> {
  if (isIn(creature, state) === on) return {};
  if (state === 'flying') return { touching: on ? 'air' : null };
  if (state === 'hiding') return { stealth: on ? USUAL_STEALTH : null };
  const conditions = [...(creature.conditions ?? []).filter((each) => each !== state), ...(on ? [state] : [])];
  return { conditions: conditions.length > 0 ? conditions : null };
}
