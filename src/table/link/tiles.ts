import { intersection, isEmptyBox } from '../../geometry/index.ts';
import {
  type Box,
  boxesOfGround,
  type Ground,
  groundWith,
  groundWithin,
  groundWithout,
  keyOfSheet,
  type Point,
  SHEET_CELLS,
  type Sheet,
  SPECKS_PER_CELL,
} from '../../scene/index.ts';

/** The picture travels in squares of this many cells a side: four to a sheet. */
export const TILE_CELLS = SHEET_CELLS / 2;

/** A square of the picture, and the parts of it that must be cut away before it is sent. */
export interface TileOrder {
  readonly at: Point;
  readonly unknown: readonly Box[];
}

const QUARTERS = [0, TILE_CELLS].flatMap((dy) =>
  [0, TILE_CELLS].map((dx) => ({
    offset: [dx, dy],
    whole: [[dy, dy + TILE_CELLS, dx, dx + TILE_CELLS].map((cells) => cells * SPECKS_PER_CELL)],
  })),
);

/** Keeps count of how much of one picture one screen has. */
export class TileLedger {
  readonly #box: Box;
  readonly #sent = new Map<string, Ground>();
  readonly #reckoned = new WeakSet<Sheet>();

  /** `box` is the part of the map that the picture covers. */
  constructor(box: Box) {
    this.#box = box;
  }

  /** The tiles in which more is known than has been ordered so far. */
  ordersFor(known: readonly Sheet[]): TileOrder[] {
    return known.filter((sheet) => !this.#reckoned.has(sheet)).flatMap((sheet) => this.#ordersIn(sheet));
  }

  #ordersIn(sheet: Sheet): TileOrder[] {
    this.#reckoned.add(sheet);
    const sent = this.#sent.get(keyOfSheet(sheet)) ?? [];
    const [fresh, all] = [groundWithout(sheet.ground, sent), groundWith(sheet.ground, sent)];
    this.#sent.set(keyOfSheet(sheet), all);
    return QUARTERS.filter(({ whole }) =>
      boxesOfGround({ at: sheet.at, ground: groundWithin(fresh, whole) }).some(
        (box) => !isEmptyBox(intersection(box, this.#box)),
      ),
    ).map(({ offset, whole }) => ({
      at: [sheet.at[0] + offset[0], sheet.at[1] + offset[1]],
      unknown: boxesOfGround({ at: sheet.at, ground: groundWithout(whole, all) }),
    }));
  }
}
