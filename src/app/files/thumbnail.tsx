import { Map as MapIcon } from 'lucide-preact';
import type { VNode } from 'preact';
import { usePictureUrl } from './use-picture-url.ts';

export function Thumbnail({ file }: { readonly file: Uint8Array | Blob | undefined }): VNode {
  const url = usePictureUrl(file);
  return (
    <span class="files-thumbnail">
      {url ? <img src={url} alt="" draggable={false} /> : <MapIcon aria-hidden="true" />}
    </span>
  );
}
