import type { ComponentChildren, VNode } from 'preact';

interface SectionProps {
  readonly title: string;
  /** Small buttons beside the title. */
  readonly actions?: ComponentChildren;
  /** It starts folded, and its title opens it. */
  readonly folded?: boolean;
  readonly children: ComponentChildren;
}

/** A titled part of a side-panel tab or of a dialog. */
export function Section({ title, actions, folded, children }: SectionProps): VNode {
  if (folded) {
    return (
      <details class="section">
        <summary>{title}</summary>
        <div class="stack">{children}</div>
      </details>
    );
  }
  return (
    <section class="section stack">
      <div class="section-head">
        <h2>{title}</h2>
        {actions}
      </div>
      {children}
    </section>
  );
}
