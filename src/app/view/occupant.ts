import { centreOf } from '../../geometry/index.ts';
import { labelOf } from '../../rules/index.ts';
import { isDoor, nameOf, type Point } from '../../scene/index.ts';
import type { Editor } from '../editor/index.ts';

/** From a cell's centre to its edges. */
const HALF_CELL = 0.5;

/** Names the creature or light in a cell, or a door at its edge, for those who cannot tell by the picture. */
export function occupantOf(editor: Editor, cell: Point): string | undefined {
  const item = editor.picker.item(centreOf(...cell), HALF_CELL);
  if (!item) return undefined;
  if ('cell' in item) return nameOf(item);
  if ('source' in item) return labelOf(item, editor.scene.settings);
  if (!('from' in item) || !isDoor(item)) return undefined;
  return `${item.open ? 'open' : item.locked ? 'locked' : 'closed'} ${item.kind.replace('-', ' ')}`;
}
