import { cellsOfRange } from '../../geometry/index.ts';
import { rulesetOf } from '../../rules/index.ts';
import type { Light, Settings } from '../../scene/index.ts';

export interface Cone {
  /** Both in degrees; the angle is the whole width. */
  readonly direction: number;
  readonly angle: number;
  /** In cells. */
  readonly range: number;
}

/** Null for a light that shines all round, or not at all. */
export function coneOf(light: Light, settings: Settings): Cone | null {
  const { lighting } = rulesetOf(settings.rules);
  const radiance = lighting.model === 'radiant' ? lighting.radiance(light, settings, false) : null;
  if (!radiance || radiance.coneAngle === null) return null;
  const range = cellsOfRange(settings.grid, radiance.bands.at(-1)?.feet ?? 0);
  return { direction: light.cone?.direction ?? 0, angle: radiance.coneAngle, range };
}
