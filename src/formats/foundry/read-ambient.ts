// The light that is everywhere, and the regions that change it.
import { type Ambient, batch, checkShape, type Edit, type Polygon } from '../../scene/index.ts';
import { clippedName, type Doubt } from '../importing/builder.ts';
import { tidy } from './canvas.ts';
import { type SceneContext, worksAt } from './read-lights.ts';
import { outlinesOf } from './region-shapes.ts';
import {
  ADJUST_DARKNESS,
  ADJUSTMENTS,
  adjustmentSchema,
  DUSK,
  type FoundryRegion,
  type FoundryScene,
} from './schema.ts';

const GLOBAL_LIGHT: Doubt = ['Global light is on, and lights the map through walls and roofs.', 'Make the map dark'];
const NO_VISION: Doubt = [
  'Token vision is off, so the whole map is bright. Unlike in Foundry, walls still hide what is behind them.',
  'Make the map dark',
];
const SWITCHED_OFF: Doubt = [
  'region{s}@ that would change the darkness {is|are} switched off, and will be lit like the rest of the map.',
  'Switch the regions on',
];

const OUTCOMES: Partial<Record<Ambient, string>> = {
  darkest: 'region{s}@ became {an area|areas} that only lights will light.',
  dim: 'region{s}@ became {an area|areas} of dim light.',
  bright: 'region{s}@ became {an area|areas} of bright light.',
};

/** By a behaviour's type, what follows from leaving it out; null if it has no bearing on light, sight or movement. */
const LOSSES: readonly [RegExp, string | null][] = [
  [/^(adjustDarknessLevel|suppressWeather|displayScrollingText)$/, null],
  [/^(teleportToken|changeLevel)$/, 'region{s}@ led to another place or level; here a creature that enters stays put.'],
  [/^modifyMovementCost$|difficultTerrain$/, 'region{s}@ changed the cost of walking, and will be plain floor.'],
  [
    /^defineSurface$/,
    'region{s}@ {was a floor or ceiling|were floors or ceilings}, and will stop no light, sight or fall.',
  ],
  [/^applyActiveEffect$/, 'region{s}@ gave tokens an effect; here nobody who enters is blinded, hidden or slowed.'],
  [/^pauseGame$/, 'region{s}@ paused the game; here players will walk on through.'],
  [/^/, 'region{s}@ ran a script or another action; here entering changes no light, wall or creature.'],
];

export const darknessOf = (file: FoundryScene): number => file.environment?.darknessLevel ?? file.darkness ?? 0;

export function ambientAt(file: FoundryScene, darkness: number): Ambient {
  if (file.tokenVision === false) return 'bright';
  const old = { enabled: file.globalLight, bright: false, darkness: { max: file.globalLightThreshold } };
  const { enabled, bright, darkness: range } = file.environment?.globalLight ?? old;
  if (!enabled || !worksAt(darkness, range)) return 'darkest';
  return bright || darkness < DUSK ? 'bright' : 'dim';
}

function adjusted(darkness: number, system: unknown, place: string): number {
  const adjustment = checkShape(adjustmentSchema, system, place);
  const modifier = adjustment?.modifier ?? 0;
  if (adjustment?.mode === ADJUSTMENTS.brighten) return tidy(darkness * (1 - modifier));
  return adjustment?.mode === ADJUSTMENTS.darken ? tidy(1 - (1 - darkness) * (1 - modifier)) : modifier;
}

function polygonsOf({ map, canvas }: SceneContext, { name, shapes }: FoundryRegion): Polygon[] {
  return (shapes ?? []).flatMap((shape) => {
    const outlines = outlinesOf(shape, canvas);
    if (!outlines) {
      map.notes.countNamed('shape{s} of a region@ could not be read, and will be lit like what lies around.', name);
    }
    return (outlines ?? []).flatMap((points) =>
      points.length < 3 ? [] : { points, ...(shape.hole && { hole: true }) },
    );
  });
}

function reachesFloor({ elevation }: FoundryRegion, floor: number): boolean {
  const top = elevation?.top ?? Infinity;
  return (elevation?.bottom ?? floor) <= floor && (top > floor || (top === floor && elevation?.topInclusive !== false));
}

interface Adjustment {
  readonly region: FoundryRegion;
  readonly place: string;
  readonly darkness: number;
  readonly isOn: boolean;
}

/** Notes what else the region does. */
function adjustmentOf(
  { map: { notes }, darkness, floor }: SceneContext,
  region: FoundryRegion,
  place: string,
): Adjustment[] {
  const behaviours = region.behaviors ?? [];
  const losses = new Set(
    behaviours.flatMap(({ type, disabled }) =>
      disabled ? [] : (LOSSES.find(([types]) => types.test(type))?.[1] ?? []),
    ),
  );
  for (const loss of losses) notes.countNamed(loss, region.name);
  const all = behaviours.flatMap(({ type, disabled, system }, index): Adjustment[] => {
    if (type !== ADJUST_DARKNESS) return [];
    const level = adjusted(darkness, system, `${place}.behaviors[${index}].system`);
    return [{ region, place, darkness: level, isOn: !disabled && !region.hidden }];
  });
  if (all.length === 0 || reachesFloor(region, floor)) {
    return all.sort((a, b) => Number(b.isOn) - Number(a.isOn) || a.darkness - b.darkness).slice(0, 1);
  }
  notes.countNamed(
    'region{s}@ changed the darkness only above or below this floor, which will be lit like the rest of the map.',
    region.name,
  );
  return [];
}

/** Makes an area of each region that changes the darkness. */
export function addAmbient(stage: SceneContext, file: FoundryScene, regions: Iterable<[FoundryRegion, string]>): void {
  const { map } = stage;
  const doubt = file.tokenVision === false ? NO_VISION : GLOBAL_LIGHT;
  const darkening: Edit[] = [{ type: 'configure', set: { ambient: 'darkest' } }];
  const adjustments = [...regions].flatMap(([region, place]) => adjustmentOf(stage, region, place));
  // Where regions overlap, the least dark holds in Foundry, and the last one here.
  for (const { region, place, darkness, isOn } of adjustments.sort((a, b) => b.darkness - a.darkness)) {
    const [ambient, polygons] = [ambientAt(file, darkness), polygonsOf(stage, region)];
    if (polygons.length === 0) continue;
    const zone = { name: clippedName(region.name), kind: 'area', ambient, polygons } as const;
    if (!isOn) {
      map.notes.countNamed(SWITCHED_OFF[0], region.name);
      map.offer(SWITCHED_OFF, [map.withhold('zones', zone, place)]);
      continue;
    }
    darkening.push({ type: 'update', id: map.add('zones', zone, place).id, set: { ambient: 'darkest' } });
    map.notes.countNamed(OUTCOMES[ambient] as string, region.name);
    if (region.restriction?.enabled) {
      map.notes.countNamed('region{s}@ that walls stopped will change the light behind those walls too.', region.name);
    }
    if (region.attachment?.token) {
      map.notes.countNamed('region{s}@ will stay behind when {its token moves|their tokens move}.', region.name);
    }
  }
  if (map.scene.settings.ambient !== 'darkest') map.guess(doubt, batch(darkening));
}
