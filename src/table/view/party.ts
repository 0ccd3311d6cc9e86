import type { Creature, Scene } from '../../scene/index.ts';

/** Whether a creature adds to what all the players see. What a hidden one perceives would give its place away. */
export const isInParty = ({ player, hidden }: Creature): boolean => player === true && !hidden;

/** Those whose senses and memory make up a view. A hidden player's character has its own, and is in no shared one. */
export function viewersAmong({ creatures }: Scene, ids: readonly string[]): string[] {
  const viewers = new Set(ids);
  if (viewers.size > 1) for (const { id, player, hidden } of creatures) if (player && hidden) viewers.delete(id);
  return [...viewers];
}
