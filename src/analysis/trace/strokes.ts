// Sorts ink into walls, rock and clutter, and leaves only strokes whose middles are walls. Lengths are in cells.
import { bearing, clamp, distance, grown, nearest, polar, SpatialIndex } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import type { Ink } from './ink.ts';
import { DEPTH_UNIT, deeperThan, depthsOf, fillPatch, type Mask, type PixelPatch, patchesOf, sideOf } from './mask.ts';
import type { Reduced } from './pixels.ts';

/** Ink that is thicker than this is rock, with a wall on each face. Thick picks raise it, but never to a whole cell. */
const ROCK = [0.72, 0.9] as const;
/** A pick on thicker ink than this is on rock. */
const THICKEST_PICK = 0.8;
/** A stroke that stands alone must be this long. */
const SHORTEST = 1.5;
const SMALLEST_PILLAR = 0.38;
const WIDEST_DOOR = 2.3;
const TALLEST_LETTER = 5;
/** A speck of floor inside ink is filled up to this many cells. */
const SPECK = 0.12;

const widthOf = ({ minX, maxX }: PixelPatch): number => maxX - minX;
const heightOf = ({ minY, maxY }: PixelPatch): number => maxY - minY;

/** Whether a patch follows the grid's lines, as a hut does and a letter does not. */
function isOnGrid({ pixels }: PixelPatch, { width, offset, pixelsPerCell }: Reduced, radius: number): boolean {
  const reach = Math.min(0.25, 0.08 + radius / pixelsPerCell);
  const isNear = (pixel: number, axis: number): boolean => {
    const cells = (pixel + 0.5 - offset[axis]) / pixelsPerCell;
    return Math.abs(cells - Math.round(cells)) <= reach;
  };
  return (
    pixels.filter((at) => isNear(at % width, 0) || isNear(Math.floor(at / width), 1)).length > 0.93 * pixels.length
  );
}

/** Patches in a row of three or more, about as tall as each other and closer than they are tall, and what adjoins those. */
function letteringIn(patches: readonly PixelPatch[], isBuilt: (patch: PixelPatch) => boolean): Set<PixelPatch> {
  const index = new SpatialIndex(
    () => patches,
    (patch: PixelPatch) => patch,
  );
  const around = (patch: PixelPatch): PixelPatch[] => index.search(grown(patch, 0.45 * heightOf(patch)));
  const left = new Set(patches);
  const letters = new Set<PixelPatch>();
  for (const first of left) {
    const row = new Set([first]);
    for (const patch of row) {
      left.delete(patch);
      for (const other of around(patch)) {
        const shared = Math.min(patch.maxY, other.maxY) - Math.max(patch.minY, other.minY);
        if (shared > 0.5 * Math.max(heightOf(patch), heightOf(other))) row.add(other);
      }
    }
    if (row.size < 3 || [...row].filter(isBuilt).length > 0.7 * row.size) continue;
    for (const letter of [...row].flatMap(around)) if (row.has(letter) || !isBuilt(letter)) letters.add(letter);
  }
  return letters;
}

/** Whether a patch is letters that run together: low, dense, and with more strokes side by side than a ring has. */
function isWord(patch: PixelPatch, { data }: Mask): boolean {
  const [width, height] = [widthOf(patch), heightOf(patch)];
  if (width < 1.5 * height || patch.pixels.length < 0.25 * width * height) return false;
  return patch.pixels.filter((at) => !data[at - 1]).length >= 2.3 * height;
}

/** Whether a short stroke goes on, beyond a door's gap at each end, in more of the walls. */
function isBetweenDoors({ pixels }: PixelPatch, { width, data }: Mask, pixelsPerCell: number): boolean {
  const points = Array.from(pixels, (at): Point => [(at % width) + 0.5, Math.floor(at / width) + 0.5]);
  const farthestFrom = (start: Point): Point => nearest(points, (point) => -distance(point, start)) as Point;
  const first = farthestFrom(points[0]);
  const last = farthestFrom(first);
  if (distance(first, last) ** 2 < 2.5 * pixels.length) return false;
  const goesOn = (from: Point, end: Point): boolean =>
    [-30, -20, -10, 0, 10, 20, 30].some((turn) => {
      for (let step = 3; step < WIDEST_DOOR * pixelsPerCell; step++) {
        const [x, y] = polar(end, bearing(from, end) + turn, step).map(Math.floor);
        if (x >= 0 && x < width && data[y * width + x]) return true;
      }
      return false;
    });
  return goesOn(first, last) && goesOn(last, first);
}

/** The walls, and a rim around each rock and pillar. */
export function strokesOf({ mask: ink, picks, radius, isMasonry }: Ink, picture: Reduced): Mask {
  const { width, height, pixelsPerCell } = picture;
  for (const hole of patchesOf(ink, 0)) if (hole.pixels.length < SPECK * pixelsPerCell ** 2) fillPatch(ink, hole, 1);
  const depths = depthsOf(ink);
  const isRockPicked = 2 * radius > THICKEST_PICK * pixelsPerCell;
  const rockDepth = clamp(isRockPicked ? 0 : 3 * radius, ROCK[0] * pixelsPerCell, ROCK[1] * pixelsPerCell) / 2;
  // Where thick walls cross, the ink is as deep as rock.
  const jointDepth = isRockPicked ? 0 : 1.45 * radius + 1;
  const fromCore = depthsOf(deeperThan(ink, depths, Math.max(rockDepth + 0.5, jointDepth)), 0);
  const patches = patchesOf(ink).filter((patch) => sideOf(patch) >= SMALLEST_PILLAR * pixelsPerCell);
  const isBuilt = (patch: PixelPatch): boolean => isOnGrid(patch, picture, radius);
  const low = patches.filter((patch) => heightOf(patch) < TALLEST_LETTER * pixelsPerCell);
  const letters = letteringIn(
    low.filter((patch) => widthOf(patch) < 4 * heightOf(patch)),
    isBuilt,
  );
  for (const patch of low) if (isWord(patch, ink) && !isBuilt(patch)) letters.add(patch);

  const strokes: Mask = { width, height, data: new Uint8Array(width * height) };
  const [short, pillars]: PixelPatch[][] = [[], []];
  for (const patch of patches) {
    let [deepest, thin] = [0, 0];
    for (const at of patch.pixels) {
      deepest = Math.max(deepest, depths[at] / DEPTH_UNIT);
      // The square corners of rock lie farther from its core than its faces do.
      if (fromCore[at] > (rockDepth * 1.5 + 1) * DEPTH_UNIT) thin++;
    }
    const isPicked = picks.some((pick) => patch.pixels.includes(pick));
    const isAtEdge = patch.minX === 0 || patch.minY === 0 || patch.maxX === width || patch.maxY === height;
    const isRound = 2 * deepest >= Math.max(SMALLEST_PILLAR * pixelsPerCell, 0.65 * sideOf(patch));
    // Where walls are strokes, a field of their ink that no stroke joins is water, a chasm or a margin.
    const isField =
      2 * radius < ROCK[0] * pixelsPerCell && isAtEdge && deepest > pixelsPerCell && thin < radius * pixelsPerCell;
    const isLetter = letters.has(patch) && deepest < Math.max(rockDepth, isRockPicked ? 0 : heightOf(patch) / 3);
    if (!isPicked && (isField || isLetter)) continue;
    if (isRound && !isAtEdge && (isRockPicked || deepest > 1.2 * radius)) pillars.push(patch);
    else if (isPicked || deepest > rockDepth || sideOf(patch) >= SHORTEST * pixelsPerCell) fillPatch(strokes, patch, 1);
    // A post between two windows is short, but as thick as the walls and on their lines.
    else if (!isMasonry && deepest >= 0.8 * radius && isBuilt(patch)) fillPatch(strokes, patch, 1);
    else if (deepest >= 0.7 * radius) short.push(patch);
  }
  for (const patch of short) fillPatch(strokes, patch, 1);
  for (const patch of short.filter((each) => !isBetweenDoors(each, strokes, pixelsPerCell)))
    fillPatch(strokes, patch, 0);
  for (const patch of pillars) fillPatch(strokes, patch, 1);
  for (const { pixels } of pillars) for (const at of pixels) fromCore[at] = 0;
  for (let at = 0; at < depths.length; at++) {
    if (fromCore[at] <= (rockDepth - 0.5) * DEPTH_UNIT && depths[at] >= 2 * DEPTH_UNIT) strokes.data[at] = 0;
  }
  return strokes;
}
