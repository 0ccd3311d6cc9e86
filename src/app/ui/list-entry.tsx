import type { ComponentChildren, VNode } from 'preact';
import './list-entry.css';

interface ListEntryProps {
  readonly color?: string;
  readonly name: string;
  /** At the end of the first line. */
  readonly value?: ComponentChildren;
  /** A second line. */
  readonly detail?: ComponentChildren;
  readonly expanded?: boolean;
  readonly onClick: () => void;
}

/** A line of a list that leads to its thing. */
export function ListEntry({ color, name, value, detail, expanded, onClick }: ListEntryProps): VNode {
  return (
    <button type="button" class="entry" aria-expanded={expanded} onClick={onClick}>
      {color && <span class="swatch" style={{ background: color }} />}
      <span class="entry-name">{name}</span> <span class="entry-value">{value}</span>{' '}
      {detail && <span class="entry-detail">{detail}</span>}
    </button>
  );
}
