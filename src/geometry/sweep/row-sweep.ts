import type { Box, Wall } from '../../scene/index.ts';
import { isSolid } from '../../scene/index.ts';
import type { Obstacles } from '../obstacles.ts';
import { columnOf, isOnWall, type Origin, rowOf, sideOfWall } from '../origin.ts';
import type { RunList } from '../run-list.ts';
import { type Channel, facesSide, opacityOf } from '../wall-kinds.ts';
import { OpenSlopes } from './open-slopes.ts';
import { WallShadows } from './wall-shadows.ts';

/** Walls are fetched for this many rows, then for twice as many, so a view that ends soon never reads far walls. */
const FIRST_BAND_ROWS = 16;

/**
 * Finds the cells whose centres have a clear line from a point, by sweeping the rows below it and then those above.
 *
 *              o            The rays still open are intervals of slope. In each row, an interval
 *           /     \         splits into the runs of floor under it. The near half of the rock beside
 *     near +---+---+---+    a run narrows it; the cells then left are one run of the result; the far
 *   centre | . |###| . |    half narrows it again for the next row. Thin walls close their own
 *      far +---+---+---+    slopes first (see WallShadows).
 *           /  /   \  \
 *
 * Every slope is one division of two exact numbers, so slopes order and tie as the true fractions do.
 */
export class RowSweep {
  /** Whether the last sweep met a limited wall. */
  metLimited = false;

  readonly #obstacles: Obstacles;
  readonly #shadows = new WallShadows();
  #open = new OpenSlopes();
  #stillOpen = new OpenSlopes();
  #channel: Channel = 'light';
  #limitedStops = false;

  constructor(obstacles: Obstacles) {
    this.#obstacles = obstacles;
  }

  /** Fills `runs` with the cells of `box`, a part of the map, that are reached. Limited walls count as solid or absent. */
  run(origin: Origin, box: Box, channel: Channel, limitedStops: boolean, runs: RunList): void {
    this.#channel = channel;
    this.#limitedStops = limitedStops;
    this.metLimited = false;
    runs.clear();
    const row = rowOf(origin);
    if (origin.y === row + 0.5 && row >= box.minY && row < box.maxY) this.#sweepOwnRow(origin, row, box, runs);
    this.#sweepRows(origin, 1, box, runs);
    this.#sweepRows(origin, -1, box, runs);
  }

  #stops(wall: Wall, origin: Origin): boolean {
    const opacity = opacityOf(wall, this.#channel);
    if (opacity === 'none') return false;
    if (wall.oneWay !== undefined && !facesSide(wall, this.#channel, sideOfWall(wall, origin))) return false;
    if (opacity === 'solid') return true;
    this.metLimited = true;
    return this.#limitedStops;
  }

  #isOnWall(column: number, row: number): boolean {
    return isOnWall(this.#obstacles, column + 0.5, row + 0.5, this.#channel);
  }

  /** Level rays have no slope, so the origin's own row is walked directly. */
  #sweepOwnRow(origin: Origin, row: number, box: Box, runs: RunList): void {
    const { scene } = this.#obstacles;
    const column = columnOf(origin);
    let x0 = Math.min(column, box.maxX);
    let x1 = Math.max(column + 1, box.minX);
    if (column > box.maxX) x0 = Math.min(column, scene.settings.grid.width);
    if (column < box.minX) x1 = Math.max(column + 1, 0);
    while (x0 > box.minX && !isSolid(scene, x0 - 1, row)) x0--;
    while (x1 < box.maxX && !isSolid(scene, x1, row)) x1++;
    x0 = Math.max(x0, box.minX);
    x1 = Math.min(x1, box.maxX);
    if (x0 >= x1) return;
    if (scene.walls.length === 0) runs.push(row, x0, x1);
    else this.#passOwnRowWalls(origin, row, x0, x1, runs);
  }

  #passOwnRowWalls(origin: Origin, row: number, x0: number, x1: number, runs: RunList): void {
    const { x, y } = origin;
    // Between the nearest walls that touch the centre line from above, and likewise from below.
    const above = { from: -Infinity, to: Infinity };
    const below = { from: -Infinity, to: Infinity };
    for (const wall of this.#obstacles.wallsIn({ minX: Math.min(x, x0), minY: y, maxX: Math.max(x, x1), maxY: y })) {
      const [fromY, toY] = [wall.from[1] - y, wall.to[1] - y];
      if (fromY === toY || !this.#stops(wall, origin)) continue;
      const crossing = (wall.from[0] * toY - wall.to[0] * fromY) / (toY - fromY);
      const isRight = (crossing - x || -origin.nudgeX) > 0;
      if (fromY < 0 || toY < 0) narrow(above, crossing, isRight);
      if (fromY > 0 || toY > 0) narrow(below, crossing, isRight);
    }
    // A nudged line runs just below the centre line; any other may use either side.
    runs.pushWhere(row, x0, x1, (column) => {
      const centre = column + 0.5;
      if (centre >= below.from && centre < below.to) return true;
      return centre >= above.from && centre < above.to && origin.nudgeX === 0 && !this.#isOnWall(column, row);
    });
  }

  #sweepRows(origin: Origin, direction: number, box: Box, runs: RunList): void {
    const { scene } = this.#obstacles;
    const startRow = direction > 0 ? Math.floor(origin.y) : Math.ceil(origin.y) - 1;
    if (isSolid(scene, columnOf(origin), startRow)) return;
    // Rows off the map hold neither rock nor cells.
    const firstRow = direction > 0 ? Math.max(startRow, 0) : Math.min(startRow, scene.settings.grid.height - 1);
    const rows = direction > 0 ? box.maxY - firstRow : firstRow + 1 - box.minY;
    const firstDepth = (firstRow + 0.5 - origin.y) * direction;
    const hasWalls = scene.walls.length > 0;

    this.#open.openAll();
    let bandStart = firstDepth > 0 ? 0 : 1;
    let bandEnd = bandStart;
    for (let step = 0; step < rows && this.#open.length > 0; step++) {
      if (hasWalls && step >= bandStart) {
        if (step === bandEnd) {
          const fromDepth = step === bandStart ? 0 : firstDepth + step - 1;
          bandStart = step;
          bandEnd = Math.min(rows, step + Math.max(FIRST_BAND_ROWS, step));
          this.#fetchWalls(origin, direction, box, fromDepth, firstDepth + step, bandEnd - step);
        }
        this.#shadows.cast(step - bandStart, this.#open);
      }
      this.#crossRow(origin, firstRow + step * direction, firstDepth + step, box, runs);
    }
  }

  /** Loads the walls that open rays can meet from `fromDepth` to the last of `rows` rows. */
  #fetchWalls(origin: Origin, direction: number, box: Box, fromDepth: number, firstDepth: number, rows: number): void {
    const toDepth = firstDepth + rows - 1;
    const low = this.#open.ends[0];
    const high = this.#open.ends[this.#open.length - 1];
    const walls = this.#obstacles.wallsIn({
      minX: Math.max(origin.x + low * (low < 0 ? toDepth : fromDepth) - 1, Math.min(origin.x, box.minX)),
      maxX: Math.min(origin.x + high * (high > 0 ? toDepth : fromDepth) + 1, Math.max(origin.x, box.maxX)),
      minY: origin.y + (direction > 0 ? fromDepth : -toDepth),
      maxY: origin.y + (direction > 0 ? toDepth : -fromDepth),
    });
    this.#shadows.begin(firstDepth, rows, walls.length);
    for (const wall of walls) if (this.#stops(wall, origin)) this.#shadows.add(wall, origin, direction);
  }

  #crossRow(origin: Origin, row: number, depth: number, box: Box, runs: RunList): void {
    const { terrain, settings } = this.#obstacles.scene;
    const { width } = settings.grid;
    const { x: originX } = origin;
    const nearDepth = Math.max(depth - 0.5, 0);
    const farDepth = depth + 0.5;
    // A ray that leaves these columns never comes back to the box.
    const left = Math.min(box.minX, columnOf(origin));
    const right = Math.max(box.maxX, columnOf(origin) + 1);
    const isWanted = depth > 0 && row >= box.minY && row < box.maxY;
    const rowStart = row * width;
    const open = this.#open;
    const stillOpen = this.#stillOpen;
    stillOpen.length = 0;

    for (let i = 0; i < open.length; i += 2) {
      const low = open.ends[i];
      const high = open.ends[i + 1];
      const from = Math.max(left, Math.floor(originX + low * (low < 0 ? farDepth : nearDepth))) | 0;
      const to = Math.min(right, Math.ceil(originX + high * (high > 0 ? farDepth : nearDepth))) | 0;
      const scanEnd = Math.min(to, width);
      for (let x0 = from; x0 < to; ) {
        let x1 = Math.max(x0, 0);
        while (x1 < scanEnd && terrain[rowStart + x1] === 0) x1++;
        if (x1 >= scanEnd) x1 = to;
        if (x1 > x0) {
          const leftFace = x0 - originX;
          const rightFace = x1 - originX;
          const nearLow = leftFace > 0 ? Math.max(low, leftFace / nearDepth) : low;
          const nearHigh = rightFace < 0 ? Math.min(high, rightFace / nearDepth) : high;
          if (nearLow < nearHigh) {
            if (isWanted)
              this.#emit(origin, row, depth, nearLow, nearHigh, Math.max(x0, box.minX), Math.min(x1, box.maxX), runs);
            const farLow = leftFace > 0 ? nearLow : Math.max(nearLow, leftFace / farDepth);
            const farHigh = rightFace < 0 ? nearHigh : Math.min(nearHigh, rightFace / farDepth);
            if (farLow < farHigh) stillOpen.append(farLow, farHigh);
          }
        }
        x0 = x1 + 1;
      }
    }
    this.#open = stillOpen;
    this.#stillOpen = open;
  }

  /** Adds the cells from x0 to x1 whose slopes lie between `low` and `high`. */
  #emit(
    origin: Origin,
    row: number,
    depth: number,
    low: number,
    high: number,
    x0: number,
    x1: number,
    runs: RunList,
  ): void {
    const first = Math.max(x0, this.#firstCellPast(origin, row, depth, low, x0, x1, true));
    const end = Math.min(x1, this.#firstCellPast(origin, row, depth, high, x0, x1, false));
    if (first < end) runs.push(row, first, end);
  }

  /**
   * The first cell to the right of an interval's end. A centre exactly on it is reached along the open side, unless
   * a nudge decides: the line to a centre on a wall passes to the right, and one from a nudged origin as it is nudged.
   */
  #firstCellPast(
    origin: Origin,
    row: number,
    depth: number,
    slope: number,
    x0: number,
    x1: number,
    opensRight: boolean,
  ): number {
    const x = origin.x + slope * depth;
    if (x <= x0) return x0;
    if (x >= x1) return x1;
    const column = Math.floor(x);
    const cellSlope = (column + 0.5 - origin.x) / depth;
    if (cellSlope !== slope) return cellSlope > slope ? column : column + 1;
    const passesRight = origin.nudgeX > 0 || (origin.nudgeX === 0 && opensRight) || this.#isOnWall(column, row);
    return passesRight ? column : column + 1;
  }
}

function narrow(gap: { from: number; to: number }, wallX: number, isRight: boolean): void {
  if (isRight) gap.to = Math.min(gap.to, wallX);
  else gap.from = Math.max(gap.from, wallX);
}
