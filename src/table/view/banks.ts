// A bank is heavy fog or magical darkness as it is seen from outside. Its face shows wherever a wall in its place would.
import { grown, overlaps } from '../../geometry/index.ts';
import { type Box, type Creature, DEFAULT_DENSITY, type Run, spaceOf, type Zone } from '../../scene/index.ts';
import { BANK, type Simulation } from '../../simulation/index.ts';
import { NEIGHBOURS } from './cell-set.ts';
import { holdsRun, type Rows, someRunIn } from './rows.ts';
import { HAIR } from './segments.ts';
import type { FieldOfView } from './field-of-view.ts';

const SIDEWAYS = NEIGHBOURS.filter(([dx, dy]) => dx === 0 || dy === 0);

function bankOf({ kind, density = DEFAULT_DENSITY }: Zone): number {
  if (kind === 'darkness') return BANK.darkness;
  return kind === 'fog' && density === 'heavy' ? BANK.fog : BANK.none;
}

export function standsInFog(simulation: Simulation, creature: Creature): boolean {
  const space = spaceOf(creature);
  const isOver = ([y, x0, x1]: Run): boolean => overlaps(space, { minX: x0, minY: y, maxX: x1, maxY: y + 1 });
  return simulation.zoneCells(space).some(({ zone, runs }) => bankOf(zone) === BANK.fog && runs.some(isOver));
}

/** The seen cells that have the face of an unseen bank on one of their sides, as rows with its kind for a look. */
export function banksBeside(simulation: Simulation, fields: readonly FieldOfView[], byEyes: Rows, area: Box): Rows {
  const shapes = fields.filter(({ sense }) => sense === 'sight').map(({ shape }) => shape);
  const found = new Map<number, Map<number, number>>();
  for (const { zone, runs } of shapes.length > 0 ? simulation.zoneCells(grown(area, 1)) : []) {
    const bank = bankOf(zone);
    for (const [y, x0, x1] of bank === BANK.none ? [] : runs) {
      for (const [dx, dy] of SIDEWAYS) {
        if (!someRunIn(byEyes, y + dy, x0 + dx, x1 + dx)) continue;
        for (let x = Math.max(x0, area.minX - 1); x < x1 && x <= area.maxX; x++) {
          if (!holdsRun(byEyes, x + dx, y + dy) || holdsRun(byEyes, x, y)) continue;
          if (bank === BANK.darkness && !simulation.isDarkened(x, y)) continue;
          if (!shapes.some((shape) => shape.holds(x + 0.5 + dx * (0.5 - HAIR), y + 0.5 + dy * (0.5 - HAIR)))) continue;
          const row = found.get(y + dy) ?? new Map<number, number>();
          found.set(y + dy, row.set(x + dx, Math.max(bank, row.get(x + dx) ?? 0)));
        }
      }
    }
  }
  return inOrder(found).map(([y, row]) => [y, ...inOrder(row).flatMap(([x, bank]) => [x, x + 1, 0, 0, bank])]);
}

const inOrder = <Value>(map: ReadonlyMap<number, Value>): [number, Value][] => [...map].sort((a, b) => a[0] - b[0]);
