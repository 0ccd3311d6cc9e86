import type { Container, Renderer } from 'pixi.js';
import { cornersOf, type Segment } from '../geometry/index.ts';
import { boxesAndBorderOf } from './cells/index.ts';
import type { Drawing, Pass } from './drawing.ts';
import { TOOL_LABEL, type ToolLabel } from './marks/labels.ts';
import { circleOf, segmentsThrough, Sketch } from './marks/sketch.ts';
import type { OverlayShape } from './overlay-shapes.ts';
import { INK, PAPER, TONES } from './theme.ts';

type StrokedShape = Exclude<OverlayShape, { type: 'handle' | 'badge' | 'label' | 'door-handle' }>;

function borderOf(shape: Exclude<StrokedShape, { type: 'cells' }>): Segment[] {
  if (shape.type === 'line') return [shape];
  if (shape.type === 'polyline') return segmentsThrough(shape.points, shape.closed ?? false);
  if (shape.type === 'circle') return circleOf(shape.at, shape.radius);
  return segmentsThrough(cornersOf(shape.box), true);
}

function drawFigure(sketch: Sketch, shape: StrokedShape, color: string): void {
  const wash = { color, alpha: (shape.type !== 'line' && shape.opacity) || 0.2 };
  let border: Segment[];
  if (shape.type === 'cells') {
    const cells = boxesAndBorderOf(shape.runs, sketch.region);
    border = cells.border;
    if (shape.fill) for (const box of cells.boxes) sketch.box(box).fill(wash);
  } else {
    border = borderOf(shape);
    if (shape.type !== 'line' && shape.fill && border.length > 1) {
      sketch.shapes.poly([border[0].from, ...border.map(({ to }) => to)].flatMap((at) => sketch.pixel(at))).fill(wash);
    }
  }
  const { width = 2, dashed } = shape;
  if (width > 0) sketch.lines(border, { color, width, edge: 0.75, ...(dashed ? { dash: [7, 5] } : { cap: 'square' }) });
}

/** A round button with a door on it, which is hollow while it stands open. */
function drawDoorHandle(
  sketch: Sketch,
  { at, pixels, open, lit }: Extract<OverlayShape, { type: 'door-handle' }>,
): void {
  const color = lit ? TONES.accent : PAPER;
  const [x, y] = sketch.pixel(at);
  sketch
    .disc(at, pixels)
    .fill({ color: INK, alpha: 0.85 })
    .stroke({ color, width: 1, alpha: lit ? 1 : 0.45 });
  const leaf = sketch.shapes.rect(x - 0.36 * pixels, y - 0.55 * pixels, 0.72 * pixels, 1.1 * pixels);
  if (open) leaf.stroke({ color, width: 1 });
  else
    leaf
      .fill(color)
      .circle(x + 0.14 * pixels, y, 0.11 * pixels)
      .fill(INK);
}

/** One layer of what tools draw over the map, less its labels. */
export class Overlay implements Drawing {
  shapes: readonly OverlayShape[] = [];
  readonly #sketch = new Sketch();

  get root(): Container {
    return this.#sketch.root;
  }

  prepare(_renderer: Renderer, { framing }: Pass): void {
    const sketch = this.#sketch;
    sketch.update(framing, [this.shapes], () => {
      for (const shape of this.shapes) {
        if (shape.type === 'door-handle') {
          drawDoorHandle(sketch, shape);
          continue;
        }
        const color = TONES[shape.tone ?? 'accent'];
        if (shape.type === 'handle') sketch.disc(shape.at, 5.5).fill(color).stroke({ color: INK, width: 2 });
        else if (shape.type === 'badge')
          sketch.badge(shape.icon, shape.at, Math.max(6, shape.radius * sketch.scale), color);
        else if (shape.type !== 'label') drawFigure(sketch, shape, color);
      }
    });
  }

  destroy(): void {
    this.#sketch.destroy();
  }
}

/** The labels of all layers, which lie over them all. */
export class OverlayLabels implements Drawing {
  labels: readonly ToolLabel[] = [];
  readonly #sketch = new Sketch();

  get root(): Container {
    return this.#sketch.root;
  }

  prepare(_renderer: Renderer, { framing }: Pass): void {
    this.#sketch.update(framing, [JSON.stringify(this.labels)], () => {
      for (const { text, at, tone = 'accent', pixels } of this.labels) {
        const offset = [0, (pixels.minY + pixels.maxY) / 2] as const;
        this.#sketch.text(text, at, { size: TOOL_LABEL.size, color: TONES[tone], plate: true, offset });
      }
    });
  }

  destroy(): void {
    this.#sketch.destroy();
  }
}
