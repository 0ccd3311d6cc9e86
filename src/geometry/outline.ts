import { type Box, boundsOf, isSolid, type Point } from '../scene/index.ts';
import { boxWithPoint, cellBox, cellsAround, cornersOf, intersection, isEmptyBox } from './box.ts';
import {
  depthAt,
  Horizon,
  isSameLine,
  type HorizonLine,
  type Opening,
  type Span,
  type Stretch,
  type Surface,
} from './horizon.ts';
import type { Obstacles } from './obstacles.ts';
import { type Origin, originOf } from './origin.ts';
import type { Segment } from './plane.ts';
import { type Cluster, CORNERS, endOfChain, firstWallOf, isLimited } from './wall-index.ts';
import type { Channel } from './walls.ts';

/** A polygon that runs clockwise on screen around the point that it is seen from. */
export interface Outline {
  /** A flat list of x and y. */
  readonly points: readonly number[];
  /** For each corner, what the edge from it to the next corner lies on. */
  readonly surfaces: readonly Surface[];
}

const AXES: readonly Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** A range of slopes or a distance this small comes from rounding. */
const SLIVER = 1e-13;
const SAME_PLACE = 1e-9;

/** The depth of the first band. Each of the others goes twice as far as the one before. */
const FIRST_DEPTH = 4;
/** Openings less than this many cells apart are searched as one. */
const NARROWEST_SHADOW = 4;

/**
 * All that a point reaches within a box, which grows to hold the point. It is empty for a point inside rock.
 * For drawing alone: its corners are rounded, and it leaves out rays of no width. The sweep decides which cells are reached.
 */
export function outlineOf(obstacles: Obstacles, point: Point, within: Box, channel: Channel): Outline {
  const points: number[] = [];
  const surfaces: Surface[] = [];
  const hasWalls = obstacles.mayHaveWalls(point, within);
  const origin = originOf(obstacles, point, channel);
  if (!origin) return { points, surfaces };
  const box = boxWithPoint(within, origin.x, origin.y);

  const isLast = (x: number, y: number): boolean =>
    points.length > 0 && Math.abs(points[points.length - 2] - x) + Math.abs(points[points.length - 1] - y) < SAME_PLACE;
  const dropLast = (): void => {
    points.pop();
    points.pop();
    surfaces.pop();
  };
  // Each corner is added with a shadow after it, which becomes a surface when one starts in the same place.
  const addCorner = (quarter: Quarter, line: HorizonLine, slope: number): boolean => {
    const depth = depthAt(line, slope);
    const x = quarter.xAt(slope * depth, depth);
    const y = quarter.yAt(slope * depth, depth);
    if (isLast(x, y)) return false;
    points.push(x, y);
    surfaces.push('shadow');
    return true;
  };
  for (const axis of AXES) {
    const quarter = new Quarter(obstacles, origin, axis, box);
    quarter.scan(hasWalls ? channel : null);
    let previous: HorizonLine | undefined;
    for (let span: Span | null = quarter.horizon.first; span; span = span.next) {
      const { from, to, stop } = span;
      if (to - from < SLIVER) continue;
      if (previous?.surface === stop.surface && isSameLine(previous, stop)) dropLast();
      else addCorner(quarter, stop, from);
      previous = addCorner(quarter, stop, to) ? stop : undefined;
      if (previous) surfaces[surfaces.length - 2] = stop.surface;
    }
  }
  if (surfaces.length > 1 && isLast(points[0], points[1])) dropLast();
  return { points, surfaces };
}

/** A quarter turn around a point. Depth runs along its axis; a slope is the way across, clockwise, over the depth. */
class Quarter {
  readonly horizon: Horizon;
  readonly #obstacles: Obstacles;
  readonly #origin: Origin;
  readonly #axisX: number;
  readonly #axisY: number;
  readonly #box: Box;

  constructor(obstacles: Obstacles, origin: Origin, axis: Point, box: Box) {
    this.#obstacles = obstacles;
    this.#origin = origin;
    this.#axisX = axis[0];
    this.#axisY = axis[1];
    this.#box = box;
    const { minX, maxX, maxY } = this.#turned(box);
    this.horizon = new Horizon({ from: -1, to: 1, across: 0, ahead: 1, offset: maxY, surface: 'box' });
    this.horizon.add({ from: -1, to: 0, across: -1, ahead: 0, offset: -minX, surface: 'box' }, false);
    this.horizon.add({ from: 0, to: 1, across: 1, ahead: 0, offset: maxX, surface: 'box' }, false);
  }

  xAt(across: number, depth: number): number {
    return this.#origin.x + depth * this.#axisX - across * this.#axisY;
  }

  yAt(across: number, depth: number): number {
    return this.#origin.y + depth * this.#axisY + across * this.#axisX;
  }

  /** Adds the rock, and the walls that stop a channel. It works outward in bands, and skips what is already hidden. */
  scan(channel: Channel | null): void {
    const met = channel && new Set<Cluster>();
    if (this.#origin.nudgeX !== 0) this.#addTouchingRock();
    for (let near = 0, far = FIRST_DEPTH; ; near = far, far *= 2) {
      // A row of rock belongs to the band in which it ends, so it may start a cell earlier.
      const openings = this.horizon.openings(Math.max(0, near - 1), NARROWEST_SHADOW / far);
      if (openings.length === 0) return;
      for (const opening of openings) {
        const band = this.#boxOf(opening, near, far);
        if (this.#hasRockNear(band)) this.#addRock(opening, near, far);
        if (!met) continue;
        for (const cluster of this.#obstacles.clustersIn(band)) {
          if (met.has(cluster)) continue;
          met.add(cluster);
          if (this.#mayShow(cluster)) this.#addWalls(cluster, channel);
        }
      }
    }
  }

  #across(x: number, y: number): number {
    return (y - this.#origin.y) * this.#axisX - (x - this.#origin.x) * this.#axisY;
  }

  #depth(x: number, y: number): number {
    return (x - this.#origin.x) * this.#axisX + (y - this.#origin.y) * this.#axisY;
  }

  /** A box as the quarter has it: x is across and y is depth. */
  #turned({ minX, minY, maxX, maxY }: Box): Box {
    return boxOfCorners(
      this.#across(minX, minY),
      this.#depth(minX, minY),
      this.#across(maxX, maxY),
      this.#depth(maxX, maxY),
    );
  }

  /** The part of the box that holds an opening between two depths. */
  #boxOf([from, to]: Opening, near: number, far: number): Box {
    const left = from * (from < 0 ? far : near);
    const right = to * (to > 0 ? far : near);
    const around = boxOfCorners(this.xAt(left, near), this.yAt(left, near), this.xAt(right, far), this.yAt(right, far));
    return intersection(around, this.#box);
  }

  #mayShow(cluster: Cluster): boolean {
    const { minX, minY, maxX, maxY } = this.#turned(cluster);
    const nearest = Math.max(minY, minX, -maxX);
    if (nearest <= 0) return true;
    if (nearest > maxY) return false;
    return this.horizon.isOpen(minX / (minX > 0 ? maxY : nearest), maxX / (maxX < 0 ? maxY : nearest), nearest);
  }

  #addWalls(cluster: Cluster, channel: Channel): void {
    const chains = cluster.chainsFor(channel);
    const origin = this.#origin;
    for (let head = 0; head < chains.length; head = endOfChain(chains, head)) {
      if (!cluster.faces(chains, head, channel, origin)) continue;
      const limited = isLimited(chains, head);
      const end = endOfChain(chains, head);
      let wall = firstWallOf(chains, head);
      let across = this.#across(chains[head + CORNERS], chains[head + CORNERS + 1]);
      let depth = this.#depth(chains[head + CORNERS], chains[head + CORNERS + 1]);
      for (let i = head + CORNERS + 2; i < end; i += 2, wall++) {
        const nextAcross = this.#across(chains[i], chains[i + 1]);
        const nextDepth = this.#depth(chains[i], chains[i + 1]);
        const stretch = stretchOf(across, depth, nextAcross, nextDepth, cluster.walls[wall]);
        if (stretch) this.horizon.add(stretch, limited);
        if (origin.nudgeX !== 0) this.#addIfTouching(cluster.walls[wall], cluster.walls[wall], limited);
        across = nextAcross;
        depth = nextDepth;
      }
    }
  }

  /** Reading bits is far quicker than looking for faces, and most imported maps have no rock at all. */
  #hasRockNear({ minX, minY, maxX, maxY }: Box): boolean {
    const { rock, scene } = this.#obstacles;
    const cells = {
      minX: Math.floor(minX - 1),
      minY: Math.floor(minY - 1),
      maxX: Math.ceil(maxX + 1),
      maxY: Math.ceil(maxY + 1),
    };
    return rock.hasAnyIn(intersection(cells, boundsOf(scene)));
  }

  /** Adds the faces that rock turns to the point, for the rows of cells that end between two depths. */
  #addRock([from, to]: Opening, near: number, far: number): void {
    const { scene } = this.#obstacles;
    const cells = intersection(this.#box, boundsOf(scene));
    if (isEmptyBox(cells)) return;
    const { minX, minY, maxX, maxY } = this.#turned(cells);
    const { terrain, settings } = scene;
    const { width } = settings.grid;
    const step = (this.#axisX * width - this.#axisY) | 0;
    // The lines of the grid lie at whole distances from these two.
    const gridAcross = this.#across(0, 0);
    const gridDepth = this.#depth(0, 0);
    const lastEnd = Math.min(far, Math.ceil(maxY - gridDepth) + gridDepth);
    for (let back = Math.floor(Math.max(near, minY) - gridDepth) + gridDepth + 1; back <= lastEnd; back++) {
      const front = back - 1;
      const first = Math.floor(Math.max(minX, Math.min(from * front, from * back)) - gridAcross) + gridAcross;
      const end = Math.min(maxX, Math.max(to * front, to * back));
      const middle = front + 0.5;
      let cell = (Math.floor(this.yAt(first + 0.5, middle)) * width + Math.floor(this.xAt(first + 0.5, middle))) | 0;
      for (let right = first; right < end; right++, cell += step) {
        if (terrain[cell] === 0) continue;
        const left = right;
        for (; right < end && terrain[cell] !== 0; right++) cell += step;
        if (left > 0) this.#addFace(stretchOf(left, back, left, front, 'rock'));
        if (front > 0) this.#addFace(stretchOf(left, front, right, front, 'rock'));
        if (right < 0) this.#addFace(stretchOf(right, front, right, back, 'rock'));
      }
    }
  }

  #addFace(face: Stretch | null): void {
    if (face) this.horizon.add(face, false);
  }

  #addTouchingRock(): void {
    const { minX, minY, maxX, maxY } = cellsAround([this.#origin.x, this.#origin.y], 0.5);
    for (let y = minY; y < maxY; y++) {
      for (let x = minX; x < maxX; x++) {
        if (!isSolid(this.#obstacles.scene, x, y)) continue;
        const corners = cornersOf(cellBox(x, y));
        for (const [i, from] of corners.entries()) {
          const to = corners[(i + 1) % 4];
          this.#addFace(this.#stretchOf(from, to, 'rock'));
          this.#addIfTouching({ from, to }, 'rock', false);
        }
      }
    }
  }

  /** From a hair away, each half of a wall hides all between its own direction and the way back to the point. */
  #addIfTouching({ from: a, to: b }: Segment, surface: Surface, limited: boolean): void {
    const { x, y, nudgeX, nudgeY } = this.#origin;
    const [ax, ay, bx, by] = [a[0] - x, a[1] - y, b[0] - x, b[1] - y];
    if (ax * by !== ay * bx || ax * bx + ay * by > 0) return;
    const back: Point = [x - nudgeX, y];
    const hide = (from: Point, to: Point): void => {
      const hidden = this.#stretchOf(from, to, surface);
      if (hidden) this.horizon.add({ ...hidden, across: 0, ahead: 1, offset: 0 }, limited);
    };
    for (const end of [a, b]) {
      if (end[1] !== y) hide(end, back);
      else if ((end[0] - x) * nudgeX > 0) {
        hide(end, [x, y - nudgeY]);
        hide([x, y - nudgeY], back);
      }
    }
  }

  #stretchOf(a: Point, b: Point, surface: Surface): Stretch | null {
    return stretchOf(this.#across(...a), this.#depth(...a), this.#across(...b), this.#depth(...b), surface);
  }
}

function boxOfCorners(x0: number, y0: number, x1: number, y1: number): Box {
  return { minX: Math.min(x0, x1), minY: Math.min(y0, y1), maxX: Math.max(x0, x1), maxY: Math.max(y0, y1) };
}

/** The part of a segment that lies in the quarter, unless it is seen edge on. Its ends are given as across and depth. */
function stretchOf(x0: number, y0: number, x1: number, y1: number, surface: Surface): Stretch | null {
  const turn = y0 * x1 - x0 * y1;
  // Clockwise from a to b.
  const aAcross = turn > 0 ? x0 : x1;
  const aDepth = turn > 0 ? y0 : y1;
  const bAcross = turn > 0 ? x1 : x0;
  const bDepth = turn > 0 ? y1 : y0;
  const startsInside = Math.abs(aAcross) <= aDepth;
  if (turn === 0 || (!startsInside && (aAcross + aDepth > 0 || bAcross + bDepth < 0))) return null;
  const from = startsInside ? aAcross / aDepth : -1;
  const to = Math.abs(bAcross) <= bDepth ? bAcross / bDepth : 1;
  if (from >= to) return null;
  return { from, to, across: aDepth - bDepth, ahead: bAcross - aAcross, offset: Math.abs(turn), surface };
}
