import { middleOfBox } from '../../geometry/index.ts';
import type { Editor } from '../editor/index.ts';

/** Selects an item, brings it on screen and shows its properties. */
export function goTo(editor: Editor, id: string): void {
  const item = editor.item(id);
  if (!item) return;
  editor.select([id]);
  editor.display.camera.reveal(middleOfBox(editor.index.boxOf(item)));
  editor.panel.show('selection');
}
