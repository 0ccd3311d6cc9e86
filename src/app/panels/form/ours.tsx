import type { VNode } from 'preact';

/** Marks a figure that no rule text gives. */
export function Ours(): VNode {
  return (
    <span class="ours" title="The rule text gives no figure for this, so we chose one. You can change it.">
      ours
    </span>
  );
}
