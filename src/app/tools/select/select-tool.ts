import { computed } from '@preact/signals';
import { MousePointer2 } from 'lucide-preact';
import { boxOfSegment, distance, nearest } from '../../../geometry/index.ts';
import { isA, type Item, type Point } from '../../../scene/index.ts';
import type { Editor } from '../../core/index.ts';
import { outlineOf } from '../../core/items/pointing.ts';
import { floorOfRoomsIn } from '../shapes/room.ts';
import { type Gesture, ifDragged, type Pointer, type Tool } from '../tool.ts';
import { doorHandleAt, doorHandleShape, itemUnder, showsAllHandles, swingDoor } from './doors.ts';
import { handleAt, handleFeedback, movingJoint } from './handles.ts';
import { moving, movingRoom } from './move.ts';

function toggled(selection: readonly string[], id: string): string[] {
  return selection.includes(id) ? selection.filter((other) => other !== id) : [...selection, id];
}

/** The item that a press here takes hold of. Once a zone is selected, its inside counts too. */
function heldItem(editor: Editor, pointer: Pointer): Item | undefined {
  const item = itemUnder(editor, pointer);
  if (item) return item;
  const zone = editor.picker.zone(pointer.at);
  return zone && editor.selection.value.includes(zone.id) ? zone : undefined;
}

/** The end of this wall that the pointer is on, unless the wall is to move with others. */
function jointAt(editor: Editor, item: Item, { at, reach }: Pointer): Point | undefined {
  const selection = editor.selection.value;
  if (!isA(item, 'wall') || editor.display.viewer.value || (selection.length > 1 && selection.includes(item.id)))
    return undefined;
  return nearest([item.from, item.to], (end) => distance(end, at), Math.min(reach, distance(item.from, item.to) / 4));
}

function boxSelecting(editor: Editor, start: Pointer): Gesture {
  const kept = start.shift ? editor.selection.value : [];
  editor.select(kept);
  return {
    drag: ({ at }) => ({ shapes: [{ type: 'rect', box: boxOfSegment(start.at, at), fill: true, width: 1 }] }),
    drop: ({ at }) => {
      const box = boxOfSegment(start.at, at);
      const floor = editor.display.viewer.value ? [] : floorOfRoomsIn(editor.scene, box);
      editor.select([...kept, ...editor.picker.within(box).map(({ id }) => id)], floor);
    },
    click: ({ at }) => {
      const zone = editor.picker.zone(at);
      if (zone) editor.select(toggled(kept, zone.id));
    },
  };
}

function holding(editor: Editor, item: Item, start: Pointer): Gesture {
  const joint = jointAt(editor, item, start);
  const before = editor.selection.value;
  if (!before.includes(item.id)) editor.select(start.shift ? [...before, item.id] : [item.id]);
  const held = editor.selection.value.filter((id) => id !== item.id).flatMap((id) => editor.item(id) ?? []);
  const withFloor = editor.selectedFloor.value.length > 0;
  const gesture = withFloor
    ? movingRoom(editor, [item, ...held], start)
    : joint
      ? movingJoint(editor, joint)
      : moving(editor, [item, ...held], start);
  return {
    ...gesture,
    drop: (pointer) => {
      // A drag that ends where it began is not worth an undo step.
      if (JSON.stringify(editor.item(item.id)) === JSON.stringify(item)) editor.cancel();
      else gesture.drop?.(pointer);
    },
    click: () => editor.select(start.shift ? toggled(before, item.id) : [item.id]),
  };
}

const isOnSelectedFloor = (editor: Editor, { at: [x, y] }: Pointer): boolean =>
  editor.selectedFloor.value.some(([row, x0, x1]) => row === Math.floor(y) && x0 <= x && x < x1);

function pressing(editor: Editor, pointer: Pointer): Gesture {
  const handle = handleAt(editor, pointer);
  if (handle) return handle.grab();
  const item = heldItem(editor, pointer);
  if (item) return holding(editor, item, pointer);
  if (!isOnSelectedFloor(editor, pointer)) return boxSelecting(editor, pointer);
  const items = editor.selection.value.flatMap((id) => editor.item(id) ?? []);
  return { ...movingRoom(editor, items, pointer), click: () => editor.select([]) };
}

export function selectTool(editor: Editor): Tool {
  const doorHint = computed(() => {
    const hasHandles = editor.display.camera.moved.value > 0 && showsAllHandles(editor);
    return hasHandles ? "Click a door's handle to open it." : 'Click a door for its handle.';
  });
  return {
    id: 'select',
    label: 'Select',
    icon: MousePointer2,
    key: 'V',
    worksInView: true,
    hint: () => {
      if (editor.display.viewer.value)
        return 'Drag the token or walk it with the arrow keys. O opens a door, as does its handle.';
      const first = editor.item(editor.selection.value[0] ?? '');
      if (isA(first, 'creature')) return 'Drag to move, or walk with the arrow keys; two at once go diagonally.';
      if (isA(first, 'light') && first.carriedBy) return 'Drag the flame off the token to put the light down.';
      if (isA(first, 'light')) return 'Drag the light, or drop it on a creature to have it carried.';
      if (first || editor.selectedFloor.value.length > 0)
        return 'Drag to move; Alt turns snapping off. Shift-click selects more.';
      const { lights, creatures } = editor.scene;
      if (lights.length === 0) return 'Take the Light tool to light the map. Scroll to zoom.';
      if (creatures.length === 0) return `Drag a light, or add a creature to see through its eyes. ${doorHint.value}`;
      return `Drag a creature or a light. ${doorHint.value} Scroll to zoom.`;
    },
    hover: (pointer) => {
      const doorHandle = doorHandleAt(editor, pointer);
      if (doorHandle)
        return {
          cursor: 'pointer',
          shapes: [doorHandleShape(doorHandle, true), outlineOf(editor.index, doorHandle.door, 'neutral')],
        };
      const handle = handleAt(editor, pointer);
      if (handle) return handleFeedback(handle, pointer);
      const item = heldItem(editor, pointer);
      if (!item) return isOnSelectedFloor(editor, pointer) ? { cursor: 'grab' } : {};
      const joint = jointAt(editor, item, pointer);
      if (joint) return { cursor: 'grab', shapes: [{ type: 'handle', at: joint }] };
      return {
        cursor: 'grab',
        shapes: [outlineOf(editor.index, item, 'neutral')],
      };
    },
    press: (pointer) => {
      const doorHandle = doorHandleAt(editor, pointer);
      if (!doorHandle) return pressing(editor, pointer);
      return ifDragged(
        () => pressing(editor, pointer),
        () => swingDoor(editor, doorHandle.door),
      );
    },
  };
}
