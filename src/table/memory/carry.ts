// Moves memory along with a map that is shifted and stretched, as when its picture is aligned again.
import { cellBox, cellOf, forEachCell, overlaps } from '../../geometry/index.ts';
import {
  batch,
  boundsOf,
  type Box,
  boxesOfGround,
  boxOfSheet,
  compareTraces,
  type Edit,
  forgetAll,
  type Ground,
  groundOfBox,
  groundWith,
  groundWithout,
  kindsFrom,
  LINK_KINDS,
  memoryOf,
  type Point,
  type Scene,
  type Sheet,
  shiftedGround,
  SPECKS_PER_CELL,
} from '../../scene/index.ts';
import { wallInGuise } from '../player-view.ts';
import { HAIR } from '../view/segments.ts';
import { sheetsOf } from './sheets.ts';
import { turnOf, withTraces } from './traces.ts';

type Move = (point: Point) => Point;
type Rounding = (cells: number) => number;

const down: Rounding = (cells) => Math.floor(cells * SPECKS_PER_CELL + HAIR) / SPECKS_PER_CELL;
const up: Rounding = (cells) => Math.ceil(cells * SPECKS_PER_CELL - HAIR) / SPECKS_PER_CELL;

/** By halves, since adding each to all the others would take quadratic time. */
function unionOf(grounds: readonly Ground[]): Ground {
  const half = grounds.length >> 1;
  return half === 0 ? (grounds[0] ?? []) : groundWith(unionOf(grounds.slice(0, half)), unionOf(grounds.slice(half)));
}

function movedBoxes(boxes: readonly Box[], move: Move, start: Rounding, end: Rounding): Ground {
  return unionOf(
    boxes.map((box) => {
      const [minX, minY] = move([box.minX, box.minY]).map(start);
      const [maxX, maxY] = move([box.maxX, box.maxY]).map(end);
      return groundOfBox({ minX, minY, maxX, maxY });
    }),
  );
}

/** Each cell goes to one cell, as the pin on it does. */
function movedCells(boxes: readonly Box[], move: Move): Ground {
  const cells: Ground[] = [];
  for (const box of boxes)
    forEachCell(box, 0, (_, x, y) => cells.push(groundOfBox(cellBox(...cellOf(move([x + 0.5, y + 0.5]))))));
  return unionOf(cells);
}

function movedSheets(sheets: readonly Sheet[], map: Box, move: Move): Sheet[] {
  const seen = unionOf(
    sheets.map(({ at, ground }) => shiftedGround(ground, at[0] * SPECKS_PER_CELL, at[1] * SPECKS_PER_CELL)),
  );
  const unseen = boxesOfGround({ at: [0, 0], ground: groundWithout(groundOfBox(map), seen) });
  // A speck that was partly unseen may lie across a wall, so it stays unseen.
  const ground = groundWithout(movedBoxes([map], move, up, down), movedBoxes(unseen, move, down, up));
  const walls = sheets.flatMap(({ at: [x, y], walls: traces }) =>
    traces.map((trace) => {
      const [from, to] = [move([x + trace[0], y + trace[1]]), move([x + trace[2], y + trace[3]])];
      return { ...wallInGuise({ from, to }, trace[4]), turn: turnOf(trace) };
    }),
  );
  const kinds = kindsFrom((kind) => {
    const boxes = sheets.flatMap(({ at, kinds: own }) => boxesOfGround({ at, ground: own?.[kind] ?? [] }));
    const nearest: Rounding = (cells) => Math.ceil(cells - 0.5) + 0;
    return LINK_KINDS.some((link) => link === kind)
      ? movedCells(boxes, move)
      : movedBoxes(boxes, move, nearest, nearest);
  });
  // What the old sheets' edges had cut in two is whole again.
  return sheetsOf(ground, walls, kinds, [0, 0]).map((sheet) => ({
    ...sheet,
    walls: withTraces([], sheet.walls).sort(compareTraces),
  }));
}

/** The edit by which all memory of a scene goes where `move` takes its places, on a map with those bounds. */
export function carryMemory(scene: Scene, move: Move, bounds: Box): Edit {
  const memory = memoryOf(scene);
  return batch([
    // All sheets lie on one lattice, so the old ones go first.
    ...Array.from(memory.keys(), (id) => forgetAll(memory, id)),
    ...Array.from(memory, ([id, sheets]): Edit => {
      const moved = movedSheets([...sheets.values()], boundsOf(scene), move);
      return { type: 'remember', id, gain: moved.filter((sheet) => overlaps(boxOfSheet(sheet), bounds)), lose: [] };
    }),
  ]);
}
