import type { VNode } from 'preact';
import type { Editor } from '../editor/index.ts';
import { Button } from '../ui/index.ts';
import type { ToolRunner } from './runner.ts';
import './tool-card.css';

interface ToolCardProps {
  readonly editor: Editor;
  readonly runner: ToolRunner;
}

/** Over the top of the map: the options of the tool in hand, and a line on what to do. */
export function ToolCard({ editor, runner }: ToolCardProps): VNode {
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
