import { Map as MapIcon } from 'lucide-preact';
import type { VNode } from 'preact';
import { usePictureUrl } from './hooks.ts';

/** What went wrong, inside a dialog, where a notice would be out of reach. */
export function Problem({ text }: { readonly text: string | undefined }): VNode | null {
  return text ? (
    <p class="files-problem" role="alert">
      {text}
    </p>
  ) : null;
}

export function Thumbnail({ file }: { readonly file: Uint8Array | Blob | undefined }): VNode {
  const url = usePictureUrl(file);
  return (
    <span class="files-thumbnail">
      {url ? <img src={url} alt="" draggable={false} /> : <MapIcon aria-hidden="true" />}
    </span>
  );
}

/** Whether a field has refused what was typed, in which case it gets the focus. Fields show that a moment later. */
export async function refusedField(fields: HTMLElement | null): Promise<boolean> {
  await new Promise((resolve) => setTimeout(resolve));
  const field = fields?.querySelector<HTMLElement>('[aria-invalid="true"]');
  field?.focus();
  return Boolean(field);
}
