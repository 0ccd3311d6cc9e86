import type { Wall } from '../../scene/index.ts';

/** What an outline's edge lies on. A `shadow` runs straight away from the point, from a near corner to what is behind. */
export type Surface = Wall | 'rock' | 'box' | 'shadow';

/**
 * The line `across * slope + ahead = offset / depth`, within a quarter turn. In (slope, 1 / depth) space it is straight,
 * and higher is nearer. An offset of 0 stands for a wall that touches the point itself.
 */
export interface Line {
  readonly across: number;
  readonly ahead: number;
  readonly offset: number;
  readonly surface: Surface;
}

export interface Stretch {
  readonly from: number;
  to: number;
  readonly line: Line;
}

/** Stretches in order of slope that do not overlap. There may be gaps. */
export type Envelope = readonly Stretch[];

const PAST_THE_END: Stretch = { from: 2, to: 3, line: { across: 0, ahead: 0, offset: 0, surface: 'box' } };

export const depthAt = ({ across, ahead, offset }: Line, slope: number): number =>
  offset === 0 ? 0 : offset / (across * slope + ahead);

function extend(envelope: Stretch[], from: number, to: number, line: Line): void {
  const last = envelope.length > 0 ? envelope[envelope.length - 1] : null;
  if (last?.line === line && last.to === from) last.to = to;
  else envelope.push({ from, to, line });
}

/** Adds the nearer or the farther of two lines. Their products are exact on all but huge maps, so joints leave no gap. */
function choose(result: Stretch[], from: number, to: number, a: Line, b: Line, nearer: boolean): void {
  const gain = a.across * b.offset - b.across * a.offset;
  const lead = a.ahead * b.offset - b.ahead * a.offset;
  if (gain === 0) {
    // Where two walls coincide, neither is behind the other.
    if (lead !== 0 || nearer) extend(result, from, to, lead >= 0 === nearer ? a : b);
    return;
  }
  const crossing = -lead / gain;
  const aFirst = gain < 0 === nearer;
  if (crossing > from) extend(result, from, Math.min(crossing, to), aFirst ? a : b);
  if (crossing < to) extend(result, Math.max(crossing, from), to, aFirst ? b : a);
}

/** The nearer of two envelopes at each slope, or the farther, which exists only where both do. */
function merge(first: Envelope, second: Envelope, nearer: boolean): Envelope {
  const result: Stretch[] = [];
  let slope = -1;
  for (let i = 0, j = 0; i < first.length || j < second.length; ) {
    const a = i < first.length ? first[i] : PAST_THE_END;
    const b = j < second.length ? second[j] : PAST_THE_END;
    const aFrom = Math.max(a.from, slope);
    const bFrom = Math.max(b.from, slope);
    if (aFrom === bFrom) {
      slope = Math.min(a.to, b.to);
      choose(result, aFrom, slope, a.line, b.line, nearer);
    } else {
      const alone = aFrom < bFrom ? a : b;
      slope = Math.min(alone.to, Math.max(aFrom, bFrom));
      if (nearer) extend(result, Math.min(aFrom, bFrom), slope, alone.line);
    }
    if (a.to <= slope) i++;
    if (b.to <= slope) j++;
  }
  return result;
}

export const nearerOf = (a: Envelope, b: Envelope): Envelope =>
  a.length === 0 ? b : b.length === 0 ? a : merge(a, b, true);

export function nearest(stretches: readonly Stretch[], start = 0, end = stretches.length): Envelope {
  if (end - start <= 1) return stretches.slice(start, end);
  const middle = (start + end) >> 1;
  return merge(nearest(stretches, start, middle), nearest(stretches, middle, end), true);
}

/** The nearest line at each slope, and the next one behind it. */
export type TwoLayers = readonly [front: Envelope, back: Envelope];

export function joinLayers([frontA, backA]: TwoLayers, [frontB, backB]: TwoLayers): TwoLayers {
  return [nearerOf(frontA, frontB), nearerOf(merge(frontA, frontB, false), nearerOf(backA, backB))];
}

export function nearestTwo(stretches: readonly Stretch[], start = 0, end = stretches.length): TwoLayers {
  if (end - start <= 1) return [stretches.slice(start, end), []];
  const middle = (start + end) >> 1;
  return joinLayers(nearestTwo(stretches, start, middle), nearestTwo(stretches, middle, end));
}
