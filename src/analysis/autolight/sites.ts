import { blockerOf, centreOf, STRAIGHT_WAYS, WAY_X, WAY_Y } from '../../geometry/index.ts';
import { isOnMap, type Point } from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import { pointOf } from '../floor/tracts.ts';
import { Steps } from '../floor/steps.ts';

/** From the centre of a cell towards the wall that a light hangs on, in cells. */
const TO_THE_WALL = 3 / 8;
const NOWHERE = 0;
const CENTRE = 1;
/** Plus the way to the wall. */
const MOUNTED = 2;

/** The cells in which a light may stand, and where in them. */
export class Sites {
  readonly isWallMounted: boolean;
  readonly #width: number;
  readonly #kinds: Uint8Array;

  /** `allowed` has 1 for each floor cell that may be used. */
  constructor(simulation: Simulation, allowed: Uint8Array, isWallMounted: boolean) {
    this.isWallMounted = isWallMounted;
    this.#width = simulation.scene.settings.grid.width;
    this.#kinds = isWallMounted ? mountsOf(simulation, allowed) : allowed;
  }

  has(cell: number): boolean {
    return this.#kinds[cell] !== NOWHERE;
  }

  positionIn(cell: number): Point {
    const [x, y] = pointOf(cell, this.#width);
    return this.#kinds[cell] === CENTRE ? centreOf(x, y) : mountAt(x, y, this.#kinds[cell] - MOUNTED);
  }
}

const mountAt = (x: number, y: number, way: number): Point => [
  x + 0.5 + WAY_X[way] * TO_THE_WALL,
  y + 0.5 + WAY_Y[way] * TO_THE_WALL,
];

/** Rock and plain walls bear a light. Doors, windows and the map's edge do not. */
function mountsOf({ scene, obstacles }: Simulation, allowed: Uint8Array): Uint8Array {
  const { width } = scene.settings.grid;
  const steps = new Steps(
    scene,
    scene.walls.filter(({ kind }) => kind === 'wall'),
  );
  return allowed.map((isAllowed, cell) => {
    if (!isAllowed) return NOWHERE;
    const x = cell % width;
    const y = (cell - x) / width;
    for (let way = 0; way < STRAIGHT_WAYS; way++) {
      if (!isOnMap(scene, x + WAY_X[way], y + WAY_Y[way]) || steps.allows(x, y, way)) continue;
      const isCutOff = scene.walls.length > 0 && blockerOf(obstacles, centreOf(x, y), mountAt(x, y, way), 'room');
      return isCutOff ? CENTRE : MOUNTED + way;
    }
    return NOWHERE;
  });
}
