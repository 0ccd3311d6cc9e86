import {
  boxesAlong,
  canStep,
  facesSide,
  grown,
  Obstacles,
  offsetFromWall,
  opacityOf,
  sideOfCentre,
} from '../../geometry/index.ts';
import type { Scene, Wall } from '../../scene/index.ts';

/** The eight ways, straight ones first. Way `n ^ 1` is the way back, and the even ones lead right or down. */
export const WAY_X: readonly number[] = [1, -1, 0, 0, 1, -1, -1, 1];
export const WAY_Y: readonly number[] = [0, 0, 1, -1, 1, -1, 1, -1];
export const STRAIGHT_WAYS = 4;

const UNKNOWN = -1;

/** Which steps a creature of one cell can take: `canStep` for a whole map, asked only where its answer is not plain. */
export class Steps {
  readonly #obstacles: Obstacles;
  readonly #terrain: Uint8Array;
  readonly #width: number;
  readonly #height: number;
  /** A bit for each way out of a cell that a wall runs across. */
  readonly #barred: Uint8Array;
  /** The same for ways that only touch the end of a wall, where it matters what else touches them. */
  readonly #grazed: Uint8Array;
  /** Away from walls, a slanting step depends on the two cells that it passes between, and on nothing else. */
  readonly #pastRock = new Int8Array(4).fill(UNKNOWN);

  constructor(scene: Scene, walls: Wall[] = scene.walls) {
    this.#obstacles = new Obstacles({ ...scene, walls });
    this.#terrain = scene.terrain;
    this.#width = scene.settings.grid.width;
    this.#height = scene.settings.grid.height;
    this.#barred = new Uint8Array(scene.terrain.length);
    this.#grazed = new Uint8Array(scene.terrain.length);
    for (const wall of walls) if (opacityOf(wall, 'movement') !== 'none') this.#survey(wall);
  }

  /** From a floor cell. */
  allows(x: number, y: number, way: number): boolean {
    const toX = x + WAY_X[way];
    const toY = y + WAY_Y[way];
    const width = this.#width;
    if (toX < 0 || toY < 0 || toX >= width || toY >= this.#height) return false;
    const cell = y * width + x;
    if (this.#terrain[toY * width + toX] || this.#barred[cell] & (1 << way)) return false;
    if (this.#grazed[cell] & (1 << way)) return this.#ask(x, y, way);
    if (way < STRAIGHT_WAYS) return true;
    const flanks = 2 * this.#terrain[y * width + toX] + this.#terrain[toY * width + x];
    if (this.#pastRock[flanks] === UNKNOWN) this.#pastRock[flanks] = Number(this.#ask(x, y, way));
    return this.#pastRock[flanks] === 1;
  }

  #ask(x: number, y: number, way: number): boolean {
    return canStep(this.#obstacles, { cell: [x, y], size: 'medium' }, WAY_X[way], WAY_Y[way]);
  }

  #survey(wall: Wall): void {
    for (const box of boxesAlong(wall.from, wall.to)) {
      const { minX, minY, maxX } = grown(box, 1.5);
      const lastX = Math.min(Math.floor(maxX - 1), this.#width - 1);
      const lastY = Math.min(Math.floor(box.maxY - 0.5), this.#height - 1);
      for (let y = Math.max(Math.ceil(minY), 0); y <= lastY; y++) {
        for (let x = Math.max(Math.ceil(minX), 0); x <= lastX; x++) this.#surveyCell(wall, x, y);
      }
    }
  }

  /** A centre on a wall counts as just beside it, which also shifts its slanting lines off the corners of rock. */
  #grazeAround(x: number, y: number): void {
    for (let way = STRAIGHT_WAYS; way < WAY_X.length; way++) {
      this.#grazed[y * this.#width + x] |= 1 << way;
      // A mark that falls off the map is lost, and one that wraps around it only costs a question.
      this.#grazed[(y + WAY_Y[way]) * this.#width + x + WAY_X[way]] |= 1 << (way ^ 1);
    }
  }

  /** Looks at the ways that lead right or down, and at the ways back along them. */
  #surveyCell(wall: Wall, x: number, y: number): void {
    const { from, to } = wall;
    const side = sideOfCentre(wall, x, y);
    if (offsetFromWall(wall, x + 0.5, y + 0.5) === 0) this.#grazeAround(x, y);
    for (let way = 0; way < WAY_X.length; way += 2) {
      const dx = WAY_X[way];
      const dy = WAY_Y[way];
      const ends =
        (dx * (from[1] - y - 0.5) - dy * (from[0] - x - 0.5)) * (dx * (to[1] - y - 0.5) - dy * (to[0] - x - 0.5));
      if (ends > 0 || x + dx < 0 || x + dx >= this.#width || y + dy >= this.#height) continue;
      if (sideOfCentre(wall, x + dx, y + dy) === side) continue;
      const marks = ends < 0 ? this.#barred : this.#grazed;
      if (facesSide(wall, 'movement', side)) marks[y * this.#width + x] |= 1 << way;
      if (facesSide(wall, 'movement', -side)) marks[(y + dy) * this.#width + x + dx] |= 1 << (way ^ 1);
    }
  }
}
