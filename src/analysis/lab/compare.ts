import { InputError } from '../../scene/index.ts';
import { describeMachine, describeRun, type Figure, figuresOf } from './figures.ts';
import { type LabReport, type LabRun, sweptValue } from './report.ts';

export interface FigureChange {
  readonly before: Figure;
  readonly after: Figure;
  /** After over before; null from nothing. */
  readonly ratio: number | null;
  /** `unclear` when the two spreads overlap, or a time was taken only once. */
  readonly verdict: 'better' | 'worse' | 'unclear';
}

export interface LabComparison {
  /** What differs between the two besides their times. */
  readonly notes: readonly string[];
  readonly runs: readonly { readonly title: string; readonly changes: readonly FigureChange[] }[];
}

/** Readings of memory differ by this share from one run to the next. */
const MEMORY_NOISE = 0.1;

function verdictOf(before: Figure, after: Figure): FigureChange['verdict'] {
  const rangeOf = ({ spread, value, unit }: Figure): [number, number] => {
    if (spread) return [spread.min, spread.p90];
    return unit === 'bytes' ? [value, value * (1 + MEMORY_NOISE)] : [0, Infinity];
  };
  const [[lowBefore, highBefore], [lowAfter, highAfter]] = [rangeOf(before), rangeOf(after)];
  return highAfter < lowBefore ? 'better' : lowAfter > highBefore ? 'worse' : 'unclear';
}

function changesBetween(earlier: LabRun, later: LabRun): FigureChange[] {
  // A rate is the cold time turned over, and as uncertain.
  const asTime = (figure: Figure, { cold }: LabRun): Figure => {
    if (figure.unit !== 'per second') return figure;
    const scale = 1 / (figure.value * cold.median);
    return { ...figure, spread: { ...cold, min: cold.min * scale, p90: cold.p90 * scale } };
  };
  const figures = figuresOf(earlier);
  return figuresOf(later).flatMap((after) => {
    const before = figures.find(({ key }) => key === after.key);
    if (!before) return [];
    const verdict = verdictOf(asTime(before, earlier), asTime(after, later));
    return [{ before, after, ratio: before.value > 0 ? after.value / before.value : null, verdict }];
  });
}

function pairsOf(before: LabReport, after: LabReport): [LabRun, LabRun][] {
  const sweep = after.sweep ?? before.sweep;
  if (!sweep) return [[before.runs[0], after.runs[0]]];
  return after.runs.flatMap((later): [LabRun, LabRun][] => {
    const earlier = before.runs.find((run) => sweptValue(sweep, run) === sweptValue(sweep, later));
    return earlier ? [[earlier, later]] : [];
  });
}

const differing = (before: string, after: string): string => (before === after ? after : `${before} → ${after}`);

/** Sweeps are compared at the steps that they share. */
export function compareReports(before: LabReport, after: LabReport): LabComparison {
  const pairs = pairsOf(before, after);
  if (pairs.length === 0) throw new InputError('The two results share no step of their sweeps.');
  const facts: [string, (report: LabReport) => string][] = [
    ['maps', ({ name }) => name],
    ['seeds', ({ seed }) => String(seed)],
    ['machines', describeMachine],
  ];
  return {
    notes: facts
      .filter(([, of]) => of(before) !== of(after))
      .map(([what, of]) => `The ${what} differ: ${differing(of(before), of(after))}.`),
    runs: pairs.map(([earlier, later]) => ({
      title: differing(describeRun(earlier), describeRun(later)),
      changes: changesBetween(earlier, later),
    })),
  };
}

/** Such as "0.52× better", or "1.03×" where the difference may be noise. */
export const formatChange = ({ ratio, verdict }: FigureChange): string =>
  [ratio === null ? '' : `${ratio.toFixed(2)}×`, verdict === 'unclear' ? '' : verdict].join(' ').trim();
