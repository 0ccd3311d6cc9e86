import {
  bearing,
  boxAround,
  boxOfWall,
  distance,
  distanceTo,
  grown,
  midpointOf,
  nearest,
  polar,
  type Segment,
} from '../../../geometry/index.ts';
import { leafOf, type OverlayShape } from '../../../render/index.ts';
import { type Box, isA, isDoor, type Item, middleOf, type Point, spaceOf, type Wall } from '../../../scene/index.ts';
import { ARMS_REACH, canTouch } from '../../../table/index.ts';
import type { Editor } from '../../core/index.ts';
import { cellForKeys } from '../../core/items/pointing.ts';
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
  if (item && (isA(item, 'creature') || isA(item, 'light') || (isA(item, 'wall') && isDoor(item)))) return item;
  const door = doorByLeaf(editor, pointer);
  if (!door || !item || !isA(item, 'wall')) return door ?? item;
  return distanceTo(leafOf(door), pointer.at) <= distanceTo(item, pointer.at) ? door : item;
}

/** Opens or shuts a door, as an undo step of its own. A secret or locked one stays shut unless the GM insists. */
export function swingDoor(editor: Editor, { id, kind, open, locked }: Wall): void {
  const swing = (): boolean =>
    editor.edit({ type: 'update', id, set: open ? { open: null } : { open: true, locked: null } });
  if (open || (kind === 'door' && !locked)) swing();
  else if (locked) editor.notices.show('The door is locked.', { action: { label: 'Unlock and open', run: swing } });
  else editor.notices.show('The door is secret.', { action: { label: 'Open the secret door', run: swing } });
}

/** The doors that look like doors to the players. A shut secret one has no handle to click by accident. */
const doorsIn = (editor: Editor, box: Box): Wall[] =>
  editor.index.obstacles
    .wallsIn(box)
    .filter((wall) => (wall.kind === 'door' || (isDoor(wall) && wall.open)) && editor.shows(wall));

/** In pixels. Farther out than `leastScale` to a cell, only a selected door has a handle. */
const HANDLE = { radius: 7, fromDoor: 13, leastScale: 15 };

export const showsAllHandles = ({ display }: Editor): boolean => display.camera.pixelsPerCell >= HANDLE.leastScale;

export interface DoorHandle {
  readonly door: Wall;
  readonly at: Point;
}

/** A handle stands beside its door, so that a click on the door itself only selects. It keeps off the leaf and tokens. */
export function doorHandlesIn(editor: Editor, box: Box): DoorHandle[] {
  const scale = editor.display.camera.pixelsPerCell;
  const doors = showsAllHandles(editor)
    ? doorsIn(editor, grown(box, 1))
    : editor
        .selected('walls')
        .slice(0, 1)
        .flatMap((wall) => doorsIn(editor, boxOfWall(wall)).filter((door) => door === wall));
  return doors.map((door) => {
    const across = bearing(door.from, door.to) + 90;
    const sides = [across, across + 180].map((direction) =>
      polar(midpointOf(door), direction, HANDLE.fromDoor / scale),
    );
    return { door, at: sides.find((at) => !editor.picker.creature(at)) ?? sides[0] };
  });
}

export function doorHandleAt(editor: Editor, { at, reach }: Pointer): DoorHandle | undefined {
  const radius = Math.max(HANDLE.radius / editor.display.camera.pixelsPerCell, 0.75 * reach);
  const handles = doorHandlesIn(editor, boxAround(at, radius)).filter(
    (handle) => distance(handle.at, at) < 2 * distanceTo(handle.door, at),
  );
  return nearest(handles, (handle) => distance(handle.at, at), radius);
}

export const doorHandleShape = ({ door, at }: DoorHandle, lit = false): OverlayShape => ({
  type: 'door-handle',
  at,
  pixels: HANDLE.radius,
  open: door.open === true,
  lit,
});

/** The door that a key means: the selected one, one beside the selected creature, or else one at the cursor. */
export function doorForKeys(editor: Editor, heading: Point): Wall | undefined {
  const [creature] = editor.selected('creatures');
  const selected = editor.selected('walls').find((wall) => isDoor(wall) && editor.shows(wall));
  if (selected) return selected;
  const hand = creature ?? { cell: cellForKeys(editor), size: 'medium' };
  const [x, y] = middleOf(hand);
  const within = doorsIn(editor, grown(spaceOf(hand), ARMS_REACH)).filter((door) =>
    canTouch(editor.index.obstacles, hand, door),
  );
  return nearest(within, (door) => distance(midpointOf(door), [x + heading[0] / 2, y + heading[1] / 2]));
}
