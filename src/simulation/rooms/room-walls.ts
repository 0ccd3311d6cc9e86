import {
  areaOf,
  blockerOf,
  centreOf,
  forEachWayMet,
  grown,
  intersection,
  opacityOf,
  partsWay,
  STRAIGHT_WAYS,
  WAY_X,
  WAY_Y,
  type WayVisitor,
} from '../../geometry/index.ts';
import type { Box } from '../../scene/index.ts';
import { fillBox } from '../cell-bytes.ts';
import type { World } from '../world.ts';

const [RIGHT, DOWN] = [0, 2];

/** Which neighbouring cells have a wall that bounds rooms between their centres. */
export class RoomWalls {
  readonly #world: World;
  /** For each cell, a bit for each of the ways to the right and down that is cut. */
  #edges: Uint8Array | null = null;

  constructor(world: World) {
    this.#world = world;
  }

  partsFromRight(index: number): boolean {
    return this.#edges !== null && (this.#edges[index] & (1 << RIGHT)) !== 0;
  }

  partsFromBelow(index: number): boolean {
    return this.#edges !== null && (this.#edges[index] & (1 << DOWN)) !== 0;
  }

  /** Finds the edges of a box's cells anew. */
  survey(box: Box): void {
    const { scene, obstacles, width } = this.#world;
    if (!this.#edges && scene.walls.length === 0) return;
    this.#edges ??= new Uint8Array(scene.terrain.length);
    fillBox(this.#edges, width, box, 0);
    const edges = this.#edges;
    const cells = intersection(box, this.#world.bounds);
    const cut: WayVisitor = (x, y, way, isAtEnd, wall) => {
      if (edges[y * width + x] & (1 << way) || !partsWay(wall, x, y, way)) return;
      // A wall's end cuts a way only if something touches it from the other side too.
      if (isAtEnd && !blockerOf(obstacles, centreOf(x, y), centreOf(x + WAY_X[way], y + WAY_Y[way]), 'room')) return;
      edges[y * width + x] |= 1 << way;
    };
    const isWholeMap = areaOf(cells) === edges.length;
    for (const wall of isWholeMap ? scene.walls : obstacles.wallsIn(grown(box, 1))) {
      if (opacityOf(wall, 'room') !== 'none') forEachWayMet(wall, cells, STRAIGHT_WAYS, cut);
    }
  }
}
