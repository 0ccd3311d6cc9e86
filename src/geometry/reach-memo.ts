import type { Box, Point } from '../scene/index.ts';
import { RunList } from './run-list.ts';

/** 16 MB. When the runs fill that, all is forgotten: work moves over a map, and seldom comes back. */
const MOST_NUMBERS = 2 ** 22;

interface Entry extends Box {
  readonly x: number;
  readonly y: number;
  readonly radius: number;
  /** Where its runs lie among all that are kept. */
  readonly start: number;
  readonly end: number;
}

/** One entry for each cell, because a small whole number is by far the quickest key. */
const keyOf = (point: Point): number => (point[1] << 15) + (point[0] | 0);

/** The cells last found to be reached from each point, which also answer for any smaller box and radius. */
export class ReachMemo {
  readonly #entries = new Map<number, Entry>();
  readonly #kept = new RunList();
  readonly #recalled = new RunList();

  /** Valid until the next call. */
  recall(point: Point, box: Box, radius: number): RunList | null {
    const entry = this.#entries.get(keyOf(point));
    const { minX, minY, maxX, maxY } = box;
    if (!entry || entry.x !== point[0] || entry.y !== point[1] || radius > entry.radius) return null;
    if (minX < entry.minX || minY < entry.minY || maxX > entry.maxX || maxY > entry.maxY) return null;
    const { data } = this.#kept;
    const { start, end } = entry;
    const recalled = this.#recalled.reserve(end - start);
    let length = 0;
    for (let i = start; i < end; i += 3) {
      if (data[i] < minY || data[i] >= maxY) continue;
      recalled[length] = data[i];
      recalled[length + 1] = Math.max(data[i + 1], minX | 0);
      recalled[length + 2] = Math.min(data[i + 2], maxX | 0);
      if (recalled[length + 1] < recalled[length + 2]) length += 3;
    }
    this.#recalled.end = length;
    return this.#recalled;
  }

  keep(point: Point, { minX, minY, maxX, maxY }: Box, radius: number, runs: RunList): RunList {
    const { data, end } = runs;
    if (this.#kept.end > MOST_NUMBERS) this.forget();
    const start = this.#kept.end;
    this.#kept.reserve(start + end).set(data.subarray(0, end), start);
    this.#kept.end += end;
    this.#entries.set(keyOf(point), {
      x: point[0],
      y: point[1],
      minX,
      minY,
      maxX,
      maxY,
      radius,
      start,
      end: this.#kept.end,
    });
    return runs;
  }

  forget(): void {
    this.#entries.clear();
    this.#kept.clear();
  }
}
