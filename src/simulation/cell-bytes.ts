import { isEmptyBox } from '../geometry/index.ts';
import type { Box } from '../scene/index.ts';

/** Fills a box of a map that is stored row by row. */
export function fillBox(cells: Uint8Array, width: number, box: Box, value: number): void {
  if (isEmptyBox(box)) return;
  if (box.maxX - box.minX === width) cells.fill(value, box.minY * width, box.maxY * width);
  else for (let y = box.minY; y < box.maxY; y++) cells.fill(value, y * width + box.minX, y * width + box.maxX);
}

export function forEachCell(box: Box, width: number, visit: (index: number, x: number, y: number) => void): void {
  for (let y = box.minY; y < box.maxY; y++) {
    for (let x = box.minX; x < box.maxX; x++) visit(y * width + x, x, y);
  }
}
