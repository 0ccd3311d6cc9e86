import { editing } from './editing/index.ts';
import type { Editor, Feature } from './editor/index.ts';
import { files } from './files/index.tsx';
import { panels } from './panels/index.tsx';

/** All that the page is made of. Their commands, tabs and top-bar items appear in this order. */
export const FEATURES: readonly ((editor: Editor) => Feature)[] = [editing, panels, files];
