/** A position in cells: x to the right, y down, (0, 0) the map's top left corner. */
export type Point = readonly [x: number, y: number];

/** A rectangle in cells. As a set of cells, it holds those from min up to but not including max. */
export interface Box {
  readonly minX: number;
  readonly minY: number;
  readonly maxX: number;
  readonly maxY: number;
}

/** Cells of one row, from x0 up to but not including x1. */
export type Run = readonly [y: number, x0: number, x1: number];

/** Positions are whole multiples of 1/256 cell, so sums and cross products of them are exact in a double. */
export const STEPS_PER_CELL = 256;

// Adding zero turns -0 into 0.
export const roundCoordinate = (value: number): number => Math.round(value * STEPS_PER_CELL) / STEPS_PER_CELL + 0;
