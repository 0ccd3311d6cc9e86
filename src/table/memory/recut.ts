import {
  boxesOfGround,
  GUISES,
  inMapOrder,
  keyOfSheet,
  type Point,
  type Sheet,
  type Trace,
} from '../../scene/index.ts';
import { joinedWith } from './learn.ts';
import { sheetsOf } from './sheets.ts';
import { wallsOfSheets } from './walls.ts';

/** What one old sheet gives to each of up to four new ones. */
function partsOf(sheet: Sheet, origin: Point): Sheet[] {
  const moved: Sheet = { ...sheet, at: [sheet.at[0] - origin[0], sheet.at[1] - origin[1]] };
  return sheetsOf(boxesOfGround(moved), wallsOfSheets([moved]), [0, 0]);
}

const byPlace = (a: Trace, b: Trace): number =>
  a[0] - b[0] || a[1] - b[1] || a[2] - b[2] || a[3] - b[3] || GUISES.indexOf(a[4]) - GUISES.indexOf(b[4]);

/** Walls that the old sheets cut in two are joined again. */
function whole(parts: readonly Sheet[]): Sheet {
  const [{ at }] = parts;
  const ground = sheetsOf(parts.flatMap(boxesOfGround), [], at).at(0)?.ground ?? [];
  const traces = parts.flatMap(({ walls }) => walls).sort(byPlace);
  return { at, ground, walls: traces.reduce<Trace[]>(joinedWith, []).sort(byPlace) };
}

/**
 * Memory in places counted from another origin, and in sheets that start there: the old sheets' edges would tell where
 * the map's corner is. Only the sheets that have changed since the last call are cut again.
 */
export class Recut {
  readonly #origin: Point;
  readonly #partsOfOld = new Map<Sheet, readonly Sheet[]>();
  readonly #partsOfNew = new Map<string, Set<Sheet>>();
  readonly #sheets = new Map<string, Sheet>();

  constructor(origin: Point) {
    this.#origin = origin;
  }

  of(memory: readonly Sheet[]): Sheet[] {
    const touched = new Set<string>();
    const partsAt = (part: Sheet): Set<Sheet> => {
      const key = keyOfSheet(part);
      const parts = this.#partsOfNew.get(key) ?? new Set();
      this.#partsOfNew.set(key, parts);
      touched.add(key);
      return parts;
    };
    const kept = new Set(memory);
    for (const [sheet, parts] of this.#partsOfOld) {
      if (kept.has(sheet)) continue;
      this.#partsOfOld.delete(sheet);
      for (const part of parts) partsAt(part).delete(part);
    }
    for (const sheet of memory) {
      if (this.#partsOfOld.has(sheet)) continue;
      const parts = partsOf(sheet, this.#origin);
      this.#partsOfOld.set(sheet, parts);
      for (const part of parts) partsAt(part).add(part);
    }
    for (const key of touched) {
      const parts = [...(this.#partsOfNew.get(key) ?? [])];
      if (parts.length > 0) this.#sheets.set(key, whole(parts));
      else this.#sheets.delete(key);
    }
    return inMapOrder(this.#sheets.values());
  }
}
