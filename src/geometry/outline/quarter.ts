import { type Box, boundsOf, type Point, type Scene } from '../../scene/index.ts';
import { boxOfSegment, intersection, isEmptyBox } from '../box.ts';
import type { Line, Stretch, Surface } from './envelope.ts';

/** The slopes from one to another. */
export type Opening = [from: number, to: number];

/** A quarter turn around a point. Depth runs along its axis; a slope is the way across, clockwise, over the depth. */
export class Quarter {
  readonly #point: Point;
  readonly #axisX: number;
  readonly #axisY: number;

  constructor(point: Point, axis: Point) {
    this.#point = point;
    [this.#axisX, this.#axisY] = axis;
  }

  pointAt(slope: number, depth: number): Point {
    const across = slope * depth;
    const [x, y] = this.#point;
    return [x + depth * this.#axisX - across * this.#axisY, y + depth * this.#axisY + across * this.#axisX];
  }

  /** A box as the quarter has it: x is across and y is depth. */
  local(box: Box): Box {
    const corner = (x: number, y: number): Point => [this.#across(x, y), this.#depth(x, y)];
    return boxOfSegment(corner(box.minX, box.minY), corner(box.maxX, box.maxY));
  }

  /** A box on the map that holds an opening between two depths. */
  boxOf([from, to]: Opening, near: number, far: number): Box {
    const [left, right] = [from * (from < 0 ? far : near), to * (to > 0 ? far : near)];
    const [x, y] = this.pointAt(0, near);
    return boxOfSegment([x - left * this.#axisY, y + left * this.#axisX], this.pointAt(right / far, far));
  }

  /** The part of a segment that lies in the quarter, unless it is seen edge on. */
  stretchOf(a: Point, b: Point, surface: Surface): Stretch | null {
    return stretchOf(
      this.#across(a[0], a[1]),
      this.#depth(a[0], a[1]),
      this.#across(b[0], b[1]),
      this.#depth(b[0], b[1]),
      surface,
    );
  }

  /** Adds the faces that rock turns to the point, for the rows of cells that end between two depths. */
  collectRock(scene: Scene, box: Box, [from, to]: Opening, near: number, far: number, faces: Stretch[]): void {
    const { terrain } = scene;
    const { width } = scene.settings.grid;
    const cells = intersection(box, boundsOf(scene));
    if (isEmptyBox(cells)) return;
    const { minX, minY, maxX, maxY } = this.local(cells);
    const step = this.#axisX * width - this.#axisY;
    // The lines of the grid lie at whole distances from these two.
    const [gridAcross, gridDepth] = [this.#across(0, 0), this.#depth(0, 0)];
    const add = (au: number, ad: number, bu: number, bd: number): void => {
      const face = stretchOf(au, ad, bu, bd, 'rock');
      if (face && face.to > from && face.from < to) faces.push(face);
    };
    const lastEnd = Math.min(far, Math.ceil(maxY - gridDepth) + gridDepth);
    for (let back = Math.floor(Math.max(near, minY) - gridDepth) + gridDepth + 1; back <= lastEnd; back++) {
      const front = back - 1;
      const first = Math.floor(Math.max(minX, Math.min(from * front, from * back)) - gridAcross) + gridAcross;
      const end = Math.min(maxX, Math.max(to * front, to * back));
      const [x, y] = this.pointAt(0, front + 0.5);
      let cell = Math.floor(y + (first + 0.5) * this.#axisX) * width + Math.floor(x - (first + 0.5) * this.#axisY);
      for (let right = first; right < end; right++, cell += step) {
        if (terrain[cell] === 0) continue;
        const left = right;
        for (; right < end && terrain[cell] !== 0; right++) cell += step;
        if (left > 0) add(left, back, left, front);
        if (front > 0) add(left, front, right, front);
        if (right < 0) add(right, front, right, back);
      }
    }
  }

  #across(x: number, y: number): number {
    return (y - this.#point[1]) * this.#axisX - (x - this.#point[0]) * this.#axisY;
  }

  #depth(x: number, y: number): number {
    return (x - this.#point[0]) * this.#axisX + (y - this.#point[1]) * this.#axisY;
  }
}

function stretchOf(aAcross: number, aDepth: number, bAcross: number, bDepth: number, surface: Surface): Stretch | null {
  const offset = aDepth * bAcross - aAcross * bDepth;
  if (offset === 0) return null;
  if (offset < 0) return stretchOf(bAcross, bDepth, aAcross, aDepth, surface);
  const startsInside = Math.abs(aAcross) <= aDepth;
  if (!startsInside && (aAcross + aDepth > 0 || bAcross + bDepth < 0)) return null;
  const from = startsInside ? aAcross / aDepth : -1;
  const to = Math.abs(bAcross) <= bDepth ? bAcross / bDepth : 1;
  const line: Line = { across: aDepth - bDepth, ahead: bAcross - aAcross, offset, surface };
  return from < to ? { from, to, line } : null;
}
