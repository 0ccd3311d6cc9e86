import { arch, availableParallelism, cpus, type } from 'node:os';
import { basename, extname } from 'node:path';
import { setTimeout } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import {
  compareReports,
  DEFAULT_RECIPE,
  describeMachine,
  describeRun,
  type Experiment,
  type LabFigure,
  FIGURE_GROUPS,
  figuresOf,
  findHotSpots,
  formatAmount,
  formatChange,
  formatShare,
  formatSpread,
  type HotSpot,
  type HotSpots,
  type LabComparison,
  type LabReport,
  readLabReport,
  RECIPE_RANGES,
  runLab,
  sweepChart,
  type SweepKind,
  writeLabCsv,
  writeLabJson,
} from '../../analysis/index.ts';
import { inFull, InputError } from '../../scene/index.ts';
import { checkOutput, concerning, readInput, writeOutput } from '../files.ts';
import { rulesNamed, simulate } from '../open.ts';
import type { BenchOptions } from '../options.ts';
import { watching } from '../progress.ts';
import { printJson, printLines } from '../terminal.ts';

const WRITERS = new Map([
  ['.json', writeLabJson],
  ['.csv', writeLabCsv],
  ['.svg', (report: LabReport) => sweepChart(report, report.sweep as SweepKind)],
]);

function hostOfLab(): Parameters<typeof runLab>[1] {
  setFlagsFromString('--expose-gc');
  const collectGarbage: () => void = runInNewContext('gc');
  const processor = cpus()[0]?.model.trim();
  return {
    machine: {
      runtime: `Node ${process.versions.node}`,
      system: [type(), arch(), processor !== 'unknown' && processor].filter(Boolean).join(' '),
      cores: availableParallelism(),
    },
    now: () => performance.now(),
    async bytesInUse() {
      collectGarbage();
      // Buffers are freed a moment after they are collected.
      await setTimeout(20);
      collectGarbage();
      const { heapUsed, external } = process.memoryUsage();
      return heapUsed + external;
    },
  };
}

function refuseOptions(options: BenchOptions, names: readonly (keyof BenchOptions)[], reason: string): void {
  const given = names.find((name) => options[name] !== undefined);
  if (given) throw new InputError(`--${given}: ${reason}`);
}

async function generated(options: BenchOptions): Promise<Experiment> {
  refuseOptions(options, ['level', 'picture'], 'there is no FILE to import');
  const chosen = (option: 'size' | 'walls' | 'lights', field: keyof typeof RECIPE_RANGES): number => {
    const [value = DEFAULT_RECIPE[field], { min, max }] = [options[option], RECIPE_RANGES[field]];
    if (value < min || value > max) throw new InputError(`--${option}: give a number from ${min} to ${inFull(max)}`);
    return value;
  };
  const recipe = {
    size: chosen('size', 'size'),
    wallPercent: chosen('walls', 'wallPercent'),
    lights: chosen('lights', 'lights'),
    rules: DEFAULT_RECIPE.rules,
    ...(await rulesNamed(options.rules)),
  };
  return { recipe, sweep: options.sweep, seed: options.seed };
}

async function ownMap(file: string, options: BenchOptions): Promise<Experiment> {
  refuseOptions(options, ['size', 'walls', 'lights', 'sweep'], 'this is for a generated map, so leave out FILE');
  const { scene } = await simulate(file, options);
  return { scene, name: basename(file), seed: options.seed };
}

async function readSaved(path: string): Promise<LabReport> {
  const bytes = await readInput(path);
  return concerning(path, () => readLabReport(bytes));
}

async function writersFor(
  file: string | undefined,
  options: BenchOptions,
): Promise<((report: LabReport) => Promise<void>)[]> {
  const { output = [], compare = [], picture, rules, sweep } = options;
  return Promise.all(
    output.map(async (path) => {
      const ending = extname(path).toLowerCase();
      const write = WRITERS.get(ending);
      if (!write) throw new InputError(`cannot write ${path}: its name must end in .json, .csv or .svg`);
      if (ending === '.svg' && !sweep) throw new InputError(`cannot write ${path}: a chart needs --sweep`);
      await checkOutput(path, [file, picture, rules, ...compare]);
      return (report: LabReport) => writeOutput(path, [write(report)]);
    }),
  );
}

async function compareSaved(file: string | undefined, options: BenchOptions, saved: LabReport[]): Promise<void> {
  const reason = 'nothing is timed when two saved results are compared';
  if (saved.length > 2) throw new InputError('--compare: give one saved result, or two');
  if (file !== undefined) throw new InputError(`${file}: ${reason}`);
  refuseOptions(options, ['size', 'walls', 'lights', 'rules', 'sweep', 'output'], reason);
  const comparison = compareReports(saved[0], saved[1]);
  return options.json ? printJson({ comparison }) : printLines(comparisonLines(comparison));
}

export async function bench(file: string | undefined, options: BenchOptions): Promise<void> {
  const saved = await Promise.all((options.compare ?? []).map(readSaved));
  if (saved.length > 1) return compareSaved(file, options, saved);
  const writers = await writersFor(file, options);
  const experiment = file === undefined ? await generated(options) : await ownMap(file, options);

  const report = await watching('Timing', (onProgress) => runLab(experiment, hostOfLab(), onProgress));
  for (const write of writers) await write(report);
  const comparison = saved.length > 0 ? compareReports(saved[0], report) : undefined;
  const hotSpots =
    'scene' in experiment
      ? await watching('Counting', (onProgress) => findHotSpots(experiment.scene, onProgress))
      : undefined;
  if (options.json) return printJson({ ...report, hotSpots, comparison });
  return printLines([
    ...reportLines(report),
    ...(hotSpots ? hotSpotLines(hotSpots) : []),
    ...(comparison ? ['', ...comparisonLines(comparison)] : []),
  ]);
}

/** The first column is set to the left, and the others to the right. */
function aligned(rows: readonly (readonly string[])[]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widthOf(0)) : cell.padStart(widthOf(column));
  return rows.map((row) => row.map(padded).join('   ').trimEnd());
}

const amountOf = (figure: LabFigure | undefined): string => (figure ? formatAmount(figure.unit, figure.value) : '');

function table(head: readonly string[], rows: readonly (readonly [LabFigure, ...cells: string[]])[]): string[] {
  const body = FIGURE_GROUPS.flatMap((group) => {
    const own = rows.filter(([figure]) => figure.group === group);
    return own.length > 0 ? [[group], ...own.map(([{ label }, ...cells]) => [`  ${label}`, ...cells])] : [];
  });
  return aligned([head, ...body]);
}

function runsTable({ runs }: LabReport): string[] {
  const columns = runs.map(figuresOf);
  if (runs.length === 1) {
    return table(
      ['', 'median', 'best–90th'],
      columns[0].map((figure) => [figure, amountOf(figure), formatSpread(figure)]),
    );
  }
  const all = new Map(columns.flat().map((figure) => [figure.key, figure]));
  return table(
    ['Cells a side / lights', ...runs.map(({ scene }) => `${scene.width} / ${scene.lights}`)],
    [...all.values()].map((figure) => [
      figure,
      ...columns.map((column) => amountOf(column.find(({ key }) => key === figure.key))),
    ]),
  );
}

const reportLines = (report: LabReport): string[] => [
  `${report.name}: ${report.sweep ? `${report.runs[0].scene.rules}, medians` : describeRun(report.runs[0])}`,
  `${describeMachine(report)}, seed ${report.seed}`,
  '',
  ...runsTable(report),
];

function hotSpotLines({ lights, areas }: HotSpots): string[] {
  const section = (title: string, spots: readonly HotSpot[]): string[] => {
    const rows = spots.map(({ label, detail, share }) => [`  ${label}`, detail, formatShare(share)]);
    return spots.length > 0 ? ['', `${title}, by share of the work`, ...aligned(rows)] : [];
  };
  return [...section('Costliest lights', lights), ...section('Costliest areas', areas)];
}

const comparisonLines = ({ notes, runs }: LabComparison): string[] => [
  ...runs.flatMap(({ title, changes }, index) => [
    ...(index > 0 ? [''] : []),
    title,
    ...table(
      ['', 'before', 'after', 'after / before'],
      changes.map((change) => [change.after, amountOf(change.before), amountOf(change.after), formatChange(change)]),
    ),
  ]),
  '',
  'A change is called better or worse only when it is larger than the spread.',
  ...notes,
];
