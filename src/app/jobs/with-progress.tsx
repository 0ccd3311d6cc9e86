import { signal } from '@preact/signals';
import type { VNode } from 'preact';
import type { Editor } from '../editor/index.ts';
import { Button, Dialog, Progress } from '../ui/index.ts';
import { inWorker, type Jobs } from './in-worker.ts';

/** Work that is over sooner than this shows nothing. */
const SHOWN_AFTER_MS = 400;

/** Runs work in a worker, behind a progress bar. Gives null if the user cancels it. */
export async function withProgress<Result>(
  editor: Editor,
  title: string,
  work: (jobs: Jobs, onProgress: (done: number) => void) => Promise<Result>,
): Promise<Result | null> {
  const done = signal<number | null>(null);
  const stop = new AbortController();
  const view = (close: () => void): VNode => (
    <Dialog title={title} onClose={close} actions={<Button onClick={close}>Cancel</Button>}>
      <Progress label={title} share={done.value} />
    </Dialog>
  );
  let hide: (() => void) | undefined;
  const timer = setTimeout(() => (hide = editor.dialogs.show(view, () => stop.abort())), SHOWN_AFTER_MS);
  try {
    return await inWorker((jobs) => work(jobs, (share) => (done.value = share)), stop.signal);
  } catch (error) {
    if (stop.signal.aborted) return null;
    throw error;
  } finally {
    clearTimeout(timer);
    hide?.();
  }
}
