import type { ItemPatch } from './edit.ts';
import type { Item } from './scene.ts';
import type { Point } from './space.ts';

/** The patch that shifts an item. A creature moves by whole cells, and a carried light only with its carrier. */
export function shiftPatch(item: Item, dx: number, dy: number): ItemPatch {
  const shift = ([x, y]: Point): Point => [x + dx, y + dy];
  if ('from' in item) return { from: shift(item.from), to: shift(item.to) };
  if ('cell' in item) return { cell: [item.cell[0] + Math.round(dx), item.cell[1] + Math.round(dy)] };
  if ('source' in item) return item.at ? { at: shift(item.at) } : {};
  if (item.circle) return { circle: { ...item.circle, at: shift(item.circle.at) } };
  return item.rect ? { rect: [item.rect[0] + dx, item.rect[1] + dy, item.rect[2], item.rect[3]] } : {};
}
