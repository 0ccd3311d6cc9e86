import type { ComponentChildren } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import type { Editor } from '../editor/index.ts';

/** Shows a dialog until it gives an answer. Closed in any other way, or by `withdrawn`, it gives null. */
export function ask<Answer>(
  editor: Editor,
  view: (answer: (value: Answer) => void, close: () => void) => ComponentChildren,
  withdrawn?: AbortSignal,
): Promise<Answer | null> {
  return new Promise((resolve) => {
    const Question = ({ close }: { readonly close: () => void }): ComponentChildren => {
      useLayoutEffect(() => () => resolve(null), []);
      const finish = (value: Answer | null): void => {
        resolve(value);
        close();
      };
      return view(finish, () => finish(null));
    };
    const hide = editor.showDialog((close) => <Question close={close} />);
    withdrawn?.addEventListener('abort', hide);
  });
}
