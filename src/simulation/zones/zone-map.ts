import {
  boxOfWall,
  columnOf,
  grown,
  type Obstacles,
  originInFloor,
  overlaps,
  rowOf,
  SpatialIndex,
  type Sweep,
} from '../../geometry/index.ts';
import { type Box, boundsOf, type Change, isOnMap, type Point, type Zone } from '../../scene/index.ts';
import { BoxQueue } from '../box-queue.ts';
import { extentOf, type Footprint, footprintOf, holds } from './footprint.ts';
import { isMagic, paintMagic } from './magic.ts';

/** Where the zones lie. A scene without zones keeps nothing here. */
export class ZoneMap {
  /** A byte for each cell (see magic.ts), or null while no darkness or anti-magic has been cast. */
  magic: Uint8Array | null = null;

  readonly #obstacles: Obstacles;
  readonly #sweep: Sweep;
  readonly #footprints = new Map<Zone, Footprint>();
  readonly #index: SpatialIndex<Zone>;
  /** Zones that have come, gone, or may have spread differently. */
  readonly #stale: Set<Zone>;
  /** Each zone's place in the scene's list; null once that list has changed. */
  #order: Map<Zone, number> | null = null;

  constructor(obstacles: Obstacles, sweep: Sweep) {
    const { scene } = obstacles;
    this.#obstacles = obstacles;
    this.#sweep = sweep;
    this.#stale = new Set(scene.zones);
    this.#index = new SpatialIndex(
      () => scene.zones,
      (zone) => grown(extentOf(zone, scene), 1),
    );
  }

  follow(change: Change): void {
    if (change.part === 'zones') {
      this.#index.replace(change.before, change.after);
      this.#order = null;
      for (const zone of [change.before, change.after]) if (zone) this.#stale.add(zone);
    } else if (change.part === 'terrain') {
      this.#spreadAgain(change.box);
    } else if (change.part === 'walls') {
      for (const wall of [change.before, change.after]) if (wall) this.#spreadAgain(boxOfWall(wall));
    }
  }

  /** Catches up with the edits, and gives the old and new footprints of the zones that they touched. */
  refresh(): Footprint[] {
    if (this.#stale.size === 0) return [];
    const { scene } = this.#obstacles;
    const order = (this.#order ??= new Map(scene.zones.map((zone, index) => [zone, index])));
    const changed: Footprint[] = [];
    for (const zone of this.#stale) {
      const before = this.#footprints.get(zone);
      if (before) changed.push(before);
      this.#footprints.delete(zone);
      if (!order.has(zone)) continue;
      const after = footprintOf(zone, this.#obstacles, this.#sweep);
      this.#footprints.set(zone, after);
      changed.push(after);
    }
    this.#stale.clear();
    this.#repaintMagic(changed.filter(({ zone }) => isMagic(zone)));
    return changed;
  }

  /** In the scene's order. */
  within(box: Box): Footprint[] {
    if (this.#footprints.size === 0) return [];
    const rank = ({ zone }: Footprint): number => this.#order?.get(zone) ?? 0;
    return this.#index
      .search(box)
      .flatMap((zone) => this.#footprints.get(zone) ?? [])
      .filter((footprint) => overlaps(footprint.box, box))
      .sort((a, b) => rank(a) - rank(b));
  }

  /** The zones that hold a cell, in the scene's order. */
  over(x: number, y: number): Zone[] {
    return this.within({ minX: x, minY: y, maxX: x + 1, maxY: y + 1 })
      .filter((footprint) => holds(footprint, x, y))
      .map(({ zone }) => zone);
  }

  /** The cell in which something at a point stands. On a rock face, that is the floor beside it. */
  cellUnder(point: Point): Point {
    const origin = originInFloor(this.#obstacles.scene, point);
    return origin ? [columnOf(origin), rowOf(origin)] : [Math.floor(point[0]), Math.floor(point[1])];
  }

  magicUnder(point: Point): number {
    if (!this.magic) return 0;
    const { scene } = this.#obstacles;
    const [x, y] = this.cellUnder(point);
    return isOnMap(scene, x, y) ? this.magic[y * scene.settings.grid.width + x] : 0;
  }

  #spreadAgain(box: Box): void {
    if (this.#obstacles.scene.zones.length === 0) return;
    for (const zone of this.#index.search(box)) if (zone.circle || zone.joinedTo) this.#stale.add(zone);
  }

  #repaintMagic(changed: readonly Footprint[]): void {
    if (changed.length === 0) return;
    const { terrain, settings } = this.#obstacles.scene;
    this.magic ??= new Uint8Array(terrain.length);
    const boxes = new BoxQueue(boundsOf(this.#obstacles.scene));
    for (const { box } of changed) boxes.add(box);
    for (const box of boxes.take()) paintMagic(this.magic, settings.grid.width, box, this.within(box));
  }
}
