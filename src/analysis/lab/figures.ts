// A run as a list of figures, from which every table, CSV and comparison is made.
import { counted, InputError } from '../../scene/index.ts';
import { EDITS, keysOf, type LabReport, type LabRun, type Spread, COLD_STEPS, sweptValue } from './report.ts';

export const FIGURE_GROUPS = ['Cold start', 'Per edit', 'Throughput', 'Memory'] as const;

export interface LabFigure {
  readonly key: string;
  readonly group: (typeof FIGURE_GROUPS)[number];
  readonly label: string;
  readonly unit: 'ms' | 'per second' | 'bytes';
  /** The median, where there is a spread. */
  readonly value: number;
  readonly spread?: Spread;
}

export function figuresOf(run: LabRun): LabFigure[] {
  const timed = (key: string, group: LabFigure['group'], label: string, spread: Spread | undefined): LabFigure[] =>
    spread ? [{ key, group, label, unit: 'ms', value: spread.median, spread }] : [];
  const single = (
    key: 'firstEditMs' | 'cellsPerSecond' | 'lightsPerSecond' | 'mapBytes' | 'totalBytes',
    group: LabFigure['group'],
    label: string,
    unit: LabFigure['unit'],
  ): LabFigure[] => (run[key] === null ? [] : [{ key, group, label, unit, value: run[key] }]);
  return [
    timed('cold', 'Cold start', 'Whole light map', run.cold),
    ...keysOf(COLD_STEPS).map((stage) => timed(`stages.${stage}`, 'Cold start', COLD_STEPS[stage], run.stages[stage])),
    ...keysOf(EDITS).map((kind) => timed(`edits.${kind}`, 'Per edit', EDITS[kind], run.edits[kind])),
    single('firstEditMs', 'Per edit', 'The first edit', 'ms'),
    single('cellsPerSecond', 'Throughput', 'Cells a second', 'per second'),
    single('lightsPerSecond', 'Throughput', 'Lights a second', 'per second'),
    single('mapBytes', 'Memory', 'Terrain, light and sight', 'bytes'),
    single('totalBytes', 'Memory', 'With indexes and caches', 'bytes'),
  ].flat();
}

type Units = readonly (readonly [factor: number, name: string])[];

const UNITS: Record<LabFigure['unit'], Units> = {
  ms: [
    [1e-3, ' µs'],
    [1, ' ms'],
    [1e3, ' s'],
  ],
  'per second': [
    [1, ''],
    [1e6, ' million'],
    [1e9, ' billion'],
  ],
  bytes: [
    [1, ' B'],
    [2 ** 10, ' KiB'],
    [2 ** 20, ' MiB'],
  ],
};

/** One value, or a range of two, to three digits and in the unit that suits the last. */
export function formatAmount(unit: LabFigure['unit'], ...values: number[]): string {
  const [factor, name] = UNITS[unit].findLast(([least]) => Math.max(...values) >= least) ?? UNITS[unit][0];
  const digits = { maximumSignificantDigits: 3, maximumFractionDigits: 3, roundingPriority: 'lessPrecision' } as const;
  return values.map((value) => (value / factor).toLocaleString('en-US', digits)).join('–') + name;
}

/** From the best sample to the 90th percentile, which leaves out a rare pause of the machine. */
export const formatSpread = ({ spread }: LabFigure): string =>
  spread ? formatAmount('ms', spread.min, spread.p90) : '';

export const describeRun = ({ scene: { width, height, walls, lights, rules, rulesName } }: LabRun): string =>
  [`${width} × ${height} cells`, walls > 0 && counted(walls, 'wall'), counted(lights, 'light'), rulesName ?? rules]
    .filter(Boolean)
    .join(', ');

export const describeMachine = ({ machine: { runtime, system, cores } }: LabReport): string =>
  `${runtime} on ${system}, ${counted(cores, 'core')}`;

export interface FigureChange {
  readonly before: LabFigure;
  readonly after: LabFigure;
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

function verdictOf(before: LabFigure, after: LabFigure): FigureChange['verdict'] {
  const rangeOf = ({ spread, value, unit }: LabFigure): [number, number] => {
    if (spread) return [spread.min, spread.p90];
    return unit === 'bytes' ? [value, value * (1 + MEMORY_NOISE)] : [0, Infinity];
  };
  const [[lowBefore, highBefore], [lowAfter, highAfter]] = [rangeOf(before), rangeOf(after)];
  return highAfter < lowBefore ? 'better' : lowAfter > highBefore ? 'worse' : 'unclear';
}

function changesBetween(earlier: LabRun, later: LabRun): FigureChange[] {
  // A rate is the cold time turned over, and as uncertain.
  const asTime = (figure: LabFigure, { cold }: LabRun): LabFigure => {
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

type Field = string | number | undefined;

function fieldOf(value: Field): string {
  if (typeof value !== 'string') return value === undefined ? '' : String(Number(value.toPrecision(10)));
  // A spreadsheet would run text that starts like a formula.
  const text = /^\s*[=+\-@]/.test(value) ? `'${value}` : value;
  return /[",;\t\r\n]/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
}

/** A line for each figure of each run. Each names its map, seed and machine, so that files can be joined. */
export function writeLabCsv({ name, date, seed, recipe, machine, runs }: LabReport): string {
  const records = runs.flatMap((run) =>
    figuresOf(run).map(({ key, unit, value, spread }) => ({
      map: name,
      ...run.scene,
      wallPercent: recipe?.wallPercent,
      figure: key,
      unit,
      value,
      min: spread?.min,
      p90: spread?.p90,
      max: spread?.max,
      samples: spread?.samples,
      seed,
      date,
      ...machine,
    })),
  );
  const lines: Field[][] = [Object.keys(records[0]), ...records.map((record) => Object.values(record))];
  return lines.map((line) => `${line.map(fieldOf).join(',')}\n`).join('');
}
