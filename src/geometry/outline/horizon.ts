import { type Box, isSolid, type Point, type Wall } from '../../scene/index.ts';
import { cellsAround } from '../box.ts';
import type { Obstacles } from '../obstacles.ts';
import { type Origin, sideOfWall } from '../origin.ts';
import { type Channel, facesSide, opacityOf } from '../wall-kinds.ts';
import {
  type Envelope,
  joinLayers,
  nearerOf,
  nearest,
  nearestTwo,
  type Stretch,
  type Surface,
  type TwoLayers,
} from './envelope.ts';
import type { Opening, Quarter } from './quarter.ts';

export interface Lookout {
  readonly obstacles: Obstacles;
  readonly channel: Channel;
  readonly box: Box;
  readonly point: Point;
  readonly origin: Origin;
}

const FIRST_DEPTH = 6;
/** Openings less than this many cells apart are searched as one. */
const NARROWEST_SHADOW = 4;

/** Where the view ends at each slope of a quarter. It works outward in bands, and skips what is already in shadow. */
export function horizonOf(lookout: Lookout, quarter: Quarter): Envelope {
  const { obstacles, channel, box } = lookout;
  let horizon = nearerOf(nearest(boxSides(quarter.local(box))), nearest(touchingRock(lookout, quarter)));
  let limitedLayers: TwoLayers = [[], []];
  const met = new Set<Wall>();
  for (let near = 0, far = FIRST_DEPTH; ; near = far, far *= 2) {
    // A row of rock belongs to the band in which it ends, so it may start a cell earlier.
    const openings = openingsOf(horizon, Math.max(0, near - 1), far);
    if (openings.length === 0) return horizon;
    const solid: Stretch[] = [];
    const limited: Stretch[] = [];
    for (const opening of openings) {
      quarter.collectRock(obstacles.scene, box, opening, near, far, solid);
      for (const wall of obstacles.wallsIn(quarter.boxOf(opening, near, far))) {
        const opacity = opacityOf(wall, channel);
        if (opacity === 'none' || met.has(wall)) continue;
        met.add(wall);
        if (!facesSide(wall, channel, sideOfWall(wall, lookout.origin))) continue;
        collectSegment(lookout, quarter, wall.from, wall.to, wall, opacity === 'solid' ? solid : limited);
      }
    }
    horizon = nearerOf(horizon, nearest(solid));
    if (limited.length === 0) continue;
    limitedLayers = joinLayers(limitedLayers, nearestTwo(limited));
    horizon = nearerOf(horizon, limitedLayers[1]);
  }
}

function boxSides({ minX, maxX, maxY }: Box): Stretch[] {
  return [
    { from: -1, to: 1, line: { across: 0, ahead: 1, offset: maxY, surface: 'box' } },
    { from: -1, to: 0, line: { across: -1, ahead: 0, offset: -minX, surface: 'box' } },
    { from: 0, to: 1, line: { across: 1, ahead: 0, offset: maxX, surface: 'box' } },
  ];
}

/** The slopes at which the view goes deeper than `depth`. */
function openingsOf(horizon: Envelope, depth: number, far: number): Opening[] {
  const openings: Opening[] = [];
  for (const stretch of horizon) {
    const { across, ahead, offset } = stretch.line;
    if (offset === 0 || (across === 0 && offset <= ahead * depth)) continue;
    const limit = (offset / depth - ahead) / across;
    const from = across < 0 ? Math.max(stretch.from, limit) : stretch.from;
    const to = across > 0 ? Math.min(stretch.to, limit) : stretch.to;
    if (from >= to) continue;
    const last = openings.at(-1);
    if (last && (from - last[1]) * far < NARROWEST_SHADOW) last[1] = to;
    else openings.push([from, to]);
  }
  return openings;
}

function touchingRock(lookout: Lookout, quarter: Quarter): Stretch[] {
  const faces: Stretch[] = [];
  if (lookout.origin.nudgeX === 0) return faces;
  const { minX, minY, maxX, maxY } = cellsAround(lookout.point, 0.5);
  for (let y = minY; y < maxY; y++) {
    for (let x = minX; x < maxX; x++) {
      if (!isSolid(lookout.obstacles.scene, x, y)) continue;
      for (const far of [0, 1]) {
        collectSegment(lookout, quarter, [x + far, y], [x + far, y + 1], 'rock', faces);
        collectSegment(lookout, quarter, [x, y + far], [x + 1, y + far], 'rock', faces);
      }
    }
  }
  return faces;
}

function collectSegment(lookout: Lookout, quarter: Quarter, a: Point, b: Point, on: Surface, found: Stretch[]): void {
  const stretch = quarter.stretchOf(a, b, on);
  if (stretch) found.push(stretch);
  const { x, y, nudgeX, nudgeY } = lookout.origin;
  if (nudgeX === 0) return;
  const [ax, ay, bx, by] = [a[0] - x, a[1] - y, b[0] - x, b[1] - y];
  if (ax * by !== ay * bx || ax * bx + ay * by > 0) return;
  // From a hair away, each half of the wall hides all between its own direction and the way back to the point.
  const back: Point = [x - nudgeX, y];
  const hide = (from: Point, to: Point): void => {
    const hidden = quarter.stretchOf(from, to, on);
    if (hidden) found.push({ ...hidden, line: { across: 0, ahead: 1, offset: 0, surface: on } });
  };
  for (const end of [a, b]) {
    if (end[1] !== y) hide(end, back);
    else if ((end[0] - x) * nudgeX > 0) {
      hide(end, [x, y - nudgeY]);
      hide([x, y - nudgeY], back);
    }
  }
}
