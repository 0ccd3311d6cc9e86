// What a look tells of whole cells: the kind of their ground, and the stairs and the like on them.
import { cellBox } from '../../geometry/index.ts';
import {
  addBand,
  type Ground,
  GROUND_KINDS,
  groundOfBox,
  groundWith,
  isSameGround,
  isSameKinds,
  type Kinds,
  kindsFrom,
  SPECKS_PER_CELL,
} from '../../scene/index.ts';
import { groundIn } from '../../simulation/index.ts';
import type { PresentView } from '../player-view.ts';
import { type Rows, RUN_FIELDS } from '../view/rows.ts';

/** In specks from the map's corner. */
export interface Survey {
  /** Those whose ground shows. A cell that is only sensed keeps what is remembered of it. */
  readonly cells: Ground;
  readonly kinds: Kinds;
}

function cellsWhere(rows: Rows, passes: (code: number) => boolean): Ground {
  const bands: number[][] = [];
  for (const row of rows) {
    const band = [row[0] * SPECKS_PER_CELL, (row[0] + 1) * SPECKS_PER_CELL];
    for (let i = 1; i < row.length; i += RUN_FIELDS) {
      if (!passes(groundIn(row[i + 4]))) continue;
      const [from, to] = [row[i] * SPECKS_PER_CELL, row[i + 1] * SPECKS_PER_CELL];
      if (band.length > 2 && band[band.length - 1] === from) band[band.length - 1] = to;
      else band.push(from, to);
    }
    addBand(bands, band);
  }
  return bands;
}

export function surveyOf(rows: Rows, ways: PresentView['ways']): Survey {
  let codes = 0;
  for (const row of rows) for (let i = RUN_FIELDS; i < row.length; i += RUN_FIELDS) codes |= 1 << groundIn(row[i]);
  const kinds = kindsFrom((kind) => {
    const code = GROUND_KINDS.findIndex((one) => one === kind) + 1;
    if (code > 0) return codes & (1 << code) ? cellsWhere(rows, (one) => one === code) : undefined;
    const cells = ways.filter((way) => way.kind === kind).map(({ cell }) => groundOfBox(cellBox(...cell)));
    return cells.reduce(groundWith, []);
  });
  return { cells: cellsWhere(rows, (code) => code > 0), kinds };
}

export const isSameSurvey = (a: Survey, b: Survey): boolean =>
  isSameGround(a.cells, b.cells) && isSameKinds(a.kinds, b.kinds);
