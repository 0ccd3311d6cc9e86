import { areaOf, intersection, isEmptyBox, union } from '../geometry/index.ts';
import type { Box } from '../scene/index.ts';

const MERGE_WINDOW = 8;
const MOST_BOXES = 4096;

/** Parts of the map that wait for work. Once they add up to more than the map, they become the map. */
export class BoxQueue {
  readonly #bounds: Box;
  #boxes: Box[] = [];
  #area = 0;

  constructor(bounds: Box) {
    this.#bounds = bounds;
  }

  get isWholeMap(): boolean {
    return this.#boxes[0] === this.#bounds;
  }

  add(anywhere: Box): void {
    const box = intersection(anywhere, this.#bounds);
    if (this.isWholeMap || isEmptyBox(box)) return;
    const boxes = this.#boxes;
    // One gesture's boxes come in a row and mostly overlap, so only the last few are worth trying.
    for (let i = boxes.length - 1; i >= Math.max(0, boxes.length - MERGE_WINDOW); i--) {
      const merged = union(boxes[i], box);
      if (areaOf(merged) > areaOf(boxes[i]) + areaOf(box)) continue;
      this.#area += areaOf(merged) - areaOf(boxes[i]);
      boxes[i] = merged;
      return;
    }
    boxes.push(box);
    this.#area += areaOf(box);
    if (this.#area >= areaOf(this.#bounds) || boxes.length > MOST_BOXES) this.#boxes = [this.#bounds];
  }

  take(): Box[] {
    const boxes = this.#boxes;
    this.#boxes = [];
    this.#area = 0;
    return boxes;
  }
}
