import { openPack } from '../../src/formats/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { drawMap } from '../support/maps.ts';

export const bytesOf = (text: string) => new TextEncoder().encode(text);
export const open = (pack: unknown) => openPack(bytesOf(JSON.stringify(pack)));
export const under = (scene, set) => {
  const simulation = new Simulation(scene);
  simulation.apply({ type: 'configure', set });
  return simulation;
};
export const lightOf = (simulation) => drawMap(simulation.scene, simulation.light());
export const sightOf = (simulation, id) => drawMap(simulation.scene, simulation.sight(id));

export const levels = (count: number, countsDown: boolean) => ({
  countsDown,
  levels: Array.from({ length: count }, (_, value) => ({ name: `Level ${value}` })),
});
