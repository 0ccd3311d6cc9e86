/** Not `text/plain`, so that copied items are never mistaken for a pasted text map. */
const CLIP_TYPE = 'application/x-torchlit-items';
const STORAGE_KEY = 'torchlit-clipboard';

/**
 * Carries copied items between scenes and tabs. A page may read the system's clipboard only while the user presses the
 * paste keys, so the menu's Paste takes a second copy from local storage.
 */
export class Clipboard {
  /** The latest copy, when local storage would not take it. */
  #unstored: string | null = null;

  write(text: string): void {
    const fill = (event: ClipboardEvent): void => {
      event.clipboardData?.setData(CLIP_TYPE, text);
      event.preventDefault();
    };
    document.addEventListener('copy', fill);
    // The newer clipboard calls exist only in a secure context.
    document.execCommand('copy');
    document.removeEventListener('copy', fill);
    try {
      localStorage.setItem(STORAGE_KEY, text);
      this.#unstored = null;
    } catch {
      this.#unstored = text;
    }
  }

  read(event?: ClipboardEvent): string | null {
    if (event) return event.clipboardData?.getData(CLIP_TYPE) || null;
    try {
      return this.#unstored ?? localStorage.getItem(STORAGE_KEY);
    } catch {
      return null;
    }
  }
}
