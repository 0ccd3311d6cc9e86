import { ALL_WAYS, Floor, opacityOf, STRAIGHT_WAYS, WAY_X, WAY_Y } from '../../geometry/index.ts';
import {
  boundsOf,
  type Box,
  isDoor,
  isFloor,
  type Point,
  type Scene,
  type Writable,
  type Zone,
} from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import { Steps } from './steps.ts';

/** Cells that share a number on a map of numbers: a room, or floor that hangs together. */
export interface Region extends Box {
  readonly number: number;
  readonly cells: number;
  /** It holds a square of four cells somewhere, so it is more than a passage or a sliver. */
  readonly isRoomy: boolean;
}

/** Multiples of it, less their whole parts, sample a list in an order that no row length resonates with. */
export const GOLDEN = (Math.sqrt(5) - 1) / 2;

/** Cells enough to find a good place among. A vast room is not sorted whole. */
const SAMPLED_FOR_EACH = 256;

/** The regions of a map of numbers, by number. Cells numbered 0 belong to none. */
export function regionsOf(numbers: Int32Array, width: number): Map<number, Region> {
  const regions = new Map<number, Writable<Region>>();
  for (let y = 0, row = 0; row < numbers.length; y++, row += width) {
    for (let x = 0; x < width; ) {
      const number = numbers[row + x];
      const start = x;
      while (x < width && numbers[row + x] === number) x++;
      if (number === 0) continue;
      let region = regions.get(number);
      if (!region) {
        region = { number, cells: 0, isRoomy: false, minX: start, minY: y, maxX: x, maxY: y };
        regions.set(number, region);
      }
      region.cells += x - start;
      region.minX = Math.min(region.minX, start);
      region.maxX = Math.max(region.maxX, x);
      region.maxY = y + 1;
      for (let above = row - width + start; y > 0 && !region.isRoomy && above + 1 < row - width + x; above++) {
        region.isRoomy = numbers[above] === number && numbers[above + 1] === number;
      }
    }
  }
  return regions;
}

export const boxOfRegion = ({ minX, minY, maxX, maxY }: Region): Box => ({ minX, minY, maxX, maxY });

export function cellsOf(region: Region, numbers: Int32Array, width: number): Int32Array {
  const cells = new Int32Array(region.cells);
  let count = 0;
  for (let y = region.minY; y < region.maxY; y++) {
    for (let cell = y * width + region.minX; cell < y * width + region.maxX; cell++) {
      if (numbers[cell] === region.number) cells[count++] = cell;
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

export const middleOfRegion = (region: Region, numbers: Int32Array, width: number): Point =>
  pointOf(middleOfCells(cellsOf(region, numbers, width), width), width);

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

/** For each cell, a number that it shares with all that one can walk to or from with every door open; 0 for rock. */
export function walkableNumbers(scene: Scene): Int32Array {
  const bounds = boundsOf(scene);
  const floor = new Floor(bounds).openTerrain(scene);
  const walls = scene.walls.filter((wall) => !isDoor(wall) && opacityOf(wall, 'movement') !== 'none');
  const steps = new Steps(scene, walls);

  const areJoined = (x: number, y: number, way: number): boolean =>
    steps.allows(x, y, way) ||
    (isFloor(scene, x + WAY_X[way], y + WAY_Y[way]) && steps.allows(x + WAY_X[way], y + WAY_Y[way], way ^ 1));
  steps.forEachCellByWall((x, y) => {
    for (let way = 0; way < STRAIGHT_WAYS; way += 2) {
      if (!areJoined(x, y, way) && isFloor(scene, x + WAY_X[way], y + WAY_Y[way])) floor.cut(x, y, way);
    }
  });
  const numbers = floor.numbers();

  // Two straight steps stand in for a slanting one, except beside a wall, where it may be all that joins two pieces.
  const { width } = scene.settings.grid;
  const joinedTo = new Map<number, number>();
  const leadOf = (piece: number): number => {
    let lead = piece;
    for (let next = joinedTo.get(lead); next !== undefined; next = joinedTo.get(lead)) {
      // Halving the way keeps it short however the pieces come.
      const ahead = joinedTo.get(next) ?? next;
      joinedTo.set(lead, ahead);
      lead = ahead;
    }
    return lead;
  };
  steps.forEachCellByWall((x, y) => {
    for (let way = STRAIGHT_WAYS; way < ALL_WAYS; way++) {
      const [own, other] = [numbers[y * width + x], numbers[(y + WAY_Y[way]) * width + x + WAY_X[way]]];
      if (own === other || !areJoined(x, y, way)) continue;
      const [one, two] = [leadOf(own), leadOf(other)];
      if (one !== two) joinedTo.set(Math.max(one, two), Math.min(one, two));
    }
  });
  for (let cell = 0, piece = 0, lead = 0; joinedTo.size > 0 && cell < numbers.length; cell++) {
    if (numbers[cell] !== piece) lead = leadOf((piece = numbers[cell]));
    numbers[cell] = lead;
  }
  return numbers;
}

/** A byte for each cell of the map: 1 where a zone of this kind holds it. */
export function cellsInZones(simulation: Simulation, kind: Zone['kind']): Uint8Array {
  const { width, height } = simulation.scene.settings.grid;
  const cells = new Uint8Array(width * height);
  for (const { zone, runs } of simulation.zoneCells()) {
    if (zone.kind === kind) for (const [y, x0, x1] of runs) cells.fill(1, y * width + x0, y * width + x1);
  }
  return cells;
}
