import {
  ALL_WAYS,
  canStep,
  cellOf,
  facesSide,
  forEachWayMet,
  holdsCell,
  Obstacles,
  offsetFromWall,
  opacityOf,
  samePoint,
  sideOfCentre,
  STRAIGHT_WAYS,
  WAY_X,
  WAY_Y,
  type WayVisitor,
} from '../../geometry/index.ts';
import { type Box, boundsOf, type Scene, type Wall } from '../../scene/index.ts';

const UNKNOWN = -1;

/** Which steps a creature of one cell can take: `canStep` for a whole map, asked only where its answer is not plain. */
export class Steps {
  /** Rock, and the few walls that end on a way or pass through a centre. No others bear on a question. */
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
    this.#terrain = scene.terrain;
    this.#width = scene.settings.grid.width;
    this.#height = scene.settings.grid.height;
    this.#barred = new Uint8Array(scene.terrain.length);
    this.#grazed = new Uint8Array(scene.terrain.length);
    this.#obstacles = new Obstacles({ ...scene, walls: this.#survey(walls, boundsOf(scene)) });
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

  /** Visits the floor cells from which a wall may bar a straight step. */
  forEachCellByWall(visit: (x: number, y: number) => void): void {
    const straight = (1 << STRAIGHT_WAYS) - 1;
    const [barred, grazed, terrain] = [this.#barred, this.#grazed, this.#terrain];
    for (let y = 0, cell = 0; y < this.#height; y++) {
      for (let x = 0; x < this.#width; x++, cell++)
        if ((barred[cell] | grazed[cell]) & straight && !terrain[cell]) visit(x, y);
    }
  }

  #ask(x: number, y: number, way: number): boolean {
    return canStep(this.#obstacles, { cell: [x, y], size: 'medium' }, WAY_X[way], WAY_Y[way]);
  }

  /** Marks the ways, and gives the walls that graze any. */
  #survey(walls: readonly Wall[], bounds: Box): Wall[] {
    const width = this.#width;
    const grazing = new Set<Wall>();
    const mark: WayVisitor = (x, y, way, isAtEnd, wall) => {
      const isOnCentre = offsetFromWall(wall, x + 0.5, y + 0.5) === 0;
      if (isOnCentre) this.#grazeAround(x, y);
      if (isOnCentre || isAtEnd) grazing.add(wall);
      const toX = x + WAY_X[way];
      const toY = y + WAY_Y[way];
      const side = sideOfCentre(wall, x, y);
      if (!holdsCell(bounds, toX, toY) || sideOfCentre(wall, toX, toY) === side) return;
      const marks = isAtEnd ? this.#grazed : this.#barred;
      if (facesSide(wall, 'movement', side)) marks[y * width + x] |= 1 << way;
      if (facesSide(wall, 'movement', -side)) marks[toY * width + toX] |= 1 << (way ^ 1);
    };
    for (const wall of walls) {
      if (opacityOf(wall, 'movement') === 'none') continue;
      forEachWayMet(wall, bounds, ALL_WAYS, mark);
      // A wall of no length meets no way, but a centre can still be on it.
      if (samePoint(wall.from, wall.to) && holdsCell(bounds, ...wall.to)) {
        this.#grazeAround(...cellOf(wall.to));
        grazing.add(wall);
      }
    }
    return [...grazing];
  }

  /** A centre on a wall counts as just beside it, which also shifts its slanting lines off the corners of rock. */
  #grazeAround(x: number, y: number): void {
    for (let way = STRAIGHT_WAYS; way < ALL_WAYS; way++) {
      this.#grazed[y * this.#width + x] |= 1 << way;
      // A mark that falls off the map is lost, and one that wraps around it only costs a question.
      this.#grazed[(y + WAY_Y[way]) * this.#width + x + WAY_X[way]] |= 1 << (way ^ 1);
    }
  }
}
