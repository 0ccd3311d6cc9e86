import { middleOf, type Point } from '../../../scene/index.ts';
import type { Editor } from '../../editor/index.ts';

function placeOf({ editable }: Editor, id: string): Point | undefined {
  const light = editable.get('lights', id);
  const creature = editable.get('creatures', light?.carriedBy ?? id);
  return creature ? middleOf(creature) : light?.at;
}

/** Selects a light or a creature, brings it on screen and shows its properties. */
export function goTo(editor: Editor, id: string): void {
  const place = placeOf(editor, id);
  if (!place) return;
  editor.select([id]);
  editor.display.camera.reveal(place);
  editor.showTab('selection');
}
