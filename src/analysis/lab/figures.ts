// A run as a list of figures, from which every table, CSV and comparison is made.
import { counted } from '../../scene/index.ts';
import { EDITS, keysOf, type LabReport, type LabRun, type Spread, STAGES } from './report.ts';

export const FIGURE_GROUPS = ['Cold start', 'Per edit', 'Throughput', 'Memory'] as const;

export interface Figure {
  readonly key: string;
  readonly group: (typeof FIGURE_GROUPS)[number];
  readonly label: string;
  readonly unit: 'ms' | 'per second' | 'bytes';
  /** The median, where there is a spread. */
  readonly value: number;
  readonly spread?: Spread;
}

export function figuresOf(run: LabRun): Figure[] {
  const timed = (key: string, group: Figure['group'], label: string, spread: Spread | undefined): Figure[] =>
    spread ? [{ key, group, label, unit: 'ms', value: spread.median, spread }] : [];
  const single = (
    key: 'firstEditMs' | 'cellsPerSecond' | 'lightsPerSecond' | 'mapBytes' | 'totalBytes',
    group: Figure['group'],
    label: string,
    unit: Figure['unit'],
  ): Figure[] => (run[key] === null ? [] : [{ key, group, label, unit, value: run[key] }]);
  return [
    timed('cold', 'Cold start', 'Whole light map', run.cold),
    ...keysOf(STAGES).map((stage) => timed(`stages.${stage}`, 'Cold start', STAGES[stage], run.stages[stage])),
    ...keysOf(EDITS).map((kind) => timed(`edits.${kind}`, 'Per edit', EDITS[kind], run.edits[kind])),
    single('firstEditMs', 'Per edit', 'The first edit', 'ms'),
    single('cellsPerSecond', 'Throughput', 'Cells a second', 'per second'),
    single('lightsPerSecond', 'Throughput', 'Lights a second', 'per second'),
    single('mapBytes', 'Memory', 'Terrain, light and sight', 'bytes'),
    single('totalBytes', 'Memory', 'With indexes and caches', 'bytes'),
  ].flat();
}

type Scale = readonly (readonly [factor: number, name: string])[];

const SCALES: Record<Figure['unit'], Scale> = {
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
export function formatAmount(unit: Figure['unit'], ...values: number[]): string {
  const [factor, name] = SCALES[unit].findLast(([least]) => Math.max(...values) >= least) ?? SCALES[unit][0];
  const digits = { maximumSignificantDigits: 3, maximumFractionDigits: 3, roundingPriority: 'lessPrecision' } as const;
  return values.map((value) => (value / factor).toLocaleString('en-US', digits)).join('–') + name;
}

/** From the best sample to the 90th percentile, which leaves out a rare pause of the machine. */
export const formatSpread = ({ spread }: Figure): string => (spread ? formatAmount('ms', spread.min, spread.p90) : '');

export const describeRun = ({ scene: { width, height, walls, lights, rules } }: LabRun): string =>
  [`${width} × ${height} cells`, walls > 0 && counted(walls, 'wall'), counted(lights, 'light'), rules]
    .filter(Boolean)
    .join(', ');

export const describeMachine = ({ machine: { runtime, system, cores } }: LabReport): string =>
  `${runtime} on ${system}, ${counted(cores, 'core')}`;
