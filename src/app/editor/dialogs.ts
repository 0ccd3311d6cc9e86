import { signal } from '@preact/signals';
import type { ComponentChildren } from 'preact';

/** Usually gives a `Dialog`. */
type DialogView = (close: () => void) => ComponentChildren;

/** The open dialogs. */
export class Dialogs {
  /** The last is on top. */
  readonly shown = signal<readonly { readonly view: DialogView; readonly close: () => void }[]>([]);

  get isAnyShown(): boolean {
    return this.shown.value.length > 0;
  }

  /** Gives the function that closes it, which the view gets too. */
  show(view: DialogView, onClose?: () => void): () => void {
    const close = (): void => {
      this.shown.value = this.shown.peek().filter((dialog) => dialog.close !== close);
      onClose?.();
    };
    this.shown.value = [...this.shown.peek(), { view, close }];
    return close;
  }

  /** Shows a dialog until it gives an answer. Closed in any other way, it gives null. */
  ask<Answer>(view: (answer: (value: Answer) => void, close: () => void) => ComponentChildren): Promise<Answer | null> {
    return new Promise((resolve) => {
      const answer = (value: Answer): void => {
        resolve(value);
        close();
      };
      const close: () => void = this.show(
        () => view(answer, close),
        () => resolve(null),
      );
    });
  }

  closeAll(): void {
    for (const { close } of this.shown.peek()) close();
  }
}
