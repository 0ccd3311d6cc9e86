import { holdsCell, originOf } from '../../geometry/index.ts';
import {
  type Action,
  actionsFor,
  isBetter,
  rulesOf,
  type Scale,
  statesOf,
  unnamedLight,
  unnamedSources,
} from '../../rules/index.ts';
import {
  type Creature,
  isOpenWay,
  type Light,
  middleOf,
  type Point,
  type Scene,
  spaceOf,
  type Writable,
} from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import type { CarriedLight, PlayerView, SeenCreature } from '../player-view.ts';
import { standsInFog } from './banks.ts';
import { offersTo } from './offers.ts';
import { compareNumbers, compareTexts, distinct } from './order.ts';
import { HAIR } from './segments.ts';
import { covers, type FieldOfView } from './field-of-view.ts';

export interface Carried {
  readonly light: Light;
  readonly actions: readonly Action[];
  readonly shown: CarriedLight;
}

function carriedOf(light: Light, scene: Scene): Carried {
  const { settings } = scene;
  const rules = rulesOf(settings);
  const { label } = rulesOf(unnamedSources(settings)).sources.kindOf(unnamedLight(light));
  const isCone = (rules.outputOf(light)?.coneAngle ?? 360) < 360;
  const actions = actionsFor(light, scene).filter(({ forPlayers, disabled }) => forPlayers && !disabled);
  const shown = {
    label,
    burning: rules.sources.isBurning(light),
    secondsLeft: rules.sources.timeLeft(light),
    low: rules.sources.isLow(light),
    direction: isCone ? (light.cone?.direction ?? 0) : null,
    actions: actions.map(({ id, label: words }) => ({ id, label: words })),
  };
  return { light, actions, shown };
}

/** By name, and those of one name in the scene's order, so that a light keeps its place when it is lit or put out. */
export function carriedLights(scene: Scene, ids: readonly string[]): Carried[] {
  const lights = scene.lights.filter(({ carriedBy }) => carriedBy !== undefined && ids.includes(carriedBy));
  return lights.map((light) => carriedOf(light, scene)).sort((a, b) => compareTexts(a.shown.label, b.shown.label));
}

/** The creatures and lights that one creature perceives. The ids let a party's be put together, and go no farther. */
export interface Figures {
  readonly creatures: readonly { readonly id: string; readonly isUnmasked: boolean; readonly token: SeenCreature }[];
  readonly markers: readonly { readonly id: string; readonly at: Point }[];
  /** One that is carried shows only if somebody sees its carrier. */
  readonly flames: readonly (PlayerView['flames'][number] & { readonly carriedBy?: string })[];
  readonly ways: PlayerView['ways'];
  readonly carried: readonly CarriedLight[];
  readonly offers: PlayerView['offers'];
}

export type SeenFigures = Pick<PlayerView, 'creatures' | 'markers' | 'flames' | 'ways' | 'carried' | 'offers'>;

const ALL_ROUND: readonly Point[] = [
  [1, 1],
  [-1, 1],
  [1, -1],
  [-1, -1],
];

function flamesIn(simulation: Simulation, fields: readonly FieldOfView[]): Figures['flames'] {
  const isInView = (field: FieldOfView, at: Point): boolean => {
    if (!field.cells.hasAnyAround(Math.floor(at[0]), Math.floor(at[1]))) return false;
    const origin = originOf(simulation.obstacles, at, 'sight');
    if (!origin) return false;
    // A flame on a wall burns on one side of it, and any other shows from all round.
    const ways = origin.nudgeX === 0 ? ALL_ROUND : [[origin.nudgeX, origin.nudgeY / 1000]];
    return ways.some(([dx, dy]) => covers(field, at[0] + dx * HAIR, at[1] + dy * HAIR));
  };
  return fields
    .filter(({ sense }) => sense !== 'effect')
    .flatMap((field) => simulation.emittersIn(field.cells.box).filter(({ at }) => isInView(field, at)))
    .map(({ at, output, light }) => ({ at, color: output.color, carriedBy: light.carriedBy }));
}

export function figuresOf(
  simulation: Simulation,
  self: Creature,
  isSeen: (x: number, y: number) => boolean,
  fields: readonly FieldOfView[],
): Figures {
  const { scene, rules } = simulation;
  const { creatures: perceived, unmasked } = simulation.perceived(self.id, isSeen);
  const tokenOf = (creature: Creature, sight: number): Figures['creatures'][number] => {
    const { id, cell, size, player = false, introduced, color = null, portrait = null, face = null } = creature;
    const badges = statesOf(creature).filter((state) => state === 'flying' || player || creature === self);
    const [own, isUnmasked] = [creature === self, unmasked.has(id)];
    const name = (isUnmasked && creature.trueForm) || ((own || player || introduced) && creature.name) || null;
    const senses = own ? simulation.visionOf(id).senses : [];
    const token: Writable<SeenCreature> = { cell, size, own, player, name, color, portrait, face, sight, senses };
    if (badges.length > 0) token.badges = badges;
    if (own && standsInFog(simulation, self)) token.inFog = true;
    return { id, isUnmasked, token };
  };
  const [creatures, markers] = [[tokenOf(self, rules.sight.best)], [] as Figures['markers'][number][]];
  for (const [id, sight] of perceived) {
    const other = simulation.creature(id);
    if (sight === 'sensed') markers.push({ id, at: middleOf(other) });
    else creatures.push(tokenOf(other, sight));
  }
  const flames = flamesIn(simulation, fields);
  return {
    creatures,
    markers,
    flames,
    ways: scene.pins
      .filter(isOpenWay)
      .filter(({ cell }) => isSeen(...cell) || holdsCell(spaceOf(self), ...cell))
      .map(({ cell, kind }) => ({ cell, kind })),
    carried: carriedLights(scene, [self.id]).map(({ shown }) => shown),
    offers: offersTo(simulation.obstacles, self, { creatures: creatures.map(({ token }) => token), flames }).map(
      ({ label }) => label,
    ),
  };
}

/** What several perceive between them. */
export function pooledFigures(scale: Scale, party: readonly Figures[]): SeenFigures {
  const seen = new Map<string, Figures['creatures'][number]>();
  for (const one of party.flatMap(({ creatures }) => creatures)) {
    const other = seen.get(one.id);
    if (!other) {
      seen.set(one.id, one);
      continue;
    }
    const lead = one.token.own ? one : other;
    const {
      isUnmasked,
      token: { name },
    } = one.isUnmasked ? one : other.isUnmasked ? other : lead;
    const { sight } = (isBetter(scale, one.token.sight, other.token.sight) ? one : other).token;
    const token = name === lead.token.name && sight === lead.token.sight ? lead.token : { ...lead.token, name, sight };
    seen.set(one.id, { id: one.id, isUnmasked, token });
  }
  const creatures = Array.from(seen.values(), ({ token }) => token);
  const markers = party.flatMap((figures) => figures.markers).filter(({ id }) => !seen.has(id));
  const flames = party
    .flatMap((figures) => figures.flames)
    .filter(({ carriedBy }) => carriedBy === undefined || seen.has(carriedBy));
  return {
    creatures: creatures.sort(
      (a, b) => compareNumbers(a.cell, b.cell) || compareTexts(JSON.stringify(a), JSON.stringify(b)),
    ),
    markers: distinct(
      markers.map(({ at }) => at),
      compareNumbers,
    ),
    flames: distinct(
      flames.map(({ at, color }) => ({ at, color })),
      (a, b) => compareNumbers(a.at, b.at) || compareTexts(a.color, b.color),
    ),
    ways: distinct(
      party.flatMap(({ ways }) => ways),
      (a, b) => compareNumbers(a.cell, b.cell) || compareTexts(a.kind, b.kind),
    ),
    carried: party.flatMap(({ carried }) => carried).sort((a, b) => compareTexts(a.label, b.label)),
    offers: party.length === 1 ? party[0].offers : [],
  };
}
