import { RULESETS, type Ruleset } from '../../rules/index.ts';
import type { Settings } from '../../scene/index.ts';
import { checkSource } from '../source.ts';

/** The value that holds from the previous stretch's end up to `feet`. */
export interface Stretch {
  readonly feet: number;
  readonly value: number;
}

function stretchesOf(source: string, { light: scale, lighting }: Ruleset, settings: Settings): Stretch[] {
  const light = { id: source, source };
  if (lighting.model === 'radiant') {
    const radiance = lighting.radiance(light, settings, false);
    const bands = radiance?.ownSpaceOnly
      ? [{ ...radiance.bands[0], feet: settings.grid.feetPerCell / 2 }]
      : (radiance?.bands ?? []);
    const lit = bands.map(({ feet, strength }) => ({ feet, value: lighting.combine(scale.worst, strength) }));
    return [...lit, { feet: Infinity, value: scale.worst }];
  }
  const twentieths = lighting.power(light, settings)?.twentieths ?? 0;
  const room = { ambient: scale.worst, twentieths, scale: settings.roomScale ?? 'medium', squareFeet: 0 };
  return [{ feet: Infinity, value: lighting.levelOf(room, settings).level }];
}

/**
 * By ruleset, the light of one source in the dark, from near to far. Where whole rooms are lit it does not fall off,
 * and the room has the scene's scale, or else is medium.
 */
export function falloffOf(source: string, settings: Settings): Record<string, Stretch[]> {
  const id = checkSource(source, settings);
  return Object.fromEntries(
    RULESETS.map((rules) => [rules.id, stretchesOf(id, rules, { ...settings, rules: rules.id })]),
  );
}
