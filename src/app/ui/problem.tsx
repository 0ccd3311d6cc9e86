import type { VNode } from 'preact';

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** What went wrong, said where it went wrong. */
export function Problem({ text }: { readonly text: string | undefined }): VNode | null {
  return text ? (
    <p class="problem" role="alert">
      {text}
    </p>
  ) : null;
}
