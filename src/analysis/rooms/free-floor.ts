import type { Simulation } from '../../simulation/index.ts';
import { cellsInZones } from '../floor/zones.ts';

/** A byte for each cell of the map: 1 for floor that no `area` zone holds, which falls into rooms by itself. */
export function freeFloorOf(simulation: Simulation): Uint8Array {
  const { terrain } = simulation.scene;
  return cellsInZones(simulation, 'area').map((isHeld, cell) => 1 - (isHeld | terrain[cell]));
}
