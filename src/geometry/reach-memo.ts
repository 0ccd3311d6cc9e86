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
    this.#recalled.clear();
    for (let i = entry.start; i < entry.end; i += 3) {
      if (data[i] < minY || data[i] >= maxY) continue;
      const x0 = Math.max(data[i + 1], minX | 0);
      const x1 = Math.min(data[i + 2], maxX | 0);
      if (x0 < x1) this.#recalled.push(data[i], x0, x1);
    }
    return this.#recalled;
  }

  keep(point: Point, { minX, minY, maxX, maxY }: Box, radius: number, runs: RunList): RunList {
    const { data, end } = runs;
    if (this.#kept.end > MOST_NUMBERS) this.forget();
    const start = this.#kept.end;
    for (let i = 0; i < end; i += 3) this.#kept.push(data[i], data[i + 1], data[i + 2]);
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
