import { EMPTY_BOX, intersection } from '../../geometry/index.ts';
import { upwardOf } from '../../rules/index.ts';
import { type Box, boxOfRuns, type Run } from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import { MANNER, type PlayerView } from '../player-view.ts';
import { indexIn } from './cell-set.ts';
import type { SeenCells } from './cells.ts';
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
  const rows = Array.from({ length: area.maxY - area.minY }, (): Run[] => []);
  for (const run of party.flatMap(({ byEyes }) => byEyes.runs)) rows[run[0] - area.minY].push(run);
  const upward = upwardOf(rules.light);
  for (const lamp of lamps) {
    const { bands, color } = lamp.radiance;
    const values = bands.map(({ strength }) => lighting.combine(rules.light.worst, strength));
    const scores = bands.map(({ strength }) => strength * colors.length + (rankOf.get(color) as number));
    const isOpen = (cell: number): boolean => manner[cell] === MANNER.colour && strongest[cell] < scores[0];
    const box = boxWhere(rows, area, intersection(lamp.box, area), isOpen);
    simulation.forEachCellLitBy(lamp, box, (x, y, band) => {
      const cell = indexIn(area, x, y);
      // A cell that looks darker than this lamp would make it does not show the lamp.
      if (!isOpen(cell) || (values[band] - light[cell]) * upward > 0) return;
      strongest[cell] = Math.max(strongest[cell], scores[band]);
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

/** The box around the cells of some rows of runs that lie within a box and pass a test. */
function boxWhere(rows: readonly Run[][], area: Box, within: Box, passes: (cell: number) => boolean): Box {
  const found: Run[] = [];
  for (let y = within.minY; y < within.maxY; y++) {
    const row = indexIn(area, 0, y);
    for (const run of rows[y - area.minY]) {
      let x0 = Math.max(run[1], within.minX);
      let x1 = Math.min(run[2], within.maxX);
      while (x0 < x1 && !passes(row + x0)) x0++;
      while (x0 < x1 && !passes(row + x1 - 1)) x1--;
      if (x0 < x1) found.push([y, x0, x1]);
    }
  }
  return found.length > 0 ? boxOfRuns(found) : EMPTY_BOX;
}
