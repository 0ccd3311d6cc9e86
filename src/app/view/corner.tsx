import type { ReadonlySignal } from '@preact/signals';
import type { VNode } from 'preact';
import { capitalized } from '../../rules/index.ts';
import type { Point } from '../../scene/index.ts';
import { type Editor, keepsSecrets } from '../editor/index.ts';
import type { Reading } from './reading.ts';

interface CornerProps {
  readonly editor: Editor;
  readonly map: HTMLElement;
  readonly reading: ReadonlySignal<Reading | null>;
}

/** The first reason opens with the value, which the card's title already gives. */
const withoutTitle = (reason: string, title: string): string =>
  reason.startsWith(`${title}: `) ? capitalized(reason.slice(title.length + 2)) : reason;

/** Whether the cell is in the lower left of the map's element, where the card would cover it. */
function isInTheWay(editor: Editor, map: HTMLElement, cell: Point): boolean {
  const [x, y] = editor.display.camera.toClient(cell);
  const { left, top, width, height } = map.getBoundingClientRect();
  return x < left + width / 2 && y > top + height / 2;
}

function CellCard({ editor, map, reading }: CornerProps): VNode {
  const read = reading.value;
  // The reasons would cover the map where one is drawing.
  const withReasons = editor.tool.value === 'select' || editor.keyboardCursor.value;
  return (
    <section
      class={read && isInTheWay(editor, map, read.cell) ? 'aside' : undefined}
      aria-label="Cell"
      aria-live={editor.keyboardCursor.value ? 'polite' : 'off'}
      aria-atomic="true"
    >
      {read && (
        <div class="card cell-card">
          <p class="cell-title">
            <strong>{read.title}</strong> <span class="muted">cell {read.cell.join(',')}</span>
          </p>
          {withReasons && read.occupant && <p class="muted">Here: {read.occupant}.</p>}
          {withReasons && read.reasons.map((reason) => <p key={reason}>{withoutTitle(reason, read.title)}</p>)}
          {withReasons && keepsSecrets(editor) && <p class="muted">Press N for the GM's reasons.</p>}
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
