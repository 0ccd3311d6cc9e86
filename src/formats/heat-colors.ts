export type Rgb = [red: number, green: number, blue: number];

/** Darker than every grade and without hue, so that rock never passes for unlit floor. */
export const ROCK_COLOR: Readonly<Rgb> = [14, 14, 14];

// Lightness rises all the way, and the hue runs from blue to yellow, so no step rests on telling red from green.
const STOPS: readonly Readonly<Rgb>[] = [
  [33, 40, 92],
  [96, 62, 140],
  [182, 96, 110],
  [240, 160, 64],
  [253, 240, 160],
];

/** The heatmap's colour for a grade from 0 (darkest) to 1 (brightest), each channel from 0 to 255. */
export function heatColor(grade: number): Rgb {
  const position = Math.min(Math.max(grade, 0), 1) * (STOPS.length - 1);
  const stop = Math.min(Math.floor(position), STOPS.length - 2);
  const mix = (channel: number): number =>
    Math.round(STOPS[stop][channel] + (STOPS[stop + 1][channel] - STOPS[stop][channel]) * (position - stop));
  return [mix(0), mix(1), mix(2)];
}
