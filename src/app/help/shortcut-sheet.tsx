import type { VNode } from 'preact';
import { type Command, keysLabel, MENUS } from '../editor/index.ts';
import { Dialog } from '../ui/index.ts';

type Line = readonly [label: string, keys: readonly string[]];

/** What the map does with keys and the pointer. These are ways of using a tool, and not commands. */
const ON_THE_MAP: readonly Line[] = [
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

export function ShortcutSheet({ commands, close }: ShortcutSheetProps): VNode {
  const linesOf = (belongs: (command: Command) => boolean): Line[] =>
    commands.filter(belongs).flatMap(({ label, keys }): Line[] => (keys ? [[label, keys.map(keysLabel)]] : []));
  const groups: [string, readonly Line[]][] = [
    ['Tools', linesOf(({ menu, toolbar }) => !menu && toolbar !== undefined)],
    ['On the map', [...ON_THE_MAP, ...linesOf(({ menu, toolbar }) => !menu && toolbar === undefined)]],
    ...MENUS.map((name): [string, Line[]] => [name, linesOf(({ menu }) => menu?.[0] === name)]),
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
