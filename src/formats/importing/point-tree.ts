import type { Segment } from '../../geometry/index.ts';
import { type Box, LIMITS, type Point, STEPS_PER_CELL } from '../../scene/index.ts';
import { meetsBox } from './segments.ts';

const SPAN = 2 * LIMITS.coordinate * STEPS_PER_CELL + 1;
const LEAF_POINTS = 16;

/** A number that only this position has. */
export const keyOf = ([x, y]: Point): number =>
  ((x + LIMITS.coordinate) * SPAN + y + LIMITS.coordinate) * STEPS_PER_CELL;

interface Node extends Box {
  readonly start: number;
  readonly end: number;
  readonly halves: readonly [Node, Node] | null;
  done: boolean;
}

/**
 * Distinct points, searched along a segment. rbush searches only by box, and the box of a long diagonal wall holds
 * most of a map, which would make the work grow with the square of the walls.
 */
export class PointTree {
  readonly size: number;
  readonly #xs: Float64Array;
  readonly #ys: Float64Array;
  readonly #done: Uint8Array;
  readonly #root: Node;

  /** Takes the points by `keyOf`, and reorders the array. */
  constructor(keys: Float64Array) {
    const distinct = keys.sort().filter((key, index) => index === 0 || key !== keys[index - 1]);
    this.size = distinct.length;
    this.#xs = distinct.map((key) => Math.floor(key / SPAN) / STEPS_PER_CELL - LIMITS.coordinate);
    this.#ys = distinct.map((key) => (key % SPAN) / STEPS_PER_CELL - LIMITS.coordinate);
    this.#done = new Uint8Array(this.size);
    this.#root = this.#build(0, this.size);
  }

  point(index: number): Point {
    return [this.#xs[index], this.#ys[index]];
  }

  /**
   * Visits every point within `margin` of the segment, and some a little farther. A point for which `visit` gives true
   * is done with and never visited again, so that a crowd of walls on one spot stays cheap.
   */
  along(segment: Segment, margin: number, visit: (index: number) => boolean, node = this.#root): void {
    if (node.done || !meetsBox(segment, node, margin)) return;
    if (node.halves) {
      this.along(segment, margin, visit, node.halves[0]);
      this.along(segment, margin, visit, node.halves[1]);
      node.done = node.halves[0].done && node.halves[1].done;
      return;
    }
    node.done = true;
    for (let index = node.start; index < node.end; index++) {
      if (this.#done[index]) continue;
      const x = this.#xs[index];
      const y = this.#ys[index];
      if (meetsBox(segment, { minX: x, minY: y, maxX: x, maxY: y }, margin) && visit(index)) this.#done[index] = 1;
      else node.done = false;
    }
  }

  #build(start: number, end: number): Node {
    const [xs, ys] = [this.#xs, this.#ys];
    let [minX, minY, maxX, maxY] = [Infinity, Infinity, -Infinity, -Infinity];
    for (let index = start; index < end; index++) {
      minX = Math.min(minX, xs[index]);
      maxX = Math.max(maxX, xs[index]);
      minY = Math.min(minY, ys[index]);
      maxY = Math.max(maxY, ys[index]);
    }
    if (end - start <= LEAF_POINTS) return { minX, minY, maxX, maxY, start, end, halves: null, done: false };
    const [axis, middle] = maxX - minX > maxY - minY ? [xs, (minX + maxX) / 2] : [ys, (minY + maxY) / 2];
    let split = start;
    for (let index = start; index < end; index++) {
      if (axis[index] > middle) continue;
      swap(xs, index, split);
      swap(ys, index, split++);
    }
    return {
      minX,
      minY,
      maxX,
      maxY,
      start,
      end,
      halves: [this.#build(start, split), this.#build(split, end)],
      done: false,
    };
  }
}

function swap(values: Float64Array, a: number, b: number): void {
  const held = values[a];
  values[a] = values[b];
  values[b] = held;
}
