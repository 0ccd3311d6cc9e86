import { clamp } from '../../geometry/index.ts';
import type { Run } from '../../scene/index.ts';
import { HAIR, settled } from './segments.ts';
import { type Edge, type FieldOfView, spans, xOf } from './field-of-view.ts';

/** The part of a field between two level lines that no corner lies between. */
interface Trapezoid {
  readonly topLeft: number;
  readonly topRight: number;
  readonly bottomLeft: number;
  readonly bottomRight: number;
}

/** Trapezoids one below another, as the x and y of the corners down each side. */
interface Stack {
  readonly left: number[];
  readonly right: number[];
}

/**
 * A field as polygons without holes, which meet only along level lines. They depend on the ground that the field
 * covers alone: no corner is left to show where a wall was split, or what lies beyond the seen cells.
 */
export function polygonsOf(field: FieldOfView): number[][] {
  const stacks: Stack[] = [];
  let open: Stack[] = [];
  for (let row = field.cells.box.minY; row < field.cells.box.maxY; row++) {
    const runs = field.cells.runsIn(row);
    // In about the order in which each level of the row will want them.
    const edges = field.shape.edgesIn(row).filter(({ y0, y1 }) => y0 !== y1);
    const across = (edge: Edge): number => clamp(xOf(edge, row + 0.5), edge.minX, edge.maxX);
    if (runs.length > 0) edges.sort((a, b) => across(a) - across(b));
    const levels = runs.length > 0 ? levelsOf(field, row) : [row, row + 1];
    for (let i = 1; i < levels.length; i++) {
      const [top, bottom] = [levels[i - 1], levels[i]];
      const above = open;
      let next = 0;
      open = trapezoidsOf(edges, runs, top, bottom).map(({ topLeft, topRight, bottomLeft, bottomRight }) => {
        while (next < above.length && footOf(above[next].right) < topLeft + HAIR) next++;
        const continues = next < above.length && overlap(above[next], topLeft, topRight) > HAIR;
        const stack = continues ? above[next++] : { left: [], right: [] };
        if (!continues) stacks.push(stack);
        addCorner(stack.left, topLeft, top);
        addCorner(stack.left, bottomLeft, bottom);
        addCorner(stack.right, topRight, top);
        addCorner(stack.right, bottomRight, bottom);
        return stack;
      });
    }
  }
  return stacks.map(ringOf).filter((ring) => ring.length >= 6);
}

const footOf = (side: readonly number[]): number => side[side.length - 2];

const overlap = ({ left, right }: Stack, from: number, to: number): number =>
  Math.min(footOf(right), to) - Math.max(footOf(left), from);

/** The heights within a row at which the shape has a corner, or its edge enters or leaves the cells. */
function levelsOf({ cells, shape }: FieldOfView, row: number): number[] {
  const found: number[] = [];
  for (const edge of shape.edgesIn(row)) {
    const top = Math.max(row, Math.min(edge.y0, edge.y1));
    const bottom = Math.min(row + 1, Math.max(edge.y0, edge.y1));
    if (bottom <= top) continue;
    if (top > row) found.push(top);
    if (bottom < row + 1) found.push(bottom);
    const [xTop, xBottom] = [xOf(edge, top), xOf(edge, bottom)];
    for (let x = Math.ceil(Math.min(xTop, xBottom) + HAIR); x < Math.max(xTop, xBottom) - HAIR; x++) {
      if (cells.has(x - 1, row) !== cells.has(x, row))
        found.push(top + ((bottom - top) * (x - xTop)) / (xBottom - xTop));
    }
  }
  const levels = [row];
  for (const y of found.sort((a, b) => a - b)) {
    if (y - levels[levels.length - 1] > SAME_LEVEL && row + 1 - y > SAME_LEVEL) levels.push(y);
  }
  return [...levels, row + 1];
}

const SAME_LEVEL = HAIR / 1000;

function trapezoidsOf(edges: readonly Edge[], runs: readonly Run[], top: number, bottom: number): Trapezoid[] {
  const trapezoids: Trapezoid[] = [];
  if (runs.length === 0) return trapezoids;
  const middle = (top + bottom) / 2;
  const sides: { readonly edge: Edge; readonly x: number }[] = [];
  for (const edge of edges) {
    if (!spans(edge, middle)) continue;
    const side = { edge, x: xOf(edge, middle) };
    let i = sides.length;
    for (; i > 0 && sides[i - 1].x > side.x; i--) sides[i] = sides[i - 1];
    sides[i] = side;
  }
  for (let i = 1, first = 0; i < sides.length; i += 2) {
    const [left, right] = [sides[i - 1], sides[i]];
    while (first < runs.length && runs[first][2] <= left.x) first++;
    for (let j = first; j < runs.length && runs[j][1] < right.x; j++) {
      const [, x0, x1] = runs[j];
      if (Math.min(right.x, x1) - Math.max(left.x, x0) < SAME_LEVEL) continue;
      trapezoids.push({
        topLeft: Math.max(xOf(left.edge, top), x0),
        topRight: Math.min(xOf(right.edge, top), x1),
        bottomLeft: Math.max(xOf(left.edge, bottom), x0),
        bottomRight: Math.min(xOf(right.edge, bottom), x1),
      });
    }
  }
  return trapezoids;
}

/** Adds a corner to a side, in place of the last one if the side runs straight on. */
function addCorner(side: number[], x: number, y: number): void {
  const end = side.length;
  if (end >= 2 && (side[end - 2] - x) ** 2 + (side[end - 1] - y) ** 2 < HAIR * HAIR) return;
  if (end >= 4) {
    const dx = x - side[end - 4];
    const dy = y - side[end - 3];
    const offset = dx * (side[end - 1] - side[end - 3]) - dy * (side[end - 2] - side[end - 4]);
    if (offset * offset < SAME_LEVEL * SAME_LEVEL * (dx * dx + dy * dy)) {
      side[end - 2] = x;
      side[end - 1] = y;
      return;
    }
  }
  side.push(x, y);
}

function ringOf({ left, right }: Stack): number[] {
  const ring: number[] = [];
  const add = (side: readonly number[], i: number): void => {
    const [x, y] = [settled(side[i]), settled(side[i + 1])];
    if (x !== ring.at(-2) || y !== ring.at(-1)) ring.push(x, y);
  };
  for (let i = 0; i < right.length; i += 2) add(right, i);
  for (let i = left.length - 2; i >= 0; i -= 2) add(left, i);
  return ring[0] === ring.at(-2) && ring[1] === ring.at(-1) ? ring.slice(2) : ring;
}
