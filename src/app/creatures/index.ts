import { ClipboardPaste, Search } from 'lucide-preact';
import { isStatBlock } from '../../formats/index.ts';
import { type Command, Editor, type Feature, onOwnMap, type Page, takesKeys } from '../core/index.ts';
import { askForKind, askForStatBlock } from './dialogs.tsx';
import { type ListedKind, picked } from './kinds.ts';

/** Finds a kind of creature for the Creature tool: by a search, or from a stat block. */
export function creatures(editor: Editor, page: Page): Feature {
  const placing = (ask: () => Promise<ListedKind | null>): void =>
    onOwnMap(editor, 'Placing a creature', async () => {
      const offer = await ask();
      if (!offer) return;
      picked.value = offer;
      await editor.run(page.commands().find(({ id }) => id === 'tool-creature') as Command);
    });

  document.addEventListener('paste', (event) => {
    const text = event.clipboardData?.getData('text/plain') ?? '';
    if (event.defaultPrevented || takesKeys(event.target) || !isStatBlock(text)) return;
    event.preventDefault();
    placing(() => askForStatBlock(editor, text));
  });

  return {
    commands: [
      {
        id: 'find-creature',
        label: 'Find a creature…',
        icon: Search,
        keys: ['/'],
        menu: ['Edit', 9],
        run: () => placing(() => askForKind(editor)),
      },
      {
        id: 'paste-stat-block',
        label: 'Paste a stat block…',
        icon: ClipboardPaste,
        menu: ['Edit', 9],
        run: () => placing(() => askForStatBlock(editor)),
      },
    ],
  };
}
