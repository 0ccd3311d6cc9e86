import { cellBox } from '../../geometry/index.ts';
import type { Mark } from '../../simulation/index.ts';
import type { OverlayShape } from '../display/index.ts';
import type { Editor } from '../editor/index.ts';
import { outlineOf } from '../map/outline.ts';

/** Points out on the map what an explanation names, as far as it is on show. */
export function markShapes(editor: Editor, marks: readonly Mark[]): OverlayShape[] {
  return marks.flatMap((mark): OverlayShape[] => {
    if (mark.part === 'terrain') {
      return editor.display.viewer.value
        ? []
        : [{ type: 'rect', box: cellBox(...mark.cell), tone: 'warning', width: 1.5 }];
    }
    const item = editor.item(mark.id);
    return item && editor.shows(item)
      ? [outlineOf(editor.index, item, mark.part === 'lights' ? 'muted' : 'warning')]
      : [];
  });
}
