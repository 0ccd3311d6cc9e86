import { Keyboard, Search } from 'lucide-preact';
import type { Editor, Feature, Page } from '../editor/index.ts';
import { CommandPalette } from './command-palette.tsx';
import { ShortcutSheet } from './shortcut-sheet.tsx';
import './help.css';

export function help(editor: Editor, { commands, searchable }: Page): Feature {
  return {
    commands: [
      {
        id: 'palette',
        label: 'Find a command',
        icon: Search,
        keys: ['Mod+K'],
        menu: ['Help', 0],
        run: () =>
          editor.dialogs.show((close) => (
            <CommandPalette editor={editor} commands={[...commands(), ...searchable()]} close={close} />
          )),
      },
      {
        id: 'shortcuts',
        label: 'Keyboard shortcuts',
        icon: Keyboard,
        keys: ['?'],
        menu: ['Help', 0],
        run: () => editor.dialogs.show((close) => <ShortcutSheet commands={commands()} close={close} />),
      },
    ],
  };
}
