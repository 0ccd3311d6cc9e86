import { cellsApart, cellsOfRange, coneOf, inCone, intersection, Sweep } from '../../geometry/index.ts';
import type { Box } from '../../scene/index.ts';
import type { Lamp, Simulation } from '../../simulation/index.ts';
import { MANNER, type PlayerView } from '../player-view.ts';
import { indexIn } from './cell-set.ts';
import { type SeenCells, upwardOf } from './cells.ts';
import type { Sighting } from './sighting.ts';

const WHITE = '#ffffff';
const MOST_TINTS = 256;

/** The colour of the strongest lamp at each cell that is seen in colour. Of equals, the colour itself decides. */
export function tintsOf(
  simulation: Simulation,
  party: readonly Sighting[],
  { area, manner, light }: SeenCells,
): Pick<PlayerView, 'tint' | 'tints'> {
  const { scene, rules } = simulation;
  const { lighting } = rules;
  const tint = new Uint8Array(manner.length);
  if (lighting.model !== 'radiant' || tint.length === 0) return { tint, tints: [WHITE] };

  const keenest = party.find(({ creature }) => lighting.hasKeenEyes(creature, scene.settings));
  const lamps = simulation.lampsIn(area, keenest?.creature.id);
  if (lamps.length === 0) return { tint, tints: [WHITE] };
  const colors = [...new Set(lamps.map(({ radiance }) => radiance.color))].sort();
  const rankOf = new Map(colors.map((color, rank) => [color, rank]));
  // A strength and a colour's rank in one number, so that the greatest wins.
  const strongest = new Int32Array(tint.length);
  const upward = upwardOf(rules.light);
  const sweep = new Sweep(simulation.obstacles);
  for (const lamp of lamps) {
    const { bands, color } = lamp.radiance;
    const values = bands.map(({ strength }) => lighting.combine(rules.light.worst, strength));
    const rank = rankOf.get(color) as number;
    visitLit(simulation, sweep, lamp, area, (cell, band) => {
      // A cell that looks darker than this lamp would make it does not show the lamp.
      if (manner[cell] !== MANNER.colour || (values[band] - light[cell]) * upward > 0) return;
      strongest[cell] = Math.max(strongest[cell], bands[band].strength * colors.length + rank);
    });
  }

  // Numbered as they first appear, so that no gap tells of a lamp out of sight.
  const tints = [WHITE];
  const indexOfRank = colors.map((color): number => (color === WHITE ? 0 : -1));
  for (let cell = 0; cell < tint.length; cell++) {
    if (strongest[cell] === 0) continue;
    const rank = strongest[cell] % colors.length;
    if (indexOfRank[rank] < 0) indexOfRank[rank] = tints.length < MOST_TINTS ? tints.push(colors[rank]) - 1 : 0;
    tint[cell] = indexOfRank[rank];
  }
  return { tint, tints };
}

function visitLit(
  { scene }: Simulation,
  sweep: Sweep,
  { light, at, radiance, box: reach }: Lamp,
  area: Box,
  visit: (cell: number, band: number) => void,
): void {
  const { grid } = scene.settings;
  const { bands, coneAngle, ownSpaceOnly, throughWalls } = radiance;
  const ranges = ownSpaceOnly ? [Infinity] : bands.map(({ feet }) => cellsOfRange(grid, feet));
  const cone = coneAngle === null || ownSpaceOnly ? null : coneOf(light.cone?.direction ?? 0, coneAngle);
  const visitRun = (y: number, x0: number, x1: number): void => {
    const dy = y + 0.5 - at[1];
    for (let x = x0, cell = indexIn(area, x0, y); x < x1; x++, cell++) {
      const dx = x + 0.5 - at[0];
      if (cone && !inCone(cone, dx, dy) && Math.max(Math.abs(dx), Math.abs(dy)) > 0.5) continue;
      const distance = cellsApart(grid.distance, dx, dy);
      let band = 0;
      while (distance > ranges[band]) band++;
      if (band < ranges.length) visit(cell, band);
    }
  };
  const box = intersection(reach, area);
  if (ownSpaceOnly || throughWalls) for (let y = box.minY; y < box.maxY; y++) visitRun(y, box.minX, box.maxX);
  else sweep.reach(at, box, 'light').forEach(visitRun);
}
