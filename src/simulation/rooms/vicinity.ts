import { areaOf, grown, holdsCell, intersection } from '../../geometry/index.ts';
import type { Box } from '../../scene/index.ts';
import { forEachCell } from '../cell-bytes.ts';
import type { World } from '../world.ts';
import type { RoomWalls } from './room-walls.ts';

export const NO_ROOM = 0;

/** How far around an edit to look for a way round it. */
const MARGIN = 12;
const MOST_CELLS = 128 * 128;
const NO_PIECE = 0;

/**
 * The floor around an edit, in pieces that hang together within that window.
 *
 *     +---------+    If the cells around the edit fall into the same pieces before and after it, then
 *     |  ..#..  |    whatever was joined still is, and nothing new is. The rooms stand, however large
 *     |  .[#].  |    they are, and only the edit's own cells need labels.
 *     +---------+
 */
export class Vicinity {
  readonly #edit: Box;
  readonly #window: Box;
  readonly #world: World;
  readonly #walls: RoomWalls;
  readonly #labels: Int32Array;
  readonly #before: Pieces;

  /** Call before the walls are surveyed again. Null where the shortcut does not apply. */
  static around(edit: Box, world: World, walls: RoomWalls, labels: Int32Array): Vicinity | null {
    const window = intersection(grown(edit, MARGIN), world.bounds);
    if (areaOf(window) > MOST_CELLS || world.zones.within(window).some(({ zone }) => zone.kind === 'area')) return null;
    return new Vicinity(edit, window, world, walls, labels);
  }

  private constructor(edit: Box, window: Box, world: World, walls: RoomWalls, labels: Int32Array) {
    this.#edit = edit;
    this.#window = window;
    this.#world = world;
    this.#walls = walls;
    this.#labels = labels;
    this.#before = this.#piecesOf((index) => labels[index] !== NO_ROOM);
  }

  /** The label of each cell of the edit, or null if rooms may have joined, split, come or gone. */
  labelsIfRoomsHold(): ((x: number, y: number) => number) | null {
    const { scene, width } = this.#world;
    const before = this.#before;
    const after = this.#piecesOf((index) => scene.terrain[index] === 0);
    const heirs = new Map<number, number>();
    const labelOfPiece = new Map<number, number>();
    let isSame = true;
    forEachCell(this.#window, width, (index, x, y) => {
      const [old, fresh] = [before.at(x, y), after.at(x, y)];
      if (holdsCell(this.#edit, x, y) || old === NO_PIECE) return;
      isSame &&= (heirs.get(old) ?? fresh) === fresh;
      heirs.set(old, fresh);
      labelOfPiece.set(fresh, this.#labels[index]);
    });
    const counts = [heirs.size, labelOfPiece.size, after.count];
    if (!isSame || counts.some((count) => count !== before.count)) return null;
    return (x, y) => labelOfPiece.get(after.at(x, y)) ?? NO_ROOM;
  }

  #piecesOf(isFloor: (index: number) => boolean): Pieces {
    const { width } = this.#world;
    const window = this.#window;
    const pieces = new Int32Array(areaOf(window));
    const place = (x: number, y: number): number => (y - window.minY) * (window.maxX - window.minX) + x - window.minX;
    const frontier: number[] = [];
    let count = 0;
    const enter = (x: number, y: number): void => {
      if (!holdsCell(window, x, y) || pieces[place(x, y)] !== NO_PIECE || !isFloor(y * width + x)) return;
      pieces[place(x, y)] = count;
      frontier.push(y * width + x);
    };
    forEachCell(window, width, (start, startX, startY) => {
      if (pieces[place(startX, startY)] !== NO_PIECE || !isFloor(start)) return;
      count++;
      enter(startX, startY);
      for (let index = frontier.pop(); index !== undefined; index = frontier.pop()) {
        const [x, y] = [index % width, Math.floor(index / width)];
        if (!this.#walls.partsFromRight(index)) enter(x + 1, y);
        if (!this.#walls.partsFromBelow(index)) enter(x, y + 1);
        if (x > 0 && !this.#walls.partsFromRight(index - 1)) enter(x - 1, y);
        if (y > 0 && !this.#walls.partsFromBelow(index - width)) enter(x, y - 1);
      }
    });
    return { count, at: (x, y) => pieces[place(x, y)] };
  }
}

interface Pieces {
  readonly count: number;
  at(x: number, y: number): number;
}
