import './help.css';
import { Info, Keyboard, Search } from 'lucide-preact';
import type { VNode } from 'preact';
import { Dialog, type SearchEntry, SearchList } from '../../ui/index.ts';
import { type Command, type Editor, type Feature, isEnabled, keysLabel, MENUS, type Page } from '../core/index.ts';
import { Credits } from './credits.tsx';

interface CommandPaletteProps {
  readonly editor: Editor;
  readonly commands: readonly Command[];
  readonly close: () => void;
}

function CommandPalette({ editor, commands, close }: CommandPaletteProps): VNode {
  const entryOf = (command: Command): SearchEntry => ({
    label: command.label,
    note: command.keys && keysLabel(command.keys[0]),
    keywords: `${command.menu?.[0] ?? (command.toolbar === undefined ? '' : 'tool')} ${command.keywords ?? ''}`,
    mark: command.icon && <command.icon aria-hidden="true" />,
    run: () => {
      close();
      // Once the dialog has gone, and the page behind it can take the focus again.
      setTimeout(() => editor.run(command));
    },
  });
  return (
    <Dialog title="Find a command" onClose={close}>
      <div class="command-palette">
        <SearchList label="Search the commands" entries={commands.filter(isEnabled).map(entryOf)} />
      </div>
    </Dialog>
  );
}

type ShortcutRow = readonly [label: string, keys: readonly string[]];

/** What the map does with keys and the pointer. These are ways of using a tool, and not commands. */
const ON_THE_MAP: readonly ShortcutRow[] = [
  ['Walk, or move the cursor', ['Arrows']],
  ['Step diagonally', ['Two arrows']],
  ['Click at the cursor', ['Enter']],
  ['Drag from the cursor', ['Shift+Arrows']],
  ['Select more', ['Shift+Click']],
  ['Turn snapping off', ['Alt']],
  ['Pan', ['Space+Drag']],
];

interface ShortcutSheetProps {
  readonly commands: readonly Command[];
  readonly close: () => void;
}

function ShortcutSheet({ commands, close }: ShortcutSheetProps): VNode {
  const linesOf = (belongs: (command: Command) => boolean): ShortcutRow[] =>
    commands.filter(belongs).flatMap(({ label, keys }): ShortcutRow[] => (keys ? [[label, keys.map(keysLabel)]] : []));
  const groups: [string, readonly ShortcutRow[]][] = [
    ['Tools', linesOf(({ menu, toolbar }) => !menu && toolbar !== undefined)],
    ['On the map', [...ON_THE_MAP, ...linesOf(({ menu, toolbar }) => !menu && toolbar === undefined)]],
    ...MENUS.map((name): [string, ShortcutRow[]] => [name, linesOf(({ menu }) => menu?.[0] === name)]),
  ];
  return (
    <Dialog title="Keyboard shortcuts" wide onClose={close}>
      <div class="shortcut-sheet" tabIndex={0} role="group" aria-label="Shortcuts">
        {groups
          .filter(([, lines]) => lines.length > 0)
          .map(([title, lines]) => (
            <section key={title}>
              <h3>{title}</h3>
              <dl>
                {lines.map(([label, keys]) => (
                  <div key={label}>
                    <dt>{label}</dt>
                    <dd>
                      {keys.map((key) => (
                        <kbd key={key}>{key}</kbd>
                      ))}
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
      </div>
    </Dialog>
  );
}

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
      {
        id: 'credits',
        label: 'About and credits',
        icon: Info,
        menu: ['Help', 1],
        run: () => editor.dialogs.show((close) => <Credits close={close} />),
      },
    ],
  };
}
