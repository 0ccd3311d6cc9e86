// Users' programs follow the manual of the release that they began with. Never change a release's fixtures.
import { execFileSync } from 'node:child_process';
import { expect, test } from 'vitest';
import { sceneFile, workspace } from './run.ts';

const examples = import.meta.glob('../fixtures/releases/*/library-examples.txt', {
  eager: true,
  query: '?raw',
  import: 'default',
});
/** By command, the fields that its `--json` was promised to have. */
const commands = import.meta.glob('../fixtures/releases/*/commands.json', { eager: true, import: 'default' });

const CRYPT = sceneFile({
  grid: { width: 32, height: 20 },
  walls: [{ from: [16, 0], to: [16, 12] }],
  lights: [{ carriedBy: 'scout' }],
  creatures: ['scout', 'orc', 'ogre'].map((id, index) => ({ id, cell: [10 + 5 * index, 7] })),
});

test.each(Object.entries(examples))('%s prints what it says', (_, input) => {
  const promised = [...input.matchAll(/console\.log.*; \/\/ (.*)/g)].map(([, output]) => output);
  const env = { ...process.env, FORCE_COLOR: '0' };
  const printed = execFileSync(process.execPath, ['--input-type=module'], { input, env, encoding: 'utf8' });
  expect(printed.trim().split('\n')).toEqual(promised);
});

test.each(Object.entries(commands))('%s run, and give their fields', (_, lines) => {
  const { json } = workspace({ 'crypt.torchlit.json': CRYPT });
  for (const [line, fields] of Object.entries(lines))
    expect(Object.keys(json(line)), line).toEqual(expect.arrayContaining(fields.match(/\w+/g) ?? []));
});
