// From a few picks to the pixels that look like them. Lengths are in cells.
import { DEPTH_UNIT, deeperThan, depthsOf, dilated, type Mask, patchesOf, sideOf, pixelsAround } from './mask.ts';
import type { Reduced } from './pixels.ts';

/** How far a pick may miss its wall, and how far if it was made on a map that is zoomed out. */
const SLIP = 0.2;
const WIDEST_SLIP = 0.7;
/** What lies this near a pick is what its wall must be told from. */
const SURROUNDINGS = 1.5;
/** Colours that are nearer than this are the same colour. */
const SAME = 7;
const WIDEST_TOLERANCE = 75;
/** Strokes are kept from this share of the picked walls' thickness, and at any rate from `THICK_ENOUGH`. */
const THINNEST_SHARE = 0.45;
const THICK_ENOUGH = 0.18;
/** Joints between a wall's stones, and grid lines drawn over it, are bridged up to this width. */
const MORTAR = 0.34;
const STONE = 2.5;

export interface Ink {
  readonly mask: Mask;
  /** The pixels on which the picks have settled. */
  readonly picks: readonly number[];
  /** Half the thickness of the thinnest picked wall, in pixels. */
  readonly radius: number;
  /** The walls are of separate stones, so their middles are ragged. */
  readonly isMasonry: boolean;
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

/** The pixel by a pick whose colour is common there and rare around: that of the wall, and not of a crack or the floor. */
function settled(picture: Reduced, pick: number, slip: number, reach = SLIP): number {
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
    return ((isBroad ? Math.sqrt(here) : here) * weights[index] ** 0.1) / (shareAround(at) + 0.15);
  });
  const best = near[scores.indexOf(Math.max(...scores))];
  const isOnFloor = shareAround(best) > 0.35;
  return isOnFloor && slip > reach ? settled(picture, pick, 0, Math.min(slip, WIDEST_SLIP)) : best;
}

/** Half way from a pick's colour to the nearest colour that fills much of its surroundings. */
function toleranceAt(picture: Reduced, pick: number): number {
  const differences = (cells: number): Float32Array =>
    Float32Array.from(pixelsAround(picture, pick, Math.max(1, cells * picture.pixelsPerCell)), (at) =>
      difference(picture.rgb, pick, at),
    ).sort();
  const near = differences(SLIP / 2);
  const grain = Math.max(SAME, 3 * near[near.length >> 2]);
  const around = differences(SURROUNDINGS);
  const others = around.filter((value) => value > grain);
  if (others.length < around.length / 10) return 255 / 2;
  return Math.max(SAME, others[Math.floor(others.length * 0.3)] / 2);
}

/** Half the thickness of the stroke at a pick, in pixels: the middling depth along its crest, since joints are deeper. */
function radiusAt(mask: Mask, depths: Uint16Array, pick: number, pixelsPerCell: number): number {
  const deepest = (centre: number, radius: number): number =>
    pixelsAround(mask, centre, radius).reduce((best, at) => (depths[at] > depths[best] ? at : best), centre);
  let top = deepest(pick, SLIP * pixelsPerCell);
  for (let step = 0; step < pixelsPerCell / 2; step++) top = deepest(top, 1.5);
  if (depths[top] > (pixelsPerCell / 2) * DEPTH_UNIT) return depths[top] / DEPTH_UNIT;
  const crest = pixelsAround(mask, top, pixelsPerCell).filter(
    (at) => depths[at] > 0.6 * depths[top] && deepest(at, 1) === at,
  );
  return Math.min(depths[top], Uint16Array.from(crest, (at) => depths[at]).sort()[crest.length >> 1]) / DEPTH_UNIT;
}

/** Whether much of the ink lies in small pieces. */
function isInPieces(mask: Mask, pixelsPerCell: number): boolean {
  let [all, small] = [0, 0];
  for (const patch of patchesOf(mask)) {
    all += patch.pixels.length;
    if (sideOf(patch) < STONE * pixelsPerCell) small += patch.pixels.length;
  }
  return small > 0.3 * all;
}

/** Fills the short gaps along each row, and then along each column. */
function bridge({ width, height, data }: Mask, longest: number): void {
  for (const [lines, length, lineStep, step] of [
    [height, width, width, 1],
    [width, height, 1, width],
  ]) {
    for (let line = 0; line < lines; line++) {
      for (let at = 0, last = -Infinity, start = line * lineStep; at < length; at++) {
        if (!data[start + at * step]) continue;
        if (at - last <= longest + 1) while (++last < at) data[start + last * step] = 1;
        last = at;
      }
    }
  }
}

/** The pixels of a pick's colour, and how many they are. */
function matching(picture: Reduced, pick: number, ease: number): { mask: Mask; count: number } {
  const { width, height, rgb } = picture;
  const halfWay = toleranceAt(picture, pick);
  const tolerance = Math.min(halfWay, WIDEST_TOLERANCE) * ease;
  const data = new Uint8Array(width * height);
  const blends: number[] = [];
  let count = 0;
  for (let at = 0; at < data.length; at++) {
    const away = difference(rgb, pick, at);
    if (away <= tolerance) data[at] = 1;
    else if (away <= halfWay) blends.push(at);
    count += data[at];
  }
  // A stroke's soft edge is a part of it, though a field of that grey would not be.
  for (const at of blends.filter((at) => data[at - 1] || data[at + 1] || data[at - width] || data[at + width]))
    data[at] = 1;
  return { mask: { width, height, data }, count };
}

/** The pixels of each pick's colour, less strokes that are much thinner than the picked one. `leeway` is from 0 to 1. */
export function inkOf(picture: Reduced, clicked: readonly { pixel: number; slip: number }[], leeway: number): Ink {
  const { width, height, pixelsPerCell } = picture;
  const ease = 2 ** (2 * leeway - 1);
  const picks = clicked.map(({ pixel, slip }) => settled(picture, pixel, slip));
  const looks = picks.map((pick) => ({ pick, ...matching(picture, pick, ease) })).sort((a, b) => a.count - b.count);
  const ink: Mask = { width, height, data: new Uint8Array(width * height) };
  let [radius, covered, isMasonry] = [Infinity, 0, false];
  for (const { pick, mask, count } of looks) {
    if (ink.data[pick]) continue;
    // A pick that slipped onto the floor would leave nothing to tell the walls from.
    const isFloor = count > 0.5 * mask.data.length || covered + count > 0.9 * mask.data.length;
    if (covered > 0 && isFloor && !mask.data[looks[0].pick]) continue;
    const depths = depthsOf(mask);
    const own = radiusAt(mask, depths, pick, pixelsPerCell);
    // A depth is measured between pixels' middles, half a pixel more than to the edge.
    const thinnest = Math.min(THINNEST_SHARE * (own - 0.5), (THICK_ENOUGH / 2) * pixelsPerCell) / ease + 0.5;
    const thick = dilated(deeperThan(mask, depths, thinnest), thinnest);
    if (thinnest >= 1 && isInPieces(thick, pixelsPerCell)) {
      bridge(thick, MORTAR * pixelsPerCell);
      isMasonry = true;
    }
    for (let at = 0; at < ink.data.length; at++) ink.data[at] |= thick.data[at];
    [radius, covered] = [Math.min(radius, own), covered + count];
  }
  return { mask: ink, picks, radius, isMasonry };
}
