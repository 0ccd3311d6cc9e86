import type { Light, Settings } from '../../scene/index.ts';
import type { Band, Radiance, SourceRules } from '../ruleset.ts';
import { angleAtFocus, builtInFocus, coneAngleOf, coneWords, focusOf } from '../sources/beam.ts';
import { burnsUnder } from '../sources/burning.ts';
import { radiusAtSize } from '../sources/fire-size.ts';
import {
  absorbs,
  changesTo,
  glowOf,
  hasOwnReach,
  hoodOf,
  overrideOf,
  type Reach,
  reachOf,
  sourceOf,
  underHood,
} from '../sources/form.ts';
import { rounded } from '../wording.ts';
import { house, ROWS } from './table.ts';

interface Output {
  readonly radius: number;
  readonly percent: number;
}

const BAND_LABELS = ['first band', 'second band', 'third band', 'fourth band', 'fifth band'];
const LOSS_PER_BAND = 20;
const ABOVE_EVERY_SPELL_LEVEL = 10;
const NOTHING: Output = { radius: 0, percent: 0 };

const bandCount = (percent: number): number => Math.ceil(percent / LOSS_PER_BAND);

/** The bright feet become the radius, which grows if the bands would end short of the dim feet. */
function fromReach({ bright, dim }: Reach, settings: Settings): Output {
  if (bright + dim === 0) return NOTHING;
  const percent = bright > 0 ? 100 : house.get('dim-only', settings);
  return { radius: Math.max(bright, (bright + dim) / bandCount(percent)), percent };
}

/** A light's radius and percentage, before hood and focus. */
function valuesOf(light: Light, settings: Settings): Output {
  if (absorbs(light, settings)) return NOTHING;
  const ownReach = hasOwnReach(light);
  const row = ownReach ? undefined : ROWS.get(light.source);
  const neutral = fromReach(reachOf(light, settings), settings);
  const changes = changesTo(light.source, settings);
  const stated = ownReach ? undefined : (changes.radius ?? row?.radius);
  const size = sourceOf(light.source, settings).mediumRadius ? light.size : undefined;
  const radius =
    stated === undefined ? neutral.radius / builtInFocus(light, settings) : radiusAtSize(stated, size ?? 'medium');
  const percent = row || neutral === NOTHING ? (row?.percent ?? 100) : neutral.percent;
  return { radius: light.radius ?? radius, percent: overrideOf('percent', light, settings) ?? percent };
}

/** As `valuesOf`, with the range of a focused light in place of its radius. */
function outputOf(light: Light, settings: Settings): Output {
  const hood = hoodOf(light, settings);
  const { radius, percent } = valuesOf(light, settings);
  // Only what clings to its bearer can shine without a radius.
  if (hood === 'shut' || (radius === 0 && !sourceOf(light.source, settings).outlinesCarrier)) return NOTHING;
  if (hood === 'up') return { radius: radius * focusOf(light, settings), percent };
  const hooded = fromReach(underHood({ bright: radius, dim: radius }), settings);
  return { radius: hooded.radius, percent: Math.min(percent, hooded.percent) };
}

function angleOf(light: Light, settings: Settings): number | null {
  const { beam } = sourceOf(light.source, settings);
  return coneAngleOf(light, settings, beam && angleAtFocus(beam.focus));
}

export function radiance(light: Light, settings: Settings): Radiance | null {
  if (!burnsUnder(light, settings, ROWS)) return null;
  const { radius, percent } = outputOf(light, settings);
  if (percent === 0) return null;
  const ownSpaceOnly = radius === 0;
  const bands = BAND_LABELS.slice(0, ownSpaceOnly ? 1 : bandCount(percent)).map(
    (label, index): Band => ({ feet: radius * (index + 1), strength: percent - LOSS_PER_BAND * index, label }),
  );
  const { label, color, magical, outlinesCarrier } = glowOf(light, settings);
  const pierces = magical ? ABOVE_EVERY_SPELL_LEVEL : 0;
  const coneAngle = ownSpaceOnly ? null : angleOf(light, settings);
  const throughWalls = overrideOf('throughWalls', light, settings) ?? false;
  return { label, color, magical, pierces, outlinesCarrier, bands, coneAngle, throughWalls, ownSpaceOnly };
}

export const sources: SourceRules = {
  rows: ROWS,
  fades: false,
  valuesOf,
  summary(light, settings) {
    const { radius, percent } = outputOf(light, settings);
    if (percent === 0) return 'no light';
    const strength = `${percent}%${glowOf(light, settings).magical ? ' M' : ''}`;
    if (radius === 0) return `${strength}, its target only`;
    const fuel = ROWS.get(light.source)?.fuelPerHour;
    const upkeep = fuel ? `, ${fuel} fuel an hour` : '';
    return `${strength}, ${rounded(radius)} ft a band${coneWords(angleOf(light, settings))}${upkeep}`;
  },
};
