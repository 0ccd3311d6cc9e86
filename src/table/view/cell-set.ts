import { areaOf, holdsCell, indexIn } from '../../geometry/index.ts';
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

  without(cells: readonly Point[]): CellSet {
    const rest = this.copy();
    for (const [x, y] of cells) if (this.has(x, y)) rest.#cells[indexIn(this.box, x, y)] = 0;
    return rest;
  }

  has(x: number, y: number): boolean {
    return holdsCell(this.box, x, y) && this.#cells[indexIn(this.box, x, y)] === 1;
  }

  hasAnyAround(x: number, y: number): boolean {
    for (let row = y - 1; row <= y + 1; row++)
      if (this.has(x - 1, row) || this.has(x, row) || this.has(x + 1, row)) return true;
    return false;
  }

  add(x: number, y: number): void {
    this.#cells[indexIn(this.box, x, y)] = 1;
  }

  addRun([y, x0, x1]: Run): void {
    this.#cells.fill(1, indexIn(this.box, x0, y), indexIn(this.box, x1, y));
  }

  runsIn(y: number): Run[] {
    const { minX, maxX } = this.box;
    const [cells, start] = [this.#cells, indexIn(this.box, 0, y)];
    const runs: Run[] = [];
    for (let x = minX | 0, end = maxX | 0; x < end; x++) {
      const first = x;
      while (x < end && cells[start + x] === 1) x++;
      if (x > first) runs.push([y, first, x]);
    }
    return runs;
  }
}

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
