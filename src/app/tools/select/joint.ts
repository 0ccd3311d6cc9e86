import { samePoint } from '../../../geometry/index.ts';
import { batch, type Edit, type Point } from '../../../scene/index.ts';
import type { Editor } from '../../editor/index.ts';
import { sealedEnd, snapPoint, wallsEndingAt } from '../shapes/snap.ts';
import type { Gesture } from '../tool.ts';

/** Moves a joint, and every wall that ends there follows. */
export function movingJoint(editor: Editor, joint: Point): Gesture {
  const { obstacles } = editor.index;
  const arms = wallsEndingAt(obstacles, joint).map((wall) => {
    const held = samePoint(wall.from, joint) ? 'from' : 'to';
    return { id: wall.id, held, fixed: held === 'from' ? wall.to : wall.from };
  });
  const except = new Set(arms.map(({ id }) => id));
  let place = joint;
  return {
    drag: ({ at, reach, free }) => {
      const snapped = free ? at : snapPoint(obstacles, at, { reach, toGrid: true, except });
      const next = sealedEnd(obstacles, snapped, arms[0].fixed, except);
      const edits = arms.map(({ id, held }): Edit => ({ type: 'update', id, set: { [held]: next } }));
      if (!samePoint(next, place) && editor.extend(batch(edits))) place = next;
      return { cursor: 'grabbing', shapes: [{ type: 'handle', at: place }] };
    },
    drop: () => {
      const collapsed = arms.filter(({ fixed }) => samePoint(fixed, place));
      editor.extend(batch(collapsed.map(({ id }) => ({ type: 'remove', id }))));
    },
  };
}
