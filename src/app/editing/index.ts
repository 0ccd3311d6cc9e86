import { Redo2, Undo2 } from 'lucide-preact';
import type { Editor, Feature } from '../editor/index.ts';

export function editing(editor: Editor): Feature {
  return {
    commands: [
      {
        id: 'undo',
        label: 'Undo',
        icon: Undo2,
        keys: ['Mod+Z'],
        menu: ['Edit', 0],
        toolbar: 9,
        enabled: () => editor.canUndo.value,
        run: () => editor.undo(),
      },
      {
        id: 'redo',
        label: 'Redo',
        icon: Redo2,
        keys: ['Mod+Shift+Z', 'Mod+Y'],
        menu: ['Edit', 0],
        toolbar: 9,
        enabled: () => editor.canRedo.value,
        run: () => editor.redo(),
      },
    ],
  };
}
