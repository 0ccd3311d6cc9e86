import type { Box, Point } from '../scene/index.ts';
import type { RunList } from './run-list.ts';

/** Sines of whole degrees are not exact, and a cell on a cone's very edge belongs to it. */
const EDGE_SLACK = 1e-9;

export interface Cone {
  readonly axisX: number;
  readonly axisY: number;
  readonly sinHalf: number;
  readonly cosHalf: number;
}

/** In degrees: `direction` is 0 to the right and 90 down, and `angle` is the whole width. */
export function coneOf(direction: number, angle: number): Cone {
  const axis = ((direction % 360) * Math.PI) / 180;
  const half = (angle * Math.PI) / 360;
  return { axisX: Math.cos(axis), axisY: Math.sin(axis), sinHalf: Math.sin(half), cosHalf: Math.cos(half) };
}

/** Whether a point at (dx, dy) from the tip is in the cone. Half a cell beside the axis counts, so a beam holds together. */
export function inCone(cone: Cone, dx: number, dy: number): boolean {
  const ahead = dx * cone.axisX + dy * cone.axisY;
  const aside = Math.abs(dy * cone.axisX - dx * cone.axisY);
  if (ahead > EDGE_SLACK && aside <= 0.5 + EDGE_SLACK) return true;
  return aside * cone.cosHalf - ahead * cone.sinHalf <= EDGE_SLACK;
}

/** Cuts `box` down to the cells that a cone can hold within a straight distance of its tip, and a margin. */
export function cutBoxToCone(box: Box, cone: Cone, [x, y]: Point, radius: number): Box {
  // How far the cone reaches in one of the four directions, given the axis's parts along and across it.
  const reach = (along: number, across: number): number =>
    1.5 + radius * (along >= cone.cosHalf ? 1 : Math.max(0, along * cone.cosHalf + Math.abs(across) * cone.sinHalf));
  return {
    minX: Math.max(box.minX, Math.floor(x - reach(-cone.axisX, cone.axisY))),
    minY: Math.max(box.minY, Math.floor(y - reach(-cone.axisY, cone.axisX))),
    maxX: Math.min(box.maxX, Math.ceil(x + reach(cone.axisX, cone.axisY))),
    maxY: Math.min(box.maxY, Math.ceil(y + reach(cone.axisY, cone.axisX))),
  };
}

/** Keeps the cells of the runs that are in the cone, and the one cell that holds its tip. */
export function cutRunsToCone(runs: RunList, cone: Cone, [x, y]: Point, [ownX, ownY]: Point, kept: RunList): void {
  const { axisX, axisY, sinHalf, cosHalf } = cone;
  const isKept = (column: number, row: number): boolean =>
    inCone(cone, column + 0.5 - x, row + 0.5 - y) || (column === ownX && row === ownY);
  kept.clear();
  runs.forEach((row, x0, x1) => {
    let from = x0;
    let to = x1;
    // A cone of less than a half circle lies within a cell's width of the inner side of both its edges.
    for (let edge = -1; edge <= 1 && cosHalf > 0; edge += 2) {
      const inwardX = axisX * sinHalf + edge * axisY * cosHalf;
      const inwardY = axisY * sinHalf - edge * axisX * cosHalf;
      const crossing = x - (1 + inwardY * (row + 0.5 - y)) / inwardX;
      if (inwardX > EDGE_SLACK) from = Math.max(from, Math.floor(crossing) - 1);
      else if (inwardX < -EDGE_SLACK) to = Math.min(to, Math.ceil(crossing) + 1);
    }
    if (cosHalf <= 0 || Math.abs(row + 0.5 - y) <= 1) {
      kept.pushWhere(row, from, to, isKept);
      return;
    }
    // Away from its tip, a row crosses such a cone once, so only the ends need the test.
    while (from < to && !isKept(from, row)) from++;
    while (from < to && !isKept(to - 1, row)) to--;
    if (from < to) kept.push(row, from, to);
  });
}
