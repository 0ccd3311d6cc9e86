import { batch, type Edit, type EditableScene, isEmpty, isSolid, roundCoordinate } from '../../../scene/index.ts';

type Fields = Record<string, unknown>;

/** Positions are rounded on their way into a scene. */
const comparable = (value: unknown): string =>
  JSON.stringify(value ?? null, (_, part) => (typeof part === 'number' ? roundCoordinate(part) : part));

const agrees = (target: object, patch: object): boolean =>
  Object.entries(patch).every(([field, value]) => comparable((target as Fields)[field]) === comparable(value));

/** Whether an edit would change nothing, or concerns something that has since been deleted. */
export function isSpent(editable: EditableScene, edit: Edit): boolean {
  const { scene } = editable;
  switch (edit.type) {
    case 'batch':
      return edit.edits.every((inner) => isSpent(editable, inner));
    case 'add':
      return edit.item.id !== undefined && editable.partOf(edit.item.id) !== undefined;
    case 'remove':
      return !editable.partOf(edit.id);
    case 'update': {
      const part = editable.partOf(edit.id);
      const item = part && editable.get(part, edit.id);
      return !item || agrees(item, edit.set);
    }
    case 'configure': {
      const { grid = {}, ...rest } = edit.set;
      return agrees(scene.settings, rest) && agrees(scene.settings.grid, grid);
    }
    case 'paint':
      return edit.runs.every(([y, from, to]) => {
        for (let x = from; x < to; x++) if (isSolid(scene, x, y) !== edit.solid) return false;
        return true;
      });
    default:
      return false;
  }
}

/** A guess's edit is made for the scene as it was imported. This is what is left of it to do now. */
export function remainderOf(editable: EditableScene, edit: Edit): Edit {
  if (edit.type !== 'batch') return isSpent(editable, edit) ? batch([]) : edit;
  return batch(edit.edits.map((inner) => remainderOf(editable, inner)).filter((inner) => !isEmpty(inner)));
}
