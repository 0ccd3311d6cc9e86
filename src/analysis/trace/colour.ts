// From a click to the colour of the wall that it means. Lengths are in cells.
import { nearest } from '../../geometry/index.ts';
import { pixelsAround } from './mask.ts';
import type { Reduced } from './pixels.ts';

/** How far a pick may miss its wall, and how far if it was made on a map that is zoomed out. */
export const SLIP = 0.2;
const WIDEST_SLIP = 0.7;
/** What lies this near a pick is what its wall must be told from. */
const SURROUNDINGS = 1.5;
/** Colours that are nearer than this are the same colour. */
const SAME = 7;
/** Ink differs from its paper by at least this much. */
export const CONTRAST = 60;
/** Neighbours that differ by less than this are one colour with grain. */
const GRAIN = 14;
/** The finest stroke on paint that is a wall, and not the outline of a painted stone. */
const FINEST = 0.04;

export interface Colour {
  /** A pixel that has it. */
  readonly pixel: number;
  /** Half the difference between it and the nearest other colour. */
  readonly halfWay: number;
  /** It is ink on paper, and not paint. */
  readonly isDrawn: boolean;
}

/** The distance between two pixels' colours. Hue counts double, since shading changes it less than brightness. */
export function difference(rgb: Uint8Array, a: number, b: number): number {
  const red = rgb[a * 3] - rgb[b * 3];
  const green = rgb[a * 3 + 1] - rgb[b * 3 + 1];
  const blue = rgb[a * 3 + 2] - rgb[b * 3 + 2];
  const grey = (red + green + blue) / 3;
  return Math.sqrt(grey * grey + 4 * ((red - grey) ** 2 + (green - grey) ** 2 + (blue - grey) ** 2));
}

/** How fast the colour changes at a pixel. It is low inside a wall, also a thin one, and high on its edge. */
export function slopeAt({ width, height, rgb }: Reduced, at: number): number {
  const x = at % width;
  return Math.max(
    difference(rgb, x > 0 ? at - 1 : at, x < width - 1 ? at + 1 : at),
    difference(rgb, at >= width ? at - width : at, at < width * (height - 1) ? at + width : at),
  );
}

/** The picture less its grain: each pixel is the mean of the like ones near it, along its row and then its column. */
export function smoothed(picture: Reduced): Reduced {
  let { rgb } = picture;
  for (const step of [3, 3 * picture.width]) {
    const from = rgb;
    rgb = from.slice();
    for (let at = 2 * step; at < from.length - 2 * step; at += 3) {
      let [red, green, blue, count] = [0, 0, 0, 0];
      for (let near = at - 2 * step; near <= at + 2 * step; near += step) {
        const r = from[near] - from[at];
        const g = from[near + 1] - from[at + 1];
        const b = from[near + 2] - from[at + 2];
        if (r * r + g * g + b * b > 3 * GRAIN * GRAIN) continue;
        red += r;
        green += g;
        blue += b;
        count++;
      }
      rgb[at] += red / count + 0.5;
      rgb[at + 1] += green / count + 0.5;
      rgb[at + 2] += blue / count + 0.5;
    }
  }
  return { ...picture, rgb };
}

/** The mean of a score along the straight line through a pixel that has the highest. */
function runThrough({ width, height, pixelsPerCell }: Reduced, at: number, score: (at: number) => number): number {
  let best = 0;
  for (let turn = 0; turn < 16; turn++) {
    const [dx, dy] = [Math.cos, Math.sin].map((part) => (part((turn * Math.PI) / 16) * pixelsPerCell) / 10);
    let sum = 0;
    for (let step = -12; step <= 12; step++) {
      const other = at + Math.round(step * dx) + Math.round(step * dy) * width;
      if (other >= 0 && other < width * height) sum += score(other);
    }
    best = Math.max(best, sum / 25);
  }
  return best;
}

/** The pixel by a pick whose colour is common there, runs on and is rare around: the wall's, and not a crack's or the floor's. */
function commonest(picture: Reduced, pick: number, slip: number, reach = SLIP): number {
  const { rgb, pixelsPerCell, width } = picture;
  const radius = Math.max(1.5, reach * pixelsPerCell);
  const near = pixelsAround(picture, pick, radius);
  const around = pixelsAround(picture, pick, SURROUNDINGS * pixelsPerCell).filter((_, index) => index % 7 === 0);
  const weights = near.map((at) => {
    const away = Math.hypot((at % width) - (pick % width), Math.floor(at / width) - Math.floor(pick / width));
    return (1.4 - away / radius) ** 2 / (1 + (slopeAt(picture, at) / 40) ** 2);
  });
  const likeness = (a: number, b: number): number => Math.max(0, 1 - difference(rgb, a, b) / (2 * SAME));
  const shareAround = (at: number): number =>
    around.reduce((sum, other) => sum + likeness(at, other), 0) / around.length;
  const total = weights.reduce((sum, weight) => sum + weight);
  const scores = near.map((at, index) => {
    const here = near.reduce((sum, other, each) => sum + likeness(at, other) * weights[each], 0) / total;
    // A little of a broad stroke counts for more than as much of a hairline.
    const isBroad = pixelsAround(picture, at, Math.max(1, pixelsPerCell / 20)).every(
      (other) => likeness(at, other) > 0,
    );
    return (
      ((isBroad ? Math.sqrt(here) : here) *
        weights[index] ** 0.1 *
        runThrough(picture, at, (other) => likeness(at, other)) ** 2) /
      (shareAround(at) + 0.15)
    );
  });
  const best = near[scores.indexOf(Math.max(...scores))];
  const isOnFloor = shareAround(best) > 0.35;
  return isOnFloor && slip > reach ? commonest(picture, pick, 0, Math.min(slip, WIDEST_SLIP)) : best;
}

const shareOf = (pixels: readonly number[], test: (at: number) => boolean): number =>
  pixels.filter(test).length / pixels.length;

const differencesAround = (picture: Reduced, pick: number, cells: number): Float32Array =>
  Float32Array.from(pixelsAround(picture, pick, Math.max(1, cells * picture.pixelsPerCell)), (at) =>
    difference(picture.rgb, pick, at),
  ).sort();

/** Half way from a pick's colour to the nearest one that fills much of its surroundings and is more than `grain` off. */
function halfWayFrom(picture: Reduced, pick: number, grain: number): number {
  const around = differencesAround(picture, pick, SURROUNDINGS);
  const others = around.filter((value) => value > grain);
  if (others.length < around.length / 10) return 255 / 2;
  return Math.max(SAME, others[Math.floor(others.length * 0.3)] / 2);
}

/** Whether a pixel has one of two others' colours, or a blend of them. */
function isBlend(rgb: Uint8Array, at: number, a: number, b: number): boolean {
  const [fromA, fromB, contrast] = [difference(rgb, at, a), difference(rgb, at, b), difference(rgb, a, b)];
  const along = (fromA ** 2 - fromB ** 2 + contrast ** 2) / (2 * contrast);
  return fromA ** 2 - along ** 2 < (contrast / 4) ** 2;
}

/** Of two pixels, the one in the colour of the picture's lines: it has far shorter runs along rows, or else is rarer. */
function finerOf({ width, height, rgb }: Reduced, a: number, b: number): number {
  const runs: number[][] = [[], []];
  for (let y = 0; y < height; y += Math.ceil(height / 97)) {
    for (let x = 0, start = 0, last = -1; x < width; x++) {
      const side = Number(difference(rgb, y * width + x, b) < difference(rgb, y * width + x, a));
      if (side === last) continue;
      runs[last]?.push(x - start);
      [start, last] = [x, side];
    }
  }
  const [ofA, ofB] = runs.map((lengths) => Int32Array.from(lengths).sort()[lengths.length >> 1] ?? Infinity);
  if (Math.max(ofA, ofB) > 4 * Math.min(ofA, ofB)) return ofA < ofB ? a : b;
  const [allA, allB] = runs.map((lengths) => lengths.reduce((sum, length) => sum + length, 0));
  return allA <= allB ? a : b;
}

/**
 * The ink at a click, where a picture is drawn in one ink on its paper. All shades between the two are then only grain
 * or the soft edges of strokes, and no paint of their own.
 */
function drawnColour(picture: Reduced, click: number, common: number): Colour | undefined {
  const { width, height, rgb, pixelsPerCell } = picture;
  const near = pixelsAround(picture, click, Math.max(2, SLIP * pixelsPerCell));
  const around = pixelsAround(picture, click, SURROUNDINGS * pixelsPerCell);
  const unlike = (pixel: number, among: number[]): number =>
    nearest(among, (at) => -difference(rgb, pixel, at)) as number;
  const first = unlike(common, around);
  const second = unlike(first, near);
  const contrast = difference(rgb, first, second);
  if (contrast < CONTRAST || !isBlend(rgb, click, first, second)) return undefined;
  const all = Array.from({ length: 2000 }, (_, index) => Math.floor(((index * 0.618034) % 1) * width * height));
  if (shareOf(all, (at) => isBlend(rgb, at, first, second)) < 0.85) return undefined;

  const isFirst = (at: number): boolean => difference(rgb, at, first) < difference(rgb, at, second);
  const [here, there] = [shareOf(near, isFirst), shareOf(around, isFirst)];
  // A thick wall fills the place of the click, and not its surroundings.
  const isUnderClick = here === 0 || (Math.abs(here - 0.5) > 0.1 && here > 0.5 !== there > 0.5);
  const extreme = isUnderClick ? (here > 0.5 ? first : second) : finerOf(picture, first, second);
  // The very darkest pixel of a JPEG is darker than its ink.
  const inked = near.filter((at) => isFirst(at) === isFirst(extreme));
  if (inked.length === 0) return undefined;
  const pixel = inked.sort((a, b) => difference(rgb, a, extreme) - difference(rgb, b, extreme))[
    Math.floor(inked.length / 4)
  ];

  // A painting in greys has a third colour at the click, or fields of many shades.
  const isCommon = (at: number): boolean => difference(rgb, at, common) < 2 * SAME;
  const isPaint =
    difference(rgb, common, pixel) > contrast / 3 &&
    shareOf(pixelsAround(picture, click, Math.max(2, pixelsPerCell / 10)), isCommon) > 0.4 &&
    shareOf(around, isCommon) < 0.2;
  const isShade = (at: number): boolean =>
    Math.abs(difference(rgb, at, extreme) / contrast - 0.4) < 0.18 &&
    pixelsAround(picture, at, 1.5).every((other) => difference(rgb, at, other) < contrast / 8);
  if (isPaint || shareOf(around, isShade) > 0.01) return undefined;
  return { pixel, halfWay: Math.min(contrast / 2, halfWayFrom(picture, pixel, contrast / 2)), isDrawn: true };
}

/** A fine stroke under a click, which has too few pixels to be the commonest colour there. */
function fineStroke(picture: Reduced, click: number, common: number): Colour | undefined {
  const { width, rgb, pixelsPerCell } = picture;
  const pixel = nearest(pixelsAround(picture, click, 2), (at) => -difference(rgb, common, at)) as number;
  const contrast = difference(rgb, common, pixel);
  if (contrast < CONTRAST) return undefined;
  const isInk = (at: number): boolean => difference(rgb, pixel, at) < contrast / 2.5;
  const side = Math.max(1, Math.round(FINEST * pixelsPerCell));
  const isSolid = (at: number): number =>
    Number([0, side, side * width, side * (width + 1)].every((step) => isInk(at + step)));
  const run = Math.max(...pixelsAround(picture, pixel, side + 1.5).map((at) => runThrough(picture, at, isSolid)));
  if (run < 0.45 || shareOf(pixelsAround(picture, click, SURROUNDINGS * pixelsPerCell), isInk) > 0.2) return undefined;
  return { pixel, halfWay: halfWayFrom(picture, pixel, contrast / 2), isDrawn: true };
}

/** The colour of the wall at a click, which may have missed it by `slip`. */
export function colourAt(picture: Reduced, click: number, slip: number): Colour {
  const pixel = commonest(picture, click, slip);
  const isMissed = !pixelsAround(picture, click, Math.max(2, SLIP * picture.pixelsPerCell)).includes(pixel);
  const drawn = drawnColour(picture, isMissed ? pixel : click, pixel) ?? fineStroke(picture, click, pixel);
  if (drawn) return drawn;
  const near = differencesAround(picture, pixel, SLIP / 2);
  return { pixel, halfWay: halfWayFrom(picture, pixel, Math.max(SAME, 3 * near[near.length >> 2])), isDrawn: false };
}
