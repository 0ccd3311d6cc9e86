import type { Simulation } from '../../simulation/index.ts';
import type { PlayerView } from '../player-view.ts';
import { cellsOf } from './cells.ts';
import { fieldsOf } from './field.ts';
import { creaturesOf, flamesOf } from './figures.ts';
import { distinct } from './order.ts';
import { polygonsOf } from './polygons.ts';
import { sightingOf } from './sighting.ts';
import { tintsOf } from './tints.ts';
import { wallsOf } from './walls.ts';

/** What one creature perceives, or several together. It shares no buffer with the simulation. */
export function playerView(simulation: Simulation, ids: readonly string[]): PlayerView {
  const { scene, rules, obstacles } = simulation;
  const { width, height, feetPerCell, distance } = scene.settings.grid;
  const party = [...new Set(ids)].map((id) => sightingOf(simulation, id));
  const fields = party.flatMap((sighting) => fieldsOf(obstacles, sighting));
  const cells = cellsOf(rules, party);
  return {
    rules: rules.id,
    grid: { width, height, feetPerCell, distance },
    ...cells,
    ...tintsOf(simulation, party, cells),
    outlines: distinct(fields.flatMap(polygonsOf)),
    walls: wallsOf(obstacles, fields),
    ...creaturesOf(scene, party),
    flames: flamesOf(simulation, party, fields),
  };
}
