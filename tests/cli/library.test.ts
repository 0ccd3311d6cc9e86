import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';

const manual = readFileSync('docs/library.md', 'utf8');

test("the manual's examples print what they say, from the built package", () => {
  const input = [...manual.matchAll(/```js(.*?)```/gs)].map(([, code]) => code).join('');
  const promised = [...input.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, output]) => output);
  const printed = execFileSync(process.execPath, ['--input-type=module'], {
    input,
    encoding: 'utf8',
    env: { ...process.env, FORCE_COLOR: '0' },
  });
  expect(printed.trim().split('\n')).toEqual(promised);
});

test('the manual names everything that the library exports', async () => {
  const names = Object.keys(await import('../../src/index.ts'));
  expect(names.filter((name) => !manual.includes(name))).toEqual([]);
});
