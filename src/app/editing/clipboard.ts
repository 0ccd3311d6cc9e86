import { z } from 'zod';
import { Kept } from '../kept.ts';

/** Not `text/plain`, so that copied items are never mistaken for a pasted text map. */
const CLIP_TYPE = 'application/x-torchlit-items';

/**
 * Carries copied items between scenes and tabs. A page may read the system's clipboard only while the user presses the
 * paste keys, so the menu's Paste takes a second copy from local storage.
 */
export class Clipboard {
  readonly #kept = new Kept('localStorage', 'clipboard', z.string());

  write(text: string): void {
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData(CLIP_TYPE, text);
      event.preventDefault();
    };
    document.addEventListener('copy', fill);
    // The newer clipboard calls exist only in a secure context.
    document.execCommand('copy');
    document.removeEventListener('copy', fill);
    this.#kept.write(text);
  }

  read(event?: ClipboardEvent): string | null {
    return event ? event.clipboardData?.getData(CLIP_TYPE) || null : this.#kept.read();
  }
}
