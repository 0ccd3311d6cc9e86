import { type Remote, wrap } from 'comlink';
import { InputError } from '../../../scene/index.ts';
import type { JOBS } from './jobs.ts';

export type Jobs = Remote<typeof JOBS>;

const NOT_LOADED = 'A part of Torchlit did not load or has stopped. Reload the page and try again.';

/** Gives the work a worker of its own, so that it can be stopped at any point and its memory is freed after it. */
export async function inWorker<Result>(work: (jobs: Jobs) => Promise<Result>, stop: AbortSignal): Promise<Result> {
  const worker = new Worker(new URL('../../../../workers/files.ts', import.meta.url), { type: 'module' });
  try {
    return await new Promise((resolve, reject) => {
      worker.addEventListener('error', () => reject(new InputError(NOT_LOADED)));
      stop.addEventListener('abort', () => reject(stop.reason));
      work(wrap(worker)).then(resolve, reject);
    });
  } catch (error) {
    // An error loses its class on the way here.
    throw error instanceof Error && error.name === 'InputError' ? new InputError(error.message) : error;
  } finally {
    worker.terminate();
  }
}
