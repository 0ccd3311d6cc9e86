import type { CellMap } from '../simulation/index.ts';

/** A smaller map is written before anyone could read a bar. */
const CELLS_WORTH_A_BAR = 2 ** 24;

/** Passes on a map's text, which has a chunk for each row, and draws a bar if someone is waiting for it at a terminal. */
export async function withProgress(rows: Iterable<string>, { width, height }: CellMap): Promise<Iterable<string>> {
  if (!process.stderr.isTTY || width * height < CELLS_WORTH_A_BAR) return rows;
  const { SingleBar, Presets } = (await import('cli-progress')).default;
  const bar = new SingleBar(
    // With `linewrap` it changes no terminal setting, so Ctrl+C has nothing to restore.
    { format: 'Writing {bar} {percentage}%', clearOnComplete: true, linewrap: true },
    Presets.shades_classic,
  );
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
