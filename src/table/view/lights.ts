// Which lights a creature is shown as shapes. The rest reach it only as the values of cells.
import FlatQueue from 'flatqueue';
import { distance, samePoint } from '../../geometry/index.ts';
import { type Box, type Creature, type DistanceRule, type Light, middleOf, type Point } from '../../scene/index.ts';
import type { BoxedEmitter, LightShape, Simulation } from '../../simulation/index.ts';
import type { SeenLight } from '../player-view.ts';
import type { Plan } from './field.ts';
import { depthsOf, depthsWithin, limitsOf, type RayLimits, tighterOf } from './light-cut.ts';
import { compareLights, compareNumbers, distinct } from './order.ts';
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

/** The lights that fall on the cells that a creature's eyes see, within a box around those, and the ids of those that may but get no shape. */
export function lightsOn(
  simulation: Simulation,
  self: Creature,
  rows: Rows,
  area: Box,
  perceives: (id: string) => boolean,
  known: Falls,
): { shaped: WholeLight[]; unshaped: Set<string> } {
  const [shaped, unshaped, here] = [[] as WholeLight[], new Set<string>(), middleOf(self)];
  if (rows.length === 0) return { shaped, unshaped };
  const fallsOnRows = (emitter: BoxedEmitter): boolean => {
    const [{ light, at }, kept] = [emitter, known.get(emitter.light)];
    if (kept && samePoint(kept.at, at)) return kept.falls;
    const falls = simulation.fallsOn(emitter, area, (y, x0, x1) => someRunIn(rows, y, x0, x1));
    known.set(light, { at, falls });
    return falls;
  };
  const emitters = simulation.shiningOn(area, self.id);
  const isShown = ({ light: { carriedBy } }: BoxedEmitter): boolean => carriedBy === undefined || perceives(carriedBy);
  for (const { light } of emitters) unshaped.add(light.id);
  let last: BoxedEmitter | undefined;
  for (const emitter of nearestFirst(emitters, here)) {
    // Lights in one place go together, or the scene's order would show.
    if (shaped.length >= MOST_SHAPES && !(last && samePoint(last.at, emitter.at))) break;
    if (!isShown(emitter)) continue;
    unshaped.delete(emitter.light.id);
    if (!fallsOnRows(emitter)) continue;
    shaped.push(wholeLightOf(simulation.shapeOf(emitter)));
    last = emitter;
  }
  return { shaped, unshaped };
}

/** Of hundreds, only the first few may be asked for. */
function* nearestFirst(emitters: readonly BoxedEmitter[], here: Point): Generator<BoxedEmitter> {
  const queue = new FlatQueue<BoxedEmitter>();
  for (const emitter of emitters) queue.push(emitter, distance(emitter.at, here));
  while (queue.length > 0) {
    const [away, tied] = [queue.peekValue(), [] as BoxedEmitter[]];
    while (queue.length > 0 && queue.peekValue() === away) tied.push(queue.pop() as BoxedEmitter);
    yield* tied.sort((a, b) => compareNumbers(a.at, b.at));
  }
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

/** The limits that one set of outlines puts on lights, by their keys. A higher `serial` is a newer view. */
interface KnownLimits {
  readonly outlines: Plan['outlines'];
  readonly rule: DistanceRule;
  readonly serial: number;
  readonly byLight: Map<string, RayLimits>;
}

const knownLimits = new WeakMap<Plan['outlines'], KnownLimits>();
let lastSerial = 0;
/** What two limits come to together. */
const pooled = new WeakMap<RayLimits, WeakMap<RayLimits, RayLimits>>();
const seenLights = new WeakMap<RayLimits, SeenLight>();

function kept<Key, Value>(
  map: { get(key: Key): Value | undefined; set(key: Key, value: Value): unknown },
  key: Key,
  make: () => Value,
): Value {
  let value = map.get(key);
  if (value === undefined) map.set(key, (value = make()));
  return value;
}

function knownLimitsOf(outlines: Plan['outlines'], rule: DistanceRule): KnownLimits {
  const known = knownLimits.get(outlines);
  if (known?.rule === rule && known.byLight.size <= MOST_KEPT) return known;
  const fresh = { outlines, rule, serial: ++lastSerial, byLight: new Map() };
  knownLimits.set(outlines, fresh);
  return fresh;
}

const pooledWith = (one: RayLimits, other: RayLimits): RayLimits =>
  kept(
    kept(pooled, one, () => new WeakMap()),
    other,
    () => tighterOf(one, other),
  );

/** Each light that one of a party is shown, cut to all that they see.  */
export function pooledLights(party: readonly LightsInView[], rule: DistanceRule): SeenLight[] {
  const lights = new Map(party.flatMap((member) => member.lights).map((light) => [light.key, light]));
  // Those who have stood longest come first, so that what they see together is known already.
  const members = party.map(({ outlines }) => knownLimitsOf(outlines, rule)).sort((a, b) => a.serial - b.serial);
  const seen = Array.from(lights.values(), ({ key, at, color, flickers, rings, depths }) => {
    const reach = rings[rings.length - 1][0];
    const limits = members
      .map(({ outlines, byLight }) => kept(byLight, key, () => limitsOf(at, depths, reach, rule, outlines)))
      .reduce(pooledWith);
    return kept(seenLights, limits, () => ({ at, color, flickers, rings, depths: depthsWithin(limits) }));
  });
  return distinct(seen, compareLights);
}
