import { type Point, SHEET_CELLS, type Sheet, type Trace } from '../../scene/index.ts';
import type { SeenWall } from '../player-view.ts';
import { wallInGuise } from '../view/guise.ts';
import { joinedWith } from './learn.ts';
import { isDoorTrace, segmentOf } from './traces.ts';

const onMap = ([x, y]: Point, [x0, y0, x1, y1, guise]: Trace): Trace => [x + x0, y + y0, x + x1, y + y1, guise];

const mayBeHalfADoor = (trace: Trace): boolean =>
  isDoorTrace(trace) && trace.slice(0, 4).some((end) => end === 0 || end === SHEET_CELLS);

/** The walls of some sheets, at their places on the map. A door across the edge between two of them is one door. */
export function wallsOfSheets(sheets: readonly Sheet[]): SeenWall[] {
  const traces = (areHalves: boolean): Trace[] =>
    sheets.flatMap(({ at, walls }) =>
      walls.filter((trace) => mayBeHalfADoor(trace) === areHalves).map((trace) => onMap(at, trace)),
    );
  const whole = [...traces(false), ...traces(true).reduce<Trace[]>(joinedWith, [])];
  return whole.map((trace) => wallInGuise(segmentOf(trace), trace[4]));
}
