import type { SingleBar } from 'cli-progress';
import type { OnProgress } from '../analysis/index.ts';
import type { CellMap } from '../simulation/index.ts';

/** A smaller map is written before anyone could read a bar. */
const CELLS_WORTH_A_BAR = 2 ** 24;

/** Work that is over sooner than this shows no bar. */
const SHOWN_AFTER_MS = 300;

async function newBar(title: string): Promise<SingleBar> {
  const { SingleBar: Bar, Presets } = (await import('cli-progress')).default;
  return new Bar(
    // With `linewrap` it changes no terminal setting, so Ctrl+C has nothing to restore.
    { format: `${title} {bar} {percentage}%`, clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
}

/** Does work that reports its progress, with a bar once someone at a terminal has had to wait for it. */
export async function watching<Result>(
  title: string,
  work: (onProgress?: OnProgress) => Result | Promise<Result>,
): Promise<Result> {
  if (!process.stderr.isTTY) return work();
  const bar = await newBar(title);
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

/** Passes on a map's text, which has a chunk for each row, and draws a bar if someone is waiting for it at a terminal. */
export async function withProgress(rows: Iterable<string>, { width, height }: CellMap): Promise<Iterable<string>> {
  if (!process.stderr.isTTY || width * height < CELLS_WORTH_A_BAR) return rows;
  const bar = await newBar('Writing');
  return (function* () {
    bar.start(height, 0);
    try {
      for (const row of rows) {
        yield row;
        bar.increment();
      }
    } finally {
      bar.stop();
    }
  })();
}
