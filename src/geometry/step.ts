import { type Creature, isOnMap, spaceOf } from '../scene/index.ts';
import { centreOf } from './box.ts';
import { blockerOf } from './line.ts';
import type { Obstacles } from './obstacles.ts';

/** Whether a creature can walk to a neighbouring cell: dx and dy are each -1, 0 or 1. */
export function canStep(
  obstacles: Obstacles,
  creature: Pick<Creature, 'cell' | 'size'>,
  dx: number,
  dy: number,
): boolean {
  const { minX, minY, maxX, maxY } = spaceOf(creature);
  for (let y = minY; y < maxY; y++) {
    for (let x = minX; x < maxX; x++) {
      if (!isOnMap(obstacles.scene, x + dx, y + dy)) return false;
      if (blockerOf(obstacles, centreOf(x, y), centreOf(x + dx, y + dy), 'movement')) return false;
    }
  }
  return true;
}
