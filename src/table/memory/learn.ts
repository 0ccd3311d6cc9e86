import {
  compareTraces,
  groundWith,
  isBlank,
  kindsField,
  kindsWith,
  type Point,
  type Sheet,
  SPECKS_PER_CELL,
  type Trace,
} from '../../scene/index.ts';
import { type Piece, pieceWithout, SAME_WALL } from '../view/segments.ts';
import { Atlas } from './sheets.ts';
import {
  inOrder,
  isDoorTrace,
  lengthOfTrace,
  liesAlong,
  mayTouch,
  overlapsOf,
  segmentOf,
  traceOf,
  traceWithout,
  turnOf,
  withTraces,
} from './traces.ts';

/** Seen ground stops up to a speck short of a wall, so a stub as short as this is the end of what has gone. */
const STUB = 2 / SPECKS_PER_CELL;

/** The pieces of a trace that have seen ground on both sides. If they were still there, they would be seen too. */
function piecesInTheOpen(trace: Trace, at: Point, seen: Atlas): Piece[] {
  const { from, to } = segmentOf(trace);
  const length = lengthOfTrace(trace);
  const count = Math.ceil(length * SPECKS_PER_CELL);
  const [asideX, asideY] = [from[1] - to[1], to[0] - from[0]].map((run) => run / length / SPECKS_PER_CELL / 2);
  const isOpen = (share: number): boolean => {
    const [x, y] = [at[0] + from[0] + (to[0] - from[0]) * share, at[1] + from[1] + (to[1] - from[1]) * share];
    return seen.holds(x + asideX, y + asideY) && seen.holds(x - asideX, y - asideY);
  };
  const pieces: Piece[] = [];
  for (let i = 0; i < count; i++)
    if (isOpen(i / count) && isOpen((i + 1) / count)) pieces.push([i / count, (i + 1) / count]);
  return pieces;
}

/** What is still believed of a trace, given the walls that are seen in its sheet. */
function believed(trace: Trace, { at, walls: all }: Sheet, seen: Atlas): Trace[] {
  const walls = all.filter((wall) => mayTouch(trace, wall));
  if (walls.some((wall) => compareTraces(wall, trace) === 0)) return [trace];
  // A door swings as a whole, however little of it shows.
  const doors = isDoorTrace(trace) ? walls.filter((wall) => isDoorTrace(wall) && liesAlong(trace, wall)) : [];
  const door = doors.find((wall) => wall[4] === trace[4]) ?? doors.at(0);
  if (door)
    return [
      door[4] === trace[4] && turnOf(door) === turnOf(trace) ? trace : traceOf(segmentOf(trace), door[4], turnOf(door)),
    ];

  const alike = walls.filter((wall) => wall[4] === trace[4]);
  const confirmed = inOrder(overlapsOf(trace, alike));
  if (traceWithout(trace, confirmed, SAME_WALL).length === 0) return [trace];
  const gone = [...overlapsOf(trace, walls), ...piecesInTheOpen(trace, at, seen)]
    .flatMap((piece) => pieceWithout(piece, confirmed))
    .filter(([start, end]) => (end - start) * lengthOfTrace(trace) > SAME_WALL);
  return traceWithout(trace, gone, STUB);
}

/**
 * A remembered sheet, brought up to date by the same sheet of a glimpse. `seen` is the whole of that glimpse. It is a
 * correction if something that was remembered is seen to be otherwise.
 */
export function learnt(known: Sheet, glimpsed: Sheet, seen: Atlas): { sheet: Sheet; isCorrection: boolean } {
  if (known === glimpsed || isBlank(known)) return { sheet: glimpsed, isCorrection: false };
  const kept = known.walls.flatMap((trace) => believed(trace, glimpsed, seen));
  const sheet: Sheet = {
    at: known.at,
    ground: groundWith(known.ground, glimpsed.ground),
    walls: withTraces(kept, glimpsed.walls),
    ...kindsField(kindsWith(known.kinds, glimpsed.kinds)),
  };
  const areKnown = (traces: readonly Trace[]): boolean =>
    traces.length === known.walls.length && traces.every((trace, i) => trace === known.walls[i]);
  return {
    sheet: sheet.ground === known.ground && sheet.kinds === known.kinds && areKnown(sheet.walls) ? known : sheet,
    isCorrection: !areKnown(kept),
  };
}
