/*
 * A light's shape, cut to a view. Along each ray from the light, the seen ground says only that the light comes at
 * least so far, and at most so far:
 *
 *     light ──── seen, lit ────┤ · · · unseen · · · ├──── seen, dark ────
 *                            least                 most
 *
 * What is sent is made from those two alone, so it cannot tell where in the unseen stretch a wall stands.
 */
import { cellsApart } from '../../geometry/index.ts';
import type { DistanceRule, Point } from '../../scene/index.ts';
import { DEPTH_STEPS, ENDLESS, LIGHT_RAYS } from '../player-view.ts';

const RAY_ANGLE = (2 * Math.PI) / LIGHT_RAYS;
/** A ray stands for the wedge around it. None runs along the grid, where rounding would decide what it meets. */
const COS = Float64Array.from({ length: LIGHT_RAYS }, (_, ray) => Math.cos((ray + 0.5) * RAY_ANGLE));
const SIN = Float64Array.from({ length: LIGHT_RAYS }, (_, ray) => Math.sin((ray + 0.5) * RAY_ANGLE));

/** In cells. A view's corners are rounded, so its edge lies up to this far from the wall that makes it. */
const ON_WALL = 1 / 200;

const FAR = 0xffff;

/** From 0 to 4 around the turn. It orders directions as their angles do, and is far quicker to work out. */
function quartersOf(x: number, y: number): number {
  const share = y / (Math.abs(x) + Math.abs(y)) || 0;
  return x < 0 ? 2 - share : y < 0 ? 4 + share : share;
}

const RAY_QUARTERS = Float64Array.of(...COS.map((cos, ray) => quartersOf(cos, SIN[ray])), Infinity);
/** Into so many steps a quarter is cut, which leaves at most one ray in each. */
const STEPS = 256;
const RAY_OF_STEP = new Int16Array(4 * STEPS + 1);
for (let step = 0, ray = 0; step < RAY_OF_STEP.length; step++) {
  while (RAY_QUARTERS[ray] < step / STEPS) ray++;
  RAY_OF_STEP[step] = ray;
}

/** The first ray that lies clockwise of a direction. */
function rayAfter(x: number, y: number): number {
  const quarters = quartersOf(x, y);
  const first = RAY_OF_STEP[(quarters * STEPS) | 0];
  const ray = RAY_QUARTERS[first] < quarters ? first + 1 : first;
  return ray === LIGHT_RAYS ? 0 : ray;
}

/** How far along each ray the edges of a `LightShape` lie, in cells. */
export function depthsOf(edges: readonly number[]): Float32Array {
  const depths = new Float32Array(LIGHT_RAYS);
  for (let i = 0; i < edges.length; i += 4) {
    const [ax, ay, dx, dy] = [edges[i], edges[i + 1], edges[i + 2] - edges[i], edges[i + 3] - edges[i + 1]];
    const end = rayAfter(edges[i + 2], edges[i + 3]);
    for (let ray = rayAfter(ax, ay); ray !== end; ray = (ray + 1) % LIGHT_RAYS) {
      depths[ray] = (ax * dy - ay * dx) / (COS[ray] * dy - SIN[ray] * dx);
    }
  }
  return depths;
}

/** For each ray, in `DEPTH_STEPS` of a cell. */
export interface RayLimits {
  readonly least: Uint16Array;
  readonly most: Uint16Array;
}

function isNear(ring: readonly number[], [x, y]: Point, reach: number): boolean {
  let sides = 0;
  for (let i = 0; i < ring.length && sides !== 15; i += 2) {
    const [dx, dy] = [ring[i] - x, ring[i + 1] - y];
    sides |= (dx > -reach ? 1 : 0) | (dx < reach ? 2 : 0) | (dy > -reach ? 4 : 0) | (dy < reach ? 8 : 0);
  }
  return sides === 15;
}

const [ends, lastExits, firstEntries] = Array.from({ length: 3 }, () => new Float64Array(LIGHT_RAYS));
const windings = new Int32Array(LIGHT_RAYS);

const rangesByRule = new Map<DistanceRule, Float64Array>();

/** How far along each ray a range of one cell goes. */
function rangesUnder(rule: DistanceRule): Float64Array {
  // From so far off, the steps of 5-10-5 do not show.
  const ranges = rangesByRule.get(rule) ?? COS.map((cos, ray) => 1e4 / cellsApart(rule, 1e4 * cos, 1e4 * SIN[ray]));
  rangesByRule.set(rule, ranges);
  return ranges;
}

/** What some outlines, which all run clockwise, show of a light that reaches so many cells. */
export function limitsOf(
  at: Point,
  depths: Float32Array,
  reach: number,
  rule: DistanceRule,
  outlines: readonly (readonly number[])[],
): RayLimits {
  const ranges = rangesUnder(rule);
  for (let ray = 0; ray < LIGHT_RAYS; ray++) ends[ray] = Math.min(depths[ray], reach * ranges[ray]);
  lastExits.fill(0);
  firstEntries.fill(Infinity);
  windings.fill(0);
  for (const ring of outlines) {
    if (!isNear(ring, at, reach)) continue;
    let ax = ring[ring.length - 2] - at[0];
    let ay = ring[ring.length - 1] - at[1];
    let rayA = rayAfter(ax, ay);
    for (let i = 0; i < ring.length; i += 2) {
      const bx = ring[i] - at[0];
      const by = ring[i + 1] - at[1];
      const rayB = rayAfter(bx, by);
      if (rayA !== rayB) cross(ax, ay, bx - ax, by - ay, rayA, rayB);
      ax = bx;
      ay = by;
      rayA = rayB;
    }
  }
  const [least, most] = [new Uint16Array(LIGHT_RAYS), new Uint16Array(LIGHT_RAYS)];
  for (let ray = 0; ray < LIGHT_RAYS; ray++) {
    const endsInView = windings[ray] > 0;
    const dark = endsInView ? ends[ray] : firstEntries[ray];
    least[ray] = Math.min(FAR, (endsInView ? ends[ray] : lastExits[ray]) * DEPTH_STEPS + 0.01);
    most[ray] = dark < reach * ranges[ray] ? Math.min(FAR, dark * DEPTH_STEPS + 0.01) : FAR;
  }
  return { least, most };
}

/** Takes note of one edge of the view on each ray that crosses it. */
function cross(x: number, y: number, dx: number, dy: number, rayA: number, rayB: number): void {
  const area = x * dy - y * dx;
  if (area === 0) return;
  const isExit = area > 0;
  const sign = isExit ? 1 : -1;
  // An edge on the wall that stops the light counts as before the end if it is lit, and after it if it is dark.
  const lessSlack = sign * (area - ON_WALL * Math.sqrt(dx * dx + dy * dy));
  for (
    let ray = isExit ? rayA : rayB, end = isExit ? rayB : rayA;
    ray !== end;
    ray = ray + 1 < LIGHT_RAYS ? ray + 1 : 0
  ) {
    const across = COS[ray] * dy - SIN[ray] * dx;
    const isAfter = lessSlack > sign * across * ends[ray];
    if (isAfter) windings[ray] += sign;
    if (isExit && !isAfter) lastExits[ray] = Math.max(lastExits[ray], area / across);
    else if (!isExit && isAfter) firstEntries[ray] = Math.min(firstEntries[ray], area / across);
  }
}

/** The tighter of two on each ray. That is the first itself if the second adds nothing. */
export function tighterOf(one: RayLimits, other: RayLimits): RayLimits {
  let ray = 0;
  while (ray < LIGHT_RAYS && other.least[ray] <= one.least[ray] && other.most[ray] >= one.most[ray]) ray++;
  if (ray === LIGHT_RAYS) return one;
  const [least, most] = [one.least.slice(), one.most.slice()];
  for (; ray < LIGHT_RAYS; ray++) {
    least[ray] = Math.max(least[ray], other.least[ray]);
    most[ray] = Math.min(most[ray], other.most[ray]);
  }
  return { least, most };
}

/** The `depths` of a `SeenLight`, with few runs, that keep within some limits. */
export function depthsWithin({ least, most }: RayLimits): number[] {
  const runs: number[] = [];
  for (let start = 0, ray = 0; start < LIGHT_RAYS; start = ray) {
    let low = least[ray];
    let high = most[ray++];
    for (; ray < LIGHT_RAYS && Math.max(low, least[ray]) <= Math.min(high, most[ray]) + 1; ray++) {
      low = Math.max(low, least[ray]);
      high = Math.min(high, most[ray]);
    }
    // Where there is room, the light stops short of the dark, so that none shows between two rays.
    runs.push(ray - start, high === FAR ? ENDLESS : Math.max(high - 2, Math.min(low, high)));
  }
  return runs;
}
