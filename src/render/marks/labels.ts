import { boxAround, holdsCell, overlaps } from '../../geometry/index.ts';
import type { Box, Point } from '../../scene/index.ts';
import type { Cover } from '../drawing.ts';
import type { OverlayShape } from '../overlay-shapes.ts';
import type { Lettering, Sketch } from './sketch.ts';

const HEIGHT = 17;

/** About half the width of a label's plate, in pixels. Measuring it would cost a texture. */
const reachOf = (words: string, size = 11): number => Math.min(words.length, 61) * 0.31 * size + 6;

/** In pixels: the size of a tool's lettering, the height of its plate, and how far that stands over its point. */
export const TOOL_LABEL = { size: 13, height: 20, lift: 10 } as const;

export type ToolLabel = Extract<OverlayShape, { type: 'label' }> & Cover;

const placed = ([x, y]: Point, { minX, minY, maxX, maxY }: Box): Box => ({
  minX: x + minX,
  minY: y + minY,
  maxX: x + maxX,
  maxY: y + maxY,
});

/** The doors' handles among some shapes, and the labels, each raised until it is clear of those before it. */
export function coversOf(shapes: readonly OverlayShape[], scale: number): { handles: Cover[]; labels: ToolLabel[] } {
  const { size, height, lift } = TOOL_LABEL;
  const [handles, labels, taken] = [[] as Cover[], [] as ToolLabel[], [] as Box[]];
  for (const shape of shapes) {
    if (shape.type === 'door-handle') handles.push({ at: shape.at, pixels: boxAround([0, 0], shape.pixels) });
    if (shape.type !== 'label') continue;
    const [at, reach] = [[shape.at[0] * scale, shape.at[1] * scale] as const, reachOf(shape.text, size)];
    let pixels: Box = { minX: -reach, minY: -lift - height, maxX: reach, maxY: -lift };
    while (taken.some((box) => overlaps(box, placed(at, pixels)))) pixels = placed([0, -height - 1], pixels);
    taken.push(placed(at, pixels));
    labels.push({ ...shape, pixels });
  }
  return { handles, labels };
}

/** The labels of one drawing. The first to ask for a place has it, and one that would cover it is left out. */
export class Labels {
  readonly #sketch: Sketch;
  /** In the sketch's pixels. */
  readonly #taken: Box[] = [];
  readonly #covers: readonly Cover[];

  constructor(sketch: Sketch, covers: readonly Cover[] = []) {
    this.#sketch = sketch;
    this.#covers = covers;
    for (const { at, pixels } of covers) this.#taken.push(placed(sketch.pixel(at), pixels));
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

  /** Hangs a label under some cells or, if there is no room, over them. A tool's label on them that says the same will do. */
  addBeside(words: string, box: Box): void {
    if (this.#covers.some(({ text, at }) => text === words && holdsCell(box, ...at))) return;
    const { minX, minY, maxX, maxY } = box;
    if (!this.add(words, [(minX + maxX) / 2, maxY], 1)) this.add(words, [(minX + maxX) / 2, minY], -1 - HEIGHT);
  }
}
