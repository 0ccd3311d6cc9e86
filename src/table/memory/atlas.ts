import { holdsSpeck, keyOfSheet, type Point, SHEET_CELLS, type Sheet, SPECKS_PER_CELL } from '../../scene/index.ts';

/** The top left cell of the sheet that holds a point, on the lattice through `corner`. */
export function cornerAt(corner: Point, point: Point): Point {
  const [x, y] = corner.map((start, axis) => start + Math.floor((point[axis] - start) / SHEET_CELLS) * SHEET_CELLS);
  return [x, y];
}

/** Sheets of one lattice, to be looked up by place. Of two at one place, the later holds. */
export class Atlas {
  readonly #sheets: Map<string, Sheet>;
  readonly #corner: Point;

  constructor(sheets: readonly Sheet[]) {
    this.#sheets = new Map(sheets.map((sheet) => [keyOfSheet(sheet), sheet]));
    this.#corner = sheets[0]?.at ?? [0, 0];
  }

  sheetAt(point: Point): Sheet | undefined {
    return this.#sheets.get(keyOfSheet({ at: cornerAt(this.#corner, point) }));
  }

  holds(x: number, y: number): boolean {
    const sheet = this.sheetAt([x, y]);
    if (!sheet) return false;
    return holdsSpeck(sheet.ground, (x - sheet.at[0]) * SPECKS_PER_CELL, (y - sheet.at[1]) * SPECKS_PER_CELL);
  }
}
