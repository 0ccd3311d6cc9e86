import type { Light, Settings } from '../../scene/index.ts';
import type { Band, RadiantLighting, SourceRow, SourceRules } from '../ruleset.ts';
import { rounded } from '../wording.ts';
import { builtInFocus, coneAngleOf, coneWords, focusOf } from './beam.ts';
import { burnsUnder } from './burning.ts';
import { glowOf, hoodOf, overrideOf, type Reach, reachOf, sourceOf, underHood } from './form.ts';

export type Grade = Omit<Band, 'feet'>;
export type BrightAndDimRow = SourceRow & { readonly reach?: Reach };

interface BrightAndDim {
  readonly radiance: RadiantLighting['radiance'];
  readonly sources: Omit<SourceRules, 'fades'>;
}

/** Lights of two bands. `gradesOf` gives the ruleset's strength and word for each; keen eyes double the outer one. */
export function brightAndDim(
  rows: ReadonlyMap<string, BrightAndDimRow>,
  gradesOf: (light: Light) => readonly [inner: Grade, outer: Grade],
): BrightAndDim {
  const valuesOf = (light: Light, settings: Settings): Reach => reachOf(light, settings, rows.get(light.source)?.reach);

  function shownReach(light: Light, settings: Settings): Reach {
    const hood = hoodOf(light, settings);
    const gain = hood === 'shut' ? 0 : focusOf(light, settings) / builtInFocus(light, settings);
    const { bright, dim } = valuesOf(light, settings);
    const focused = { bright: bright * gain, dim: dim * gain };
    return hood === 'down' ? underHood(focused) : focused;
  }

  const angleOf = (light: Light, settings: Settings): number | null =>
    coneAngleOf(light, settings, sourceOf(light.source, settings).beam?.angle);

  return {
    radiance(light, settings, keenEyes) {
      if (!burnsUnder(light, settings, rows)) return null;
      const { bright, dim } = shownReach(light, settings);
      const [inner, outer] = gradesOf(light);
      const bands: Band[] = [];
      if (bright > 0) bands.push({ feet: bright, strength: inner.strength, label: inner.label });
      if (dim > 0)
        bands.push({ feet: bright + (keenEyes ? 2 * dim : dim), strength: outer.strength, label: outer.label });
      if (bands.length === 0) return null;
      const { label, color, magical, pierces, outlinesCarrier } = glowOf(light, settings);
      const coneAngle = angleOf(light, settings);
      const throughWalls = overrideOf('throughWalls', light, settings) ?? false;
      return { label, color, magical, pierces, outlinesCarrier, bands, coneAngle, throughWalls, ownSpaceOnly: false };
    },
    sources: {
      rows,
      valuesOf,
      summary(light, settings) {
        const { bright, dim } = shownReach(light, settings);
        if (bright + dim === 0) return 'no light';
        return `${rounded(bright)} + ${rounded(dim)} ft${coneWords(angleOf(light, settings))}`;
      },
    },
  };
}
