import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { compareRulesets } from '../../src/analysis/index.ts';
import { openFile, openPack, parseScene, writeScene } from '../../src/formats/index.ts';
import { RULESETS, rulesetsOf, rulesOf } from '../../src/rules/index.ts';
import { advanceClock, Simulation } from '../../src/simulation/index.ts';
import { accountOf, Knowledge } from '../../src/table/index.ts';
import { simulate } from '../support/maps.ts';
import { tableOf } from '../table/table.ts';
import { bytesOf, levels, lightOf, sightOf } from './packs.ts';

/** Four levels of light, a sense, a condition and a source of its own. */
const GLOOM = {
  id: 'gloom',
  name: 'Gloom',
  light: { levels: [{ name: 'Pitch' }, { name: 'Murk' }, { name: 'Dusk' }, { name: 'Day', means: ['A GM secret.'] }] },
  sight: { levels: [{ name: 'Lost' }, { name: 'Vague', tellsPlayer: ['You squint.'] }, { name: 'Plain' }] },
  lighting: { bright: 3, dim: 1 },
  senses: { heatsight: { sees: [1, 2, 2, 2], foiledBy: ['cold-blooded'] } },
  conditions: { 'cold-blooded': {} },
  sources: { glowcap: { bright: 5, dim: 10, duration: '10m' } },
};
const CAVE = {
  packs: [GLOOM],
  rules: 'gloom',
  terrain: ['.......'],
  lights: [{ source: 'glowcap', at: [0.5, 0.5] }],
  creatures: [
    { id: 'me', cell: [6, 0], senses: { heatsight: 5 }, player: true },
    { id: 'newt', cell: [5, 0], conditions: ['cold-blooded'] },
  ],
};

describe("a pack of the user's", () => {
  test('has its own levels, sources, senses and conditions', () => {
    const simulation = simulate(CAVE);
    expect(lightOf(simulation)).toEqual(['3 3 1 1 0 0 0']);
    expect(sightOf(simulation, 'me')).toEqual(['2 2 1 1 0 1 1']);
    expect(simulation.explain([5, 0], 'me').sightReasons).toEqual([
      'Heatsight makes more of the poor light.',
      'The me sees this cell: vague.',
    ]);
    expect(simulation.regard('me', 'newt')).toMatchObject({
      perceived: null,
      reasons: expect.arrayContaining(['Cold blooded foils heatsight.']),
    });
    expect(advanceClock(simulation, 3600).events).toMatchObject([{ after: 600, message: 'The glowcap runs out.' }]);
  });

  test.each([
    ['5e', '2 2 1 1 0 0 0', '2 2 1 1 0 1 1'],
    ['fullplate', '100 100 80 60 40 20 0', '100 100 80 60 40 100 50'],
    ['chase', '0 0 2 2 4 4 4', '0 0 2 2 4 2 2'],
    ['darker-dungeons', '0 0 0 0 0 0 0', '0 0 0 0 0 1 1'],
  ])('lends them to %s, in that scale', (rules, light, sight) => {
    const simulation = simulate({ ...CAVE, rules });
    expect([...lightOf(simulation), ...sightOf(simulation, 'me')]).toEqual([light, sight]);
  });

  test('travels in the scene file, in a copy for a worker and in a comparison', () => {
    const { scene } = simulate(CAVE);
    const bytes = writeScene(scene);
    const reopened = openFile(bytes).scene;
    expect(reopened.settings.packs).toEqual([GLOOM]);
    expect(writeScene(reopened)).toEqual(bytes);
    expect(lightOf(new Simulation(structuredClone(reopened)))).toEqual(['3 3 1 1 0 0 0']);
    expect(Object.keys(compareRulesets(scene).rulesets)).toEqual([...RULESETS.map(({ id }) => id), 'gloom']);
  });

  test('changes by an edit that can be undone, and cannot go while the scene uses its names', () => {
    const simulation = simulate(CAVE);
    const undo = simulation.apply({
      type: 'configure',
      set: { packs: [{ ...GLOOM, lighting: { bright: 2, dim: 2 } }] },
    });
    expect(lightOf(simulation)).toEqual(['2 2 2 2 0 0 0']);
    simulation.apply(undo);
    expect(() => simulation.apply({ type: 'configure', set: { packs: null, rules: '5e' } })).toThrow(
      'unknown source "glowcap"',
    );
    expect(() => simulation.apply({ type: 'configure', set: { packs: [{ ...GLOOM, fog: 1 }] } })).toThrow(
      'packs[0].fog',
    );
    expect(lightOf(simulation)).toEqual(['3 3 1 1 0 0 0']);
  });

  test("reaches players' screens as its scales alone, once", async () => {
    const screen = await tableOf(CAVE).sit('me');
    await screen.step(0, 0);
    await screen.step(-1, 0);
    const sent = JSON.stringify(screen.updates);
    expect(sent.match(/Vague/g)).toHaveLength(1);
    expect(sent).not.toMatch(/secret|glowcap|cold-blooded/i);
    const { cell } = screen.view.creatures.find(({ own }) => own);
    expect(accountOf(new Knowledge(screen.view), cell)).toMatchObject({
      title: 'Vague',
      sentences: expect.arrayContaining(['You squint.']),
    });
  });

  test('removes an inherited field with null, and takes null for one that it never had', () => {
    const packs = [{ id: 'mine', extends: '5e', sources: { torch: { duration: null }, orb: { name: null, dim: 5 } } }];
    const { rules } = simulate({ packs, rules: 'mine', terrain: ['.'] });
    expect(['torch', 'orb'].map((id) => rules.sourceEntry(id))).toMatchObject([
      { summary: '20 + 20 ft' },
      { name: 'Orb', summary: '0 + 5 ft' },
    ]);
  });

  test('counts as it is when a simulation is made, although a program has changed it in place', () => {
    const { scene } = simulate(structuredClone(CAVE));
    scene.settings.packs[0].lighting.dim = 2;
    expect(lightOf(new Simulation(scene))).toEqual(['3 3 2 2 0 0 0']);
  });

  test('stands in for a built-in one of the same id, which it may extend', () => {
    const packs = [{ id: '5e', extends: '5e', sources: { candle: { bright: 10 } } }];
    const simulation = simulate({ packs, terrain: ['.....'], lights: [{ source: 'candle', at: [0.5, 0.5] }] });
    expect(lightOf(simulation)).toEqual(['2 2 2 1 0']);
    expect(rulesetsOf(simulation.scene.settings)).toHaveLength(RULESETS.length);
  });

  test("inherits the scene's house rules and exact ambient light for what it extends, unless it has its own", () => {
    const scene = {
      packs: [
        { id: 'child', extends: 'parent' },
        { id: 'parent', extends: 'fullplate' },
      ],
      rules: 'child',
      terrain: ['..'],
      creatures: [{ id: 'me', cell: [0, 0], senses: { darkvision: 2 } }],
      exactAmbient: { fullplate: 7 },
      houseRules: { fullplate: { darkvision: 33 } },
    };
    expect(sightOf(simulate(scene), 'me')).toEqual(['33 7']);
    const own = {
      exactAmbient: { fullplate: 7, parent: 9 },
      houseRules: { ...scene.houseRules, child: { darkvision: 44 } },
    };
    expect(sightOf(simulate({ ...scene, ...own }), 'me')).toEqual(['44 9']);
  });

  test('ignores an inherited exact value that its own scale lacks', () => {
    const packs = [
      {
        id: 'two',
        extends: '5e',
        light: levels(2, false),
        ambient: { bright: 1, brightest: 1 },
        lighting: { bright: 1 },
        senses: { darkvision: { sees: 1 } },
      },
    ];
    expect(lightOf(simulate({ packs, rules: 'two', terrain: ['.'], exactAmbient: { '5e': 2 } }))).toEqual(['0']);
  });

  test("puts a creature's name into a sentence as it is", () => {
    const simulation = simulate({ terrain: ['.'], creatures: [{ id: 'me', name: 'A {thing} $&', cell: [0, 0] }] });
    expect(simulation.explain([0, 0], 'me').sightReasons).toEqual(['A {thing} $& cannot see this cell in the dark.']);
  });
});

test("the manual's packs play as it says", () => {
  const page = readFileSync('docs/rule-packs.md', 'utf8');
  const [shorter, whole] = [...page.matchAll(/```json\n(.*?)```/gs)].map(([, text]) => openPack(bytesOf(text)));
  const hall = {
    terrain: ['........'],
    lights: [{ at: [0.5, 0.5] }],
    creatures: [{ id: 'elf', cell: [7, 0], trait: 'darkvision' }],
  };
  expect(lightOf(simulate({ ...hall, ...shorter }))).toEqual(['2 2 2 1 1 0 0 0']);
  expect(lightOf(simulate({ ...hall, ...whole }))).toEqual(['1 1 1 1 1 1 1 0']);
  expect(sightOf(simulate({ ...hall, ...whole }), 'elf')).toEqual(['1 1 1 1 1 1 1 1']);
});

test('a form is given the fields of darkness and of potions in the words of the game, or not at all', () => {
  const rulesWith = (pack) => rulesOf(playedBy(pack, { terrain: ['.'] }).scene.settings);
  const labels = (rules) => [rules.blockingField?.label, rules.timedGearField?.label];
  expect(labels(rulesWith({ extends: '5e' }))).toEqual(['Blocks darkvision', 'Potion left']);
  expect(labels(rulesWith({ extends: 'pf2e' }))).toEqual([undefined, 'Potion left']);
  const potions = [...RULESETS[0].senses.gear.values()].filter(({ lasts }) => lasts);
  const dry = rulesWith({
    extends: '5e',
    senses: { infravision: { sees: 2 } },
    potions: { senses: { darkvision: null } },
    gear: Object.fromEntries(potions.map(({ id }) => [id, null])),
  });
  expect(labels(dry)).toEqual(['Blocks darkvision and infravision', undefined]);
});

const playedBy = (pack, fields) =>
  new Simulation(
    parseScene({ format: 'torchlit', version: 1, packs: [{ id: 'mine', ...pack }], rules: 'mine', ...fields }),
  );

test.each(['fullplate', 'darker-dungeons'])(
  'a torch that is given no feet is dark, also where %s gave it other figures',
  (base) => {
    const simulation = playedBy(
      { extends: base, sources: { torch: { bright: 0, dim: 0 } } },
      { terrain: ['...'], lights: [{ at: [0.5, 0.5] }] },
    );
    expect(simulation.light().data[2]).toBe(simulation.rules.light.worst);
  },
);

test('a large creature shows over cover that hides its cells', () => {
  const simulation = playedBy(
    { extends: 'chase', cover: { walls: { medium: { high: 4 } } } },
    {
      ambient: 'bright',
      grid: { width: 12, height: 5 },
      walls: [{ from: [6, 0], to: [6, 5], kind: 'high' }],
      creatures: [
        { id: 'eye', cell: [0, 2] },
        { id: 'giant', cell: [6, 1], size: 'large' },
      ],
    },
  );
  expect([simulation.sight('eye').creatures.get('giant'), simulation.regard('eye', 'giant').perceived]).toEqual([2, 2]);
});
