import { expect, test } from 'vitest';
import { expectRefusal, HALL, sceneFile, workspace } from './run.ts';

test('prints the view of a character, or of several', () => {
  const { json, run } = workspace();
  expect(json('view hall.json --as scout')).toMatchObject({
    area: { minX: 0, minY: 0, maxX: 5, maxY: 2 },
    manner: [
      [1, 1, 1, 2, 2],
      [1, 1, 2, 2, 2],
    ],
    walls: [{ from: [5, 0], to: [5, 2], kind: 'wall' }],
    creatures: [
      { cell: [3, 1], own: true },
      { cell: [4, 1], own: false, name: null },
    ],
    memory: [],
  });
  expect(json('view hall.json --as scout,orc').creatures).toHaveLength(3);
  expect(run('view hall.json --as scout').stdout).toMatch(/@.&[^]*A medium creature at 4,1/);
  expectRefusal(run('view hall.json --as scot'), /did you mean "scout"/);
});

test('lists what is sensed where nothing is seen', () => {
  const creatures = [
    { id: 'mole', cell: [0, 0], touching: 'ground', senses: { tremorsense: 30 } },
    { id: 'rat', cell: [3, 0], touching: 'ground' },
  ];
  const { run } = workspace({ 'dark.json': sceneFile({ terrain: ['....'], creatures }) });
  expect(run('view dark.json --as mole').stdout).toContain('Something sensed at 3,0');
});

test('prints the same bytes whatever lies behind the rock', () => {
  const { lights, creatures } = JSON.parse(HALL);
  const other = sceneFile({
    terrain: ['.....##', '.....#.'],
    lights: [{ at: [6.5, 1.5] }, ...lights],
    creatures: creatures.slice(0, 2).toReversed(),
  });
  const { run } = workspace({ 'hall.json': HALL, 'other.json': other });
  const [first, second] = ['hall', 'other'].map((name) => run(`view ${name}.json --as scout --json`).stdout);
  expect(second).toBe(first);
  expect(first).toContain('"outlines"');
});
