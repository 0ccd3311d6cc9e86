import type { ReadonlySignal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Editor } from '../editor/index.ts';
import type { Reading } from './reading.ts';

interface CornerProps {
  readonly editor: Editor;
  readonly reading: ReadonlySignal<Reading | null>;
}

function CellCard({ editor, reading }: CornerProps): VNode {
  const read = reading.value;
  // The reasons would cover the map where one is drawing.
  const withReasons = editor.tool.value === 'select' || editor.keyboardCursor.value;
  return (
    <section aria-label="Cell" aria-live={editor.keyboardCursor.value ? 'polite' : 'off'} aria-atomic="true">
      {read && (
        <div class="card cell-card">
          <p class="cell-title">
            <strong>{read.title}</strong> <span class="muted">cell {read.cell.join(',')}</span>
          </p>
          {withReasons && read.reasons.map((reason) => <p key={reason}>{reason}</p>)}
        </div>
      )}
    </section>
  );
}

function Legend({ editor }: { readonly editor: Editor }): VNode {
  const { title, entries } = editor.display.legend.value;
  return (
    <section class="card legend" aria-label="Legend">
      <span class="muted">{title}</span>
      <ul>
        {entries.map(({ label, color }) => (
          <li key={label}>
            <span class="swatch" style={{ background: color }} />
            {label}
          </li>
        ))}
      </ul>
    </section>
  );
}

/** The cell under the pointer, over the legend. */
export function Corner(props: CornerProps): VNode {
  return (
    <div class="corner">
      <CellCard {...props} />
      <Legend editor={props.editor} />
    </div>
  );
}
