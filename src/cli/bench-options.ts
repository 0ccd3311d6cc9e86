import { InvalidArgumentError } from 'commander';
import type { LabSweep } from '../analysis/index.ts';
import type { ReportOptions } from './options.ts';

export interface BenchOptions extends ReportOptions {
  readonly size?: number;
  readonly walls?: number;
  readonly lights?: number;
  readonly rules?: string;
  readonly seed: number;
  readonly sweep?: LabSweep;
  readonly compare?: readonly string[];
  readonly output?: readonly string[];
}

export function parsePercent(text: string): number {
  const match = /^\s*(\d*\.?\d+)\s*(%?)\s*$/.exec(text);
  if (!match) throw new InvalidArgumentError('Give a percentage, such as 15.');
  const [percent, sign] = [Number(match[1]), match[2]];
  if (percent > 0 && percent < 1 && !sign) {
    throw new InvalidArgumentError(`Write ${percent}% or ${Number((percent * 100).toFixed(6))}%, whichever you mean.`);
  }
  return percent;
}

export function parseSweep(text: string): LabSweep {
  const match = /^(size|lights)(?:=(\d+(?:,\d+)*))?$/.exec(text.toLowerCase().replaceAll(' ', ''));
  if (!match) throw new InvalidArgumentError('Give size or lights, alone or with values: size=256,512,1024.');
  return { over: match[1] as LabSweep['over'], values: match[2]?.split(',').map(Number) };
}

/** For an option that may be given more than once. */
export const gather = (value: string, earlier: readonly string[] = []): string[] => [...earlier, value];
