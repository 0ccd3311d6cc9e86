import type { Box, Wall } from '../scene/index.ts';
import { holdsCell } from './box.ts';

/**
 * Visits each cell of a box whose line to the next centre along x (axis 0) or y (axis 1) a wall meets. No other
 * neighbours can be parted by it. `isAtEnd` says that only the wall's end touches the line.
 */
export function forEachEdgeMet(
  { from, to }: Wall,
  box: Box,
  visit: (x: number, y: number, axis: number, isAtEnd: boolean) => void,
): void {
  for (let axis = 0; axis < 2; axis++) {
    const across = 1 - axis;
    if (from[across] === to[across]) continue;
    const [min, max] = across === 0 ? [box.minX, box.maxX] : [box.minY, box.maxY];
    const first = Math.max(min, Math.ceil(Math.min(from[across], to[across]) - 0.5));
    const last = Math.min(max - 1, Math.floor(Math.max(from[across], to[across]) - 0.5));
    for (let line = first; line <= last; line++) {
      const [before, after] = [from[across] - line - 0.5, to[across] - line - 0.5];
      const crossing = (from[axis] * after - to[axis] * before) / (after - before);
      // A crossing exactly at a centre lies on two edges.
      for (let cell = Math.ceil(crossing - 1.5); cell <= crossing - 0.5; cell++) {
        const [x, y] = axis === 0 ? [cell, line] : [line, cell];
        if (holdsCell(box, x, y)) visit(x, y, axis, before === 0 || after === 0);
      }
    }
  }
}
