import { grown, intersection, RunList, union } from '../../geometry/index.ts';
import type { Box, Point, Writable, Zone } from '../../scene/index.ts';
import { forEachCell } from '../cell-bytes.ts';
import type { World } from '../world.ts';
import { NO_ROOM, Vicinity } from './vicinity.ts';
import { RoomWalls } from './room-walls.ts';

/** The cells of one room. */
export interface Chamber {
  readonly label: number;
  /** The `area` zone that draws it, or null for one that the walls make. */
  readonly zone: Zone | null;
  /** Holds all its cells. */
  readonly box: Writable<Box>;
  cells: number;
  /** Kept once it has been asked for. */
  shape: Shape | null;
}

interface Shape {
  readonly box: Box;
  readonly middle: Point;
}

/** Divides the floor into rooms. An edit that joins or splits rooms has those found again, and no others. */
export class FloorPlan {
  /** For each cell, the label of its room. */
  readonly labels: Int32Array;
  readonly #world: World;
  readonly #walls: RoomWalls;
  readonly #terrain: Uint8Array;
  readonly #chambers = new Map<number, Chamber>();
  readonly #ofZone = new Map<Zone, Chamber>();
  readonly #freeLabels: number[] = [];

  constructor(world: World) {
    this.#world = world;
    this.#walls = new RoomWalls(world);
    this.#terrain = world.scene.terrain;
    this.labels = new Int32Array(world.scene.terrain.length);
  }

  chambers(): Iterable<Chamber> {
    return this.#chambers.values();
  }

  chamberAt(index: number): Chamber | undefined {
    return this.#chambers.get(this.labels[index]);
  }

  /** False once an edit has dissolved it. */
  isStanding(chamber: Chamber): boolean {
    return this.#chambers.get(chamber.label) === chamber;
  }

  /** The tightest box around it, and its cell nearest to the middle of that. */
  shapeOf(chamber: Chamber): Shape {
    if (chamber.shape) return chamber.shape;
    const runs = new RunList();
    this.forEachRunOf(chamber, (y, x0, x1) => runs.push(y, x0, x1));
    const box = runs.bounds();
    const [middleX, middleY] = [(box.minX + box.maxX - 1) / 2, (box.minY + box.maxY - 1) / 2];
    let [middle, least]: [Point, number] = [[box.minX, box.minY], Infinity];
    runs.forEach((y, x0, x1) => {
      const x = Math.max(x0, Math.min(x1 - 1, Math.floor(middleX)));
      const offset = (x - middleX) ** 2 + (y - middleY) ** 2;
      if (offset < least) [middle, least] = [[x, y], offset];
    });
    chamber.shape = { box, middle };
    return chamber.shape;
  }

  forEachRunOf({ label, box }: Chamber, visit: (y: number, x0: number, x1: number) => void): void {
    const { labels } = this;
    const { width } = this.#world;
    const maxX = box.maxX | 0;
    for (let y = box.minY | 0; y < box.maxY; y++) {
      for (let x = box.minX | 0; x < maxX; x++) {
        const start = x;
        while (x < maxX && labels[y * width + x] === label) x++;
        if (x > start) visit(y, start, x);
      }
    }
  }

  /** Catches up with changes of rock, walls or areas inside the boxes, and gives the rooms that are new or resized. */
  redraw(changed: readonly Box[], hasAreaChanged: boolean): { made: Chamber[]; resized: Chamber[] } {
    if (changed.length === 0) return { made: [], resized: [] };
    const { bounds, zones } = this.#world;
    const boxes = changed.map((box) => intersection(grown(box, 1), bounds));
    const all = boxes.reduce(union);
    const vicinity =
      hasAreaChanged || this.#chambers.size === 0 ? null : Vicinity.around(all, this.#world, this.#walls, this.labels);
    for (const box of boxes) this.#walls.survey(box);
    const labelOf = vicinity?.labelsIfRoomsHold();
    if (labelOf) return { made: [], resized: this.#relabel(all, labelOf) };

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
    return { made: [...made], resized: [] };
  }

  #relabel(box: Box, labelOf: (x: number, y: number) => number): Chamber[] {
    const resized = new Set<Chamber>();
    forEachCell(box, this.#world.width, (index, x, y) => {
      const [before, after] = [this.chamberAt(index), this.#chambers.get(labelOf(x, y))];
      if (before === after) return;
      if (before) before.cells--;
      if (after) this.#take(after, y, x, x + 1);
      else this.labels[index] = NO_ROOM;
      for (const chamber of [before, after]) if (chamber) resized.add(chamber);
    });
    for (const chamber of resized) chamber.shape = null;
    return [...resized];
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
    const { width } = this.#world;
    this.forEachRunOf(chamber, (y, x0, x1) => this.labels.fill(NO_ROOM, y * width + x0, y * width + x1));
    this.#chambers.delete(chamber.label);
    if (chamber.zone) this.#ofZone.delete(chamber.zone);
    this.#freeLabels.push(chamber.label);
  }

  #open(zone: Zone | null, made: Set<Chamber>): Chamber {
    const box = { minX: Infinity, minY: Infinity, maxX: 0, maxY: 0 };
    const chamber = { label: this.#freeLabels.pop() ?? this.#chambers.size + 1, zone, box, cells: 0, shape: null };
    this.#chambers.set(chamber.label, chamber);
    if (zone) this.#ofZone.set(zone, chamber);
    made.add(chamber);
    return chamber;
  }

  #isFree(index: number): boolean {
    return (this.labels[index] | this.#terrain[index]) === 0;
  }

  #take(chamber: Chamber, y: number, x0: number, x1: number): void {
    const rowStart = y * this.#world.width;
    for (let x = x0; x < x1; x++) this.labels[rowStart + x] = chamber.label;
    chamber.cells += x1 - x0;
    const { box } = chamber;
    box.minX = Math.min(box.minX, x0);
    box.minY = Math.min(box.minY, y);
    box.maxX = Math.max(box.maxX, x1);
    box.maxY = Math.max(box.maxY, y + 1);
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
      const end = (y * width + box.maxX) | 0;
      for (let index = (y * width + box.minX) | 0; index < end; index++) {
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
      const y = (seed / width) | 0;
      const rowStart = y * width;
      let from = seed;
      let to = seed + 1;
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
