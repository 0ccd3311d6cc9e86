import { Circle } from 'lucide-preact';
import type { VNode } from 'preact';
import { type Command, type Editor, isEnabled, keysLabel } from '../editor/index.ts';

interface CommandButtonProps {
  readonly editor: Editor;
  readonly command: Command;
}

/** A command's icon over its name. */
export function CommandButton({ editor, command }: CommandButtonProps): VNode {
  const { label, keys, icon: Icon = Circle } = command;
  return (
    <button
      type="button"
      class="button quiet tool-button"
      title={keys ? `${label} (${keysLabel(keys[0])})` : label}
      aria-pressed={command.checked?.()}
      disabled={!isEnabled(command)}
      onClick={() => editor.run(command)}
    >
      <Icon aria-hidden="true" />
      <span>{label}</span>
    </button>
  );
}
