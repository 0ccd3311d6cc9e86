import { type Box, SPECKS_PER_CELL } from '../../scene/index.ts';
import { HAIR } from '../view/segments.ts';

/** The start and end of each stretch of a row, in rising order. */
type Stretches = number[];

/** The heights within a row of specks at which it must lie inside the polygons. */
const PROBES = [HAIR, 0.5, 1 - HAIR];
/** In specks: what a probe's distance from the row's edge can cost along a slanting wall. */
const SLACK = 1e-3;

type Crossing = readonly [x: number, winding: number];

function crossingsOf(polygons: readonly (readonly number[])[], probe: number): Map<number, Crossing[]> {
  const rows = new Map<number, Crossing[]>();
  for (const ring of polygons) {
    for (let i = 0; i < ring.length; i += 2) {
      const [x0, y0, x1, y1] = [0, 1, 2, 3].map((k) => ring[(i + k) % ring.length] * SPECKS_PER_CELL);
      for (let row = Math.ceil(Math.min(y0, y1) - probe); row + probe < Math.max(y0, y1); row++) {
        const crossing: Crossing = [x0 + ((row + probe - y0) * (x1 - x0)) / (y1 - y0), Math.sign(y0 - y1)];
        const others = rows.get(row);
        if (others) others.push(crossing);
        else rows.set(row, [crossing]);
      }
    }
  }
  return rows;
}

function wholeSpecksBetween(crossings: Crossing[] = []): Stretches {
  const inside: Stretches = [];
  let winding = 0;
  for (const [x, turn] of crossings.sort((a, b) => a[0] - b[0])) {
    if (winding === 0 && x - (inside.at(-1) ?? -Infinity) < SLACK) inside.pop();
    else if (winding === 0 || winding + turn === 0) inside.push(x);
    winding += turn;
  }
  return inside.map((x, i) => (i % 2 === 0 ? Math.ceil(x - SLACK) : Math.floor(x + SLACK)) + 0);
}

function common(a: Stretches, b: Stretches): Stretches {
  const both: Stretches = [];
  for (let i = 0, j = 0; i < a.length && j < b.length; ) {
    const [start, end] = [Math.max(a[i], b[j]), Math.min(a[i + 1], b[j + 1])];
    if (start < end) both.push(start, end);
    if (a[i + 1] < b[j + 1]) i += 2;
    else j += 2;
  }
  return both;
}

/** The specks that lie wholly inside a view's outlines, which all run the same way round. As boxes, in cells. */
export function specksInside(outlines: readonly (readonly number[])[]): Box[] {
  const probed = PROBES.map((probe) => crossingsOf(outlines, probe));
  const boxes: { -readonly [Side in keyof Box]: number }[] = [];
  // By its start, the latest box, which the same stretch in the next row makes taller.
  const latest = new Map<number, (typeof boxes)[number]>();
  for (const row of [...probed[0].keys()].sort((a, b) => a - b)) {
    const ends = probed.map((rows) => wholeSpecksBetween(rows.get(row))).reduce(common);
    const [minY, maxY] = [row / SPECKS_PER_CELL, (row + 1) / SPECKS_PER_CELL];
    for (let i = 0; i < ends.length; i += 2) {
      const [minX, maxX] = [ends[i] / SPECKS_PER_CELL, ends[i + 1] / SPECKS_PER_CELL];
      const above = latest.get(ends[i]);
      if (above?.maxY === minY && above.maxX === maxX) above.maxY = maxY;
      else latest.set(ends[i], boxes[boxes.push({ minX, minY, maxX, maxY }) - 1]);
    }
  }
  return boxes;
}
