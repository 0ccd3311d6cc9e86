import type { Remote } from 'comlink';
import { inOwnWorker } from './own-worker.ts';
import type { JOBS } from './jobs.ts';

export type Jobs = Remote<typeof JOBS>;

export function inWorker<Result>(work: (jobs: Jobs) => Promise<Result>, stop: AbortSignal): Promise<Result> {
  const worker = new Worker(new URL('../../../workers/jobs.ts', import.meta.url), { type: 'module' });
  return inOwnWorker<typeof JOBS, Result>(worker, work, stop);
}
