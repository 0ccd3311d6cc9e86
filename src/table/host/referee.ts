// What comes of a player's request. A refusal tells only what the character would find out by trying.
import { canStep, grown, type Obstacles } from '../../geometry/index.ts';
import { batch, type Creature, type Edit, type Point, spaceOf, type Wall } from '../../scene/index.ts';
import type { Permissions, Request } from '../link/messages.ts';
import { ARMS_REACH, canTouch } from '../player/reach.ts';
import { carriedLights } from '../view/carried.ts';
import { overlapOf } from '../view/segments.ts';
import type { Showing } from './showing.ts';

export interface Ruling {
  readonly edit?: Edit;
  /** The cells that were walked, from the first to the last. */
  readonly path?: readonly Point[];
  readonly notice?: string;
}

const IN_THE_WAY = 'Something is in the way.';

const NEEDS: Record<Request['type'], [permission: keyof Permissions, refusal: string]> = {
  step: ['move', 'The GM moves your character.'],
  walk: ['move', 'The GM moves your character.'],
  undo: ['move', 'The GM moves your character.'],
  door: ['doors', 'The GM opens and shuts the doors.'],
  light: ['lights', 'The GM handles your lights.'],
  aim: ['lights', 'The GM handles your lights.'],
};

/** Null if the seat may ask for this. */
export function refusalOf(may: Permissions, { type }: Request): string | null {
  const [permission, refusal] = NEEDS[type];
  return may[permission] ? null : refusal;
}

/** Walks as far along a path as the walls allow. */
export function walk(obstacles: Obstacles, { id, cell, size }: Creature, wanted: readonly Point[]): Ruling {
  if (wanted[0].join() !== cell.join()) return { notice: 'You have been moved. Try again from where you stand.' };
  const stop = wanted.findIndex((to, index) => {
    if (index === 0) return false;
    const from = wanted[index - 1];
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    return Math.max(Math.abs(dx), Math.abs(dy)) !== 1 || !canStep(obstacles, { cell: from, size }, dx, dy);
  });
  if (stop === 1) return { notice: IN_THE_WAY };
  const path = stop < 0 ? wanted : wanted.slice(0, stop);
  return { edit: { type: 'update', id, set: { cell: path.at(-1) } }, path, notice: stop < 0 ? undefined : IN_THE_WAY };
}

function swing(obstacles: Obstacles, creature: Creature, request: Extract<Request, { type: 'door' }>): Ruling {
  const isPlain = ({ kind, open }: Wall): boolean => kind === 'door' || (kind === 'secret-door' && open === true);
  // Both leaves of a double door, which a player sees as one.
  const doors = obstacles
    .wallsIn(grown(spaceOf(creature), ARMS_REACH))
    .filter((wall) => isPlain(wall) && overlapOf(wall, request) && canTouch(obstacles, creature, wall));
  if (doors.length === 0) return { notice: 'There is no door within reach there.' };
  const unswung = doors.filter(({ open = false }) => open !== request.open);
  const free = unswung.filter(({ open, locked }) => open || !locked);
  if (free.length === 0) return unswung.length > 0 ? { notice: 'The door is locked.' } : {};
  const set = { open: request.open || null };
  return { edit: batch(free.map(({ id }) => ({ type: 'update', id, set }))) };
}

function handle({ scene }: Obstacles, { id }: Creature, request: Extract<Request, { type: 'light' | 'aim' }>): Ruling {
  const carried = carriedLights(scene, [id]).at(request.light);
  if (carried && request.type === 'aim' && carried.shown.direction !== null) {
    const cone = { ...carried.light.cone, direction: request.direction };
    return { edit: { type: 'update', id: carried.light.id, set: { cone } } };
  }
  const action = carried?.actions.find((one) => request.type === 'light' && one.id === request.action);
  return action ? { edit: action.run().edit } : { notice: 'That cannot be done with this light.' };
}

export function rule(
  obstacles: Obstacles,
  creature: Creature,
  { chart, knowledge }: Showing,
  request: Exclude<Request, { type: 'undo' }>,
): Ruling {
  const { cell } = creature;
  switch (request.type) {
    case 'step':
      // One cell at a time, a character can feel its way through the dark.
      return walk(obstacles, creature, [cell, [cell[0] + request.by[0], cell[1] + request.by[1]]]);
    case 'walk':
      if (!request.path.slice(1).every((to) => knowledge.hasRoomAt(to))) return { notice: 'You do not know that way.' };
      return walk(obstacles, creature, request.path.map(chart.toMap));
    case 'door':
      return swing(obstacles, creature, { ...request, from: chart.toMap(request.from), to: chart.toMap(request.to) });
    default:
      return handle(obstacles, creature, request);
  }
}
