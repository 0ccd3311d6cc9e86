// The ways in which a file leaves the page.

declare const showSaveFilePicker: ((options: { suggestedName: string }) => Promise<FileSystemFileHandle>) | undefined;

/** Long enough for a browser that first asks where to put the file. */
const LINK_LIFE_MS = 300_000;

export function download(name: string, content: Uint8Array | Blob): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(new Blob([content as BlobPart], { type: 'application/octet-stream' }));
  link.download = name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), LINK_LIFE_MS);
}

export const hasFilePicker = (): boolean => typeof showSaveFilePicker === 'function';

/** Asks where to save. Gives `download` where the browser has no picker or refuses to show it. */
export async function pickDestination(name: string): Promise<FileSystemFileHandle | 'download' | 'cancelled'> {
  if (typeof showSaveFilePicker !== 'function') return 'download';
  try {
    return await showSaveFilePicker({ suggestedName: name });
  } catch (error) {
    return (error as Error).name === 'AbortError' ? 'cancelled' : 'download';
  }
}

/** The file keeps its old content unless all of the new is written. */
export async function writeTo(file: FileSystemFileHandle, bytes: Uint8Array): Promise<void> {
  const stream = await file.createWritable();
  await stream.write(bytes as Uint8Array<ArrayBuffer>);
  await stream.close();
}
