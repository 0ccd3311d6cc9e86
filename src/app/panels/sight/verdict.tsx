import { Activity, Contrast, Eye, Minus } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Scale } from '../../../rules/index.ts';
import type { Regard } from '../../../simulation/index.ts';

const MARKS = {
  clear: { Icon: Eye, label: 'Clearly' },
  poor: { Icon: Contrast, label: 'Hindered' },
  sensed: { Icon: Activity, label: 'Sensed' },
  unseen: { Icon: Minus, label: 'Not seen' },
};
type Kind = keyof typeof MARKS;

function kindOf({ perceived }: Regard, scale: Scale): Kind {
  if (typeof perceived === 'number') return perceived === scale.best ? 'clear' : 'poor';
  return perceived ?? 'unseen';
}

export function verdictOf({ perceived }: Regard, scale: Scale): string {
  if (perceived === null) return MARKS.unseen.label;
  return perceived === 'sensed' ? 'Sensed, but not seen' : `Seen (${scale.label(perceived)})`;
}

interface MarkProps {
  readonly kind: Kind;
  readonly scale: Scale;
  readonly value: Regard['perceived'];
}

/** Where the ruleset grades hindered sight in figures, the figure is the mark. */
function Mark({ kind, scale, value }: MarkProps): VNode {
  const hasFigure = kind === 'poor' && typeof value === 'number' && scale.label(value).includes(String(value));
  const { Icon } = MARKS[kind];
  return <span class={`regard-mark ${kind}`}>{hasFigure ? value : <Icon aria-hidden="true" />}</span>;
}

export function RegardMark({ regard, scale }: { readonly regard: Regard; readonly scale: Scale }): VNode {
  return <Mark kind={kindOf(regard, scale)} scale={scale} value={regard.perceived} />;
}

export function Key({ scale }: { readonly scale: Scale }): VNode {
  return (
    <ul class="regard-key" aria-label="Key">
      {(Object.keys(MARKS) as Kind[]).map((kind) => (
        <li key={kind}>
          <Mark kind={kind} scale={scale} value={scale.legend[scale.legend.length >> 1]} />
          {MARKS[kind].label}
        </li>
      ))}
    </ul>
  );
}
