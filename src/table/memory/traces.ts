import { distanceTo, pointAlong, type Segment } from '../../geometry/index.ts';
import { compareTraces, type Guise, type Trace } from '../../scene/index.ts';
import { WALL_OF_GUISE } from '../player-view.ts';
import { overlapOf, type Piece, pieceWithout, SAME_WALL, settled } from '../view/segments.ts';

export const segmentOf = ([x0, y0, x1, y1]: Trace): Segment => ({ from: [x0, y0], to: [x1, y1] });
export const lengthOfTrace = ([x0, y0, x1, y1]: Trace): number => Math.sqrt((x1 - x0) ** 2 + (y1 - y0) ** 2);
export const isDoorTrace = (trace: Trace): boolean => WALL_OF_GUISE[trace[4]].kind === 'door';
export const turnOf = (trace: Trace): number => trace[5] ?? 0;

export function traceOf({ from, to }: Segment, guise: Guise, turn = 0): Trace {
  const [x0, y0, x1, y1] = [settled(from[0]), settled(from[1]), settled(to[0]), settled(to[1])];
  return turn > 0 ? [x0, y0, x1, y1, guise, turn] : [x0, y0, x1, y1, guise];
}

const isApart = (a: Trace, b: Trace, axis: 0 | 1): boolean =>
  Math.min(a[axis], a[axis + 2] as number) > Math.max(b[axis], b[axis + 2] as number) + 2 * SAME_WALL;

/** False for most pairs, and far quicker to tell than whether they overlap or join. */
export const mayTouch = (a: Trace, b: Trace): boolean =>
  !(isApart(a, b, 0) || isApart(b, a, 0) || isApart(a, b, 1) || isApart(b, a, 1));

export const liesAlong = (a: Trace, b: Trace): boolean =>
  mayTouch(a, b) && overlapOf(segmentOf(a), segmentOf(b)) !== null;

/** The pieces of a trace along which some others lie. */
export function overlapsOf(trace: Trace, others: readonly Trace[]): Piece[] {
  const segment = segmentOf(trace);
  const pieces: Piece[] = [];
  for (const other of others) {
    const piece = mayTouch(trace, other) && overlapOf(segment, segmentOf(other));
    if (piece) pieces.push(piece);
  }
  return pieces;
}

export const inOrder = (pieces: readonly Piece[]): Piece[] => pieces.toSorted((a, b) => a[0] - b[0]);

/** What is left of a trace without some pieces, leaving out what is then shorter than `shortest` cells. */
export function traceWithout(trace: Trace, pieces: readonly Piece[], shortest: number): Trace[] {
  if (pieces.length === 0) return [trace];
  const { from, to } = segmentOf(trace);
  return pieceWithout([0, 1], inOrder(pieces))
    .map((piece) => piece.map((share) => pointAlong(from, to, share)))
    .map(([start, end]) => traceOf({ from: start, to: end }, trace[4], turnOf(trace)))
    .filter((left) => lengthOfTrace(left) >= shortest);
}

/** One trace for two, if the second goes straight on from the first. */
function joint(first: Trace, second: Trace): Trace | null {
  const isNear = (axis: 0 | 1): boolean => Math.abs(first[axis ? 3 : 2] - second[axis]) < 2 * SAME_WALL;
  if (first[4] !== second[4] || !isNear(0) || !isNear(1)) return null;
  const [a, b] = [segmentOf(first), segmentOf(second)];
  const whole = { from: a.from, to: b.to };
  if ([a.to, b.from].some((end) => distanceTo(whole, end) > SAME_WALL / 3)) return null;
  return traceOf(whole, first[4], Math.max(turnOf(first), turnOf(second)));
}

/** Adds a trace to others, joined with those that it goes straight on from or into. */
export function joinedWith(traces: readonly Trace[], trace: Trace): Trace[] {
  let longest = trace;
  const apart = traces.filter((other) => {
    if (!mayTouch(other, longest)) return true;
    const joined = joint(other, longest) ?? joint(longest, other);
    longest = joined ?? longest;
    return !joined;
  });
  return [...apart, longest];
}

/** Adds what is new of some traces to others. A wall seen bit by bit stays one trace. */
export function withTraces(known: readonly Trace[], more: readonly Trace[]): Trace[] {
  let traces = [...known];
  for (const trace of more) {
    const alike = traces.filter((other) => mayTouch(other, trace) && other[4] === trace[4]);
    if (alike.some((other) => compareTraces(other, trace) === 0)) continue;
    traces = traceWithout(trace, overlapsOf(trace, alike), 2 * SAME_WALL).reduce(joinedWith, traces);
  }
  return traces;
}
