// What Windows does differently, acted out on any system.
import { rename } from 'node:fs/promises';
import { expect, onTestFinished, test, vi } from 'vitest';
import { writeOutput } from '../../src/cli/files.ts';
import { parseCell, parseRegion } from '../../src/cli/options.ts';
import { workspace } from './run.ts';

vi.mock('node:fs/promises', async (load) => {
  const real = await load<typeof import('node:fs/promises')>();
  return { ...real, rename: vi.fn<typeof real.rename>(real.rename) };
});

const HELD_OPEN = Object.assign(new Error('operation not permitted'), { code: 'EPERM' });

test('an output that another program holds for a moment is written', async () => {
  const { path, read } = workspace({ 'map.csv': 'old' });
  vi.mocked(rename).mockRejectedValueOnce(HELD_OPEN).mockRejectedValueOnce(HELD_OPEN);
  await writeOutput(path('map.csv'), ['new']);
  expect(String(read('map.csv'))).toBe('new');
});

test('one that it keeps open stays whole, and the message says what to do', async () => {
  const { path, read, list } = workspace({ 'map.csv': 'old' });
  vi.mocked(rename).mockRejectedValue(HELD_OPEN);
  onTestFinished(() => void vi.mocked(rename).mockReset());
  await expect(writeOutput(path('map.csv'), ['new'])).rejects.toThrow(/map\.csv: .*close it if another program/);
  expect([list(), String(read('map.csv'))]).toEqual([['map.csv'], 'old']);
});

test('numbers are read as PowerShell hands them on', () => {
  expect([parseCell('12 7'), parseCell(' 12 , 7'), parseRegion('4 2 10 8')]).toEqual([
    [12, 7],
    [12, 7],
    [4, 2, 10, 8],
  ]);
  expect(() => parseCell('12,,7')).toThrow('two whole numbers');
});
