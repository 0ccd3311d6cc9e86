import { blockerOf, centreOf, grown, holdsCell, intersection, opacityOf } from '../../geometry/index.ts';
import type { Box, Wall } from '../../scene/index.ts';
import { fillBox } from '../cell-bytes.ts';
import type { World } from '../world.ts';

/** The bit for the edge that a cell shares with the next one along x (0) or y (1). */
const edgeBit = (axis: number): number => 1 << axis;

/** Which neighbouring cells have a wall that bounds rooms between their centres. */
export class RoomWalls {
  readonly #world: World;
  #edges: Uint8Array | null = null;

  constructor(world: World) {
    this.#world = world;
  }

  partsFromRight(index: number): boolean {
    return this.#edges !== null && (this.#edges[index] & edgeBit(0)) !== 0;
  }

  partsFromBelow(index: number): boolean {
    return this.#edges !== null && (this.#edges[index] & edgeBit(1)) !== 0;
  }

  /** Finds the edges of a box's cells anew. */
  survey(box: Box): void {
    const { scene, obstacles, width } = this.#world;
    if (!this.#edges && scene.walls.length === 0) return;
    this.#edges ??= new Uint8Array(scene.terrain.length);
    fillBox(this.#edges, width, box, 0);
    for (const wall of obstacles.wallsIn(grown(box, 1))) {
      if (opacityOf(wall, 'room') === 'none') continue;
      for (const axis of [0, 1]) this.#testEdgesAlong(wall, axis, intersection(box, this.#world.bounds), this.#edges);
    }
  }

  /** A wall can only part cells where it meets the line through their centres, so the line test is run there alone. */
  #testEdgesAlong({ from, to }: Wall, axis: number, box: Box, edges: Uint8Array): void {
    const across = 1 - axis;
    if (from[across] === to[across]) return;
    const [min, max] = across === 0 ? [box.minX, box.maxX] : [box.minY, box.maxY];
    const first = Math.max(min, Math.ceil(Math.min(from[across], to[across]) - 0.5));
    const last = Math.min(max - 1, Math.floor(Math.max(from[across], to[across]) - 0.5));
    for (let line = first; line <= last; line++) {
      const [before, after] = [from[across] - line - 0.5, to[across] - line - 0.5];
      const crossing = (from[axis] * after - to[axis] * before) / (after - before);
      // A crossing exactly at a centre lies on two edges.
      for (let cell = Math.ceil(crossing - 1.5); cell <= crossing - 0.5; cell++) {
        const [x, y] = axis === 0 ? [cell, line] : [line, cell];
        const index = y * this.#world.width + x;
        if (!holdsCell(box, x, y) || edges[index] & edgeBit(axis)) continue;
        const next = centreOf(x + across, y + axis);
        if (blockerOf(this.#world.obstacles, centreOf(x, y), next, 'room')) edges[index] |= edgeBit(axis);
      }
    }
  }
}
