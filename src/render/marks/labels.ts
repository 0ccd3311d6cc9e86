import { boxAround, overlaps } from '../../geometry/index.ts';
import type { Box, Point } from '../../scene/index.ts';
import type { Handle } from '../drawing.ts';
import type { Lettering, Sketch } from './sketch.ts';

const HEIGHT = 17;

/** About half the width of a label's plate, in pixels. Measuring it would cost a texture. */
const reachOf = (words: string): number => Math.min(words.length, 61) * 3.4 + 6;

/** The labels of one drawing. The first to ask for a place has it, and one that would cover it is left out. */
export class Labels {
  readonly #sketch: Sketch;
  /** In the sketch's pixels. */
  readonly #taken: Box[] = [];

  constructor(sketch: Sketch, handles: readonly Handle[] = []) {
    this.#sketch = sketch;
    for (const { at, pixels } of handles) this.#taken.push(boxAround(sketch.pixel(at), pixels));
  }

  get scale(): number {
    return this.#sketch.scale;
  }

  /** No later label covers these cells. */
  keepClear(box: Box): void {
    const [[minX, minY], [maxX, maxY]] = [
      this.#sketch.pixel([box.minX, box.minY]),
      this.#sketch.pixel([box.maxX, box.maxY]),
    ];
    this.#taken.push({ minX, minY, maxX, maxY });
  }

  /** Hangs a label some pixels below a point, and says whether there was room. */
  add(words: string, at: Point, below: number, lettering: Pick<Lettering, 'size' | 'color'> = {}): boolean {
    const [[x, y], reach] = [this.#sketch.pixel(at), reachOf(words)];
    const plate = { minX: x - reach, minY: y + below, maxX: x + reach, maxY: y + below + HEIGHT };
    if (this.#taken.some((box) => overlaps(box, plate))) return false;
    this.#taken.push(plate);
    this.#sketch.text(words, at, { size: 11, ...lettering, plate: true, offset: [0, below + HEIGHT / 2] });
    return true;
  }

  /** Hangs a label under some cells or, if there is no room, over them. */
  addBeside(words: string, { minX, minY, maxX, maxY }: Box): void {
    if (!this.add(words, [(minX + maxX) / 2, maxY], 1)) this.add(words, [(minX + maxX) / 2, minY], -1 - HEIGHT);
  }
}
