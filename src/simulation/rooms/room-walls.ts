import { blockerOf, centreOf, forEachEdgeMet, grown, intersection, opacityOf } from '../../geometry/index.ts';
import type { Box } from '../../scene/index.ts';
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
    const edges = this.#edges;
    const testEdge = (x: number, y: number, axis: number): void => {
      const index = y * width + x;
      if (edges[index] & edgeBit(axis)) return;
      if (blockerOf(obstacles, centreOf(x, y), centreOf(x + 1 - axis, y + axis), 'room')) edges[index] |= edgeBit(axis);
    };
    const cells = intersection(box, this.#world.bounds);
    for (const wall of obstacles.wallsIn(grown(box, 1))) {
      if (opacityOf(wall, 'room') !== 'none') forEachEdgeMet(wall, cells, testEdge);
    }
  }
}
