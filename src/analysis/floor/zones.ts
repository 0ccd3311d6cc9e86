import type { Zone } from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';

/** A byte for each cell of the map: 1 where a zone of this kind holds it. */
export function cellsInZones(simulation: Simulation, kind: Zone['kind']): Uint8Array {
  const { width, height } = simulation.scene.settings.grid;
  const cells = new Uint8Array(width * height);
  for (const { zone, runs } of simulation.zoneCells()) {
    if (zone.kind === kind) for (const [y, x0, x1] of runs) cells.fill(1, y * width + x0, y * width + x1);
  }
  return cells;
}
