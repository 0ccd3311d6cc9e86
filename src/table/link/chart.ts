import { cornersOf } from '../../geometry/index.ts';
import {
  type Box,
  boxOfSheet,
  compactSheet,
  compareTraces,
  groundWith,
  inMapOrder,
  isSameGround,
  isSameKinds,
  keyOfSheet,
  kindsField,
  kindsWith,
  type Point,
  type Sheet,
  SHEET_CELLS,
  type Trace,
} from '../../scene/index.ts';
import { Atlas, cornerAt, partOfSheet } from '../memory/sheets.ts';
import { joinedWith } from '../memory/traces.ts';
import type { PlayerView } from '../player-view.ts';
import { distinct, isSameList } from '../view/order.ts';

/**
 * The places that one seat's screens are given, counted from where its character first stood. The map's own would tell
 * how far it is to the map's edge.
 */
export class Chart {
  /** The cell of the map that is the chart's 0,0. */
  readonly origin: Point;

  /** It starts from the first of the view's own creatures, row by row. */
  constructor({ creatures }: Pick<PlayerView, 'creatures'>) {
    const cells = creatures.filter(({ own }) => own).map(({ cell }) => cell);
    this.origin = cells.reduce((a, b) => ((b[1] - a[1] || b[0] - a[0]) < 0 ? b : a));
  }

  readonly toMap = ([x, y]: Point): Point => [x + this.origin[0], y + this.origin[1]];

  readonly fromMap = ([x, y]: Point): Point => [x - this.origin[0], y - this.origin[1]];

  boxFromMap(box: Box): Box {
    const [[minX, minY], [maxX, maxY]] = [this.fromMap([box.minX, box.minY]), this.fromMap([box.maxX, box.maxY])];
    return { minX, minY, maxX, maxY };
  }

  /**
   * The sheets that differ between two states of memory, on a lattice through the chart's 0,0: the edges of the map's
   * own would tell where its corner is. A sheet that has gone is given blank.
   */
  sheetsChanged(before: readonly Sheet[], after: readonly Sheet[]): Sheet[] {
    const [olds, news] = [new Set(before), new Set(after)];
    const touched = new Map<string, Point>();
    for (const sheet of [...before.filter((one) => !news.has(one)), ...after.filter((one) => !olds.has(one))]) {
      for (const at of cornersOver(sheet.at, this.origin)) touched.set(keyOfSheet({ at }), at);
    }
    const [old, fresh] = [new Atlas(before), new Atlas(after)];
    const changed = Array.from(touched.values()).flatMap((at) => {
      const [was, is] = [this.#cut(old, at), this.#cut(fresh, at)];
      return isSameGround(was.ground, is.ground) &&
        isSameKinds(was.kinds, is.kinds) &&
        isSameList(was.walls, is.walls, compareTraces)
        ? []
        : compactSheet(is);
    });
    return inMapOrder(changed);
  }

  /** Walls that the map's sheets cut in two are joined again. */
  #cut(memory: Atlas, at: Point): Sheet {
    const box = boxOfSheet({ at });
    const corners = cornersOf({ ...box, maxX: box.maxX - 1, maxY: box.maxY - 1 });
    const sheets = new Set(corners.flatMap((corner) => memory.sheetAt(corner) ?? []));
    const parts = Array.from(sheets, (sheet) => partOfSheet(sheet, box, at));
    const traces = parts.flatMap(({ walls }) => walls).sort(compareTraces);
    return {
      at: this.fromMap(at),
      ground: parts.map(({ ground }) => ground).reduce(groundWith, []),
      walls: distinct(traces, compareTraces).reduce<Trace[]>(joinedWith, []).sort(compareTraces),
      ...kindsField(parts.map(({ kinds }) => kinds).reduce(kindsWith, undefined)),
    };
  }
}

/** Of the sheets on the lattice through `corner` that a sheet of another lattice lies on. */
const cornersOver = ([x, y]: Point, corner: Point): Point[] =>
  cornersOf({ minX: x, minY: y, maxX: x + SHEET_CELLS - 1, maxY: y + SHEET_CELLS - 1 }).map((cell) =>
    cornerAt(corner, cell),
  );
