import { readdirSync, readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { compareRulesets } from '../../src/analysis/index.ts';
import { openFile, openPack, parseScene, writeReadably, writeScene } from '../../src/formats/index.ts';
import { actionsFor, BUILT_IN_PACKS, RULESETS, rulesetsOf, rulesOf } from '../../src/rules/index.ts';
import { InputError, LIMITS } from '../../src/scene/index.ts';
import { advanceClock, Simulation } from '../../src/simulation/index.ts';
import { accountOf, Knowledge } from '../../src/table/index.ts';
import { drawMap, simulate } from '../support/maps.ts';
import { PlainReading } from '../support/plain-reading.ts';
import { randomFrom } from '../support/random.ts';
import { cellsOf } from '../support/random-map.ts';
import { randomScene } from '../support/random-scene.ts';
import { tableOf } from '../table/table.ts';

const bytesOf = (text: string) => new TextEncoder().encode(text);
const open = (pack: unknown) => openPack(bytesOf(JSON.stringify(pack)));
const under = (scene, set) => {
  const simulation = new Simulation(scene);
  simulation.apply({ type: 'configure', set });
  return simulation;
};
const lightOf = (simulation) => drawMap(simulation.scene, simulation.light());
const sightOf = (simulation, id) => drawMap(simulation.scene, simulation.sight(id));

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

describe.each(BUILT_IN_PACKS)('a copy of $id', (pack) => {
  const copy = open(JSON.parse(writeReadably({ ...pack, id: 'copy' })));
  const heir = open({ id: 'heir', extends: pack.id });

  function factsOf(simulation: Simulation) {
    const { scene } = simulation;
    const ids = scene.creatures.map(({ id }) => id);
    return {
      light: lightOf(simulation),
      sights: ids.map((id) => structuredClone(simulation.sight(id))),
      cells: cellsOf(scene).map((cell) => [simulation.explain(cell), simulation.explain(cell, ids[0])]),
      creatures: ids.slice(1).map((id) => simulation.regard(ids[0], id)),
      actions: JSON.stringify([...scene.lights, ...scene.creatures].map((item) => actionsFor(item, scene))),
      clock: advanceClock(simulation, 3600),
    };
  }

  test('under another id gives the same maps and explanations, and so does a pack that only extends it', () => {
    for (let seed = 1; seed <= 40; seed++) {
      const scene = randomScene(randomFrom(seed), pack.id, 8);
      const expected = JSON.stringify(factsOf(new Simulation(scene)), replacer);
      for (const set of [copy, heir])
        expect(JSON.stringify(factsOf(under(scene, set)), replacer), `seed ${seed}`).toBe(expected);
    }
  });

  test('lists the same sources', () => {
    const { settings } = simulate({ terrain: ['.'], ...copy }).scene;
    expect(rulesOf(settings).sourceEntries()).toEqual(rulesOf(settings, pack.id).sourceEntries());
  });
});

function replacer(_: string, value: unknown) {
  return value instanceof Map || value instanceof Set || value instanceof Uint8Array ? [...value] : value;
}

const levels = (count: number, countsDown: boolean) => ({
  countsDown,
  levels: Array.from({ length: count }, (_, value) => ({ name: `Level ${value}` })),
});

test.each([
  { light: levels(2, false), sight: levels(2, false) },
  { light: levels(6, true), sight: levels(3, false), lighting: { addsToAmbient: true, bright: 2, dim: 4 } },
  { light: levels(7, true), sight: levels(4, true), lighting: { model: 'falloff', lossPerBand: 35, dimOnly: 50 } },
  {
    light: levels(4, true),
    sight: levels(3, true),
    lighting: { ...BUILT_IN_PACKS[3].lighting, largestArea: {}, powerByReach: [{ feet: 0, power: 9 }] },
  },
])('scales and models in new pairings equal the plain reading: %#', (fields) => {
  const set = open({ id: 'odd', ...fields });
  for (let seed = 1; seed <= 25; seed++) {
    const simulation = under(randomScene(randomFrom(seed), '5e', 8), set);
    const { scene } = simulation;
    const plain = new PlainReading(scene);
    const [{ id }] = scene.creatures;
    const [light, sight] = [plain.light(), plain.sight(scene.creatures[0])];
    const maps = [simulation.light().data.slice(), simulation.sight(id).data.slice()];
    for (const cell of plain.floor) {
      const index = cell[1] * scene.settings.grid.width + cell[0];
      const told = simulation.explain(cell, id);
      const expected = [light.get(cell.join()).value, sight.cells.get(cell.join())];
      expect([maps[0][index], maps[1][index], told.light, told.sight], `seed ${seed} at ${cell}`).toEqual([
        ...expected,
        ...expected,
      ]);
      expect(told.reasons.join()).not.toMatch(/undefined|NaN|[{}]/);
    }
  }
});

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

describe('a broken pack', () => {
  const sight = (says) => ({ sight: { levels: [{ name: 'a' }, { name: 'b' }, { name: 'c', says }] } });

  test.each([
    [{ id: undefined }, 'id: is missing'],
    [{ id: 'constructor' }, 'id: "constructor" cannot be an id'],
    [{ extends: 'chace' }, 'extends: unknown ruleset "chace"; did you mean "chase"?'],
    [{ extends: 'mine' }, 'extends: goes round in a loop: mine, mine'],
    [{ extends: undefined }, 'light: is missing'],
    [{ sorces: {} }, 'unknown field "sorces"; did you mean "sources"?'],
    [{ sources: { torch: { brigt: 5 } } }, 'sources.torch: unknown field "brigt"; did you mean "bright"?'],
    [{ sources: { torch: { duraton: null } } }, 'sources.torch: unknown field "duraton"; did you mean "duration"?'],
    [{ sources: { torch: { dim: -5 } } }, 'sources.torch.dim: must be at least 0, not -5'],
    [{ sources: { torch: { duration: 60 } } }, 'sources.torch.duration: must be a time such as "90m"'],
    [{ sources: { torch: { duration: 'long' } } }, 'sources.torch.duration: "long" is not a length of time'],
    [
      { sources: { torch: { behaviour: 'flair' } } },
      'sources.torch.behaviour: unknown value "flair"; did you mean "flare"?',
    ],
    [{ sources: { wick: { kind: 'candel' } } }, 'sources.wick.kind: unknown source "candel"; did you mean "candle"?'],
    [{ sources: { 'Glow Moss': {} } }, 'sources: "Glow Moss" cannot be an id'],
    [{ senses: { toString: {} } }, 'senses: "toString" cannot be an id'],
    [
      { senses: { x: { lifts: ['invisable'] } } },
      'senses.x.lifts[0]: unknown obstacle "invisable"; did you mean "invisible"?',
    ],
    [{ senses: { x: { sees: [1, 2] } } }, 'senses.x.sees: needs 3 values, one for each value of light'],
    [{ senses: { x: { sees: [1, 2, 3] } } }, 'senses.x.sees[2]: must be from 0 to 2, not 3'],
    [{ senses: { x: { sees: 'bset' } } }, 'senses.x.sees: unknown house value "bset"; did you mean "best"?'],
    [
      { traits: { elf: { senses: { darkvison: 60 } } } },
      'traits.elf.senses: unknown field "darkvison"; did you mean "darkvision"?',
    ],
    [{ lighting: { model: 'room' } }, 'lighting.model: unknown value "room"; did you mean "rooms"?'],
    [{ lighting: { bright: 1, dim: 2 } }, 'lighting: "dim" outshines "bright"'],
    [{ ambient: { dim: 0.5 } }, 'ambient.dim: must be a whole number'],
    [
      { fog: { light: 'gear-darkvision' } },
      'fog.light: must be from 0 to 2, but "gear-darkvision" may lie outside that',
    ],
    [{ fog: { effect: 'atbest' } }, 'fog.effect: unknown value "atbest"; did you mean "at-best"?'],
    [{ light: { levels: [{ name: 'a' }] } }, 'light.levels: must have at least 2 entries'],
    [{ light: { levels: [{ name: 'a' }, { name: 'b', value: 0 }] } }, 'light.levels: must rise from the value 0'],
    [
      { light: { levels: [{ name: 'a' }, { name: 'b' }, { name: 'c', sight: 3 }] } },
      'light: the level "c" gives the sight 3',
    ],
    [sight(['{veiwer} sees.']), 'sight.levels[2].says[0]: unknown blank "veiwer"; did you mean "viewer"?'],
    [sight(['\u001b[2J']), 'sight.levels[2].says[0]: must be one line of plain text'],
    [sight(['x'.repeat(301)]), 'sight.levels[2].says[0]: must have at most 300 characters'],
    [
      { houseValues: { x: { label: 'X', default: 5, min: 0, max: 1, unit: 'ft' } } },
      'houseValues.x: needs a "default" from "min" to "max"',
    ],
    [
      { sources: Object.fromEntries(Array.from({ length: 500 }, (_, i) => [`s${i}`, {}])) },
      'sources: has 551 rows; the limit is 500',
    ],
    [{ extends: undefined, extend: '5e' }, 'unknown field "extend"; did you mean "extends"?'],
    [{ sources: { torhc: { bright: 5 } } }, 'sources: unknown row "torhc"; did you mean "torch"?'],
    [{ sources: { torhc: null } }, 'did you mean "torch"?'],
    [{ senses: { darkvison: {} } }, 'did you mean "darkvision"?'],
    [{ credit: 'x'.repeat(LIMITS.packBytes) }, 'The pack is 257 KiB; the limit is 256 KiB.'],
  ])('is refused with its place and the nearest word: %#', (fields, message) => {
    const refusal = expect.objectContaining({ name: 'InputError', message: expect.stringContaining(message) });
    expect(() => open({ id: 'mine', extends: '5e', ...fields })).toThrow(refusal);
  });

  const sceneWith = (packs) => () => parseScene({ format: 'torchlit', version: 1, terrain: ['.'], packs });
  const heir = (id, from = '5e') => ({ id, extends: from });

  test('in a scene is refused although the scene plays by another', () => {
    expect(sceneWith([heir('a', 'b'), heir('b', 'a')])).toThrow('packs[1].extends: goes round in a loop: a, b, a');
    expect(sceneWith([heir('a'), heir('a')])).toThrow('packs[1].id: "a" is used twice');
    expect(sceneWith(Array.from({ length: 17 }, (_, i) => heir(`p${i}`)))).toThrow(
      'packs: must have at most 16 entries',
    );
    expect(sceneWith([{ ...heir('a'), credit: 'x'.repeat(2 ** 20) }])).toThrow(/^packs\[0\] is 1,025 KiB/);
  });

  test('that is nested without end is refused', () => {
    const nested = `{"id":"a","extends":"5e","fog":${'{"a":'.repeat(30_000)}1${'}'.repeat(30_001)}`;
    expect(() => openPack(bytesOf(nested))).toThrow(InputError);
    expect(sceneWith([JSON.parse(nested)])).toThrow(InputError);
  });

  test('changes no prototype', () => {
    const text = '{"id":"a","extends":"5e","darkness":{"__proto__":{"polluted":true}}}';
    expect(() => openPack(bytesOf(text))).toThrow(InputError);
    expect({}).not.toHaveProperty('polluted');
  });

  test('whatever is wrong with one value, is refused or plays', () => {
    const random = randomFrom(5);
    const placesIn = (value, path = []) =>
      typeof value === 'object' && value
        ? Object.entries(value).flatMap(([key, inner]) => [[...path, key], ...placesIn(inner, [...path, key])])
        : [];
    const values = [null, 0, 1, -1, 0.5, 99, 1e300, '', 'best', 'x', true, [], [0], {}, { a: 1 }];
    let played = 0;
    for (let round = 0; round < 400; round++) {
      const pack = structuredClone({ ...random.pick(BUILT_IN_PACKS), id: 'mine' });
      const [part] = random.pick(Object.entries(pack));
      const path = random.pick([[part], ...placesIn(pack[part], [part])]);
      path.slice(0, -1).reduce((owner, key) => owner[key], pack)[path.at(-1)] = random.pick(values);
      try {
        const simulation = under(randomScene(random, '5e', 5), open(pack));
        const [{ id, cell }] = simulation.scene.creatures;
        const told = [
          simulation.explain(cell, id).reasons,
          simulation.rules.sourceEntries().map(({ summary }) => summary),
        ];
        expect(told.join(), path.join()).not.toMatch(/undefined|NaN/);
        played++;
      } catch (error) {
        if (!(error instanceof InputError)) throw error;
      }
    }
    expect(played).toBeGreaterThan(40);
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

test('no code outside the rules and the formats names a sense, a condition, a source or a piece of gear', () => {
  const { senses, sources } = RULESETS[0];
  const everyday = ['scent', 'hearing'];
  const words = [
    ...[...senses.senses.keys()].filter((id) => !everyday.includes(id)),
    ...senses.gear.keys(),
    'potion',
    'goggles',
    'sunblade',
    'darkstone',
    'faerie',
    'nondetection',
    'ethereal',
  ];
  // As words these are plain English, so only an id in quotes counts.
  const quoted = [...everyday, ...sources.ids.filter((id) => id !== 'light'), ...senses.conditions.keys()].map(
    (id) => `'${id}'`,
  );
  const pattern = new RegExp([...words, ...quoted].join('|'), 'i');
  // The scene's schema alone declares two stored fields, and the default of a third.
  const stored = /^ *(blocksDarkvision|potionLeft): .*optional\(\),$|DEFAULT_SOURCE = 'torch'/gm;
  const codeOf = (name) => readFileSync(`src/${name}`, 'utf8').replace(name.startsWith('scene') ? stored : '', '');
  const files = readdirSync('src', { recursive: true, encoding: 'utf8' }).filter((name) =>
    /^(?!rules|formats).*\.tsx?$/.test(name),
  );
  expect(files.length).toBeGreaterThan(100);
  expect(files.filter((name) => pattern.test(codeOf(name)))).toEqual([]);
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

test('a pack in another encoding than UTF-8 is refused, and not garbled', () => {
  expect(() => openPack(Buffer.from('{"id":"a","extends":"5e","name":"Ténèbres"}', 'latin1'))).toThrow(/UTF-8/);
});
