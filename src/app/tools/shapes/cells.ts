import { cellOf } from '../../../geometry/index.ts';
import type { Box, Point, Run } from '../../../scene/index.ts';

/** Visits the cells from one to another, each sharing an edge with the last, as light cannot pass a corner. */
function walkCells(from: Point, to: Point, visit: (x: number, y: number) => void): void {
  let [x, y] = from;
  const [wide, high] = [Math.abs(to[0] - x), Math.abs(to[1] - y)];
  const [stepX, stepY] = [Math.sign(to[0] - x), Math.sign(to[1] - y)];
  visit(x, y);
  for (let across = 0, down = 0; across < wide || down < high; visit(x, y)) {
    if ((1 + 2 * across) * high < (1 + 2 * down) * wide) {
      across++;
      x += stepX;
    } else {
      down++;
      y += stepY;
    }
  }
}

/** The cells that a square brush covers on its way between two points. */
export function strokeRuns(from: Point, to: Point, size: number): Run[] {
  const corner = ([x, y]: Point): Point => cellOf([x - (size - 1) / 2, y - (size - 1) / 2]);
  const rows = new Map<number, Run>();
  walkCells(corner(from), corner(to), (x, top) => {
    for (let y = top; y < top + size; y++) {
      const [, x0, x1] = rows.get(y) ?? [y, x, x];
      rows.set(y, [y, Math.min(x0, x), Math.max(x1, x + size)]);
    }
  });
  return [...rows.values()];
}

/** The box of cells that has the cells of two points in its corners. */
export function cellsBetween(a: Point, b: Point): Box {
  const [[ax, ay], [bx, by]] = [cellOf(a), cellOf(b)];
  return { minX: Math.min(ax, bx), minY: Math.min(ay, by), maxX: Math.max(ax, bx) + 1, maxY: Math.max(ay, by) + 1 };
}

export function rectangleRuns({ minX, minY, maxX, maxY }: Box): Run[] {
  return Array.from({ length: maxY - minY }, (_, row) => [minY + row, minX, maxX]);
}

/** The cells whose centres lie in the ellipse that fills a box. Each row has some. */
export function ellipseRuns(box: Box): Run[] {
  const [width, height] = [box.maxX - box.minX, box.maxY - box.minY];
  return rectangleRuns(box).map(([y, x0, x1], row) => {
    const reach = (width / 2) * Math.sqrt(1 - ((2 * row + 1 - height) / height) ** 2);
    const inset = Math.min(Math.ceil(width / 2 - reach - 0.5), Math.floor((width - 1) / 2));
    return [y, x0 + inset, x1 - inset];
  });
}

/** The cells that touch a convex shape, if only by a corner. Its runs are one a row, from the top. */
export function ringAround(runs: readonly Run[]): Run[] {
  const ring: Run[] = [];
  for (let row = -1; row <= runs.length; row++) {
    const near = runs.slice(Math.max(0, row - 1), row + 2);
    const y = runs[0][0] + row;
    const [left, right] = [Math.min(...near.map((run) => run[1])) - 1, Math.max(...near.map((run) => run[2])) + 1];
    if (row < 0 || row === runs.length) ring.push([y, left, right]);
    else ring.push([y, left, runs[row][1]], [y, runs[row][2], right]);
  }
  return ring;
}
