import type { VNode } from 'preact';

/** `share` runs from 0 to 1, and is null for work that cannot tell. */
export function Progress({ label, share }: { readonly label: string; readonly share: number | null }): VNode {
  // A bar that has had a value cannot be told to lose it.
  return <progress key={share === null} aria-label={label} {...(share !== null && { value: share })} />;
}
