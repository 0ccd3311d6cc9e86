// How bright the Torchlight view draws a ruleset's values. A level is a light's luma, about 1 for the best value.
import type { Rgb } from '../../formats/index.ts';
import { clamp } from '../../geometry/index.ts';
import { gradeOf, type Scale } from '../../rules/index.ts';
import { ambientIn, fogIn, groundIn, type LightShape, NO_TINT, SHADING, shadingIn } from '../../simulation/index.ts';
import { luma, mapRgb } from './shades.ts';

export const FIRELIGHT = 0xffb45e;

/** Colours from 0 to 1. The night is what the GM has in the dark, and players of what they remember. */
export const NIGHT: Readonly<Rgb> = [0.165, 0.195, 0.275];
export const MOONLIGHT: Readonly<Rgb> = [0.66, 0.78, 1];
export const SUNLIGHT: Readonly<Rgb> = [1, 0.98, 0.93];
export const FLAGSTONE: Readonly<Rgb> = [0.58, 0.55, 0.56];
export const BARE_ROCK: Readonly<Rgb> = [0.043, 0.045, 0.055];

/** Light and ground multiply in linear colour, and `1 - exp(-EXPOSURE * x)` brings that into range. */
export const EXPOSURE = 1.55;

/** The level at the outer edge of a band of the best value, which no pile of weaker lights may reach. */
export const LEAST_BRIGHT = 0.86;

/** Of a cell that is lit evenly. */
export const levelOf = (grade: number): number => 0.98 * grade ** 0.92;

/** Of what is seen without colour, at a grade of sight. */
export const greyLevelOf = (grade: number): number => 0.18 + 0.42 * grade;

export function smoothstep(from: number, to: number, value: number): number {
  const share = clamp((value - from) / (to - from), 0, 1);
  return share * share * (3 - 2 * share);
}

/** A deeper colour is whitened to this, or it could not be as bright as its level asks. */
const LEAST_LUMA = 0.56;

/** A light's colour with its strongest channel at 1. */
export function hueOf(tint: number): Rgb {
  const given: Rgb = [tint >> 16, (tint >> 8) & 255, tint & 255];
  const peak = Math.max(...given);
  const full = mapRgb(given, (channel) => (peak === 0 ? 1 : channel / peak));
  const white = luma(full) < LEAST_LUMA ? (LEAST_LUMA - luma(full)) / (1 - luma(full)) : 0;
  return mapRgb(full, (channel) => channel + (1 - channel) * white);
}

const ambientHueAt = (level: number): Rgb =>
  mapRgb(MOONLIGHT, (channel, index) => channel + (SUNLIGHT[index] - channel) * smoothstep(0.5, 0.9, level));

/** In cells: the width over which one band gives way to the next. */
export const RING_BLUR = 0.7;

/** A light's level at a distance. It falls within each band, and drops between two, so that their radii can be read. */
export function levelAt(rings: LightShape['rings'], scale: Scale, cells: number): number {
  const edgeOf = (ring: number): number => LEAST_BRIGHT * gradeOf(scale, rings[ring][1]) ** 1.1;
  let level = 0;
  for (let ring = rings.length - 1; ring >= 0; ring--) {
    const [start, [end], edge] = [rings[ring - 1]?.[0] ?? 0, rings[ring], edgeOf(ring)];
    const share = clamp((cells - start) / (end - start || 1), 0, 1);
    // Only bright light has a hot core, as that of a dim one would outshine bright cells.
    const core = edge === LEAST_BRIGHT ? 0.95 : Math.min(0.6 * edge, 0.6 * (LEAST_BRIGHT - edge));
    const rise =
      ring === 0
        ? (core * (1 / (1 + 7 * share * share) - 1 / 8)) / (7 / 8)
        : 0.45 * (edgeOf(ring - 1) - edge) * (1 - share);
    level += (edge + rise - level) * (1 - smoothstep(end - RING_BLUR / 2, end + RING_BLUR / 2, cells));
  }
  return level;
}

/** How flagstones look in a light whose strength is its luma, for a legend. */
export const floorIn = (light: Readonly<Rgb>): Rgb =>
  mapRgb(FLAGSTONE, (stone, index) => 255 * Math.sqrt(1 - Math.exp(-EXPOSURE * (stone * light[index]) ** 2)));

export function firelightAt(grade: number): Readonly<Rgb> {
  const hue = hueOf(FIRELIGHT);
  return grade === 0 ? NIGHT : mapRgb(hue, (channel) => (channel * levelOf(grade)) / luma(hue));
}

/** The ground of a texel of floor that is known to be there, and no more. Rock has 0. */
export const UNKNOWN_GROUND = 8;

/** The veil of a texel that has none. Fog lies above this, and magical darkness below. */
export const CLEAR_AIR = 128;
export const HEAVY_FOG = 254;

/**
 * Writes the Torchlight view's texels, which have two halves: the light map's colour and the ambient level, and then
 * the ground, whether it is drawn by its value, the veil and the level of sight without colour.
 */
export class LitTexels {
  readonly #scale: Scale;
  readonly #levels: number[] = [];
  readonly #colors = new Map<number, Rgb>();

  constructor(lightScale: Scale) {
    this.#scale = lightScale;
  }

  write(bytes: Uint8Array, offset: number, value: number, tint: number, look: number): void {
    const key = tint * 128 + value;
    let color = this.#colors.get(key);
    if (!color) {
      const level = this.#levelOf(value);
      color = mapRgb(tint === NO_TINT ? ambientHueAt(level / 255) : hueOf(tint), (channel) =>
        Math.round(channel * level),
      );
      this.#colors.set(key, color);
    }
    bytes[offset] = color[0];
    bytes[offset + 1] = color[1];
    bytes[offset + 2] = color[2];
    bytes[offset + 3] = this.#levelOf(ambientIn(look));
    bytes[offset + 4] = groundIn(look) || UNKNOWN_GROUND;
    bytes[offset + 5] = shadingIn(look) === SHADING.shapes ? 0 : 255;
    bytes[offset + 6] =
      shadingIn(look) === SHADING.darkness ? 0 : CLEAR_AIR + ((HEAVY_FOG - CLEAR_AIR) * fogIn(look)) / 3;
  }

  #levelOf(value: number): number {
    return (this.#levels[value] ??= Math.round(255 * levelOf(gradeOf(this.#scale, value))));
  }
}
