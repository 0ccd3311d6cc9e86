import { clamp } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import { DETAIL } from '../cells/index.ts';
import { INK } from '../theme.ts';
import { carriedFlameAt, FLAME_RADIUS, TOKEN_RIM } from './layout.ts';
import type { Sketch } from './sketch.ts';

export interface FlameMark {
  readonly at: Point;
  /** Null for a light that is out. */
  readonly color: string | null;
  /** In degrees, for a cone. */
  readonly direction?: number;
  /** The cells a side of the creature that carries it, whose middle is `at`. */
  readonly carrierSide?: number;
}

/** More lights than this on one screen are drawn as dots. */
const MOST_DETAILED = 1000;

const OUT_COLOR = '#9299a6';

/** Clockwise from the tip, in radii of the badge. */
function traceFlame(sketch: Sketch, x: number, y: number, radius: number): void {
  const at = (dx: number, dy: number): [number, number] => [x + dx * radius, y + dy * radius];
  sketch.shapes
    .moveTo(...at(0.08, -0.76))
    .bezierCurveTo(...at(0.1, -0.3), ...at(0.5, -0.2), ...at(0.48, 0.2))
    .bezierCurveTo(...at(0.42, 0.78), ...at(-0.48, 0.78), ...at(-0.48, 0.18))
    .lineTo(...at(-0.38, -0.24))
    .lineTo(...at(-0.16, -0.02))
    .bezierCurveTo(...at(-0.26, -0.36), ...at(-0.12, -0.6), ...at(0.08, -0.76));
}

function drawPointer(sketch: Sketch, { at, color, direction = 0 }: FlameMark, from: number, size: number): void {
  const [x, y] = sketch.pixel(at);
  const [cos, sin] = [Math.cos((direction * Math.PI) / 180), Math.sin((direction * Math.PI) / 180)];
  const corner = (ahead: number, aside: number): number[] => [
    x + cos * ahead - sin * aside,
    y + sin * ahead + cos * aside,
  ];
  sketch.shapes.poly([...corner(from, -size * 0.6), ...corner(from + size, 0), ...corner(from, size * 0.6)]);
  sketch.shapes.fill(color ?? OUT_COLOR).stroke({ color: INK, width: 1.5, join: 'round' });
}

export function drawFlames(sketch: Sketch, flames: readonly FlameMark[]): void {
  const { scale, shapes } = sketch;
  const inHand = new Map<string, number>();
  for (const flame of flames) {
    const { color, carrierSide } = flame;
    let [x, y] = sketch.pixel(flame.at);
    if (scale < DETAIL.symbols || flames.length > MOST_DETAILED) {
      shapes.rect(x - 2, y - 2, 4, 4).fill(INK);
      shapes.rect(x - 1, y - 1, 2, 2).fill(color ?? OUT_COLOR);
      continue;
    }
    const radius = clamp(scale * FLAME_RADIUS[carrierSide ? 'carried' : 'standing'], 4, 16);
    const rim = carrierSide ? carrierSide * scale * TOKEN_RIM : radius;
    if (flame.direction !== undefined) drawPointer(sketch, flame, rim + 2, Math.max(radius * 1.1, 8));
    if (carrierSide) {
      const earlier = inHand.get(String(flame.at)) ?? 0;
      inHand.set(String(flame.at), earlier + 1);
      [x, y] = sketch.pixel(carriedFlameAt(flame.at, carrierSide, earlier));
    }
    shapes.circle(x, y, radius).fill({ color: INK, alpha: 0.88 });
    shapes.stroke({ color: color ?? OUT_COLOR, width: 1.25, alpha: 0.8 });
    traceFlame(sketch, x, y, radius);
    if (color) shapes.fill(color);
    else {
      shapes.stroke({ color: OUT_COLOR, width: 1 });
      shapes.moveTo(x - radius * 0.7, y + radius * 0.7).lineTo(x + radius * 0.7, y - radius * 0.7);
      shapes.stroke({ color: OUT_COLOR, width: 1.5 });
    }
  }
}
