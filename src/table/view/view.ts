import { scalesOf } from '../../rules/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import { recall, recallsRock } from '../memory/recall.ts';
import { segmentOf, traceOf, withTraces } from '../memory/traces.ts';
import {
  guiseOf,
  type PlayerView,
  type PresentView,
  type SeenLight,
  type SeenWall,
  viewersAmong,
  wallInGuise,
} from '../player-view.ts';
import type { Plan } from './field.ts';
import { pooledFigures, type SeenFigures } from './figures.ts';
import { pooledLights } from './lights.ts';
import { compareNumbers, compareWalls, distinct } from './order.ts';
import { bestRows, cellsOf } from './rows.ts';
import { type Sighting, sightingOf } from './sighting.ts';

/** What a party perceives, in the form in which it is compared and sent. One creature is a party of one. */
export interface Scenery extends Pick<Sighting, 'rules' | 'scales' | 'grid' | 'rock' | 'rows'> {
  readonly lights: readonly SeenLight[];
  /** Each member's own. */
  readonly plans: readonly Plan[];
  readonly figures: SeenFigures;
}

export function sceneryOf(party: readonly Sighting[]): Scenery {
  const [{ rules, scales, grid, rock }] = party;
  const ruleset = scalesOf(scales);
  return {
    rules,
    scales,
    grid,
    rock,
    lights: pooledLights(
      party.map(({ lights, eyeOutlines, plan }) => ({ lights, outlines: eyeOutlines ?? plan.outlines })),
      grid.distance,
    ),
    rows: party.map(({ rows }) => rows).reduce((a, b) => bestRows(ruleset, a, b)),
    plans: party.map(({ plan }) => plan),
    figures: pooledFigures(
      ruleset.sight,
      party.map(({ figures }) => figures),
    ),
  };
}

/** A door that two see in part is one door. Walls may overlap, which does not show. */
function pooledWalls(plans: readonly Plan[]): readonly SeenWall[] {
  if (plans.length === 1) return plans[0].walls;
  const walls = distinct(
    plans.flatMap((plan) => plan.walls),
    compareWalls,
  );
  const doors = withTraces(
    [],
    walls.filter(({ kind }) => kind === 'door').map((door) => traceOf(door, guiseOf(door))),
  );
  const whole = doors.map((trace) => wallInGuise(segmentOf(trace), trace[4]));
  return [...walls.filter(({ kind }) => kind !== 'door'), ...whole].sort(compareWalls);
}

export function viewOfScenery({ rules, scales, grid, rock, rows, lights, plans, figures }: Scenery): PresentView {
  const outlines = distinct(
    plans.flatMap((plan) => plan.outlines),
    compareNumbers,
  );
  return {
    rules,
    scales,
    grid,
    rock,
    ...cellsOf(scalesOf(scales), rows),
    lights,
    outlines,
    walls: pooledWalls(plans),
    ...figures,
  };
}

/** Those who neither see nor remember any wall or rock are not told what it is made of. */
export function rockShown({ rock, plans }: Scenery, isRemembered: () => boolean): Scenery['rock'] {
  const isSeen = (): boolean => plans.some(({ walls }) => walls.some(({ kind }) => kind === 'wall'));
  return rock === 'masonry' || isSeen() || isRemembered() ? rock : 'masonry';
}

/** What one creature perceives, or several together. It shares no buffer with the simulation. */
export function presentView(simulation: Simulation, ids: readonly string[]): PresentView {
  const party = viewersAmong(simulation.scene, ids).map((id) => sightingOf(simulation, id));
  const { feetPerCell, distance } = simulation.scene.settings.grid;
  const nobody = {
    rules: simulation.rules.id,
    scales: simulation.rules.scales,
    grid: { feetPerCell, distance },
    rock: 'masonry' as const,
    rows: [],
    lights: [],
    plans: [],
    figures: pooledFigures(simulation.rules.sight, []),
  };
  const scenery = party.length > 0 ? sceneryOf(party) : nobody;
  return viewOfScenery({ ...scenery, rock: rockShown(scenery, () => recallsRock(simulation.scene, ids)) });
}

/** The same, with what they remember. */
export const playerView = (simulation: Simulation, ids: readonly string[]): PlayerView => ({
  ...presentView(simulation, ids),
  memory: recall(simulation.scene, ids),
});
