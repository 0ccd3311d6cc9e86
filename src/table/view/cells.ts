import { areaOf, EMPTY_BOX } from '../../geometry/index.ts';
import { type Ruleset, upwardOf } from '../../rules/index.ts';
import { type Box, boxOfRuns } from '../../scene/index.ts';
import { MANNER, type PlayerView } from '../player-view.ts';
import { indexIn } from './cell-set.ts';
import type { Sighting } from './sighting.ts';

export type SeenCells = Pick<PlayerView, 'area' | 'manner' | 'sight' | 'light'>;

/** The best that any of the party makes of each cell. A cell that none of them sees keeps the worst values. */
export function cellsOf(rules: Ruleset, party: readonly Sighting[]): SeenCells {
  const runs = party.flatMap(({ bySenses }) => bySenses.runs);
  const area: Box = runs.length > 0 ? boxOfRuns(runs) : EMPTY_BOX;
  const manner = new Uint8Array(areaOf(area)).fill(MANNER.unknown);
  const sight = new Uint8Array(manner.length).fill(rules.sight.worst);
  const light = new Uint8Array(manner.length).fill(rules.light.worst);
  const [sightUpward, lightUpward] = [upwardOf(rules.sight), upwardOf(rules.light)];
  for (const { bySenses, byEyes, light: seenLight } of party) {
    const seenSight = bySenses.sight;
    let next = 0;
    for (const [y, x0, x1] of bySenses.runs) {
      for (let cell = indexIn(area, x0, y), end = cell + x1 - x0; cell < end; cell++, next++) {
        if ((seenSight[next] - sight[cell]) * sightUpward > 0) sight[cell] = seenSight[next];
        if (manner[cell] === MANNER.unknown) manner[cell] = MANNER.grey;
      }
    }
    next = 0;
    for (const [y, x0, x1] of byEyes.runs) {
      for (let cell = indexIn(area, x0, y), end = cell + x1 - x0; cell < end; cell++, next++) {
        if ((seenLight[next] - light[cell]) * lightUpward > 0) light[cell] = seenLight[next];
        if (!byEyes.grey[next]) manner[cell] = MANNER.colour;
      }
    }
  }
  return { area, manner, sight, light };
}
