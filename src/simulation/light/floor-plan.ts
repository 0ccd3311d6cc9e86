import { EMPTY_BOX, grown, intersection, union } from '../../geometry/index.ts';
import type { Box, Point, Zone } from '../../scene/index.ts';
import { forEachCell } from '../cell-bytes.ts';
import type { World } from '../world.ts';
import { RoomWalls } from './room-walls.ts';

/** The cells of one room. */
export interface Chamber {
  readonly label: number;
  /** The `area` zone that draws it, or null for one that the walls make. */
  readonly zone: Zone | null;
  box: Box;
  cells: number;
  /** Kept once it has been asked for. */
  middle?: Point;
}

const NO_ROOM = 0;

/** Divides the floor into rooms. After an edit, only the rooms that it touched are found again. */
export class FloorPlan {
  readonly #world: World;
  readonly #walls: RoomWalls;
  readonly #labels: Int32Array;
  readonly #chambers = new Map<number, Chamber>();
  readonly #ofZone = new Map<Zone, Chamber>();
  readonly #freeLabels: number[] = [];

  constructor(world: World) {
    this.#world = world;
    this.#walls = new RoomWalls(world);
    this.#labels = new Int32Array(world.scene.terrain.length);
  }

  chambers(): Iterable<Chamber> {
    return this.#chambers.values();
  }

  chamberAt(index: number): Chamber | undefined {
    return this.#chambers.get(this.#labels[index]);
  }

  /** False once an edit has dissolved it. */
  isStanding(chamber: Chamber): boolean {
    return this.#chambers.get(chamber.label) === chamber;
  }

  /** Its cell nearest to the middle of its box. */
  middleOf(chamber: Chamber): Point {
    if (chamber.middle) return chamber.middle;
    const { minX, minY, maxX, maxY } = chamber.box;
    let [middle, least]: [Point, number] = [[minX, minY], Infinity];
    this.forEachCellOf(chamber, (_, x, y) => {
      const offset = (2 * x + 1 - minX - maxX) ** 2 + (2 * y + 1 - minY - maxY) ** 2;
      if (offset < least) [middle, least] = [[x, y], offset];
    });
    chamber.middle = middle;
    return middle;
  }

  forEachCellOf({ label, box }: Chamber, visit: (index: number, x: number, y: number) => void): void {
    const labels = this.#labels;
    const { width } = this.#world;
    for (let y = box.minY; y < box.maxY; y++) {
      for (let x = box.minX; x < box.maxX; x++) if (labels[y * width + x] === label) visit(y * width + x, x, y);
    }
  }

  /** Catches up with changes of rock, walls or areas inside the boxes, and gives the rooms that are new. */
  redraw(changed: readonly Box[]): Chamber[] {
    const { bounds, zones } = this.#world;
    const boxes = changed.map((box) => intersection(grown(box, 1), bounds));
    for (const box of boxes) this.#walls.survey(box);
    const gone = this.#chambersTouching(boxes.map((box) => intersection(grown(box, 1), bounds)));
    for (const chamber of gone) this.#dissolve(chamber);

    const open = [...boxes, ...Array.from(gone, ({ box }) => box)];
    const made = new Set<Chamber>();
    for (const box of open) {
      // The later of two areas holds, so it takes its cells first.
      for (const { zone, parts } of zones.within(box).reverse()) {
        if (zone.kind === 'area') for (const part of parts) this.#claim(zone, intersection(part, box), made);
      }
    }
    for (const box of open) this.#floodFrom(box, made);
    return [...made];
  }

  #chambersTouching(boxes: readonly Box[]): Set<Chamber> {
    const found = new Set<Chamber>();
    if (this.#chambers.size === 0) return found;
    for (const box of boxes) {
      forEachCell(box, this.#world.width, (index) => {
        const chamber = this.chamberAt(index);
        if (chamber) found.add(chamber);
      });
      // An area that lay wholly under another here may now come to light.
      for (const { zone } of this.#world.zones.within(box)) {
        const chamber = this.#ofZone.get(zone);
        if (chamber) found.add(chamber);
      }
    }
    return found;
  }

  #dissolve(chamber: Chamber): void {
    this.forEachCellOf(chamber, (index) => {
      this.#labels[index] = NO_ROOM;
    });
    this.#chambers.delete(chamber.label);
    if (chamber.zone) this.#ofZone.delete(chamber.zone);
    this.#freeLabels.push(chamber.label);
  }

  #open(zone: Zone | null, made: Set<Chamber>): Chamber {
    const chamber = { label: this.#freeLabels.pop() ?? this.#chambers.size + 1, zone, box: EMPTY_BOX, cells: 0 };
    this.#chambers.set(chamber.label, chamber);
    if (zone) this.#ofZone.set(zone, chamber);
    made.add(chamber);
    return chamber;
  }

  #isFree(index: number): boolean {
    return this.#labels[index] === NO_ROOM && this.#world.scene.terrain[index] === 0;
  }

  #take(chamber: Chamber, y: number, x0: number, x1: number): void {
    const rowStart = y * this.#world.width;
    this.#labels.fill(chamber.label, rowStart + x0, rowStart + x1);
    chamber.cells += x1 - x0;
    chamber.box = union(chamber.box, { minX: x0, minY: y, maxX: x1, maxY: y + 1 });
  }

  #claim(zone: Zone, box: Box, made: Set<Chamber>): void {
    const { width } = this.#world;
    for (let y = box.minY; y < box.maxY; y++) {
      for (let x = box.minX; x < box.maxX; x++) {
        const start = x;
        while (x < box.maxX && this.#isFree(y * width + x)) x++;
        if (x > start) this.#take(this.#ofZone.get(zone) ?? this.#open(zone, made), y, start, x);
      }
    }
  }

  #floodFrom(box: Box, made: Set<Chamber>): void {
    const { width } = this.#world;
    for (let y = box.minY; y < box.maxY; y++) {
      for (let index = y * width + box.minX; index < y * width + box.maxX; index++) {
        if (this.#isFree(index)) this.#flood(this.#open(null, made), index);
      }
    }
  }

  /** Takes a whole run at a time, and seeds each stretch that opens off it above or below. */
  #flood(chamber: Chamber, start: number): void {
    const { width, bounds } = this.#world;
    const walls = this.#walls;
    const seeds = [start];
    for (let seed = seeds.pop(); seed !== undefined; seed = seeds.pop()) {
      if (!this.#isFree(seed)) continue;
      const y = Math.floor(seed / width);
      const rowStart = y * width;
      let [from, to] = [seed, seed + 1];
      while (from > rowStart && this.#isFree(from - 1) && !walls.partsFromRight(from - 1)) from--;
      while (to < rowStart + width && this.#isFree(to) && !walls.partsFromRight(to - 1)) to++;
      this.#take(chamber, y, from - rowStart, to - rowStart);
      if (y > 0) this.#seedRow(from - width, to - width, 0, seeds);
      if (y + 1 < bounds.maxY) this.#seedRow(from + width, to + width, -width, seeds);
    }
  }

  /** `toUpper` leads from a cell of this row to the upper of the two cells that the flood passes between. */
  #seedRow(from: number, to: number, toUpper: number, seeds: number[]): void {
    let isSeeded = false;
    for (let index = from; index < to; index++) {
      const isOpen = this.#isFree(index) && !this.#walls.partsFromBelow(index + toUpper);
      if (isOpen && !isSeeded) seeds.push(index);
      isSeeded = isOpen && !this.#walls.partsFromRight(index);
    }
  }
}
