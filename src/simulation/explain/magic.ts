import type { Point, Zone } from '../../scene/index.ts';
import type { World } from '../world.ts';
import { hasDarkness, isAntimagic, spellLevelOf } from '../zones/magic.ts';

/** The zone whose magic holds over a cell: anti-magic if there is any, or else the darkness of the highest level. */
export function magicOver({ zones, width }: World, [x, y]: Point): Zone | undefined {
  const magic = zones.magic?.[y * width + x] ?? 0;
  if (isAntimagic(magic)) return zones.over(x, y).find(({ kind }) => kind === 'antimagic');
  if (!hasDarkness(magic)) return undefined;
  const darkness = zones.over(x, y).filter(({ kind }) => kind === 'darkness');
  return darkness.sort((a, b) => spellLevelOf(b) - spellLevelOf(a))[0];
}
