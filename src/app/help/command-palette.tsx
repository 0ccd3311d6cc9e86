import type { VNode } from 'preact';
import { type Command, type Editor, isEnabled, keysLabel } from '../editor/index.ts';
import { Dialog, type SearchEntry, SearchList } from '../ui/index.ts';

interface CommandPaletteProps {
  readonly editor: Editor;
  readonly commands: readonly Command[];
  readonly close: () => void;
}

export function CommandPalette({ editor, commands, close }: CommandPaletteProps): VNode {
  const entryOf = (command: Command): SearchEntry => ({
    label: command.label,
    note: command.keys && keysLabel(command.keys[0]),
    keywords: command.menu?.[0] ?? (command.toolbar === undefined ? '' : 'tool'),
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
