import type { Light, Settings } from '../../scene/index.ts';
import { HOUR } from '../duration.ts';
import type { SourceRow } from '../ruleset.ts';
import { secondsPerUnit } from './fire-size.ts';
import { changesTo, sourceOf } from './form.ts';

type Rows = ReadonlyMap<string, SourceRow>;

/** The seconds for which a fresh light burns under the ruleset with these rows, or Infinity. */
export function durationOf(light: Light, settings: Settings, rows: Rows): number {
  const changes = changesTo(light.source, settings);
  if (light.endless ?? (light.duration === undefined && changes.endless)) return Infinity;
  const source = sourceOf(light.source, settings);
  const stated = changes.duration ?? rows.get(light.source)?.duration ?? source.duration;
  const atMedium = typeof stated === 'function' ? stated(settings) : stated;
  const sized = source.mediumRadius && light.size ? (atMedium * secondsPerUnit(light.size)) / HOUR : atMedium;
  return (light.duration ?? sized) * (source.fuel === 'units' ? (light.fuel ?? 1) : 1);
}

/** Whether nobody has put it out. It may still have run out, which depends on the ruleset. */
export const isKindled = (light: Light): boolean => light.lit !== false && !light.broken;

export const burnsUnder = (light: Light, settings: Settings, rows: Rows): boolean =>
  isKindled(light) && (light.burnt ?? 0) < durationOf(light, settings, rows);
