import { signal } from '@preact/signals';
import type { Item } from '../../scene/index.ts';
import { isInParty } from '../../table/index.ts';
import type { Editor } from './editor.ts';

/** Whether the GM has asked for the card and the panels to tell all under "View as". It ends with that view. */
export const notesShown = signal(false);

export const SHOW_NOTES = "Show the GM's notes";

/** Players may be looking at the screen, so no text may tell more than the view does. */
export const keepsSecrets = (editor: Editor): boolean => editor.display.viewer.value !== null && !notesShown.value;

/** Whether an item may be listed, and its properties shown. To see a foe is not to know its name or its senses. */
export function mayDescribe(editor: Editor, item: Item | undefined): boolean {
  if (!keepsSecrets(editor)) return true;
  if (!item) return false;
  if ('source' in item) return editor.shows(item);
  const viewers = editor.display.viewer.value ?? [];
  return 'cell' in item && (isInParty(item) || (viewers.includes(item.id) && editor.shows(item)));
}
