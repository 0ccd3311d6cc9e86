// Which cells hang together. Rooms, zones, the audit and the Paint tool all ask this one flood fill.

import { boundsOf, type Box, isSolid, type Point, type Run, type Scene } from '../scene/index.ts';
import { areaOf, centreOf, forEachCell, grown, holdsCell, indexIn } from './box.ts';
import { blockerOf } from './line.ts';
import type { Obstacles } from './obstacles.ts';
import { type Channel, facesSide, opacityOf, sideOfCentre } from './walls.ts';
import { forEachWayMet, STRAIGHT_WAYS, WAY_X, WAY_Y, type WayVisitor } from './ways.ts';

// A cell's byte. A cut is kept by the upper or left of its two cells, with a bit for each of the four straight ways.
const OPEN = 1;
const cutBit = (way: number): number => 2 << way;
const [RIGHT, LEFT, DOWN, UP] = [0, 1, 2, 3].map(cutBit);
const CUTS = RIGHT | LEFT | DOWN | UP;

export type RunVisitor = (y: number, x0: number, x1: number) => void;

/** The cells of a box. Each starts closed; a flood spreads over the open ones, edge to edge, and closes them. */
export class Floor {
  readonly box: Box;
  readonly #width: number;
  readonly #cells: Uint8Array;

  #isUncut = true;

  constructor(box: Box) {
    this.box = box;
    this.#width = (box.maxX - box.minX) | 0;
    this.#cells = new Uint8Array(areaOf(box));
  }

  /** A part of it with the same cuts, and every cell closed. */
  crop(box: Box): Floor {
    const part = new Floor(box);
    forEachCell(
      box,
      0,
      (_, x, y) => void (part.#cells[indexIn(box, x, y)] = this.#cells[indexIn(this.box, x, y)] & CUTS),
    );
    return part;
  }

  isOpen(x: number, y: number): boolean {
    return (this.#cells[indexIn(this.box, x, y)] & OPEN) !== 0;
  }

  /** Whether a cell and the one to its right (way 0) or below it (way 2) are open, with no cut between them. */
  joins(x: number, y: number, way: number): boolean {
    const index = indexIn(this.box, x, y) | 0;
    if ((this.#cells[index] & (OPEN | cutBit(way))) !== OPEN) return false;
    const isInside = way === 0 ? x + 1 < this.box.maxX : y + 1 < this.box.maxY;
    return isInside && (this.#cells[index + (way === 0 ? 1 : this.#width)] & OPEN) !== 0;
  }

  setRun(y: number, x0: number, x1: number, isOpen: boolean): void {
    const cells = this.#cells;
    for (let i = indexIn(this.box, x0, y), end = i + x1 - x0; i < end; i++) cells[i] = (cells[i] & ~OPEN) | +isOpen;
  }

  /** Opens the scene's floor, or else its rock, and closes the rest. */
  openTerrain({ terrain, settings }: Scene, part = this.box, solid = false): this {
    const cells = this.#cells;
    const flip = solid ? 0 : OPEN;
    for (let y = part.minY | 0; y < part.maxY; y++) {
      let from = (y * settings.grid.width + part.minX) | 0;
      for (let i = indexIn(this.box, part.minX, y) | 0, end = (i + part.maxX - part.minX) | 0; i < end; i++) {
        cells[i] = (cells[i] & ~OPEN) | (terrain[from++] ^ flip);
      }
    }
    return this;
  }

  /** Parts a cell from the one to its right (way 0) or below it (way 2). */
  cut(x: number, y: number, way: number): void {
    this.#cells[indexIn(this.box, x, y)] |= cutBit(way) | cutBit(way + 1);
  }

  /** Finds anew which ways, from the cells of a part to the right and down and back, the walls cut. */
  cutByWalls(obstacles: Obstacles, channel: Channel, part = this.box): this {
    const { scene } = obstacles;
    const cells = this.#cells;
    if (!this.#isUncut) forEachCell(part, 0, (_, x, y) => void (cells[indexIn(this.box, x, y)] &= ~CUTS));
    if (scene.walls.length === 0) return this;
    this.#isUncut = false;
    const visit: WayVisitor = (x, y, way, isAtEnd, wall) => {
      const [index, toX, toY] = [indexIn(this.box, x, y), x + WAY_X[way], y + WAY_Y[way]];
      const side = sideOfCentre(wall, x, y);
      if (sideOfCentre(wall, toX, toY) === side) return;
      for (let back = 0; back < 2; back++) {
        if (cells[index] & cutBit(way + back) || !facesSide(wall, channel, back ? -side : side)) continue;
        // A wall's end cuts a way only if something touches it from the other side too.
        const ends = isAtEnd && [centreOf(x, y), centreOf(toX, toY)];
        if (!ends || blockerOf(obstacles, ends[back], ends[1 - back], channel)) cells[index] |= cutBit(way + back);
      }
    };
    for (const wall of areaOf(part) === scene.terrain.length ? scene.walls : obstacles.wallsIn(grown(part, 1))) {
      if (opacityOf(wall, channel) !== 'none') forEachWayMet(wall, part, STRAIGHT_WAYS, visit);
    }
    return this;
  }

  /** Closes all that can be reached from a cell, a whole run at a time, and visits those runs. */
  flood(x: number, y: number, visit: RunVisitor): void {
    const [cells, width] = [this.#cells, this.#width];
    const [minX, minY] = [this.box.minX | 0, this.box.minY | 0];
    const seeds = [indexIn(this.box, x, y) | 0];
    for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
      if (!(cells[seed] & OPEN)) continue;
      const row = (seed / width) | 0;
      const rowStart = row * width;
      let from = seed;
      let to = seed + 1;
      while (from > rowStart && (cells[from - 1] & (OPEN | LEFT)) === OPEN) from--;
      while (to < rowStart + width && cells[to] & OPEN && !(cells[to - 1] & RIGHT)) to++;
      for (let i = from; i < to; i++) cells[i] &= ~OPEN;
      visit(minY + row, minX + from - rowStart, minX + to - rowStart);
      if (row > 0) this.#seedRow(from - width, to - width, 0, UP, seeds);
      if (rowStart + width < cells.length) this.#seedRow(from + width, to + width, -width, DOWN, seeds);
    }
  }

  /** Floods from each open cell of a part, row by row. `begin` is asked for a visitor as each piece is found. */
  floodAll(begin: () => RunVisitor, part = this.box): void {
    const cells = this.#cells;
    for (let y = part.minY | 0; y < part.maxY; y++) {
      const rowStart = indexIn(this.box, 0, y) | 0;
      for (let x = part.minX | 0; x < part.maxX; x++) if (cells[rowStart + x] & OPEN) this.flood(x, y, begin());
    }
  }

  /** For each cell, a number from 1 up that only the cells of its piece share, and 0 for one that was closed. */
  numbers(): Int32Array {
    const numbers = new Int32Array(this.#cells.length);
    let count = 0;
    const visit: RunVisitor = (y, x0, x1) => {
      for (let i = indexIn(this.box, x0, y) | 0, end = i + x1 - x0; i < end; i++) numbers[i] = count;
    };
    this.floodAll(() => {
      count++;
      return visit;
    });
    return numbers;
  }

  /** Seeds each stretch that opens off a run. `toUpper` leads from a cell of this row to the one that keeps the cut. */
  #seedRow(from: number, to: number, toUpper: number, cut: number, seeds: number[]): void {
    const cells = this.#cells;
    let isSeeded = false;
    for (let i = from; i < to; i++) {
      const isOpen = (cells[i] & OPEN) !== 0 && !(cells[i + toUpper] & cut);
      if (isOpen && !isSeeded) seeds.push(i);
      isSeeded = isOpen && !(cells[i] & RIGHT);
    }
  }
}

/** The cells like one that are joined to it edge to edge within a box: its mass of rock, or the floor of its room. */
export function runsJoinedTo(obstacles: Obstacles, [x, y]: Point, box = boundsOf(obstacles.scene)): Run[] {
  if (!holdsCell(box, x, y)) return [];
  const solid = isSolid(obstacles.scene, x, y);
  const floor = new Floor(box).openTerrain(obstacles.scene, box, solid);
  const runs: Run[] = [];
  (solid ? floor : floor.cutByWalls(obstacles, 'room')).flood(x, y, (...run) => runs.push(run));
  return runs;
}
