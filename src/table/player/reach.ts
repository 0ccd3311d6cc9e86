import { blockerOf, grown, type Obstacles, pointAlong, type Segment, shareNearest } from '../../geometry/index.ts';
import { type Creature, middleOf, spaceOf } from '../../scene/index.ts';

/** In cells, from a creature's space: past the middle of the next cell, and short of its far side. */
export const ARMS_REACH = 0.75;

/** Whether a door is beside a creature, with nothing that stops a hand between them. */
export function canTouch(obstacles: Obstacles, creature: Pick<Creature, 'cell' | 'size'>, door: Segment): boolean {
  const middle = middleOf(creature);
  const share = shareNearest(door, middle);
  const [x, y] = pointAlong(door.from, door.to, share);
  const { minX, minY, maxX, maxY } = grown(spaceOf(creature), ARMS_REACH);
  if (x < minX || x > maxX || y < minY || y > maxY) return false;
  // A little in from its ends, where it meets its wall.
  const handle = pointAlong(door.from, door.to, Math.max(0.1, Math.min(0.9, share)));
  return !blockerOf(obstacles, middle, pointAlong(middle, handle, 0.95), 'blindsight');
}
