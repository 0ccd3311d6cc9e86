import type { CONE_FOCUSES, Light, Settings } from '../../scene/index.ts';
import { rounded } from '../wording.ts';
import { PLAIN_CONE_ANGLE } from './catalogue.ts';
import { changesTo, sourceOf } from './form.ts';

export type Focus = (typeof CONE_FOCUSES)[number];

/** How wide a focused cone is at the end of its range, as a share of the unfocused radius. */
export const WIDTH_AT_FOCUS: Readonly<Record<Focus, number>> = { 1.5: 3 / 4, 2: 1 / 2, 3: 1 / 4, 4: 1 / 8, 5: 1 / 16 };

export const angleAtFocus = (focus: Focus): number =>
  (2 * Math.atan(WIDTH_AT_FOCUS[focus] / 2 / focus) * 180) / Math.PI;

/** The cone's whole angle, or null for light all round. `usual` is the ruleset's angle for the source. */
export function coneAngleOf(light: Light, settings: Settings, usual: number | undefined): number | null {
  const { angle, focus } = light.cone ?? {};
  const chosen = focus ? angleAtFocus(focus) : (angle ?? changesTo(light.source, settings).coneAngle ?? usual);
  if (chosen === undefined) return light.cone ? PLAIN_CONE_ANGLE : null;
  return chosen === 360 ? null : chosen;
}

/** The focus that a source's neutral feet already include. */
export const builtInFocus = (light: Light, settings: Settings): number =>
  sourceOf(light.source, settings).beam?.focus ?? 1;

/** How many times its unfocused radius a light reaches. */
export const focusOf = (light: Light, settings: Settings): number => light.cone?.focus ?? builtInFocus(light, settings);

export const coneWords = (angle: number | null): string => (angle === null ? '' : `, ${rounded(angle)}° cone`);
