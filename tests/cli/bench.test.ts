import { availableParallelism } from 'node:os';
import { expect, test } from 'vitest';
import { parseScene, writeMapCsv } from '../../src/formats/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { expectRefusal, HALL, sceneFile, workspace } from './run.ts';

test("bench times the user's map, names its costliest lights, saves the results and compares them", () => {
  const { run, json, read } = workspace();
  const { stdout } = run('bench hall.json --seed 4 -o before.json -o before.csv');
  expect(stdout).toMatch(/^hall\.json: 7 × 2 cells, 1 light, 5e\nNode .*, seed 4\n/);
  expect(stdout).toMatch(/Move a light +[\d.,]+ [µm]s +[\d.,]+–[\d.,]+ [µm]s\n/);
  expect(stdout).toMatch(/Costliest lights.*\n {2}wick .* 100%/);
  const saved = JSON.parse(read('before.json').toString());
  expect(saved).toMatchObject({ seed: 4, machine: { runtime: `Node ${process.versions.node}` } });
  expect(read('before.csv').toString()).toMatch(/\nhall\.json,5e,7,2,0,1,,cold,ms,/);

  const { comparison, runs } = json('bench hall.json --rules chase --compare before.json -o after.json');
  expect(comparison.runs[0].changes[0].ratio).toBeCloseTo(runs[0].cold.median / saved.runs[0].cold.median);
  expect(run('bench --compare before.json after.json').stdout).toMatch(/5e → .*chase\n.*before +after[^]*seeds differ/);
});

test('bench sweeps a generated map, and draws the chart', () => {
  const { json, read } = workspace();
  const { recipe, runs } = json('bench --size 16 --walls 10% --lights 4 --rules fullplate --sweep lights=2,6 -o c.svg');
  expect(recipe).toEqual({ size: 16, wallPercent: 10, lights: 4, rules: 'fullplate' });
  expect(runs.map(({ scene }) => scene.lights)).toEqual([2, 6]);
  expect(read('c.svg').toString()).toMatch(/^<svg [^]*Time by number of lights/);
});

test.each([
  ['--size 9000', /--size: give a number from 8 to 8,192/],
  ['--walls 0.2', /Write 0.2% or 20%/],
  ['--rules 5f', /did you mean "5e"/],
  ['hall.json --sweep size', /--sweep: this is for a generated map/],
  ['-o chart.svg', /a chart needs --sweep/],
  ['hall.json -o hall.json', /this is the input/],
  ['--compare hall.json', /hall\.json: This is not a benchmark result/],
])('bench %s is refused', (line, message) => {
  const { run, read, list } = workspace();
  expectRefusal(run(`bench ${line}`), message);
  expect([list(), read('hall.json').toString()]).toEqual([['hall.json'], HALL]);
});

test('light shares a heavy map among threads, a small one not, and gives the values of one thread', () => {
  // Far-reaching lights in a maze of rock: the estimate is high, and the work small.
  const terrain = Array.from({ length: 1024 }, (_, y) =>
    y % 8 === 0 ? '#'.repeat(256) : '#......'.repeat(37).slice(0, 256),
  );
  const lights = Array.from({ length: 12_000 }, (_, index) => ({
    at: [(index * 37) % 256, (index * 101) % 1024].map((value) => value + 0.5),
    bright: 10,
    dim: 1000,
  }));
  const heavy = sceneFile({ terrain, lights });
  const { run, read } = workspace({ 'heavy.json': heavy, 'hall.json': HALL });
  const helpersFor = (file) =>
    Number(/with (\d+) helpers/.exec(run(`light ${file} -o map.csv`, { NODE_DEBUG: 'torchlit' }).stderr)[1]);
  expect(helpersFor('hall.json')).toBe(0);
  expect(helpersFor('heavy.json') > 0).toBe(availableParallelism() > 1);
  const scene = parseScene(JSON.parse(heavy));
  expect(read('map.csv').toString() === [...writeMapCsv(scene, new Simulation(scene).light())].join('')).toBe(true);
});
