import { areaOf, holdsCell } from '../../geometry/index.ts';
import type { Box, Point, Run } from '../../scene/index.ts';

/** Some of the cells of a box. */
export class CellSet {
  readonly box: Box;
  readonly #cells: Uint8Array;

  constructor(box: Box, cells: Uint8Array = new Uint8Array(areaOf(box))) {
    this.box = box;
    this.#cells = cells;
  }

  copy(): CellSet {
    return new CellSet(this.box, this.#cells.slice());
  }

  has(x: number, y: number): boolean {
    return holdsCell(this.box, x, y) && this.#cells[indexIn(this.box, x, y)] === 1;
  }

  add(x: number, y: number): void {
    this.#cells[indexIn(this.box, x, y)] = 1;
  }

  addRun([y, x0, x1]: Run): void {
    this.#cells.fill(1, indexIn(this.box, x0, y), indexIn(this.box, x1, y));
  }

  runsIn(y: number): Run[] {
    const { minX, maxX } = this.box;
    const row = this.#cells.subarray(indexIn(this.box, minX, y), indexIn(this.box, maxX, y));
    const runs: Run[] = [];
    for (let start = row.indexOf(1); start >= 0; ) {
      const gap = row.indexOf(0, start);
      const end = gap < 0 ? row.length : gap;
      runs.push([y, minX + start, minX + end]);
      start = row.indexOf(1, end);
    }
    return runs;
  }
}

/** A cell's place in a byte map that covers a box. */
export const indexIn = (box: Box, x: number, y: number): number =>
  (y - box.minY) * (box.maxX - box.minX) + x - box.minX;

/** From a cell to those around it. The straight steps come first, so that of two equal routes the plainer is found. */
export const NEIGHBOURS: readonly Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
  [1, 1],
  [-1, 1],
  [-1, -1],
  [1, -1],
];
