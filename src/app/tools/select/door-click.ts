import { boxAround, distanceTo, midpointOf, nearest, type Segment } from '../../../geometry/index.ts';
import { leafOf } from '../../../render/index.ts';
import { type Item, isDoor, type Wall } from '../../../scene/index.ts';
import type { Editor } from '../../editor/index.ts';
import type { Pointer } from '../tool.ts';

/** The open door whose swung leaf is under the pointer. Under "View as", the leaves are those of the view. */
export function doorByLeaf({ display, index, picker }: Editor, { at, reach }: Pointer): Wall | undefined {
  const drawn: readonly (Segment & Pick<Wall, 'open'>)[] = display.viewer.value
    ? (display.view.value?.walls ?? [])
    : index.obstacles.wallsIn(boxAround(at, reach + 1)).filter(isDoor);
  const doorway = nearest(
    drawn.filter(({ open }) => open),
    (door) => distanceTo(leafOf(door), at),
    reach,
  );
  const door = doorway && picker.wall(midpointOf(doorway), reach);
  return door?.open ? door : undefined;
}

/** The topmost item. A door's leaf counts too, unless a token, a flame or a nearer wall is there. */
export function itemUnder(editor: Editor, pointer: Pointer): Item | undefined {
  const item = editor.picker.item(pointer.at, pointer.reach);
  if (item && ('cell' in item || 'source' in item || ('from' in item && isDoor(item)))) return item;
  const door = doorByLeaf(editor, pointer);
  if (!door || !item || !('from' in item)) return door ?? item;
  return distanceTo(leafOf(door), pointer.at) <= distanceTo(item, pointer.at) ? door : item;
}

/** Opens or shuts a door as part of the gesture under way. A locked one stays shut unless the GM insists. */
export function swingDoor(editor: Editor, { id, open, locked }: Wall): void {
  if (open || !locked) {
    editor.extend({ type: 'update', id, set: { open: open ? null : true } });
    return;
  }
  const run = (): boolean => editor.edit({ type: 'update', id, set: { locked: null, open: true } });
  editor.notices.show('The door is locked.', { action: { label: 'Unlock and open', run } });
}
