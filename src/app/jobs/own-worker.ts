import { type Remote, wrap } from 'comlink';
import { InputError } from '../../scene/index.ts';

const NOT_LOADED = 'A part of Torchlit did not load or has stopped. Reload the page and try again.';

/** Gives the work a worker of its own, so that it can be stopped at any point and its memory is freed after it. */
export async function inOwnWorker<Jobs, Result>(
  worker: Worker,
  work: (jobs: Remote<Jobs>) => Promise<Result>,
  stop: AbortSignal,
): Promise<Result> {
  try {
    return await new Promise((resolve, reject) => {
      worker.addEventListener('error', () => reject(new InputError(NOT_LOADED)));
      stop.addEventListener('abort', () => reject(stop.reason));
      work(wrap<Jobs>(worker)).then(resolve, reject);
    });
  } catch (error) {
    // An error loses its class on the way here.
    throw error instanceof Error && error.name === 'InputError' ? new InputError(error.message) : error;
  } finally {
    worker.terminate();
  }
}
