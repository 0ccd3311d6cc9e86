import { blockerOf, grown } from '../../geometry/index.ts';
import { type Creature, type Item, middleOf, spaceOf, type Wall } from '../../scene/index.ts';
import type { MapIndex } from './map-index.ts';
import { along, nearestOn } from './plane.ts';

/** In cells, from a creature's space. */
const ARMS_REACH = 1;

/** A creature knows of a door that it can touch, even in the dark. */
function canTouch({ obstacles }: MapIndex, creature: Creature, door: Wall): boolean {
  const from = middleOf(creature);
  const [x, y] = nearestOn(door, from);
  const { minX, minY, maxX, maxY } = grown(spaceOf(creature), ARMS_REACH);
  if (x < minX || x > maxX || y < minY || y > maxY) return false;
  const justBefore = along({ from, to: along(door, 0.5) }, 0.95);
  return !blockerOf(obstacles, from, justBefore, 'sight');
}

/** Under "View as", what may be picked or pointed out: the viewers, the lights they carry and the doors beside them. */
export function isOnShow(index: MapIndex, viewers: readonly string[], item: Item): boolean {
  if (!('from' in item)) return viewers.includes('source' in item ? (item.carriedBy ?? '') : item.id);
  if (item.kind !== 'door' && !(item.kind === 'secret-door' && item.open)) return false;
  return viewers.some((id) => {
    const creature = index.editable.get('creatures', id);
    return creature !== undefined && canTouch(index, creature, item);
  });
}
