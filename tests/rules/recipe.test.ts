import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, onTestFinished, test } from 'vitest';
import { RULESETS } from '../../src/rules/index.ts';
import { drawMap, simulate } from '../support/maps.ts';

test("the contributors' recipe for a ruleset takes one file and one entry", async () => {
  const [, code] = /## Add a ruleset.*?```ts(.*?)```/s.exec(readFileSync('CONTRIBUTING.md', 'utf8'));
  mkdirSync('test-results', { recursive: true });
  const folder = mkdtempSync(resolve('test-results', 'recipe-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, 'index.ts'), code.replaceAll("from '../", "from '../../src/rules/"));
  RULESETS.push((await import(pathToFileURL(join(folder, 'index.ts')).href)).litOrNot);

  const simulation = simulate({
    rules: 'lit-or-not',
    terrain: ['.......'],
    lights: [{ source: 'candle', at: [0.5, 0.5] }],
    creatures: [{ id: 'scout', cell: [6, 0], senses: { darkvision: 5 } }],
  });
  expect(drawMap(simulation.scene, simulation.light())).toEqual(['1 1 1 0 0 0 0']);
  expect(drawMap(simulation.scene, simulation.sight('scout'))).toEqual(['1 1 1 0 0 1 1']);
  expect(simulation.explain([2, 0], 'scout').reasons.join(' ')).toMatch(/^Lit: candle, 10 ft away.* sees it\.$/);
});
