import { type Command, type Editor, isEnabled, matchesKeys } from '../editor/index.ts';

/** What a text field does with these keys is not ours to take. */
const TEXT_KEYS = /^Mod\+(Shift\+)?[ACVXYZ]$/;

/** Whether plain keys belong to the element: a field, a dialog or an open menu. */
export const takesKeys = (target: EventTarget | null): boolean =>
  target instanceof Element &&
  target.closest('input:not([type=checkbox], [type=color]), textarea, select, dialog, :popover-open') !== null;

export function listenForShortcuts(editor: Editor, commands: () => readonly Command[]): void {
  addEventListener('keydown', (event) => {
    if (event.defaultPrevented || !event.key || editor.dialogs.value.length > 0) return;
    const typing = takesKeys(event.target);
    const applies = (keys: string): boolean =>
      matchesKeys(keys, event) && (!typing || (keys.startsWith('Mod+') && !TEXT_KEYS.test(keys)));
    const command = commands().find((candidate) => candidate.keys?.some(applies) && isEnabled(candidate));
    if (!command) return;
    event.preventDefault();
    // Leaving the field makes its edit, which a save must not miss.
    if (typing) (event.target as HTMLElement).blur();
    void editor.run(command);
  });
}
