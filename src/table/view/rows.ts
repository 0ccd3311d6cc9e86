// Seen cells as runs, so that a sunlit field costs as much as its rows and not as its cells.

import { areaOf, EMPTY_BOX, indexIn } from '../../geometry/index.ts';
import { type Ruleset, upwardOf } from '../../rules/index.ts';
import { type Box, boxOfRuns, inFull, InputError, LIMITS, type Run, type Writable } from '../../scene/index.ts';
import {
  BANK,
  bankIn,
  groundIn,
  lookOf,
  type Looks,
  NO_TINT,
  type SeenCells,
  SHADING,
  type Simulation,
  withBank,
} from '../../simulation/index.ts';
import { MANNER, type PlayerView } from '../player-view.ts';
import { compareNumbers, isSameList } from './order.ts';

/** Its y, and then for each run its start, its end, its values, its tint and its look, from the left. No two like runs touch. */
export type Row = readonly number[];
/** From the top down. A row with no seen cell is left out. */
export type Rows = readonly Row[];
export const RUN_FIELDS = 5;

const valuesOf = (manner: number, sight: number, light: number): number => manner | (sight << 2) | (light << 10);
const mannerIn = (values: number): number => values & 3;
const sightIn = (values: number): number => (values >> 2) & 0xff;
const lightIn = (values: number): number => values >> 10;

function addRun(row: number[], from: number, to: number, values: number, tint: number, look: number): void {
  if (from >= to) return;
  const end = row.length;
  if (end > 1 && row[end - 4] === from && row[end - 3] === values && row[end - 2] === tint && row[end - 1] === look)
    row[end - 4] = to;
  else row.push(from, to, values, tint, look);
}

const copyRun = (row: number[], from: number, to: number, old: Row, i: number): void =>
  addRun(row, from, to, old[i + 2], old[i + 3], old[i + 4]);

/** Without `light`, the cells are sensed, which shows neither light nor colour. */
export function rowsOf(
  { scene: { terrain }, rules }: Simulation,
  { data, grey, width, bounds }: SeenCells,
  light: Uint8Array | null,
): Rows {
  const { worst } = rules.sight;
  const [lit, look] = [light ?? data, lookOf(rules.light.worst, SHADING.value, 0, 0)];
  const rows: Row[] = [];
  const maxX = bounds.maxX | 0;
  let fields = 0;
  for (let y = bounds.minY | 0; y < bounds.maxY; y++) {
    const row = [y];
    const start = y * width;
    for (let cell = start + (bounds.minX | 0), end = start + maxX; cell < end; ) {
      const first = cell++;
      const sight = data[first];
      if (sight === worst || terrain[first] !== 0) continue;
      const isGrey = grey[first];
      const level = lit[first];
      while (cell < end && ((data[cell] ^ sight) | (grey[cell] ^ isGrey) | (lit[cell] ^ level) | terrain[cell]) === 0)
        cell++;
      const values = light
        ? valuesOf(isGrey ? MANNER.grey : MANNER.colour, sight, level)
        : valuesOf(MANNER.grey, sight, rules.light.worst);
      addRun(row, first - start, cell - start, values, NO_TINT, look);
    }
    if (row.length > 1) rows.push(row);
    if ((fields += row.length) > LIMITS.viewRuns * RUN_FIELDS) {
      throw new InputError(
        `The view has more stretches of light and shadow than the limit of ${inFull(LIMITS.viewRuns)}. Add walls or fog, or light less at once.`,
      );
    }
  }
  return rows;
}

/** Adds a stretch of a row, of which each side has a run, given by its place in its row, or has none: 0. */
type Blend = (row: number[], from: number, to: number, a: Row, i: number, b: Row, j: number) => void;

function blendedRow(a: Row, b: Row, blend: Blend): Row {
  const row = [a[0]];
  for (let i = 1, j = 1, x = -Infinity; i < a.length || j < b.length; ) {
    const [nextA, nextB] = [i < a.length ? a[i] : Infinity, j < b.length ? b[j] : Infinity];
    x = Math.max(x, Math.min(nextA, nextB));
    const to = Math.min(nextA <= x ? a[i + 1] : nextA, nextB <= x ? b[j + 1] : nextB);
    blend(row, x, to, a, nextA <= x ? i : 0, b, nextB <= x ? j : 0);
    x = to;
    if (nextA <= x && a[i + 1] === to) i += RUN_FIELDS;
    if (nextB <= x && b[j + 1] === to) j += RUN_FIELDS;
  }
  return row;
}

/** A row that only one of the two has is kept as it is. */
function blended(a: Rows, b: Rows, blend: Blend): Rows {
  const rows: Row[] = [];
  for (let i = 0, j = 0; i < a.length || j < b.length; ) {
    const order = (a[i]?.[0] ?? Infinity) - (b[j]?.[0] ?? Infinity);
    const row = order < 0 ? a[i++] : order > 0 ? b[j++] : blendedRow(a[i++], b[j++], blend);
    if (row.length > 1) rows.push(row);
  }
  return rows;
}

/** One that the eyes give, and of two such the one that is drawn from shapes. */
const fullerLook = (a: number, b: number): number => (groundIn(a) && groundIn(b) ? Math.min(a, b) : Math.max(a, b));

/** The best that either makes of each cell. Of two tints, that of the better light holds, and else the lower number. */
export function bestRows({ sight, light }: Pick<Ruleset, 'sight' | 'light'>, a: Rows, b: Rows): Rows {
  const [sightUp, lightUp] = [upwardOf(sight), upwardOf(light)];
  return blended(a, b, (row, from, to, one, i, other, j) => {
    if (i === 0 || j === 0) return copyRun(row, from, to, i ? one : other, i || j);
    const [p, q] = [one[i + 2], other[j + 2]];
    const lighter = (lightIn(p) - lightIn(q)) * lightUp;
    const values = valuesOf(
      Math.min(mannerIn(p), mannerIn(q)),
      sightIn((sightIn(p) - sightIn(q)) * sightUp > 0 ? p : q),
      lightIn(lighter > 0 ? p : q),
    );
    const [look, otherLook] = [withBank(one[i + 4], BANK.none), withBank(other[j + 4], BANK.none)];
    addRun(
      row,
      from,
      to,
      values,
      lighter === 0 ? Math.min(one[i + 3], other[j + 3]) : lighter > 0 ? one[i + 3] : other[j + 3],
      withBank(
        lighter === 0 ? fullerLook(look, otherLook) : lighter > 0 ? look : otherLook,
        Math.max(bankIn(one[i + 4]), bankIn(other[j + 4])),
      ),
    );
  });
}

/** Looks are worked out box by box. The largest bounds the memory for a vast view, and one as small as this is never cut. */
const [MOST_CELLS, FEW_CELLS] = [256 * 256, 32 * 32];

/** A run on its way into a row. */
type LooseRun = readonly [row: number[], from: number, to: number, values: number];

/** Gives cells that eyes see their looks, and those that they see in colour their tints. */
export function withLooks(rows: Rows, looksIn: (box: Box) => Looks | number): Rows {
  // A view down two corridors fills little of its box, so boxes are halved until their cells are mostly seen.
  const addAll = (runs: readonly LooseRun[]): void => {
    if (runs.length === 0) return;
    const box = { minX: Infinity, minY: runs[0][0][0], maxX: 0, maxY: runs[runs.length - 1][0][0] + 1 };
    let seen = 0;
    for (const run of runs) {
      box.minX = Math.min(box.minX, run[1]);
      box.maxX = Math.max(box.maxX, run[2]);
      seen += run[2] - run[1];
    }
    if (areaOf(box) > Math.min(MOST_CELLS, Math.max(FEW_CELLS, 3 * seen))) return halvesOf(runs, box).forEach(addAll);
    const looks = looksIn(box);
    for (const run of runs) addLooks(run, box, looks);
  };
  const runs: LooseRun[] = [];
  const result = rows.map((old) => {
    const row = [old[0]];
    for (let i = 1; i < old.length; i += RUN_FIELDS) runs.push([row, old[i], old[i + 1], old[i + 2]]);
    return row;
  });
  addAll(runs);
  return result;
}

/** The left half comes first, as a row is built from the left. */
function halvesOf(runs: readonly LooseRun[], { minX, minY, maxX, maxY }: Box): LooseRun[][] {
  const [first, second]: LooseRun[][] = [[], []];
  const [x, y, isTall] = [(minX + maxX) >> 1, (minY + maxY) >> 1, maxY - minY > maxX - minX];
  for (const run of runs) {
    if (isTall) (run[0][0] < y ? first : second).push(run);
    else if (run[2] <= x) first.push(run);
    else if (run[1] >= x) second.push(run);
    else {
      first.push([run[0], run[1], x, run[3]]);
      second.push([run[0], x, run[2], run[3]]);
    }
  }
  return [first, second];
}

function addLooks([row, from, to, values]: LooseRun, box: Box, all: Looks | number): void {
  if (typeof all === 'number') return addRun(row, from, to, values, NO_TINT, all);
  const [{ looks, tints }, inColour, start] = [all, mannerIn(values) === MANNER.colour, indexIn(box, 0, row[0])];
  for (let x = from; x < to; ) {
    const first = start + x++;
    while (x < to && looks[start + x] === looks[first] && tints[start + x] === tints[first]) x++;
    addRun(row, first - start, x, values, inColour ? tints[first] : NO_TINT, looks[first]);
  }
}

/** Adds to the looks of some rows the banks that `banksBeside` found beside them. */
export function withBanks(rows: Rows, banks: Rows): Rows {
  if (banks.length === 0) return rows;
  return blended(rows, banks, (row, from, to, old, i, bank, j) =>
    addRun(row, from, to, old[i + 2], old[i + 3], withBank(old[i + 4], j ? bank[j + 4] : BANK.none)),
  );
}

function copyBetween(row: number[], old: Row, minX: number, maxX: number): number[] {
  for (let i = 1; i < old.length; i += RUN_FIELDS)
    copyRun(row, Math.max(old[i], minX), Math.min(old[i + 1], maxX), old, i);
  return row;
}

export const rowsWithin = (rows: Rows, { minX, minY, maxX, maxY }: Box): Rows =>
  rows
    .filter((row) => row[0] >= minY && row[0] < maxY)
    .map((row) => (row[1] >= minX && row[row.length - 4] <= maxX ? row : copyBetween([row[0]], row, minX, maxX)))
    .filter((row) => row.length > 1);

/** The same rows, with those of `part` in place of what they have in a box. What does not change stays the same object. */
export function withPart(rows: Rows, { minX, minY, maxX, maxY }: Box, part: Rows): Rows {
  if (rows.length === 0) return part.length === 0 ? rows : part;
  const whole: Row[] = [];
  for (let i = 0, j = 0; i < rows.length || j < part.length; ) {
    const y = j === part.length || (i < rows.length && rows[i][0] < part[j][0]) ? rows[i][0] : part[j][0];
    const old = i < rows.length && rows[i][0] === y ? rows[i++] : [y];
    if (y < minY || y >= maxY) {
      whole.push(old);
      continue;
    }
    const row = copyBetween([y], old, 0, minX | 0);
    if (j < part.length && part[j][0] === y) copyBetween(row, part[j++], 0, LIMITS.coordinate);
    copyBetween(row, old, maxX | 0, LIMITS.coordinate);
    if (row.length > 1) whole.push(compareNumbers(row, old) === 0 ? old : row);
  }
  return isSameList(rows, whole, compareNumbers) ? rows : whole;
}

/** The seen cells, whatever their values. */
export function runsIn(rows: Rows): Run[] {
  const runs: Writable<Run>[] = [];
  for (const row of rows) {
    for (let i = 1; i < row.length; i += RUN_FIELDS) {
      if (i > 1 && row[i - 4] === row[i]) runs[runs.length - 1][2] = row[i + 1];
      else runs.push([row[0], row[i], row[i + 1]]);
    }
  }
  return runs;
}

/** Whether any cell of a run is seen. */
export function someRunIn(rows: Rows, y: number, x0: number, x1: number): boolean {
  let low = 0;
  for (let high = rows.length; low < high; ) {
    const middle = (low + high) >> 1;
    if (rows[middle][0] < y) low = middle + 1;
    else high = middle;
  }
  const row = rows[low];
  if (row?.[0] === y) for (let i = 1; i < row.length && row[i] < x1; i += RUN_FIELDS) if (x0 < row[i + 1]) return true;
  return false;
}

export const holdsRun = (rows: Rows, x: number, y: number): boolean => someRunIn(rows, y, x, x + 1);

const MOST_TINTS = 256;

/** As byte maps. A cell that is not seen has the worst values. Tints are numbered as they first appear. */
export function cellsOf(
  rules: Pick<Ruleset, 'sight' | 'light'>,
  rows: Rows,
): Pick<PlayerView, 'area' | 'manner' | 'sight' | 'light' | 'tint' | 'tints' | 'look'> {
  const area = rows.length > 0 ? boxOfRuns(runsIn(rows)) : EMPTY_BOX;
  const [manner, sight, light, tint] = [MANNER.unknown, rules.sight.worst, rules.light.worst, 0].map((value) =>
    new Uint8Array(areaOf(area)).fill(value),
  );
  const look = new Uint16Array(areaOf(area));
  const indexOfTint = new Map([[NO_TINT, 0]]);
  for (const row of rows) {
    for (let i = 1; i < row.length; i += RUN_FIELDS) {
      const [from, to, values] = [indexIn(area, row[i], row[0]), indexIn(area, row[i + 1], row[0]), row[i + 2]];
      if (!indexOfTint.has(row[i + 3]) && indexOfTint.size < MOST_TINTS) indexOfTint.set(row[i + 3], indexOfTint.size);
      manner.fill(mannerIn(values), from, to);
      sight.fill(sightIn(values), from, to);
      light.fill(lightIn(values), from, to);
      look.fill(row[i + 4], from, to);
      tint.fill(indexOfTint.get(row[i + 3]) ?? 0, from, to);
    }
  }
  const tints = Array.from(indexOfTint.keys(), (rgb) => `#${rgb.toString(16).padStart(6, '0')}`);
  return { area, manner, sight, light, tint, tints, look };
}
