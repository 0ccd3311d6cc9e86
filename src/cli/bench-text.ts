// The lab's results as lines for a terminal.
import {
  describeMachine,
  describeRun,
  FIGURE_GROUPS,
  type Figure,
  figuresOf,
  formatAmount,
  formatChange,
  formatShare,
  formatSpread,
  type HotSpot,
  type HotSpots,
  type LabComparison,
  type LabReport,
} from '../analysis/index.ts';

/** The first column is set to the left, and the others to the right. */
function aligned(rows: readonly (readonly string[])[]): string[] {
  const widthOf = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  const padded = (cell: string, column: number): string =>
    column === 0 ? cell.padEnd(widthOf(0)) : cell.padStart(widthOf(column));
  return rows.map((row) => row.map(padded).join('   ').trimEnd());
}

const amountOf = (figure: Figure | undefined): string => (figure ? formatAmount(figure.unit, figure.value) : '');

function table(head: readonly string[], rows: readonly (readonly [Figure, ...cells: string[]])[]): string[] {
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

export const reportLines = (report: LabReport): string[] => [
  `${report.name}: ${report.sweep ? `${report.runs[0].scene.rules}, medians` : describeRun(report.runs[0])}`,
  `${describeMachine(report)}, seed ${report.seed}`,
  '',
  ...runsTable(report),
];

export function hotSpotLines({ lights, areas }: HotSpots): string[] {
  const section = (title: string, spots: readonly HotSpot[]): string[] => {
    const rows = spots.map(({ label, detail, share }) => [`  ${label}`, detail, formatShare(share)]);
    return spots.length > 0 ? ['', `${title}, by share of the work`, ...aligned(rows)] : [];
  };
  return [...section('Costliest lights', lights), ...section('Costliest areas', areas)];
}

export const comparisonLines = ({ notes, runs }: LabComparison): string[] => [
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
