import { effect, untracked } from '@preact/signals';
import { cellBox } from '../../geometry/index.ts';
import type { Command, Editor, Feature, Page } from '../editor/index.ts';
import { toolGroups } from './all-tools.ts';
import { listenToKeyboard } from './input/keyboard.ts';
import { listenToPointer } from './input/pointer.ts';
import { PAN_TOOL } from './pan-tool.ts';
import { ToolRunner } from './runner.ts';
import { selectionShapes } from './select/selection-overlay.ts';
import type { Tool } from './tool.ts';
import { ToolCard } from './tool-card.tsx';

/** Keeps the overlays, the trial light and the cursor in step with the tools. */
function showFeedback(editor: Editor, runner: ToolRunner, map: HTMLElement): void {
  const { display } = editor;
  const follow = <T,>(read: () => T, show: (value: T) => void): void => {
    effect(() => {
      const value = read();
      untracked(() => show(value));
    });
  };
  follow(
    () => selectionShapes(editor),
    (shapes) => display.setOverlay('selection', shapes),
  );
  follow(
    () => (editor.keyboardCursor.value ? editor.pointed.value : null),
    (cell) =>
      display.setOverlay('cursor', cell ? [{ type: 'rect', box: cellBox(...cell), tone: 'neutral', width: 3 }] : []),
  );
  follow(
    () => runner.feedback.value,
    ({ shapes = [], cursor = '', light = null }) => {
      display.setOverlay('tool', shapes);
      map.style.cursor = cursor;
      display.previewLight(light);
    },
  );
  follow(
    () => editor.revision.value,
    () => runner.refresh(),
  );
  follow(
    () => ({ tool: runner.tool, request: editor.requests.pending.value, viewer: display.viewer.value }),
    ({ tool, request, viewer }) => {
      if (viewer && !tool.worksInView) editor.tool.value = 'select';
      display.camera.dragToPan = tool === PAN_TOOL && !request;
      runner.finish();
    },
  );
}

export function tools(editor: Editor, { map }: Page): Feature {
  const groups = toolGroups(editor);
  const runner = new ToolRunner(editor, groups.flat());
  map.tabIndex = 0;
  map.role = 'application';
  map.ariaLabel = 'Map';
  map.ariaDescription = 'The arrow keys move a cursor. Enter uses the tool there, and Shift with the arrows drags.';
  listenToPointer(editor, runner, map, () => (editor.keyboardCursor.value = false));
  // Otherwise a quick stroke starts a fling in the browser, which swallows the next tap on a button.
  map.addEventListener('touchmove', (event) => event.preventDefault(), { passive: false });
  listenToKeyboard(editor, runner, map);
  showFeedback(editor, runner, map);

  const take = (tool: Tool): void => {
    editor.requests.withdraw();
    runner.finish();
    if (!tool.worksInView) editor.display.viewer.value = null;
    // Otherwise the handles of what is selected would catch the new tool's first click.
    if (!groups[0].includes(tool) && tool !== runner.tool) editor.select([]);
    editor.tool.value = tool.id;
  };

  // Solid rock has nothing to select, and rooms are the way to begin.
  editor.onOpen(({ terrain }) => {
    if (!terrain.includes(0)) editor.tool.value = 'room';
  });

  const backOut = (): void => {
    const request = editor.requests.pending.value;
    if (runner.finish()) return;
    if (request) request.answer(null);
    else if (editor.tool.value !== 'select') editor.tool.value = 'select';
    else if (editor.display.viewer.value) editor.display.viewer.value = null;
    else editor.select([]);
  };

  const toolCommand = (tool: Tool, toolbar: number): Command => ({
    id: `tool-${tool.id}`,
    label: tool.label,
    icon: tool.icon,
    keys: [tool.key],
    toolbar,
    checked: () => runner.tool === tool,
    run: () => take(tool),
  });

  return {
    commands: [
      ...groups.flatMap((group, place) => group.map((tool) => toolCommand(tool, place))),
      { id: 'back-out', label: 'Cancel or deselect', keys: ['Escape'], run: backOut },
    ],
    Layer: () => <ToolCard editor={editor} runner={runner} />,
  };
}
