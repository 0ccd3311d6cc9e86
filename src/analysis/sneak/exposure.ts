import { type Scale, stepsOf } from '../../rules/index.ts';
import type { CellMap, Simulation } from '../../simulation/index.ts';
import type { OnProgress } from '../progress.ts';

/** For each cell, how many steps of `scale` its value lies above the worst: 0 is unseen or unlit. */
export interface Exposure extends CellMap {
  readonly scale: Scale;
}

/** How well the guard who sees it best sees each cell or, without guards, how well it is lit. */
export function exposureOf(simulation: Simulation, guards: readonly string[] = [], onProgress?: OnProgress): Exposure {
  const { width, height } = simulation.scene.settings.grid;
  const scale = guards.length > 0 ? simulation.rules.sight : simulation.rules.light;
  const data = new Uint8Array(width * height);
  if (guards.length === 0) {
    const light = simulation.light().data;
    for (let cell = 0; cell < data.length; cell++) data[cell] = stepsOf(scale, light[cell]);
  }
  guards.forEach((id, index) => {
    onProgress?.(index / guards.length);
    const { data: sight, bounds } = simulation.sight(id);
    for (let y = bounds.minY; y < bounds.maxY; y++) {
      for (let cell = y * width + bounds.minX; cell < y * width + bounds.maxX; cell++) {
        data[cell] = Math.max(data[cell], stepsOf(scale, sight[cell]));
      }
    }
  });
  return { width, height, data, scale };
}
