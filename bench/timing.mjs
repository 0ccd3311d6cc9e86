const ROUNDS = 5;
const STEADY_MS = 250;

export function millisecondsOf(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** Each job's best time, after a warm-up. The jobs take turns, so that a busy spell of the machine slows them all. */
export function bestTimes(jobs, warmUps) {
  const best = jobs.map(() => Infinity);
  for (let round = -warmUps; round < ROUNDS; round++) {
    jobs.forEach((job, index) => {
      const time = millisecondsOf(job);
      if (round >= 0) best[index] = Math.min(best[index], time);
    });
  }
  return best;
}

/** The best time of work that may take microseconds or seconds: quick work is repeated more, and timed in batches. */
export function steadyTime(work) {
  // The first call may build indexes, and would use up the time for all the others.
  work();
  const end = performance.now() + STEADY_MS;
  let [best, batch] = [Infinity, 1];
  for (let round = 0; round < 3 || performance.now() < end; round++) {
    const time = millisecondsOf(() => {
      for (let turn = 0; turn < batch; turn++) work();
    });
    best = Math.min(best, time / batch);
    if (time < 1) batch *= 2;
  }
  return best;
}

/** Heap and buffers in use. Buffers are freed a moment after they are collected, hence the pause. */
export async function bytesInUse() {
  for (let pass = 0; pass < 3; pass++) {
    globalThis.gc();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const { heapUsed, external } = process.memoryUsage();
  return heapUsed + external;
}
