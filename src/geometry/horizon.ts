import type { Wall } from '../scene/index.ts';

/** What an outline's edge lies on. A `shadow` runs straight away from the point, from a near corner to what is behind. */
export type Surface = Wall | 'rock' | 'box' | 'shadow';

/**
 * The line `across * slope + ahead = offset / depth`, within a quarter turn. In (slope, 1 / depth) space it is straight,
 * and higher is nearer. An offset of 0 stands for a wall that touches the point itself.
 */
export interface HorizonLine {
  readonly across: number;
  readonly ahead: number;
  readonly offset: number;
  readonly surface: Surface;
}

/** The part of a line between two slopes. */
export interface Stretch extends HorizonLine {
  readonly from: number;
  readonly to: number;
}

/** The slopes from one to another. */
export type Opening = [from: number, to: number];

/** Slopes at which the view ends on one line. */
export interface Span {
  from: number;
  to: number;
  stop: HorizonLine;
  /** The nearest limited wall, which the view passes. */
  passed: Stretch | null;
  previous: Span | null;
  next: Span | null;
}

export const depthAt = ({ across, ahead, offset }: HorizonLine, slope: number): number =>
  offset === 0 ? 0 : offset / (across * slope + ahead);

// `a` is the nearer of two lines where gain * slope + lead is positive. The products are exact on all but huge maps, so
// joints leave no gap.
const gainOf = (a: HorizonLine, b: HorizonLine): number => a.across * b.offset - b.across * a.offset;
const leadOf = (a: HorizonLine, b: HorizonLine): number => a.ahead * b.offset - b.ahead * a.offset;

export const isSameLine = (a: HorizonLine, b: HorizonLine): boolean => gainOf(a, b) === 0 && leadOf(a, b) === 0;

/** Which of two surfaces in one place shows, whatever order they come in: the box, then rock, then walls by their ids. */
function covers({ surface: a }: HorizonLine, { surface: b }: HorizonLine): boolean {
  if (typeof a === 'string') return typeof b !== 'string' || a < b;
  return typeof b !== 'string' && a.id < b.id;
}

/** Where the view ends at each slope from -1 to 1, as a sorted list of spans. Stretches may be added in any order. */
export class Horizon {
  readonly first: Span;
  /** Where the last stretch came, as the next mostly comes beside it. */
  #cursor: Span;

  constructor(farthest: Stretch) {
    this.first = { from: -1, to: 1, stop: farthest, passed: null, previous: null, next: null };
    this.#cursor = this.first;
  }

  add(stretch: Stretch, isLimited: boolean): void {
    for (let span: Span | null = this.#spanAt(stretch.from); span && span.from < stretch.to; span = span.next) {
      const part = partBehind(span, stretch);
      if (!part) continue;
      span = part;
      if (isLimited) span = pass(span, stretch);
      else span.stop = stretch;
      this.#cursor = span = joinedToPrevious(span);
    }
  }

  /** Whether the view gets to `depth` anywhere between two slopes. */
  isOpen(from: number, to: number, depth: number): boolean {
    for (let span: Span | null = this.#spanAt(from); span && span.from < to; span = span.next) {
      const { across, ahead, offset } = span.stop;
      const slope = across > 0 ? Math.max(from, span.from) : Math.min(to, span.to);
      if (offset >= depth * (across * slope + ahead)) return true;
    }
    return false;
  }

  /** The slopes at which the view goes deeper than `depth`. Those less than `gap` apart are joined. */
  openings(depth: number, gap: number): Opening[] {
    const openings: Opening[] = [];
    let last: Opening | undefined;
    for (let span: Span | null = this.first; span; span = span.next) {
      const { across, ahead, offset } = span.stop;
      if (offset === 0 || (across === 0 && offset <= ahead * depth)) continue;
      const limit = (offset / depth - ahead) / across;
      const from = across < 0 ? Math.max(span.from, limit) : span.from;
      const to = across > 0 ? Math.min(span.to, limit) : span.to;
      if (from >= to) continue;
      if (last && from - last[1] < gap) last[1] = to;
      else openings.push((last = [from, to]));
    }
    return openings;
  }

  #spanAt(slope: number): Span {
    let span = this.#cursor;
    while (span.from > slope && span.previous) span = span.previous;
    while (span.to <= slope && span.next) span = span.next;
    return (this.#cursor = span);
  }
}

/** Cuts a span in two, and gives the second. */
function split(span: Span, slope: number): Span {
  const { to, stop, passed, next } = span;
  const second: Span = { from: slope, to, stop, passed, previous: span, next };
  if (next) next.previous = second;
  span.next = second;
  span.to = slope;
  return second;
}

function joinedToPrevious(span: Span): Span {
  const { previous, next } = span;
  if (previous?.stop !== span.stop || previous.passed !== span.passed) return span;
  previous.to = span.to;
  previous.next = next;
  if (next) next.previous = previous;
  return previous;
}

/** Cuts out the part of a span that ends behind a stretch, if there is one. */
function partBehind(span: Span, stretch: Stretch): Span | null {
  const gain = gainOf(stretch, span.stop);
  const lead = leadOf(stretch, span.stop);
  let from = Math.max(span.from, stretch.from);
  let to = Math.min(span.to, stretch.to);
  if (gain > 0) from = Math.max(from, -lead / gain);
  else if (gain < 0) to = Math.min(to, -lead / gain);
  else if (lead < 0 || (lead === 0 && !covers(stretch, span.stop))) return null;
  if (from >= to) return null;
  if (to < span.to) split(span, to);
  return from > span.from ? split(span, from) : span;
}

/** Puts a limited wall before a span's end. Gives the last of the spans that this makes of it. */
function pass(span: Span, wall: Stretch): Span {
  const { passed } = span;
  // Two walls in one place count once.
  if (!passed || isSameLine(wall, passed)) {
    if (!passed || covers(wall, passed)) span.passed = wall;
    return span;
  }
  const gain = gainOf(wall, passed);
  const lead = leadOf(wall, passed);
  const crossing = -lead / gain;
  if (crossing > span.from && crossing < span.to) {
    const second = split(span, crossing);
    pass(span, wall);
    return pass(second, wall);
  }
  const isNearer = gain === 0 ? lead > 0 : gain > 0 === crossing <= span.from;
  if (!isNearer) {
    span.stop = wall;
    return span;
  }
  // The wall that was passed now ends the view, unless something else does so before it.
  const { to } = span;
  span.passed = wall;
  const part = partBehind(span, passed);
  if (part) part.stop = passed;
  let last = span;
  while (last.to < to && last.next) last = last.next;
  return last;
}
