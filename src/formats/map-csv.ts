import type { Scene } from '../scene/index.ts';
import type { CellMap } from '../simulation/index.ts';

const NUMERALS = Array.from({ length: 256 }, (_, value) => String(value));

/** One row's values with commas between them, and `solid` in place of each solid cell's. */
export function joinRow({ terrain }: Scene, { width, data }: CellMap, y: number, solid: string): string {
  const fields: string[] = [];
  for (let cell = y * width; cell < (y + 1) * width; cell++) fields.push(terrain[cell] ? solid : NUMERALS[data[cell]]);
  return fields.join(',');
}

/** A map as CSV, a line at a time so that a large one need not be held whole. A solid cell is an empty field. */
export function* writeMapCsv(scene: Scene, map: CellMap): Generator<string> {
  // Readers skip a blank line, so a lone empty field needs its quotes.
  for (let y = 0; y < map.height; y++) yield `${joinRow(scene, map, y, '') || '""'}\n`;
}
