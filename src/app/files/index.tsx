import { createScene } from '../../scene/index.ts';
import type { Editor, Feature } from '../editor/index.ts';

export function files(editor: Editor): Feature {
  editor.open(createScene({ grid: { width: 40, height: 30 } }));
  return {};
}
