import { type CustomSource, type Light, InputError, type Settings, unknownWord } from '../../scene/index.ts';
import type { Glow } from '../ruleset.ts';
import { CATALOGUE, FLAME, type Source } from './catalogue.ts';
import { radiusAtSize } from './fire-size.ts';

export interface Reach {
  readonly bright: number;
  readonly dim: number;
}

const UNCHANGED: CustomSource = {};
const NO_REACH: Reach = { bright: 0, dim: 0 };
const FEET_OF_ONE_POWER = 20;

/** What the scene says of a source: all of a custom one, or the GM's changes to a built-in one. */
export function changesTo(id: string, { sources }: Settings): CustomSource {
  return sources && Object.hasOwn(sources, id) ? sources[id] : UNCHANGED;
}

export const sourceIds = (settings: Settings): string[] => [
  ...new Set([...CATALOGUE.keys(), ...Object.keys(settings.sources ?? {})]),
];

export const isSource = (id: string, settings: Settings): boolean =>
  CATALOGUE.has(id) || changesTo(id, settings) !== UNCHANGED;

export const unknownSource = (id: string, settings: Settings): string => unknownWord('source', id, sourceIds(settings));

export function sourceOf(id: string, settings: Settings): Source {
  const builtIn = CATALOGUE.get(id);
  if (builtIn) return builtIn;
  if (!isSource(id, settings)) throw new InputError(unknownSource(id, settings));
  const { bright, dim, radius, power = 1 } = changesTo(id, settings);
  // A source that was made for one ruleset alone still needs feet in the others.
  const guess = radius ?? FEET_OF_ONE_POWER * Math.sqrt(Math.max(power, 0));
  const feet = bright === undefined && dim === undefined ? guess : 0;
  const label = id.replaceAll('-', ' ');
  return {
    id,
    label,
    group: 'Custom',
    color: FLAME,
    bright: feet,
    dim: feet,
    duration: Infinity,
    kind: id,
    hooded: true,
  };
}

/** A field as the light overrides it, or else as the scene's changes to its source do. */
export function overrideOf<Field extends keyof CustomSource & keyof Light>(
  field: Field,
  light: Light,
  settings: Settings,
): Light[Field] | CustomSource[Field] {
  return light[field] ?? changesTo(light.source, settings)[field];
}

/** Whether a light has feet of its own, as imported ones do. They then beat its source's row in every ruleset. */
export const hasOwnReach = (light: Light): boolean => light.bright !== undefined || light.dim !== undefined;

/** Whether a light takes light away. That has a meaning only where lights add up. */
export function absorbs(light: Light, settings: Settings): boolean {
  if (hasOwnReach(light) || light.radius !== undefined) return false;
  const power = overrideOf('power', light, settings);
  return power === undefined ? sourceOf(light.source, settings).absorbs === true : power < 0;
}

/** A light's bright and dim feet, before hood and focus. `row` is a ruleset's own figure for the source. */
export function reachOf(light: Light, settings: Settings, row?: Reach): Reach {
  if (absorbs(light, settings)) return NO_REACH;
  const source = sourceOf(light.source, settings);
  const { mediumRadius } = source;
  const growth = mediumRadius && light.size ? radiusAtSize(mediumRadius, light.size) / mediumRadius : 1;
  const changes = changesTo(light.source, settings);
  const base = row ?? source;
  return {
    bright: light.bright ?? (changes.bright ?? base.bright) * growth,
    dim: light.dim ?? (changes.dim ?? base.dim) * growth,
  };
}

/** A source without a hood behaves as one whose hood is up. */
export function hoodOf(light: Light, settings: Settings): NonNullable<Light['hood']> {
  return light.hood && sourceOf(light.source, settings).hooded ? light.hood : 'up';
}

/** All that a lowered hood lets out. */
export const underHood = ({ bright, dim }: Reach): Reach => ({ bright: 0, dim: Math.min(5, bright + dim) });

export function labelOf(light: Light, settings: Settings): string {
  return light.name || changesTo(light.source, settings).name || sourceOf(light.source, settings).label;
}

/** The glow of a light where spell levels decide what beats magical darkness. */
export function glowOf(light: Light, settings: Settings): Glow {
  const source = sourceOf(light.source, settings);
  const spellLevel = overrideOf('spellLevel', light, settings);
  const magical = overrideOf('magical', light, settings) ?? source.magical ?? spellLevel !== undefined;
  return {
    label: labelOf(light, settings),
    color: overrideOf('color', light, settings) ?? source.color,
    magical,
    pierces: magical ? (spellLevel ?? source.spellLevel ?? 0) : 0,
    outlinesCarrier: source.outlinesCarrier === true,
  };
}
