// Circles and upright ellipses, and the sides of cells that lie along them.
import type { Point } from '../../scene/index.ts';

export interface Oval {
  readonly centre: Point;
  readonly radii: Point;
}

/** A side of a cell: that cell, and the way out of it. */
export type Side = readonly [x: number, y: number, dx: number, dy: number];

/** In cells. */
export const RADIUS = { least: 1.8, most: 64 };

/** Calls for each side that has its own cell's centre inside an oval and the next one outside, give or take. */
export function forEachSide({ centre, radii }: Oval, slack: number, visit: (side: Side) => void): void {
  for (const axis of [0, 1]) {
    const [middle, along, across] = [centre[1 - axis], radii[axis], radii[1 - axis]];
    for (let row = Math.ceil(middle - across - slack - 0.5); row + 0.5 < middle + across + slack; row++) {
      const halfChord = (more: number): number =>
        (along + more) * Math.sqrt(Math.max(0, 1 - ((row + 0.5 - middle) / (across + more)) ** 2));
      const [least, most] = [halfChord(-slack), halfChord(slack)];
      for (const way of [1, -1]) {
        const start = way * centre[axis];
        for (let line = Math.ceil(start + Math.max(least - 0.5, 0.01)); line <= start + most + 0.5; line++) {
          const cell = way > 0 ? line - 1 : -line;
          visit(axis ? [row, cell, 0, way] : [cell, row, way, 0]);
        }
      }
    }
  }
}

/** Gauss's elimination of rows that each end in their sum. Normal equations need no pivots. */
function solved(rows: number[][]): number[] {
  for (const [i, pivot] of rows.entries()) {
    for (const row of rows) {
      const share = row === pivot ? 0 : row[i] / pivot[i];
      for (let j = i; j < row.length; j++) row[j] -= share * pivot[j];
    }
  }
  return rows.map((row, i) => row[rows.length] / row[i]);
}

/** By least squares, counted from a point near the centre. */
export function fitted(sides: readonly Side[], [nearX, nearY]: Point, isCircle: boolean): Oval | null {
  const count = isCircle ? 3 : 4;
  const rows = Array.from({ length: count }, () => Array<number>(count + 1).fill(0));
  for (const side of sides) {
    const [x, y] = [side[0] + (1 + side[2]) / 2 - nearX, side[1] + (1 + side[3]) / 2 - nearY];
    const terms = isCircle ? [x, y, x * x + y * y, 1] : [x, y, x * x, y * y, 1];
    for (let i = 0; i < count; i++) for (let j = 0; j <= count; j++) rows[i][j] += terms[i] * terms[j];
  }
  const [ofX, ofY, ofXX, ofYY = ofXX] = solved(rows);
  const [x, y] = [-ofX / 2 / ofXX, -ofY / 2 / ofYY];
  const size = 1 + ofXX * x * x + ofYY * y * y;
  const radii: Point = [Math.sqrt(size / ofXX), Math.sqrt(size / ofYY)];
  const isSound = radii.every((radius) => radius >= RADIUS.least && radius <= RADIUS.most);
  return isSound ? { centre: [nearX + x, nearY + y], radii } : null;
}

export const angleOf = ({ centre, radii }: Oval, [x, y]: Point): number =>
  Math.atan2((y - centre[1]) / radii[1], (x - centre[0]) / radii[0]);

export const pointOn = ({ centre, radii }: Oval, angle: number): Point => [
  centre[0] + radii[0] * Math.cos(angle),
  centre[1] + radii[1] * Math.sin(angle),
];

/** How far inside a point lies, if it is near the edge. */
export function depthIn({ centre, radii }: Oval, point: Point): number {
  const [x, y] = [(point[0] - centre[0]) / radii[0], (point[1] - centre[1]) / radii[1]];
  const share = Math.hypot(x, y);
  return ((1 - share) * share) / Math.hypot(x / radii[0], y / radii[1]);
}
