import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { workspace } from './run.ts';

const readme = readFileSync('README.md', 'utf8');
const pages = readdirSync('docs', { recursive: true })
  .filter((name) => name.endsWith('.md'))
  .map((name) => join('docs', name));

test("the README's commands run as written", () => {
  const { run } = workspace();
  const commands = [...readme.matchAll(/^npx torchlit (.*)$/gm)].map(([, words]) => words);
  expect(commands.map((words) => run(words).status)).toEqual([0, 0, 0]);
});

test.each(['README.md', 'CONTRIBUTING.md', ...pages])('every link in %s leads to a file', (page) => {
  const targets = [...readFileSync(page, 'utf8').matchAll(/\]\(([^)#:]+)[)#]/g)].map(([, target]) => target);
  expect(targets.filter((target) => !existsSync(join(dirname(page), target)))).toEqual([]);
});
