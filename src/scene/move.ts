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
  const { rect, joinedTo } = item;
  if (!rect) return {};
  return { rect: [rect[0] + dx, rect[1] + dy, rect[2], rect[3]], ...(joinedTo && { joinedTo: shift(joinedTo) }) };
}
