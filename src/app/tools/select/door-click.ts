import type { Wall } from '../../../scene/index.ts';
import type { Editor } from '../../editor/index.ts';

/** Opens or shuts a door as part of the gesture under way. A locked one stays shut unless the GM insists. */
export function swingDoor(editor: Editor, { id, open, locked }: Wall): void {
  if (open || !locked) {
    editor.extend({ type: 'update', id, set: { open: open ? null : true } });
    return;
  }
  const run = (): boolean => editor.edit({ type: 'update', id, set: { locked: null, open: true } });
  editor.notices.show('The door is locked.', { action: { label: 'Unlock and open', run } });
}
