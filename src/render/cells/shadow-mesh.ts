/*
 * The Torchlight view blends the four cell centres around each pixel, and leaves out any that the pixel cannot see.
 * So it is exact at every centre, soft in between, and sharp at a wall of any angle:
 *
 *     c───────┬───────c      The pixel p lies in the wall's shadows of the two centres on the right,
 *     │  p     ╲      │      and takes its light from the two on the left alone.
 *     │         ╲     │
 *     c──────────┴────c
 *
 * A centre counts only within one cell of itself, so centres two apart never meet, and four classes of them fit the
 * four channels of one mask. This file makes the triangles of that mask. The edge of a lamp's own shadow, a crease,
 * parts centres in the same way, but softly, and gives way where it would leave a pixel with no centre at all.
 */
import { cellsAround, grown, intersection } from '../../geometry/index.ts';
import type { Box, Point } from '../../scene/index.ts';
import { cut, distanceFrom, eachCellNear, eachVertexOf, HAIR, sidesOf } from './convex.ts';

/** A point lies `gain * (length(u, v) - radius)` penumbras deep in a shadow. A gain of 0 marks the shadow of a wall. */
type Fade = readonly [u: number, v: number, radius: number, gain: number];
const OPAQUE: Fade = [0, 0, 0, 0];

/** A vertex is x, y, its channel and its `Fade`. */
export const SHADOW_VERTEX_FLOATS = 7;

/** Shadows overlap by this much, so that rounding leaves no crack between those of two joined walls. */
const OVERLAP = 1 / 1024;

/** Outlines are computed in floating point. A centre this near to a crease lies on it. */
const ON_CREASE = 1e-4;

/** How far behind a crease or a ring a centre keeps half of its weight, in cells. */
const CREASE_PENUMBRA = 0.07;
const RING_PENUMBRA = 0.16;

/** A centre farther than this from a ring has no weight across it. */
const RING_REACH = Math.SQRT2;

/** The square in which a cell's centre has any weight. */
const supportOf = (x: number, y: number): Point[] => [
  [x - 0.5, y - 0.5],
  [x + 1.5, y - 0.5],
  [x + 1.5, y + 1.5],
  [x - 0.5, y + 1.5],
];

/** The part of a convex polygon that a segment hides from an eye. */
function shadowIn(polygon: readonly Point[], eye: Point, from: Point, to: Point): Point[] {
  const [first, second] = distanceFrom(from, to)(...eye) > 0 ? [from, to] : [to, from];
  let shadow = cut(polygon, distanceFrom(second, first));
  for (const edge of [distanceFrom(eye, first), distanceFrom(second, eye)]) {
    shadow = cut(shadow, (x, y) => edge(x, y) + OVERLAP);
  }
  return shadow;
}

export type CellTest = (x: number, y: number) => boolean;

export class ShadowMesh {
  readonly #region: Box;
  readonly #vertices: number[] = [];

  /** Shadows are made for the cells of `region` only. */
  constructor(region: Box) {
    this.#region = region;
  }

  addWall(from: Point, to: Point): void {
    const distance = distanceFrom(from, to);
    eachCellNear(from, to, grown(this.#region, 1), (x, y) => {
      const hair = distance(x + 0.5, y + 0.5) === 0 ? HAIR : 0;
      const eye: Point = [x + 0.5 + hair, y + 0.5 + hair * hair];
      this.#addPolygon(x, y, shadowIn(supportOf(x, y), eye, from, to), () => OPAQUE);
    });
  }

  /** Hides a cell's centre from all of a convex polygon. */
  hide(x: number, y: number, polygon: readonly Point[]): void {
    this.#addPolygon(x, y, sidesOf(supportOf(x, y)).reduce(cut, polygon), () => OPAQUE);
  }

  /** The lit side is on the right, and a centre on the crease is lit. Only the cells that pass a test are parted. */
  addCrease(from: Point, to: Point, matters: CellTest): void {
    const distance = distanceFrom(from, to);
    const fadeAt = (x: number, y: number): Fade => [distance(x, y), 0, 0, 1 / CREASE_PENUMBRA];
    const lift = (2 * ON_CREASE) / Math.hypot(to[0] - from[0], to[1] - from[1]);
    eachCellNear(from, to, grown(this.#region, 1), (x, y) => {
      if (!matters(x, y)) return;
      const shift = Math.abs(distance(x + 0.5, y + 0.5)) < ON_CREASE ? lift : 0;
      const eye: Point = [x + 0.5 - (to[1] - from[1]) * shift, y + 0.5 + (to[0] - from[0]) * shift];
      this.#addPolygon(x, y, shadowIn(supportOf(x, y), eye, from, to), fadeAt);
    });
  }

  /** A soft crease around a lamp, at the end of one of its bands, which makes that band round. */
  addRing(at: Point, radius: number, matters: CellTest): void {
    const { minX, minY, maxX, maxY } = intersection(cellsAround(at, radius + RING_REACH), this.#region);
    for (let y = minY; y < maxY; y++) {
      const rise = y + 0.5 - at[1];
      const hollow = Math.sqrt(Math.max(0, Math.max(0, radius - RING_REACH) ** 2 - rise ** 2));
      for (let x = minX; x < maxX; x++) {
        if (Math.abs(x + 0.5 - at[0]) < hollow) x = Math.ceil(at[0] + hollow - 0.5);
        const beyond = Math.hypot(x + 0.5 - at[0], rise) - radius;
        if (x >= maxX || beyond > RING_REACH || !matters(x, y)) continue;
        const gain = (beyond <= ON_CREASE ? 1 : -1) / RING_PENUMBRA;
        this.#addPolygon(x, y, supportOf(x, y), (px, py) => [px - at[0], py - at[1], radius, gain]);
      }
    }
  }

  vertices(): Float32Array {
    return new Float32Array(this.#vertices);
  }

  #addPolygon(x: number, y: number, shadow: readonly Point[], fadeAt: (x: number, y: number) => Fade): void {
    const channel = (x & 1) + 2 * (y & 1);
    eachVertexOf(shadow, (px, py) => this.#vertices.push(px, py, channel, ...fadeAt(px, py)));
  }
}
