import { expect, test } from 'vitest';
import { generateScene } from '../../src/analysis/index.ts';
import { rulesetOf } from '../../src/rules/index.ts';
import { drawMap, simulate } from '../support/maps.ts';

const levels = (...names) => ({ levels: names.map((name) => ({ name })) });
const FOUR_LEVELS = {
  id: 'four',
  light: levels('Black', 'Gloom', 'Glow', 'Blaze'),
  sight: levels('None', 'Shapes', 'Faces', 'Writing'),
  lighting: { keenEyes: { senses: ['elfSight'], brightTimes: 2, dimTimes: 2 } },
  senses: { elfSight: { name: 'elf sight', ranged: false } },
  sources: {
    torch: {
      bands: [
        { feet: 5, value: 3 },
        { feet: 15, value: 2 },
        { feet: 20, value: 1 },
      ],
    },
  },
};
const row = (simulation, id) => drawMap(simulation.scene, id ? simulation.sight(id) : simulation.light())[0];

test('a source has as many bands as it lists, and keen eyes see each twice as far', () => {
  const simulation = simulate({
    rules: 'four',
    packs: [FOUR_LEVELS],
    terrain: ['..........'],
    lights: [{ id: 'torch', at: [0.5, 0.5] }],
    creatures: [{ id: 'elf', cell: [0, 0], senses: { elfSight: true } }],
  });
  expect([row(simulation), row(simulation, 'elf')]).toEqual(['3 3 2 2 1 0 0 0 0 0', '3 3 3 2 2 2 2 1 1 0']);
  expect(simulation.rules.sourceEntry('torch').summary).toBe('5 + 10 + 5 ft, 1 h');
  simulation.apply({ type: 'update', id: 'torch', set: { bright: 10 } });
  expect(row(simulation)).toBe('3 3 3 2 2 2 0 0 0 0');
});

test.each([
  [
    [
      { feet: 10, value: 2 },
      { feet: 10, value: 1 },
    ],
    'farther out',
  ],
  [
    [
      { feet: 5, value: 1 },
      { feet: 10, value: 2 },
    ],
    'brighter with distance',
  ],
  [[{ feet: 5, value: 4 }], 'bands[0].value'],
])('bands such as %j are refused', (bands, message) => {
  const packs = [{ ...FOUR_LEVELS, sources: { torch: { bands } } }];
  expect(() => simulate({ packs, terrain: ['.'] })).toThrow(message);
});

test('rank 4 darkness dulls darkvision along a line although it is not opaque', () => {
  const simulation = simulate({
    rules: 'pf2e',
    terrain: ['....'],
    zones: [{ kind: 'darkness', rect: [1, 0, 1, 1], spellLevel: 4, opaque: false }],
    creatures: [{ id: 'dwarf', cell: [0, 0], trait: 'darkvision' }],
  });
  expect(row(simulation, 'dwarf')).toBe('2 1 1 1');
});

test('the shadow of darkness is explained, and goes with the darkness', () => {
  const simulation = simulate({
    rules: 'pf2e',
    terrain: ['....'],
    zones: [{ id: 'dark', kind: 'darkness', rect: [1, 0, 1, 1] }],
    lights: [{ at: [0.5, 0.5] }],
  });
  expect(simulation.explain([3, 0]).reasons).toContain(
    'The torch, 15 ft away, is stopped by magical darkness on the way.',
  );
  simulation.apply({ type: 'remove', id: 'dark' });
  expect(row(simulation)).toBe('2 2 2 2');
});

test('only a new scene takes the distance rule of its game', () => {
  expect(generateScene('cave', { size: 12, rules: 'pf2e' }).settings.grid.distance).toBe('5-10-5');
  expect(simulate({ rules: 'pf2e', terrain: ['.'] }).scene.settings.grid.distance).toBe('euclidean');
});

test('each game knows its own senses and gear', () => {
  const own = (id, table) =>
    [...rulesetOf(id).senses[table].values()].filter(({ isOwn }) => isOwn).map((each) => each.id);
  expect(own('pf2e', 'senses')).toEqual([
    'darkvision',
    'tremorsense',
    'lowLight',
    'scent',
    'hearing',
    'greaterDarkvision',
  ]);
  expect(own('5e-2024', 'senses')).toEqual(['darkvision', 'devilsight', 'blindsight', 'tremorsense', 'truesight']);
  expect([own('5e', 'gear').length, own('darker-dungeons', 'gear').length]).toEqual([0, 6]);
});

const rulesWith = (settings) => simulate({ terrain: ['.'], ...settings }).rules;

test('a source that is given feet keeps a radius that it is given with them', () => {
  const packs = [{ id: 'mine', extends: 'fullplate', sources: { torch: { bright: 10, radius: 25 } } }];
  expect(rulesWith({ rules: 'mine', packs }).outputOf({ id: 'light', source: 'torch' }).bands[0].feet).toBe(25);
});

test('a pack extends the one that stands in for a built-in ruleset', () => {
  const packs = [
    { id: 'mine', extends: '5e' },
    { id: '5e', extends: '5e', ambient: { darkest: 1 } },
  ];
  expect(rulesWith({ rules: 'mine', packs }).ambient('darkest')).toBe(1);
});

test("a pack takes the GM's figure for its parent as its default, where that lies in its range", () => {
  const packs = [{ id: 'mine', extends: 'fullplate', houseValues: { 'ambient-dark': { max: 40 } } }];
  const figures = [30, 60].map((dark) => {
    const rules = rulesWith({ rules: 'mine', packs, houseRules: { fullplate: { 'ambient-dark': dark } } });
    return [rules.ambient('dark'), rules.houseValues.find(({ key }) => key === 'ambient-dark').default];
  });
  expect(figures).toEqual([
    [30, 30],
    [20, 20],
  ]);
});

test('a sense that fails in the faintest light works in the dark under a ruleset of fewer levels', () => {
  const packs = [{ ...FOUR_LEVELS, senses: { ...FOUR_LEVELS.senses, heat: { sees: 3, failsInLight: 1 } } }];
  const creatures = [{ id: 'dwarf', cell: [0, 0], senses: { heat: 5 } }];
  expect(row(simulate({ rules: 'shadowdark', packs, terrain: ['...'], creatures }), 'dwarf')).toBe('1 1 0');
});
