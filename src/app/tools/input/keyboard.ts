import { DoorOpen } from 'lucide-preact';
import { canStep, cellOf, centreOf, clamp, grown } from '../../../geometry/index.ts';
import { batch, type Creature, type Edit, middleOf, type Point, shiftPatch, spaceOf } from '../../../scene/index.ts';
import { type Footing, walksInto } from '../../../table/index.ts';
import { isStepKey, StepKeys } from '../../../ui/step-keys.ts';
import { type Command, type Editor, takesKeys } from '../../core/index.ts';
import { cellForKeys } from '../../core/items/pointing.ts';
import type { ToolRunner } from '../runner.ts';
import { doorForKeys, swingDoor } from '../select/doors.ts';
import type { Pointer } from '../tool.ts';

/** Walks the selected creatures a cell, as one undo step. Gives where the first now stands, or null if walls stop all. */
export function walk(editor: Editor, [dx, dy]: Point): Point | null {
  const group = editor.selected('creatures').filter((creature) => editor.shows(creature));
  const foes = editor.display.view.value?.creatures.filter(({ own, player }) => !own && !player) ?? [];
  const meets = (others: readonly Footing[], one: Creature): boolean =>
    walksInto(others, one, [one.cell[0] + dx, one.cell[1] + dy]);
  const free = new Set(group.filter((one) => canStep(editor.index.obstacles, one, dx, dy) && !meets(foes, one)));
  // Whoever is stopped stops those behind it. The list grows while it is walked.
  const stopped = group.filter((one) => !free.has(one));
  for (const ahead of stopped) {
    for (const one of editor.index.figures.creaturesIn(grown(spaceOf(ahead), 1))) {
      if (meets([ahead], one) && free.delete(one)) stopped.push(one);
    }
  }
  const walkers = [...free];
  if (walkers.length === 0) return null;
  editor.edit(
    batch(walkers.map((creature): Edit => ({ type: 'update', id: creature.id, set: shiftPatch(creature, dx, dy) }))),
    walkers.map(({ id }) => id),
  );
  return middleOf(editor.editable.creature(walkers[0].id));
}

/** The cursor stands a hair up and left of its cell's centre, so walls snap to the top left corner. */
const IN_CELL = 0.49;
/** Enough to catch a door on any edge of the cell, and too little for its corners. */
const REACH = 0.55;

/**
 * The arrow keys walk the selected creatures, or else move a cursor: Enter clicks there, and Shift drags.
 * Gives the command that works a door from there.
 */
export function listenToKeyboard(editor: Editor, runner: ToolRunner, map: HTMLElement): Command {
  const { camera } = editor.display;
  const { keyboardCursor } = editor;
  let shift = false;
  let dragging = false;
  let heading: Point = [0, 0];
  map.tabIndex = 0;
  map.role = 'application';
  map.ariaLabel = 'Map';
  map.ariaDescription = 'The arrow keys move a cursor. Enter uses the tool there, and Shift with the arrows drags.';

  const pointerAt = ([x, y]: Point): Pointer => ({
    at: [x + IN_CELL, y + IN_CELL],
    reach: REACH,
    shift: false,
    free: false,
  });
  const onMap = ([x, y]: Point): Point => {
    const { width, height } = editor.scene.settings.grid;
    return [clamp(x, 0, width - 1), clamp(y, 0, height - 1)];
  };
  const cursor = (): Point => onMap(cellForKeys(editor));
  const pointAt = (cell: Point): void => {
    keyboardCursor.value = true;
    runner.move(pointerAt(cell));
    camera.reveal(centreOf(...cell));
  };
  const isAsked = (): boolean => editor.requests.pending.peek() !== null;
  // While the cursor is placing creatures, or a place is asked for, the arrows must move it.
  const walks = (): boolean =>
    !shift &&
    !isAsked() &&
    editor.selected('creatures').length > 0 &&
    (runner.tool.id === 'select' || !keyboardCursor.value);

  const steps = new StepKeys((direction) => {
    if (runner.isPressed && !dragging) return;
    heading = direction;
    if (walks()) {
      const reached = walk(editor, direction);
      if (reached && keyboardCursor.value) pointAt(cellOf(reached));
      else if (reached) camera.reveal(reached);
      return;
    }
    map.focus({ preventScroll: true });
    const from = cursor();
    if (shift && !dragging) runner.press(pointerAt(from));
    dragging = shift;
    pointAt(onMap([from[0] + direction[0], from[1] + direction[1]]));
  });

  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || takesKeys(event.target) || event.ctrlKey || event.metaKey || event.altKey) return;
    if (isStepKey(event)) {
      shift = event.shiftKey;
      // In the side panel these keys scroll, unless one of its buttons has just asked for a place.
      const inPanel = event.target instanceof Element && event.target.closest(isAsked() ? 'aside input' : 'aside');
      if (inPanel && !walks()) return;
      event.preventDefault();
      // A held key goes as fast as its steps can be shown, and stops when it is let go.
      if (!event.repeat || !editor.display.isBehind) steps.down(event.key);
    } else if (event.key === 'Enter' && event.target === map && !event.repeat && !runner.isPressed) {
      steps.flush();
      const cell = cursor();
      pointAt(cell);
      runner.press({ ...pointerAt(cell), shift: event.shiftKey });
      runner.release(pointerAt(cell));
    }
  });
  addEventListener('keyup', (event) => {
    steps.up(event.key);
    if (event.key !== 'Shift' || !dragging) return;
    dragging = shift = false;
    runner.release(pointerAt(cursor()));
  });
  addEventListener('blur', () => {
    steps.clear();
    if (dragging) runner.cancel();
    dragging = false;
  });

  return {
    id: 'swing-door',
    label: 'Open or shut the nearest door',
    icon: DoorOpen,
    keys: ['O'],
    run: () => {
      const door = doorForKeys(editor, heading);
      if (door) swingDoor(editor, door);
      else editor.notices.show('There is no door within reach.');
    },
  };
}
