import { clamp, cornersOf, polar } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import type { FoundryCanvas } from './canvas.ts';
import type { FoundryShape } from './schema.ts';

/** In cells: how far the sides that stand for a curve may stray from it. */
const STRAY = 1 / 256;
const MOST_SIDES = 256;

/** From one bearing to another, around 0,0. It has a corner on each axis, where a cell's centre is likeliest to lie. */
export function arc(radius: number, from: number, to: number, pixelsPerCell: number): Point[] {
  const sides = Math.PI * Math.sqrt(radius / pixelsPerCell / (2 * STRAY));
  const count = Math.ceil((Math.ceil(clamp(sides, 16, MOST_SIDES) / 4) * Math.abs(to - from)) / 90) || 1;
  return Array.from({ length: count + 1 }, (_, step) => polar([0, 0], from + ((to - from) * step) / count, radius));
}

const rectangle = (minX: number, minY: number, width: number, height: number): Point[] =>
  cornersOf({ minX, minY, maxX: minX + width, maxY: minY + height });

function cone({ radius, angle, curvature }: FoundryShape, pixelsPerCell: number): Point[] {
  const [length, half] = [radius ?? 0, Math.min(angle ?? 0, 360) / 2];
  const slope = Math.tan((half * Math.PI) / 180);
  if (curvature === 'flat' && half < 90)
    return [
      [0, 0],
      [length, -length * slope],
      [length, length * slope],
    ];
  if (curvature !== 'semicircle' || half >= 90) return [[0, 0], ...arc(length, -half, half, pixelsPerCell)];
  const cap = (length * slope) / (1 + slope);
  return [[0, 0], ...arc(cap, -90, 90, pixelsPerCell).map(([x, y]): Point => [x + length - cap, y])];
}

/** A box with all that lies within a radius of it. */
const rounded = (corners: readonly Point[], radius: number, pixelsPerCell: number): Point[] =>
  corners.flatMap(([x, y], corner) =>
    arc(radius, 180 + 90 * corner, 270 + 90 * corner, pixelsPerCell).map(([dx, dy]): Point => [x + dx, y + dy]),
  );

/** In pixels from the shape's own place, before it is turned. `margin` grows it, as an emanation does. */
function outlineOf(shape: FoundryShape, margin: number, pixelsPerCell: number): Point[] | null {
  const [width, height, radius] = [shape.width ?? 0, shape.height ?? 0, shape.radius ?? 0];
  const circle = (size: number): Point[] => arc(size, 0, 360, pixelsPerCell);
  const box = (corners: Point[]): Point[] => (margin > 0 ? rounded(corners, margin, pixelsPerCell) : corners);
  switch (shape.type) {
    case 'rectangle':
      // Until version 14 it had no anchor, and turned about its middle.
      return box(rectangle(-(shape.anchorX ?? 0.5) * width, -(shape.anchorY ?? 0.5) * height, width, height));
    case 'line':
      return box(rectangle(0, -width / 2, shape.length ?? 0, width));
    case 'token':
      return box(rectangle(0, 0, width * pixelsPerCell, height * pixelsPerCell));
    case 'circle':
      return circle(radius + margin);
    case 'ellipse': {
      const [across, down] = [(shape.radiusX ?? 0) + margin, (shape.radiusY ?? 0) + margin];
      const longer = Math.max(across, down) || 1;
      return circle(longer).map(([x, y]) => [(x * across) / longer, (y * down) / longer]);
    }
    case 'ring': {
      // One outline that runs back around the inside, as a hole would also cut the shapes before it.
      const inner = Math.max(0, radius - (shape.innerWidth ?? 0) - margin);
      return [...circle(radius + (shape.outerWidth ?? 0) + margin), ...circle(inner).reverse()];
    }
    case 'cone':
      return margin > 0 ? null : cone(shape, pixelsPerCell);
    default:
      return null;
  }
}

/** The outlines of a region's shape, in cells; null for a shape that cannot be read. */
export function outlinesOf(whole: FoundryShape, { cell, pixelsPerCell, isHex }: FoundryCanvas): Point[][] | null {
  const [shape, margin] = whole.type === 'emanation' && whole.base ? [whole.base, whole.radius ?? 0] : [whole, 0];
  const { type, points, offsets } = shape;
  if (type === 'polygon' && points && margin === 0) {
    return [Array.from({ length: points.length >> 1 }, (_, index) => cell(points[2 * index], points[2 * index + 1]))];
  }
  if (type === 'grid' && offsets && margin === 0 && !isHex) {
    const runs: [row: number, column: number, count: number][] = [];
    for (const { i, j } of offsets.toSorted((a, b) => a.i - b.i || a.j - b.j)) {
      const last = runs.at(-1);
      if (last?.[0] === i && last[1] + last[2] === j) last[2]++;
      else runs.push([i, j, 1]);
    }
    return runs.map(([i, j, count]) => rectangle(...cell(j * pixelsPerCell, i * pixelsPerCell), count, 1));
  }
  const outline = outlineOf(shape, margin, pixelsPerCell);
  const isCentred = type === 'rectangle' && typeof shape.anchorX !== 'number';
  const x = (shape.x ?? 0) + (isCentred ? (shape.width ?? 0) / 2 : 0);
  const y = (shape.y ?? 0) + (isCentred ? (shape.height ?? 0) / 2 : 0);
  const [cos, sin] = polar([0, 0], shape.rotation ?? 0, 1);
  return outline && [outline.map(([dx, dy]) => cell(x + dx * cos - dy * sin, y + dx * sin + dy * cos))];
}
