import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { version } from '../../package.json';
import { RULESETS } from '../../src/rules/index.ts';
import { workspace } from './run.ts';

const COMMANDS = ['serve', 'light', 'sight', 'explain', 'info', 'convert'];

test('--version and --help need no file', () => {
  const { run } = workspace();
  expect(run('--version')).toMatchObject({ status: 0, stdout: `${version}\n` });
  expect(run('--help').stdout).toMatch(new RegExp(`${COMMANDS.join('.*')}.*Examples:`, 's'));
});

test.each(COMMANDS)('%s has examples, and the manual has each of its options', (command) => {
  const { stdout } = workspace().run(`${command} --help`);
  expect(stdout).toContain(`Examples:\n  torchlit ${command}`);
  const manual = readFileSync('docs/command-line.md', 'utf8');
  expect(stdout.match(/--[a-z]+/g)?.filter((option) => !manual.includes(option))).toEqual([]);
});

test('the help names every ruleset', () => {
  const { stdout } = workspace().run('light --help');
  expect(RULESETS.filter(({ id }) => !stdout.includes(id))).toEqual([]);
});
