import type { Box, Point, Writable } from '../../scene/index.ts';

/** Cells that share a number on a map of numbers: a room, or floor that hangs together. */
export interface Tract extends Box {
  readonly number: number;
  readonly cells: number;
  /** It holds a square of four cells somewhere, so it is more than a passage or a sliver. */
  readonly isRoomy: boolean;
}

/** Multiples of it, less their whole parts, sample a list in an order that no row length resonates with. */
export const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Cells enough to find a good place among. A vast room is not sorted whole. */
const SAMPLED_FOR_EACH = 256;

/** The tracts of a map of numbers, by number. Cells numbered 0 belong to none. */
export function tractsOf(numbers: Int32Array, width: number): Map<number, Tract> {
  const tracts = new Map<number, Writable<Tract>>();
  for (let y = 0, row = 0; row < numbers.length; y++, row += width) {
    for (let x = 0; x < width; ) {
      const number = numbers[row + x];
      const start = x;
      while (x < width && numbers[row + x] === number) x++;
      if (number === 0) continue;
      let tract = tracts.get(number);
      if (!tract) {
        tract = { number, cells: 0, isRoomy: false, minX: start, minY: y, maxX: x, maxY: y };
        tracts.set(number, tract);
      }
      tract.cells += x - start;
      tract.minX = Math.min(tract.minX, start);
      tract.maxX = Math.max(tract.maxX, x);
      tract.maxY = y + 1;
      for (let above = row - width + start; y > 0 && !tract.isRoomy && above + 1 < row - width + x; above++) {
        tract.isRoomy = numbers[above] === number && numbers[above + 1] === number;
      }
    }
  }
  return tracts;
}

export const boxOfTract = ({ minX, minY, maxX, maxY }: Tract): Box => ({ minX, minY, maxX, maxY });

export function cellsOf(tract: Tract, numbers: Int32Array, width: number): Int32Array {
  const cells = new Int32Array(tract.cells);
  let count = 0;
  for (let y = tract.minY; y < tract.maxY; y++) {
    for (let cell = y * width + tract.minX; cell < y * width + tract.maxX; cell++) {
      if (numbers[cell] === tract.number) cells[count++] = cell;
    }
  }
  return cells;
}

export const pointOf = (cell: number, width: number): Point => [cell % width, Math.floor(cell / width)];

/** The one of these cells that is nearest to their mean. */
function middleOfCells(cells: Int32Array, width: number): number {
  let [sumX, sumY] = [0, 0];
  for (const cell of cells) {
    sumX += cell % width;
    sumY += Math.floor(cell / width);
  }
  const offsetOf = (cell: number): number =>
    ((cell % width) - sumX / cells.length) ** 2 + (Math.floor(cell / width) - sumY / cells.length) ** 2;
  return cells.reduce((best, cell) => (offsetOf(cell) < offsetOf(best) ? cell : best));
}

export const middleOfTract = (tract: Tract, numbers: Int32Array, width: number): Point =>
  pointOf(middleOfCells(cellsOf(tract, numbers, width), width), width);

/** `count` of the cells, spread evenly by halving them along their longer side. A cell repeats only if it must. */
export function spreadOver(cells: Int32Array, count: number, width: number): number[] {
  if (count === 1 || cells.length === 1) return Array<number>(count).fill(middleOfCells(cells, width));
  const sample = count * SAMPLED_FOR_EACH;
  if (cells.length > 2 * sample) {
    const thinned = Int32Array.from({ length: sample }, (_, i) => cells[Math.floor(((i * GOLDEN) % 1) * cells.length)]);
    return spreadOver(thinned, count, width);
  }
  const columns = cells.map((cell) => cell % width).sort();
  const byRow = cells.toSorted();
  const last = cells.length - 1;
  const isWide = columns[last] - columns[0] > (byRow[last] - byRow[0]) / width;
  const sorted = isWide ? byRow.sort((a, b) => (a % width) - (b % width) || a - b) : byRow;
  const firstCount = count >> 1;
  const cut = Math.max(1, Math.round((cells.length * firstCount) / count));
  return [
    ...spreadOver(sorted.subarray(0, cut), firstCount, width),
    ...spreadOver(sorted.subarray(cut), count - firstCount, width),
  ];
}
