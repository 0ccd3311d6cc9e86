import type { Box, Change, Scene, Wall } from '../scene/index.ts';
import { boxOfSegment } from './box.ts';
import { SpatialIndex } from './spatial-index.ts';

export const boxOfWall = (wall: Wall): Box => boxOfSegment(wall.from, wall.to);

/** All that can stand in a line's way: the scene's terrain, and its walls under an index. */
export class Obstacles {
  readonly scene: Scene;
  readonly #walls: SpatialIndex<Wall>;

  constructor(scene: Scene) {
    this.scene = scene;
    this.#walls = new SpatialIndex(() => scene.walls, boxOfWall);
  }

  /** Every wall that touches the box, and perhaps some near it. */
  wallsIn(box: Box): Wall[] {
    return this.#walls.search(box);
  }

  /** Keeps up with an edit of the scene. */
  follow(change: Change): void {
    if (change.part === 'walls') this.#walls.replace(change.before, change.after);
    else if (change.part === 'everything') this.#walls.reset();
  }
}
