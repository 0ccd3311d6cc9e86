// From a few picks to the pixels that look like them. Lengths are in cells.
import { clamp } from '../../geometry/index.ts';
import { type Colour, colourAt, CONTRAST, difference, SLIP, smoothed } from './colour.ts';
import {
  DEPTH_UNIT,
  deeperThan,
  depthsOf,
  dilated,
  eroded,
  type Mask,
  patchesOf,
  pixelsAround,
  sideOf,
} from './mask.ts';
import { outlinedAt } from './outlined.ts';
import type { Reduced } from './pixels.ts';

const WIDEST_TOLERANCE = 75;
/** Strokes are kept from this share of the picked walls' thickness, and at any rate from `THICK_ENOUGH`. */
const THINNEST_SHARE = 0.45;
const THICK_ENOUGH = 0.18;
/** In pixels. A stroke of up to twice this is too fine to be measured by whole ones. */
const FINE = 4;
/** A grid line that is drawn over a wall is bridged up to this width, and a joint between its stones up to `MORTAR`. */
const CRACK = 0.06;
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

/** The pixels of a pick's colour, and how many they are. */
interface Look extends Colour {
  readonly mask: Mask;
  readonly count: number;
}

/** The highest value that a path from a pick keeps up for a cell, or 0. Joints and side branches do not change it. */
function keptUp(picture: Reduced, pick: number, valueAt: (at: number) => number): number {
  const { width, pixelsPerCell } = picture;
  const inside = pixelsAround(picture, pick, pixelsPerCell + 1);
  const values = new Map(inside.map((at) => [at, valueAt(at)]));
  const starts = pixelsAround(picture, pick, Math.max(1.5, SLIP * pixelsPerCell));
  const leadsOut = (least: number): boolean => {
    const reached = new Set(starts.filter((at) => Number(values.get(at)) >= least));
    for (const at of reached) {
      if (Math.hypot((at % width) - (pick % width), Math.floor(at / width) - Math.floor(pick / width)) >= pixelsPerCell)
        return true;
      for (const near of pixelsAround(picture, at, 1.5)) if (Number(values.get(near)) >= least) reached.add(near);
    }
    return false;
  };
  const levels = [...new Set([0, ...values.values()])].sort((a, b) => a - b);
  let low = 0;
  for (let high = levels.length - 1; low < high; ) {
    const middle = (low + high + 1) >> 1;
    if (leadsOut(levels[middle])) low = middle;
    else high = middle - 1;
  }
  return levels[low];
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

function matching(picture: Reduced, colour: Colour, ease: number): Look {
  const { pixel: pick, halfWay } = colour;
  const { width, height, rgb } = picture;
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
  return { ...colour, mask: { width, height, data }, count };
}

/** Clears the pixels that have much less ink around them than the picked stroke has. */
function clearFaint(picture: Reduced, { pixel, halfWay }: Look, { data }: Mask, radius: number, ease: number): void {
  const steps = pixelsAround(picture, pixel, radius + 0.5).map((at) => at - pixel);
  const inkAt = (at: number): number =>
    Math.max(0, 1 - difference(picture.rgb, pixel, clamp(at, 0, data.length - 1)) / (1.4 * halfWay));
  const amountAt = (at: number): number => steps.reduce((sum, step) => sum + inkAt(at + step), 0);
  const least = (keptUp(picture, pixel, amountAt) * (radius > 2 ? 0.55 : 0.7)) / ease;
  for (let at = 0; at < data.length; at++) if (data[at] && amountAt(at) < least) data[at] = 0;
}

/** A look's walls, made solid, less the strokes that are much thinner than the one at the click. */
function wallsIn(picture: Reduced, look: Look, click: number, ease: number): Omit<Ink, 'picks'> {
  const { pixelsPerCell } = picture;
  const { pixel, mask, halfWay, isDrawn } = look;
  const depths = depthsOf(mask);
  const lasting = keptUp(picture, pixel, (at) => depths[at]) / DEPTH_UNIT;
  const outlined = isDrawn && outlinedAt(mask, click, pixelsPerCell, 2 * lasting - 1);
  if (outlined) {
    const { gap, radius } = outlined;
    const thinnest = Math.min(0.7 / ease, 0.9) * radius;
    return { mask: dilated(eroded(dilated(mask, gap), gap + thinnest), thinnest), radius, isMasonry: false };
  }

  const radius = Math.max(radiusAt(mask, depths, pixel, pixelsPerCell), lasting);
  const isFine = radius <= FINE && 2 * halfWay >= CONTRAST;
  // A depth is measured between pixels' middles, half a pixel more than to the edge, and the finest stroke's varies by as much.
  const own = radius - (isFine && radius <= 2 ? 1 : 0.5);
  const thinnest = Math.min(THINNEST_SHARE * own, (THICK_ENOUGH / 2) * pixelsPerCell) / ease + 0.5;
  const core = deeperThan(mask, depths, thinnest);
  if (isFine) clearFaint(picture, look, core, radius, ease);
  const thick = dilated(core, thinnest);
  const mayBeStone = isDrawn ? radius > 2 && keptUp(picture, pixel, (at) => thick.data[at]) === 0 : radius > 1.6;
  const isMasonry = mayBeStone && isInPieces(thick, pixelsPerCell);
  if (!isMasonry && radius <= 2) return { mask: thick, radius, isMasonry };
  const whole = { ...thick, data: thick.data.slice() };
  bridge(whole, isMasonry ? MORTAR * pixelsPerCell : Math.max(2, CRACK * pixelsPerCell));
  if (isMasonry) return { mask: whole, radius, isMasonry };
  // Bridges would also join hatching to the walls, so they are kept only if the picked wall needs them.
  const wholeDepths = depthsOf(whole);
  const isCracked = keptUp(picture, pixel, (at) => wholeDepths[at]) / DEPTH_UNIT > 1.3 * lasting;
  return { mask: isCracked ? whole : thick, radius, isMasonry };
}

/** The walls of each pick's look. An `ease` above 1 takes in other shades and thinner strokes, and one below it fewer. */
export function inkOf(grainy: Reduced, clicked: readonly { pixel: number; slip: number }[], ease: number): Ink {
  const picture = smoothed(grainy);
  const { width, height } = picture;
  const looks = clicked
    .map(({ pixel, slip }) => ({ click: pixel, ...matching(picture, colourAt(picture, pixel, slip), ease) }))
    .sort((a, b) => a.count - b.count);
  const ink: Mask = { width, height, data: new Uint8Array(width * height) };
  let [radius, covered, isMasonry] = [Infinity, 0, false];
  for (const look of looks) {
    const { pixel, mask, count, isDrawn } = look;
    if (ink.data[pixel]) continue;
    // A pick that slipped onto the floor would leave nothing to tell the walls from.
    const isFloor = count > (isDrawn ? 0.5 : 0.25) * mask.data.length || covered + count > 0.9 * mask.data.length;
    if (covered > 0 && isFloor && !mask.data[looks[0].pixel]) continue;
    const walls = wallsIn(picture, look, look.click, ease);
    for (let at = 0; at < ink.data.length; at++) ink.data[at] |= walls.mask.data[at];
    [radius, covered] = [Math.min(radius, walls.radius), covered + count];
    isMasonry ||= walls.isMasonry;
  }
  return { mask: ink, picks: looks.map(({ pixel }) => pixel), radius, isMasonry };
}
