/** Hears how much of a job is done, from 0 to 1. */
export type OnProgress = (share: number) => void;

export interface Watched {
  readonly onProgress?: OnProgress;
}

/** Reports a step's own progress as the stretch of the whole job between two shares. */
export const stretchOf =
  (onProgress: OnProgress | undefined, from: number, to: number): OnProgress =>
  (share) =>
    onProgress?.(from + (to - from) * share);

/** Passes on each whole percent alone, for a listener on another thread. */
export function sparingly(report: OnProgress): OnProgress {
  let last = 0;
  return (share) => {
    if (share < last + 0.01) return;
    last = share;
    report(share);
  };
}
