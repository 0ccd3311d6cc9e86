import type { Box } from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import { cellsInZones } from '../floor/zones.ts';

/** A byte for each cell of the map: 1 for floor that no `area` zone holds, which falls into rooms by itself. */
export function freeFloorOf(simulation: Simulation): Uint8Array {
  const { terrain } = simulation.scene;
  return cellsInZones(simulation, 'area').map((isHeld, cell) => 1 - (isHeld | terrain[cell]));
}

/** How many cells an `area` zone over this box of cells would hold, if it lay under all the others. */
export function countFreeFloor(simulation: Simulation, { minX, minY, maxX, maxY }: Box): number {
  const free = freeFloorOf(simulation);
  const { width } = simulation.scene.settings.grid;
  let count = 0;
  for (let y = minY; y < maxY; y++) for (let x = minX; x < maxX; x++) count += free[y * width + x];
  return count;
}
