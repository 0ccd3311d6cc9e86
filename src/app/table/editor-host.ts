import { untracked } from '@preact/signals';
import { boundsOf, type Edit, flattened, isEmpty, type Picture } from '../../scene/index.ts';
import { Host, type Stage, swingsDoor, type TileCutter } from '../../table/index.ts';
import type { Editor } from '../editor/index.ts';
import { tileCutter } from './tile-cutter.ts';

function stageOfEditor(editor: Editor): Stage {
  const { ask } = editor.display;
  let latest: { picture: Picture; cutter: Promise<TileCutter | null> } | undefined;
  return {
    get scene() {
      return untracked(() => editor.scene);
    },
    get obstacles() {
      return editor.index.obstacles;
    },
    get isUnsettled() {
      return editor.isMidGesture;
    },
    admit: (edit, author) => editor.admit(edit, author),
    view: (ids) => ask.view(ids),
    witnesses: (deed) => ask.witnesses(deed),
    cutterFor(picture) {
      if (latest?.picture !== picture) latest = { picture, cutter: tileCutter(picture, boundsOf(this.scene)) };
      return latest.cutter;
    },
  };
}

const isOfMemoryAlone = (edit: Edit): boolean =>
  !isEmpty(edit) && flattened(edit).every(({ type }) => type === 'remember');

/** A host that follows the editor's scene. The GM's walks and doors explore, each within its own undo step. */
export function editorHost(editor: Editor): Host {
  const host = new Host(stageOfEditor(editor), (error) => editor.notices.report(error));
  editor.onChange(({ part }) => part === 'everything' && host.startAfresh());
  editor.onDeed((deed) => {
    if (isOfMemoryAlone(deed.inverse)) host.keepMemory();
    if (deed.actors.length === 0 && !swingsDoor(deed.inverse)) return;
    host.explore({ ...deed, onlookers: editor.display.viewer.peek() ?? [] }, editor.sequel());
  });
  editor.revision.subscribe(() => host.refresh());
  return host;
}
