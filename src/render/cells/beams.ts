import { cellsApart, coneOf, inCone, intersection, type Sweep } from '../../geometry/index.ts';
import type { Box, Grid, Point } from '../../scene/index.ts';
import type { Lamp } from '../../simulation/index.ts';

/** Where one light falls. It decides colours and edges; the level always comes from the light map. */
export interface Beam {
  readonly at: Point;
  readonly box: Box;
  readonly throughWalls: boolean;
  /** How strongly it falls, walls aside, on the centre that lies at (dx, dy) from it; 0 for not at all. */
  weight(dx: number, dy: number): number;
}

/** `weights` has one for each band. Within a band the weight falls a little too, so that colours shade into each other. */
export function beamOf(
  { at, box, direction, falloff, radiance }: Lamp,
  grid: Grid,
  weights = radiance.bands.map(() => 1),
): Beam {
  const { coneAngle, throughWalls, ownSpaceOnly } = radiance;
  if (ownSpaceOnly) return { at, box, throughWalls: true, weight: () => weights[0] };
  const cone = coneAngle === null ? null : coneOf(direction, coneAngle);
  const weight = (dx: number, dy: number): number => {
    if (cone && !inCone(cone, dx, dy) && Math.max(Math.abs(dx), Math.abs(dy)) > 0.5) return 0;
    const band = falloff.bandAt(dx, dy);
    return band < 0 ? 0 : weights[band] * (1.5 - cellsApart(grid.distance, dx, dy) / (falloff.reach + 1));
  };
  return { at, box, throughWalls, weight };
}

/** Visits the cells of a box on which a beam falls, each with its place in the box, row by row. */
export function forEachLit(beam: Beam, sweep: Sweep, box: Box, visit: (index: number, weight: number) => void): void {
  const visitRun = (y: number, x0: number, x1: number): void => {
    const rowStart = (y - box.minY) * (box.maxX - box.minX) - box.minX;
    for (let x = x0; x < x1; x++) {
      const weight = beam.weight(x + 0.5 - beam.at[0], y + 0.5 - beam.at[1]);
      if (weight > 0) visit(rowStart + x, weight);
    }
  };
  const cells = intersection(beam.box, box);
  if (!beam.throughWalls) sweep.reach(beam.at, cells, 'light').forEach(visitRun);
  else for (let y = cells.minY; y < cells.maxY; y++) visitRun(y, cells.minX, cells.maxX);
}
