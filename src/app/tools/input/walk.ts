import { canStep } from '../../../geometry/index.ts';
import { batch, type Edit, middleOf, type Point, shiftPatch } from '../../../scene/index.ts';
import type { Editor } from '../../editor/index.ts';

/** Walks the selected creatures a cell, as one undo step. Gives where the first now stands, or null if walls stop all. */
export function walk(editor: Editor, [dx, dy]: Point): Point | null {
  const free = editor
    .selected('creatures')
    .filter((creature) => editor.shows(creature) && canStep(editor.index.obstacles, creature, dx, dy));
  if (free.length === 0) return null;
  editor.edit(
    batch(free.map((creature): Edit => ({ type: 'update', id: creature.id, set: shiftPatch(creature, dx, dy) }))),
    free.map(({ id }) => id),
  );
  return middleOf(editor.editable.creature(free[0].id));
}
