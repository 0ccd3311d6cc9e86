import { InvalidArgumentError } from 'commander';
import type { Point } from '../scene/index.ts';

export interface ImportOptions {
  readonly level?: string;
  readonly picture?: string;
}

export interface ReportOptions extends ImportOptions {
  readonly json?: boolean;
}

export interface SimulationOptions extends ReportOptions {
  readonly rules?: string;
  readonly after?: string;
}

export interface MapOptions extends SimulationOptions {
  readonly output?: string;
}

export function parseCell(text: string): Point {
  const match = /^\s*(-?\d+)\s*,\s*(-?\d+)\s*$/.exec(text);
  if (!match) throw new InvalidArgumentError('Give two whole numbers, column then row, such as 12,7.');
  return [Number(match[1]), Number(match[2])];
}

export function parsePort(text: string): number {
  if (!/^\d+$/.test(text) || Number(text) > 65_535) throw new InvalidArgumentError('Give a number up to 65535.');
  return Number(text);
}
