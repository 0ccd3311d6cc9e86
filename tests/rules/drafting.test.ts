import { readFileSync } from 'node:fs';
import { Ajv } from 'ajv';
import { describe, expect, test } from 'vitest';
import { packJsonSchema } from '../../scripts/build/pack-schema.ts';
import { isPack, openPack } from '../../src/formats/index.ts';
import {
  BUILT_IN_PACKS,
  blankRules,
  copyOfRules,
  ownPackOf,
  PackDraft,
  welcoming,
  withHouseRules,
  withoutOwnPack,
} from '../../src/rules/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { drawFloor, drawMap, simulate } from '../support/maps.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { RULESET_IDS, randomScene } from '../support/random-scene.ts';

const configure = (simulation, setOf) => simulation.apply({ type: 'configure', set: setOf(simulation.scene.settings) });
const change = (simulation, work) => configure(simulation, (settings) => new PackDraft(settings).changed(work));
const MANUAL = Array.from(readFileSync('docs/your-own-rules.md', 'utf8').matchAll(/```json\n(.*?)```/gs), ([, text]) =>
  new TextEncoder().encode(text),
);
const row = (simulation, id) => drawMap(simulation.scene, simulation.sight(id))[0].replaceAll(' ', '');

test("the manual's old-school infravision reaches 60 ft, and fails while its owner stands in a torch's 30 ft", () => {
  const simulation = simulate({
    ...openPack(MANUAL[0]),
    terrain: ['.'.repeat(22)],
    lights: [{ at: [0.5, 0.5] }],
    creatures: [{ id: 'dwarf', cell: [7, 0], senses: { infravision: 60 } }],
  });
  expect(row(simulation, 'dwarf')).toBe('1111111111111111111100');
  simulation.apply({ type: 'update', id: 'dwarf', set: { cell: [6, 0] } });
  expect(row(simulation, 'dwarf')).toBe('1111111000000000000000');
  expect(simulation.explain([8, 0], 'dwarf').reasons).toContain('The dwarf stands in too much light for Infravision.');
});

test("the manual's elves see every light twice as far", () => {
  const simulation = simulate({
    ...openPack(MANUAL[1]),
    terrain: ['.'.repeat(10)],
    lights: [{ id: 'light', at: [0.5, 0.5] }],
  });
  for (const kind of simulation.rules.ancestries)
    simulation.apply({ type: 'add', part: 'creatures', item: { ...kind, id: kind.name, cell: [9, 0] } });
  expect([row(simulation, 'Human'), row(simulation, 'Elf')]).toEqual(['3322100000', '3332222110']);
  simulation.apply({ type: 'update', id: 'light', set: { source: 'candle' } });
  expect([row(simulation, 'Human'), row(simulation, 'Elf')]).toEqual(['3320000000', '3332200000']);
});

test('a pack holds only what was changed, and null for what was taken from its parent', () => {
  const simulation = simulate({ terrain: ['.'] });
  configure(simulation, copyOfRules);
  change(simulation, (pack) => {
    pack.sources.torch.duration = undefined;
    pack.sources.moss = { dim: 5 };
  });
  const sources = { torch: { duration: null } };
  expect(ownPackOf(simulation.scene.settings)).toEqual({
    id: 'my-5e',
    name: 'My 5e',
    extends: '5e',
    sources: { ...sources, moss: { dim: 5 } },
  });
  change(simulation, (pack) => delete pack.sources.moss);
  expect(ownPackOf(simulation.scene.settings).sources).toEqual(sources);
  configure(simulation, copyOfRules);
  expect(simulation.scene.settings.packs[1]).toEqual({ id: 'my-5e-2', name: 'My 5e 2', extends: '5e', sources });
  configure(simulation, withoutOwnPack);
  expect([simulation.rules.id, simulation.scene.settings.packs.length]).toEqual(['5e', 1]);
});

describe.each(RULESET_IDS.filter((id) => id !== 'fullplate'))('in a copy of %s', (rules) => {
  const named = (simulation) => {
    const { scene } = simulation;
    const { data, width } = simulation.sight(scene.creatures[0].id);
    return drawFloor(scene, (x, y) => simulation.rules.sight.label(data[y * width + x]));
  };

  test('a level that is added between two others changes nothing that is seen, nor does its removal', () => {
    for (const seed of seeds(12)) {
      const scene = randomScene(randomFrom(seed), rules, 7);
      // A sense that is borrowed from another game goes by its place on the scale.
      const creatures = scene.creatures.map((one) => ({
        ...one,
        gear: [],
        senses: { ...one.senses, greaterDarkvision: 0 },
      }));
      const simulation = new Simulation({ ...scene, creatures });
      const before = named(simulation);
      configure(simulation, copyOfRules);
      // Rooms count their light in levels, so one more does change them.
      for (const name of simulation.rules.roomLevel ? ['sight'] : ['light', 'sight']) {
        configure(simulation, (settings) => new PackDraft(settings).resized(name, 0, 'add'));
        expect(named(simulation), `seed ${seed}`).toEqual(before);
        configure(simulation, (settings) => new PackDraft(settings).resized(name, 1, 'remove'));
        expect(named(simulation), `seed ${seed}`).toEqual(before);
      }
    }
  });

  test('any level can be removed, down to two', () => {
    for (const seed of seeds(4)) {
      const [random, simulation] = [randomFrom(seed), simulate({ rules, terrain: ['.'] })];
      configure(simulation, copyOfRules);
      for (const name of ['light', 'sight']) {
        for (let count = simulation.rules[name].legend.length; count > 2; count--)
          configure(simulation, (settings) =>
            new PackDraft(settings).resized(name, random.int(0, count - 1), 'remove'),
          );
        expect(simulation.rules[name].legend).toHaveLength(2);
      }
    }
  });
});

describe("a pack's JSON Schema", () => {
  const schema = packJsonSchema();
  const isValid = new Ajv({ strict: false }).compile(schema);

  test('takes every pack that we have, and describes each field', () => {
    const blank = blankRules(simulate({ terrain: ['.'] }).scene.settings).packs;
    for (const pack of [...BUILT_IN_PACKS, ...blank, ...MANUAL.flatMap((bytes) => openPack(bytes).packs)])
      expect(isValid(pack) ? [] : isValid.errors, pack.id).toEqual([]);
    expect(Object.keys(schema.properties).filter((field) => !schema.properties[field].description)).toEqual([]);
  });

  test.each([
    { id: undefined },
    { sorces: {} },
    { sources: { torch: { brite: 5 } } },
    { light: { levels: [{}, {}] } },
    { hiding: { tie: 'both' } },
  ])('refuses %j', (fields) => {
    expect(isValid(JSON.parse(JSON.stringify({ id: 'mine', extends: '5e', ...fields })))).toBe(false);
  });
});

test('a pack is told from a map', () => {
  const files = [
    '{"id":"a","extends":"5e"}',
    '\ufeff{"light":{"levels":[]}}',
    '{"format":"torchlit"}',
    '{"lights":[],"id":"x"}',
    'null',
    '##',
  ];
  expect(files.map((text) => isPack(new TextEncoder().encode(text)))).toEqual([true, true, false, false, false, false]);
});

test("a pack that arrives replaces its earlier copy, and not another person's game of the same id", () => {
  const simulation = simulate({ terrain: ['.'] });
  configure(simulation, blankRules);
  const arrive = () => configure(simulation, (settings) => welcoming(settings, openPack(MANUAL[0], settings.packs)));
  arrive();
  expect(simulation.scene.settings.packs.map(({ id }) => id)).toEqual(['my-game', 'old-school']);
  arrive();
  expect(simulation.scene.settings.packs.map(({ name }) => name)).toEqual(['My game', 'Old school']);
});

test("a copy, and a copy of that, play with the GM's figures for the original", () => {
  const simulation = simulate({ rules: 'fullplate', exactAmbient: { fullplate: 30 }, terrain: ['.'] });
  configure(simulation, copyOfRules);
  expect([...simulation.light().data]).toEqual([30]);
  configure(simulation, ({ rules }) => ({ exactAmbient: { [rules]: 45 } }));
  configure(simulation, copyOfRules);
  expect([simulation.rules.name, ...simulation.light().data]).toEqual(['My FullPlate 2', 45]);
});

test('two games that both kept their made-up name are both kept', () => {
  const mine = { id: 'my-5e', name: 'My 5e', extends: '5e' };
  const { packs } = welcoming(
    { ...simulate({ terrain: ['.'] }).scene.settings, packs: [mine] },
    { rules: 'my-5e', packs: [{ ...mine, extends: 'chase' }, mine] },
  );
  expect(new Set(packs.map((pack) => pack.extends))).toEqual(new Set(['5e', 'chase']));
});

test('a pack is read as people paste and type it: in a code fence, and with its words in any case', () => {
  const pack = { id: 'mine', extends: '5e', darkness: { beatenBy: ' Higher Level' }, hiding: { tie: 'OBSERVER' } };
  const file = new TextEncoder().encode(`\ufeff\`\`\`json\r\n${JSON.stringify(pack)}\r\n\`\`\`\r\n`);
  const { darkness, hiding } = new PackDraft(simulate({ ...openPack(file), terrain: ['.'] }).scene.settings).pack;
  expect([isPack(file), darkness.beatenBy, hiding.tie]).toEqual([true, 'higher-level', 'observer']);
  expect(() => openPack(new Uint8Array())).toThrow('The file is empty.');
});

test("a pack that is saved plays in another scene with the GM's figures", () => {
  const houseRules = { fullplate: { 'ambient-dark': 35 }, mine: { 'ambient-dim': 60 } };
  const packs = [{ id: 'mine', extends: 'fullplate' }];
  const { settings } = simulate({ rules: 'mine', packs, houseRules, terrain: ['.'] }).scene;
  const { rules } = simulate({ rules: 'mine', packs: [withHouseRules(packs[0], settings)], terrain: ['.'] });
  expect(['dark', 'dim', 'bright'].map((word) => rules.ambient(word))).toEqual([35, 60, 100]);
});

test("a sense gains and loses its range, and the pack's own rows follow", () => {
  const simulation = simulate({ ...openPack(MANUAL[1]), terrain: ['.'] });
  const given = (ranged) => {
    configure(simulation, (settings) => new PackDraft(settings).ranging('elf-sight', ranged));
    return simulation.rules.ancestries[1].senses;
  };
  expect([true, false].map(given)).toEqual([{ 'elf-sight': 60 }, { 'elf-sight': true }]);
  configure(simulation, (settings) => new PackDraft(settings).ranging('darkvision', false));
  expect(Object.keys(ownPackOf(simulation.scene.settings))).not.toContain('traits');
});
