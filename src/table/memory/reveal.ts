import { grown, intersection, isEmptyBox, type Obstacles, overlaps } from '../../geometry/index.ts';
import {
  batch,
  boundsOf,
  type Box,
  boxOfSheet,
  collectRuns,
  type Edit,
  groundOfBox,
  groundWithout,
  isOpenWay,
  kindsField,
  latticeOf,
  mapKinds,
  memoryEdit,
  memoryOf,
  type Run,
  type Scene,
  type Sheet,
  usualGroundCode,
} from '../../scene/index.ts';
import { lookOf } from '../../simulation/index.ts';
import { CellSet } from '../view/cell-set.ts';
import { outlineOfBox, planOf } from '../view/field.ts';
import type { Rows } from '../view/rows.ts';
import { piecesByCell, SAME_WALL } from '../view/segments.ts';
import { type FieldOfView, FiledOutline } from '../view/field-of-view.ts';
import { learning } from './explore.ts';
import { glimpseOf } from './sheets.ts';
import { surveyOf } from './survey.ts';
import { segmentOf, traceWithout } from './traces.ts';

/** Runs of floor, from the top down, as rows that have no look but their ground. */
function groundRows(scene: Scene, floor: readonly Run[]): Rows {
  const [{ ground, settings }, usual, rows] = [scene, usualGroundCode(scene), [] as number[][]];
  for (const [y, x0, x1] of floor) {
    if (rows.at(-1)?.[0] !== y) rows.push([y]);
    const codeAt = (x: number): number => ground?.[y * settings.grid.width + x] || usual;
    for (let x = x0; x < x1; ) {
      const start = x;
      x = ground ? x + 1 : x1;
      while (x < x1 && codeAt(x) === codeAt(start)) x++;
      rows[rows.length - 1].push(start, x, 0, 0, lookOf(0, 0, 0, codeAt(start)));
    }
  }
  return rows;
}

/** The floor in a box of cells, and its walls as they would look. */
export function glimpseOfBox(obstacles: Obstacles, wanted: Box): Sheet[] {
  const { scene } = obstacles;
  const box = intersection(wanted, boundsOf(scene));
  if (isEmptyBox(box)) return [];
  const [cells, floor] = [new CellSet(box), [] as Run[]];
  for (let y = box.minY; y < box.maxY; y++) {
    collectRuns(scene.terrain, scene.settings.grid.width, [y, box.minX, box.maxX], 0, floor);
  }
  for (const run of floor) cells.addRun(run);
  const field: FieldOfView = { sense: 'through-walls', cells, shape: new FiledOutline(outlineOfBox(grown(box, 1))) };
  const ways = scene.pins.filter(isOpenWay).filter(({ cell }) => cells.has(...cell));
  return glimpseOf(
    planOf(obstacles, [field]),
    latticeOf(memoryOf(scene)),
    surveyOf(groundRows(scene, floor), ways).kinds,
  );
}

/** The edit by which creatures remember a box of cells. */
export function reveal(obstacles: Obstacles, ids: readonly string[], box: Box): Edit {
  const glimpse = glimpseOfBox(obstacles, box);
  return batch(ids.map((id) => learning(obstacles.scene, id, glimpse).edit));
}

function sheetOutside(sheet: Sheet, box: Box): Sheet {
  if (!overlaps(grown(box, 1), boxOfSheet(sheet))) return sheet;
  const { at, ground, walls, kinds } = sheet;
  const [x, y] = at;
  const within = { minX: box.minX - x, minY: box.minY - y, maxX: box.maxX - x, maxY: box.maxY - y };
  return {
    at,
    ground: groundWithout(ground, groundOfBox(within)),
    walls: walls.flatMap((trace) => {
      const { from, to } = segmentOf(trace);
      return traceWithout(trace, piecesByCell(from, to, within), SAME_WALL);
    }),
    ...kindsField(mapKinds(kinds, (cells) => groundWithout(cells, groundOfBox(within)))),
  };
}

/** The edit by which creatures forget a box of cells. */
export function conceal(scene: Scene, ids: readonly string[], wanted: Box): Edit {
  const box = intersection(wanted, boundsOf(scene));
  if (isEmptyBox(box)) return batch([]);

  return batch(
    ids.map((id) => {
      const sheets = [...(scene.memory?.get(id) ?? [])];
      return memoryEdit(
        id,
        sheets.map(([, sheet]) => [sheet, sheetOutside(sheet, box)]),
      );
    }),
  );
}
