/** Work that is over sooner than this draws nothing. */
const SHOWN_AFTER_MS = 400;

/** Runs work, and draws its progress if someone is waiting for it at a terminal. */
export async function withBar<Result>(
  title: string,
  work: (onProgress?: (share: number) => void) => Result | Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work();
  const { SingleBar, Presets } = (await import('cli-progress')).default;
  const bar = new SingleBar(
    // With `linewrap` it changes no terminal setting, so Ctrl+C has nothing to restore.
    { format: `${title} {bar} {percentage}%`, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
  const shownFrom = performance.now() + SHOWN_AFTER_MS;
  try {
    return await work((share) => {
      if (bar.isActive) bar.update(share);
      else if (performance.now() > shownFrom) bar.start(1, share);
    });
  } finally {
    bar.stop();
  }
}
