import './tool-card.css';
import type { VNode } from 'preact';
import { Button } from '../../ui/index.ts';
import { type Command, type Editor, type Feature, onOwnMap, type Page } from '../core/index.ts';
import { traceTool } from '../trace/trace-tool.tsx';
import { creatureTool } from './creature-tool.tsx';
import { doorTool } from './door-tool.tsx';
import { eraseTool } from './erase-tool.ts';
import { showFeedback } from './feedback.ts';
import { listenToKeyboard } from './input/keyboard.ts';
import { listenToPointer } from './input/pointer.ts';
import { lightTool } from './light-tool.tsx';
import { paintTool } from './paint-tool.tsx';
import { pinTool } from './pin-tool.tsx';
import { roomTool } from './room-tool.tsx';
import { PAN_TOOL, rulerTool } from './ruler-tool.ts';
import { ToolRunner } from './runner.ts';
import { selectTool } from './select/select-tool.ts';
import type { Tool } from './tool.ts';
import { wallTool } from './wall-tool.tsx';
import { zoneTool } from './zone-tool.tsx';

/** The tools in the groups of the tool bar. The first is the one in hand at the start. */
export function toolGroups(editor: Editor): Tool[][] {
  return [
    [selectTool(editor), PAN_TOOL],
    [roomTool(editor), paintTool(editor), wallTool(editor), traceTool(editor), doorTool(editor)],
    [lightTool(editor), creatureTool(editor), zoneTool(editor), pinTool(editor)],
    [rulerTool(editor), eraseTool(editor)],
  ];
}

interface ToolCardProps {
  readonly editor: Editor;
  readonly runner: ToolRunner;
}

/** Over the top of the map: the options of the tool in hand, and a line on what to do. */
function ToolCard({ editor, runner }: ToolCardProps): VNode {
  const request = editor.requests.pending.value;
  const { tool } = runner;
  const { Options } = tool;
  return (
    <div class="tool-card">
      {request && (
        <div class="card tool-options">
          <p role="alert">{request.hint}</p>
          <Button onClick={() => request.answer(null)}>Cancel</Button>
        </div>
      )}
      {!request && Options && (
        <div class="card tool-options" role="group" aria-label="Tool options">
          <Options key={tool.id} />
        </div>
      )}
      <p class="tool-hint" role="status">
        {!request && tool.hint()}
      </p>
    </div>
  );
}

export function tools(editor: Editor, { map }: Page): Feature {
  const groups = toolGroups(editor);
  const runner = new ToolRunner(editor, groups.flat());
  listenToPointer(editor, runner, map);
  const swing = listenToKeyboard(editor, runner, map);
  showFeedback(editor, runner, map);

  const takeUp = (tool: Tool): void => {
    editor.requests.withdraw();
    runner.finish();

    // Otherwise the handles of what is selected would catch the new tool's first click.
    if (!groups[0].includes(tool) && tool !== runner.tool) editor.select([]);
    editor.tool.value = tool.id;
  };

  const take = (tool: Tool): void =>
    tool.worksInView ? takeUp(tool) : onOwnMap(editor, `The ${tool.label} tool`, () => takeUp(tool));

  // Solid rock has nothing to select, and rooms are the way to begin.
  editor.onOpen(({ terrain }) => {
    if (!terrain.includes(0)) editor.tool.value = 'room';
  });

  const backOut = (): void => {
    const request = editor.requests.pending.value;
    if (runner.finish()) return;
    if (request) request.answer(null);
    else if (editor.tool.value !== 'select') editor.tool.value = 'select';
    else if (!editor.display.viewer.value) editor.select([]);
  };

  const toolCommand = (tool: Tool, toolbar: number): Command => ({
    id: `tool-${tool.id}`,
    label: tool.label,
    keywords: tool.keywords,
    icon: tool.icon,
    keys: [tool.key],
    toolbar,
    checked: () => runner.tool === tool,
    run: () => take(tool),
  });

  return {
    commands: [
      ...groups.flatMap((group, place) => group.map((tool) => toolCommand(tool, place))),
      ...groups.flat().flatMap((tool) => tool.commands ?? []),
      { id: 'back-out', label: 'Cancel or deselect', keys: ['Escape'], run: backOut },
      swing,
    ],
    searchable: () =>
      groups.flat().flatMap((tool) =>
        (tool.variants?.() ?? []).map(
          ({ label, choose }): Command => ({
            id: label,
            label,
            icon: tool.icon,
            run: () => {
              choose();
              take(tool);
            },
          }),
        ),
      ),
    Layer: () => <ToolCard editor={editor} runner={runner} />,
  };
}
