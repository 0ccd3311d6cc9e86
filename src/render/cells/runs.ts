import type { Segment } from '../../geometry/index.ts';
import type { Box, Run, Writable } from '../../scene/index.ts';

type Stretch = [x0: number, x1: number];

/** By row, the stretches that the runs cover in the region, in order and with none touching. */
function rowsOf(runs: readonly Run[], region: Box): Map<number, Stretch[]> {
  const rows = new Map<number, Stretch[]>();
  const inside = runs.filter(
    ([y, x0, x1]) => y >= region.minY && y < region.maxY && x0 < region.maxX && x1 > region.minX,
  );
  for (const [y, x0, x1] of inside.sort((a, b) => a[0] - b[0] || a[1] - b[1])) {
    const row = rows.get(y) ?? [];
    rows.set(y, row);
    const last = row.at(-1);
    if (last && x0 <= last[1]) last[1] = Math.max(last[1], x1);
    else row.push([x0, x1]);
  }
  return rows;
}

/** The cells of some runs as boxes that do not overlap, and the border around them. */
export function boxesAndBorderOf(runs: readonly Run[], region: Box): { boxes: Box[]; border: Segment[] } {
  const rows = rowsOf(runs, region);
  const boxes: Writable<Box>[] = [];
  const border: Segment[] = [];
  const addEdgeAbove = (y: number): void => {
    // Where just one of two rows is covered, the sorted ends of both pair up.
    const ends = [...(rows.get(y - 1) ?? []), ...(rows.get(y) ?? [])].flat().sort((a, b) => a - b);
    for (let at = 0; at < ends.length; at += 2) {
      if (ends[at] < ends[at + 1]) border.push({ from: [ends[at], y], to: [ends[at + 1], y] });
    }
  };
  const growing = new Map<string, (typeof boxes)[number]>();
  for (const [y, row] of rows) {
    addEdgeAbove(y);
    if (!rows.has(y + 1)) addEdgeAbove(y + 1);
    for (const [minX, maxX] of row) {
      const above = growing.get(`${minX},${maxX}`);
      if (above?.maxY === y) {
        above.maxY++;
        continue;
      }
      const box = { minX, minY: y, maxX, maxY: y + 1 };
      boxes.push(box);
      growing.set(`${minX},${maxX}`, box);
    }
  }
  for (const { minX, minY, maxX, maxY } of boxes) {
    for (const x of [minX, maxX]) border.push({ from: [x, minY], to: [x, maxY] });
  }
  return { boxes, border };
}
