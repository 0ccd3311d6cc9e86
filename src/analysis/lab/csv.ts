import { figuresOf } from './figures.ts';
import type { LabReport } from './report.ts';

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
