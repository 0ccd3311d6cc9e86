// Which lights a creature is shown as shapes. The rest reach it only as the values of cells.
import { distance, samePoint } from '../../geometry/index.ts';
import { type Box, type Creature, type DistanceRule, type Light, middleOf, type Point } from '../../scene/index.ts';
import type { BoxedEmitter, LightShape, Simulation } from '../../simulation/index.ts';
import type { SeenLight } from '../player-view.ts';
import type { Plan } from './field.ts';
import { depthsOf, depthsWithin, type RayLimits, limitsOf } from './light-cut.ts';
import { compareLights, distinct } from './order.ts';
import { polygonsOf } from './polygons.ts';
import { holdsRun, type Rows, someRunIn } from './rows.ts';
import type { FieldOfView } from './field-of-view.ts';

/** The nearest so many, which bounds the time and the bytes of a step. */
const MOST_SHAPES = 16;

/** A light's whole shape, which stays with the host. */
export interface WholeLight extends Omit<LightShape, 'edges'> {
  /** Equal for equal shapes, also after they have come from a worker. */
  readonly key: string;
  readonly depths: Float32Array;
}

const wholeLights = new WeakMap<LightShape, WholeLight>();

function wholeLightOf(shape: LightShape): WholeLight {
  const known = wholeLights.get(shape);
  if (known) return known;
  const { edges, ...rest } = shape;
  const depths = depthsOf(edges);
  let hash = 0;
  for (const bits of new Int32Array(depths.buffer)) hash = Math.imul(hash ^ bits, 0x01000193) ^ (hash >>> 15);
  const whole = { ...rest, depths, key: `${JSON.stringify(rest)} ${hash}` };
  wholeLights.set(shape, whole);
  return whole;
}

/** By light, where it stood and whether it fell on one set of seen cells. */
export type Falls = WeakMap<Light, { readonly at: Point; readonly falls: boolean }>;

/** The lights that fall on the cells that a creature's eyes see, within a box around those. */
export function lightsOn(
  simulation: Simulation,
  self: Creature,
  rows: Rows,
  area: Box,
  perceives: (id: string) => boolean,
  known: Falls,
): { shaped: WholeLight[]; unshaped: Set<Light> } {
  const [shaped, unshaped, here] = [[] as WholeLight[], new Set<Light>(), middleOf(self)];
  if (rows.length === 0) return { shaped, unshaped };
  const fallsOnRows = (emitter: BoxedEmitter): boolean => {
    const [{ light, at }, kept] = [emitter, known.get(emitter.light)];
    if (kept && samePoint(kept.at, at)) return kept.falls;
    const falls = simulation.fallsOn(emitter, area, (y, x0, x1) => someRunIn(rows, y, x0, x1));
    known.set(light, { at, falls });
    return falls;
  };
  const emitters = simulation
    .shiningOn(area, self.id)
    .map((emitter) => ({ emitter, away: distance(emitter.at, here) }))
    .sort((a, b) => a.away - b.away || a.emitter.at[0] - b.emitter.at[0] || a.emitter.at[1] - b.emitter.at[1]);
  let last: BoxedEmitter | undefined;
  for (const { emitter } of emitters) {
    const { carriedBy } = emitter.light;
    // Lights in one place go together, or the scene's order would show.
    const isTooMany = shaped.length >= MOST_SHAPES && !(last && samePoint(last.at, emitter.at));
    if (isTooMany || (carriedBy !== undefined && !perceives(carriedBy))) {
      unshaped.add(emitter.light);
    } else if (fallsOnRows(emitter)) {
      shaped.push(wholeLightOf(simulation.shapeOf(emitter)));
      last = emitter;
    }
  }
  return { shaped, unshaped };
}

/**
 * The outlines of the ground on which a creature would see the edges of light: what its eyes see, outside magical
 * darkness. Null if that is all of its fields.
 */
export function outlinesForLight(
  simulation: Simulation,
  fields: readonly FieldOfView[],
  byEyes: Rows,
  area: Box,
): Plan['outlines'] | null {
  const zones = byEyes.length > 0 ? simulation.zoneCells(area).filter(({ zone }) => zone.kind === 'darkness') : [];
  const dark: Point[] = [];
  for (const [y, x0, x1] of zones.flatMap(({ runs }) => runs)) {
    if (someRunIn(byEyes, y, x0, x1)) for (let x = x0; x < x1; x++) if (holdsRun(byEyes, x, y)) dark.push([x, y]);
  }
  const ofEyes = fields.filter(({ sense }) => sense !== 'effect');
  if (dark.length === 0 && ofEyes.length === fields.length) return null;
  return ofEyes.flatMap((field) => polygonsOf({ ...field, cells: field.cells.without(dark) }));
}

/** The lights of one who looks, and the ground on which it would see any light. */
export interface LightsInView {
  readonly lights: readonly WholeLight[];
  readonly outlines: Plan['outlines'];
}

/** A light that moves leaves an entry for each place. */
const MOST_KEPT = 256;
const kept = new WeakMap<Plan['outlines'], Map<string, RayLimits>>();

function keptLimits(light: WholeLight, rule: DistanceRule, outlines: Plan['outlines']): RayLimits {
  const known = kept.get(outlines) ?? new Map<string, RayLimits>();
  kept.set(outlines, known);
  if (known.size > MOST_KEPT) known.clear();
  const [key, reach] = [light.key + rule, light.rings[light.rings.length - 1][0]];
  const limits = known.get(key) ?? limitsOf(light.at, light.depths, reach, rule, outlines);
  known.set(key, limits);
  return limits;
}

/** By the first member's limits, what was last made of them for a party of each size. */
const cut = new WeakMap<RayLimits, { readonly limits: readonly RayLimits[]; readonly seen: SeenLight }[]>();

function seenLightOf({ at, color, flickers, rings }: WholeLight, limits: readonly RayLimits[]): SeenLight {
  const known = cut.get(limits[0]) ?? [];
  cut.set(limits[0], known);
  if (!known[limits.length]?.limits.every((one, member) => one === limits[member])) {
    known[limits.length] = { limits, seen: { at, color, flickers, rings, depths: depthsWithin(limits) } };
  }
  return known[limits.length].seen;
}

/** Each light that one of a party is shown, cut to all that they see. */
export function pooledLights(party: readonly LightsInView[], rule: DistanceRule): SeenLight[] {
  const lights = new Map(party.flatMap((member) => member.lights).map((light) => [light.key, light]));
  const seen = Array.from(lights.values(), (light) =>
    seenLightOf(
      light,
      party.map(({ outlines }) => keptLimits(light, rule, outlines)),
    ),
  );
  return distinct(seen, compareLights);
}
