import {
  areaOf,
  cellsInRange,
  cellsOfRange,
  centreOf,
  grown,
  intersection,
  type Obstacles,
  type Outline,
  outlineOf,
  union,
} from '../../geometry/index.ts';
import type { Vision } from '../../rules/index.ts';
import {
  boundsOf,
  type Box,
  boxOfRuns,
  type Creature,
  type Grid,
  type Point,
  type Run,
  type Scene,
  spaceOf,
} from '../../scene/index.ts';
import type { PresentView } from '../player-view.ts';
import { CellSet } from './cell-set.ts';
import { withFringe } from './fringe.ts';
import { compareNumbers, compareWalls, distinct, isSameList } from './order.ts';
import { polygonsOf } from './polygons.ts';
import { type FieldOfView, FiledOutline } from './field-of-view.ts';
import { wallsOf } from './walls.ts';

/** The outlines from a creature's eyes. They hold for as long as it stands still and no wall or rock changes. */
export class Outlines {
  readonly #obstacles: Obstacles;
  readonly #kept = new Map<string, { readonly box: Box; readonly shape: FiledOutline }>();

  constructor(obstacles: Obstacles) {
    this.#obstacles = obstacles;
  }

  /** Right at least within a box. */
  from(eye: Point, sense: 'sight' | 'effect', wanted: Box): FiledOutline {
    const key = `${sense} ${eye.join()}`;
    const kept = this.#kept.get(key);
    if (kept && areaOf(union(kept.box, wanted)) === areaOf(kept.box)) return kept.shape;
    // A view that has grown once goes on growing, as a light is carried away.
    const box = kept ? grown(union(kept.box, wanted), OUTLINE_MARGIN) : wanted;
    const shape = new FiledOutline(outlineOf(this.#obstacles, eye, box, sense));
    this.#kept.set(key, { box, shape });
    return shape;
  }
}

const OUTLINE_MARGIN = 8;

/** The cells that are seen, by all senses and by the eyes alone. */
export interface Seen {
  readonly bySenses: readonly Run[];
  readonly byEyes: readonly Run[];
}

export function fieldsOf(
  scene: Scene,
  outlines: Outlines,
  creature: Creature,
  vision: Vision,
  { bySenses, byEyes }: Seen,
): FieldOfView[] {
  const fields: FieldOfView[] = [];
  const add = (sense: FieldOfView['sense'], eye: Point, runs: readonly Run[]): void => {
    if (runs.length === 0) return;
    const seen = new CellSet(intersection(grown(boxOfRuns(runs), 1), boundsOf(scene)));
    for (const run of runs) seen.addRun(run);
    const box = grown(seen.box, 1);
    const shape = sense === 'through-walls' ? new FiledOutline(outlineOfBox(box)) : outlines.from(eye, sense, box);
    fields.push({ sense, cells: withFringe(seen, shape), shape });
  };
  const { grid } = scene.settings;
  const { minX, minY, maxX, maxY } = spaceOf(creature);
  for (let y = minY; y < maxY; y++) {
    for (let x = minX; x < maxX; x++) {
      const eye = centreOf(x, y);
      add('sight', eye, byEyes);
      add('through-walls', eye, runsWithin(grid, byEyes, eye, vision.throughWalls));
      add('effect', eye, runsWithin(grid, bySenses, eye, vision.withoutSight));
    }
  }
  return fields;
}

function runsWithin(grid: Grid, runs: readonly Run[], [eyeX, eyeY]: Point, feet: number): Run[] {
  if (feet === 0) return [];
  const range = cellsOfRange(grid, feet);
  const column = Math.floor(eyeX);
  return runs
    .map(([y, x0, x1]): Run => {
      const count = cellsInRange(grid.distance, 0, y + 0.5 - eyeY, range);
      return [y, Math.max(x0, column + 1 - count), Math.min(x1, column + count)];
    })
    .filter(([, x0, x1]) => x0 < x1);
}

export const outlineOfBox = ({ minX, minY, maxX, maxY }: Box): Outline => ({
  points: [minX, minY, maxX, minY, maxX, maxY, minX, maxY],
  surfaces: ['box', 'box', 'box', 'box'],
});

/** The ground and the walls of a view, which are all that is remembered of it. */
export type Plan = Pick<PresentView, 'outlines' | 'walls'>;

export const planOf = (obstacles: Obstacles, fields: readonly FieldOfView[]): Plan => ({
  outlines: distinct(fields.flatMap(polygonsOf), compareNumbers),
  walls: wallsOf(obstacles, fields),
});

export const isSamePlan = (a: Plan, b: Plan): boolean =>
  isSameList(a.outlines, b.outlines, compareNumbers) && isSameList(a.walls, b.walls, compareWalls);
