import { blockerOf, type Obstacles, polar, roundPoint } from '../../geometry/index.ts';
import {
  type Creature,
  DEFAULT_DARKNESS_LEVEL,
  type Light,
  middleOf,
  type Point,
  STEPS_PER_CELL,
} from '../../scene/index.ts';
import { clippedName, type Doubt, type MapBuilder } from '../importing/builder.ts';
import { depthOf, type Side, sidesAround, type WallsThrough } from '../importing/lights-on-walls.ts';
import { type FoundryCanvas, tidy } from './canvas.ts';
import { darknessPolygons } from './darkness-shape.ts';
import { type FoundryLightConfig, type FoundryLight, QUARTER_TURN, withinTurn } from './schema.ts';
import { HEADROOM, rangeOf } from './storeys.ts';

const ASLEEP: Doubt = [
  'light{s} {is|are} out, as {it works|they work} only at another level of darkness.',
  'Light them',
];
const ELSEWHERE: Doubt = [
  'light{s} on a floor above or below this one came in unlit, and will not light this one.',
  'Light them on this floor',
];
const RAISED: Doubt = ['light{s} overhead or under the floor will shine as if on the floor.', 'Put them out'];
const LEFT_BEHIND: Doubt = [
  'light{s} of a token in a wall will stay behind when the token moves.',
  'Leave those lights out',
];
const DARKNESS_ELSEWHERE: Doubt = [
  'darkness source{s} on a floor above or below this one {was|were} left out.',
  'Darken this floor with them',
];
const DARKNESS: Doubt = [
  'darkness source{s} became magical darkness, which spreads around corners and puts out a weaker light in it.',
  'Leave the darkness out',
];
const SHAPED_DARKNESS: Doubt = [
  'darkness source{s} became magical darkness of a fixed shape, which puts out a weaker light in it.',
  'Leave that darkness out',
];
const DARKNESS_OFF: Doubt = ['darkness source{s} that {is|are} switched off {was|were} left out.', 'Switch them on'];

/** In cells: the least that clears a wall when both it and the light are rounded. */
const CLEARANCE = 2 / STEPS_PER_CELL;

/** In degrees. A cone that reaches no farther than this past its wall was only aimed roughly. */
const SPILL = 15;

/** As many as there are spell levels from the usual one up, with one left over for a light that beats them all. */
const MOST_PRIORITIES = 7;

export const worksAt = (darkness: number, range: FoundryLightConfig['darkness']): boolean =>
  darkness >= (range?.min ?? 0) && darkness <= (range?.max ?? 1);

/** What the readers of one scene's parts share. */
export interface SceneContext {
  readonly map: MapBuilder;
  readonly canvas: FoundryCanvas;
  readonly darkness: number;
  /** The height of the floor that is opened, in the scene's units. */
  readonly floor: number;
  /** The scene has several levels, and only what is on this one is read. */
  readonly isSorted: boolean;
}

/** A light or a darkness source, of the scene's or of a token's. */
export interface FoundryEmitter {
  readonly place: string;
  readonly glow: FoundryLightConfig;
  readonly at: Point;
  /** The feet from a token's middle to its edge, from which Foundry measures. */
  readonly edge?: number;
  readonly carrier?: Creature;
  /** It belongs to another floor, or only hangs above or lies under this one. */
  readonly height?: 'elsewhere' | 'raised';
  readonly name?: string | null;
  readonly rotation?: number | null;
  readonly hidden?: boolean | null;
  readonly throughWalls?: boolean;
  /** Torchlit wrote it, and moved it off its wall. */
  readonly isOurs?: boolean;
}

function heightOf({ canvas, floor, isSorted }: SceneContext, light: FoundryLight): FoundryEmitter['height'] {
  if (isSorted) return undefined;
  const isOverhead = (height: number): boolean => canvas.feet(height - floor) > HEADROOM;
  const range = rangeOf(light);
  if (range) return isOverhead(range.bottom) || (range.bottom < floor && range.top <= floor) ? 'elsewhere' : undefined;
  const elevation = light.elevation ?? floor;
  return isOverhead(elevation) || elevation < floor ? 'raised' : undefined;
}

export function emitterOf(stage: SceneContext, light: FoundryLight, place: string): FoundryEmitter {
  const { map, canvas } = stage;
  const { x, y, name, rotation, hidden, flags } = light;
  const glow = light.config ?? {
    ...light,
    color: light.tintColor,
    darkness: light.darkness ?? { min: light.darknessThreshold },
  };
  // Until version 9, the type "u" for universal let a light through walls, and it and "g" for global gave vision.
  const throughWalls = light.walls === false || light.t === 'u';
  if (light.vision || light.t === 'u' || light.t === 'g') {
    map.notes.count('light{s} showed {its|their} area to every player; here only those with a line of sight see it.');
  }
  const moved = flags?.torchlit?.movedTo.join() === [x, y].join() ? flags?.torchlit : undefined;
  const at = canvas.cell(...(moved?.movedFrom ?? [x, y]));
  return {
    place,
    glow,
    at,
    name,
    rotation,
    hidden,
    throughWalls,
    height: heightOf(stage, light),
    isOurs: moved !== undefined,
  };
}

function colorOf({ color }: FoundryLightConfig): string | undefined {
  const hex = typeof color === 'number' ? `#${color.toString(16).padStart(6, '0')}` : (color ?? '');
  return /^#[\da-f]{6}$/i.test(hex) ? hex : undefined;
}

function isDarkness({ bright, dim, negative, luminosity }: FoundryLightConfig): boolean {
  return Boolean(bright || dim) && (negative === true || Math.min(luminosity ?? 0, bright ?? 0, dim ?? 0) < 0);
}

function coneOf({ glow: { angle }, rotation }: FoundryEmitter): Side | undefined {
  return angle && angle < 360 ? { direction: withinTurn((rotation ?? 0) + QUARTER_TURN), angle } : undefined;
}

function shinesInto(cone: Side, side: Side): boolean {
  const apart = Math.abs(withinTurn(cone.direction - side.direction + 180) - 180);
  return apart <= side.angle / 2 || (cone.angle + side.angle) / 2 - apart > SPILL;
}

/** From just beyond a wall's free end, rounding alone would throw a wide shadow, so that side counts as two. */
const halved = ({ direction, angle }: Side): Side[] =>
  angle > 270
    ? [-1, 1].map((way) => ({ direction: direction + (way * angle) / 4, angle: angle / 2 }))
    : [{ direction, angle }];

/** Foundry ignores a wall that passes through a light, so such a light gets a place on each side that it shines to. */
function placesOf(emitter: FoundryEmitter, through: WallsThrough): Point[] {
  const { at, throughWalls, isOurs } = emitter;
  if (isOurs || throughWalls) return [at];
  const cone = coneOf(emitter);
  const sides = sidesAround(at, through.at(at))
    .flatMap(halved)
    .filter((side) => !cone || shinesInto(cone, side));
  return sides.length > 0 ? sides.map((side) => polar(at, side.direction, CLEARANCE * depthOf(side))) : [at];
}

/** Null stands for the carrier. A place that its light does not reach from there gets a light of its own. */
function placesAround(carrier: Creature, places: readonly Point[], obstacles: Obstacles): (Point | null)[] {
  const apart = places.filter((at) => blockerOf(obstacles, middleOf(carrier), roundPoint(at), 'light'));
  return apart.length < places.length ? [null, ...apart] : apart;
}

function radiiOf({ canvas }: SceneContext, { glow, edge = 0 }: FoundryEmitter): { bright: number; reach: number } {
  const [bright, dim] = [glow.bright, glow.dim].map((radius) =>
    radius ? tidy(canvas.feet(Math.abs(radius)) + edge) : 0,
  );
  return { bright, reach: Math.max(bright, dim) };
}

function addDarkness(
  stage: SceneContext,
  emitter: FoundryEmitter,
  at: Point,
  spellLevel: number,
  obstacles: Obstacles,
): void {
  const { map, canvas } = stage;
  const { glow, hidden, place, throughWalls } = emitter;
  const [radius, cone] = [radiiOf(stage, emitter).reach, coneOf(emitter)];
  const polygons =
    cone || throughWalls
      ? darknessPolygons(obstacles, roundPoint(at), radius / canvas.feetPerCell, cone, throughWalls)
      : undefined;
  if (polygons?.length === 0) {
    map.notes.count('darkness source{s} that {misses|miss} the map {was|were} left out.');
    return;
  }
  const zone = {
    name: clippedName(emitter.name),
    kind: 'darkness',
    ...(polygons ? { polygons } : { circle: { at, radius } }),
    spellLevel: spellLevel === DEFAULT_DARKNESS_LEVEL ? undefined : spellLevel,
  } as const;
  const isElsewhere = emitter.height === 'elsewhere';
  if (isElsewhere || hidden || !worksAt(stage.darkness, glow.darkness)) {
    map.countGuess(isElsewhere ? DARKNESS_ELSEWHERE : DARKNESS_OFF, map.withhold('zones', zone, place));
    return;
  }
  map.countGuess(polygons ? SHAPED_DARKNESS : DARKNESS, { type: 'remove', id: map.add('zones', zone, place).id });
  if (emitter.height) map.notes.count('darkness source{s} overhead or under the floor will darken the floor.');
  if (emitter.carrier) map.notes.count('darkness source{s} will stay behind when {its token moves|their tokens move}.');
}

function addLight(
  stage: SceneContext,
  emitter: FoundryEmitter,
  at: Point | null,
  spellLevel: Light['spellLevel'],
): void {
  const { map } = stage;
  const { glow, carrier, hidden, height } = emitter;
  const { bright, reach } = radiiOf(stage, emitter);
  const works = worksAt(stage.darkness, glow.darkness);
  const light = map.addLight(
    {
      name: clippedName(emitter.name),
      ...(at ? { at } : { carriedBy: carrier?.id }),
      lit: hidden || !works || height === 'elsewhere' ? false : undefined,
      cone: coneOf(emitter),
      bright,
      dim: tidy(reach - bright),
      spellLevel,
      throughWalls: emitter.throughWalls || undefined,
      color: colorOf(glow),
    },
    emitter.place,
  );
  if (spellLevel) map.notes.count('light{s} became magical, to beat the darkness of a lower priority.');
  if (hidden) map.notes.count('hidden light{s} came in unlit.');
  else if (!works) map.guessAbout(ASLEEP, light, { lit: null });
  else if (height === 'elsewhere') map.guessAbout(ELSEWHERE, light, { lit: null });
  else if (height === 'raised') map.guessAbout(RAISED, light, { lit: false });
  if (carrier && at) map.countGuess(LEFT_BEHIND, { type: 'remove', id: light.id });
}

/** Spell levels stand for priorities: the lowest darkness gets the usual level, and a light one more than it beats. */
export function addEmitters(
  stage: SceneContext,
  emitters: readonly FoundryEmitter[],
  through: WallsThrough,
  obstacles: Obstacles,
): void {
  const { notes } = stage.map;
  const dark = new Set(emitters.flatMap(({ glow }) => (isDarkness(glow) ? [glow.priority ?? 0] : [])));
  const priorities = [...dark].sort((a, b) => a - b).slice(0, MOST_PRIORITIES);
  if (dark.size > MOST_PRIORITIES) {
    notes.say(
      `Darkness has over ${MOST_PRIORITIES} priorities; the highest became one, so more lights will beat them.`,
    );
  }
  for (const emitter of emitters) {
    const { glow, carrier } = emitter;
    const lower = priorities.filter((priority) => priority < (glow.priority ?? 0)).length;
    const sides = placesOf(emitter, through);
    const places = carrier && !isDarkness(glow) ? placesAround(carrier, sides, obstacles) : sides;
    notes.count('light{s} {was|were} added, so that a light on a wall shines on both sides.', places.length - 1);
    for (const at of places) {
      if (at && isDarkness(glow))
        addDarkness(stage, emitter, at, DEFAULT_DARKNESS_LEVEL + Math.min(lower, MOST_PRIORITIES - 1), obstacles);
      else addLight(stage, emitter, at, lower > 0 ? DEFAULT_DARKNESS_LEVEL + lower : undefined);
    }
  }
}
