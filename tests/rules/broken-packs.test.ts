import { describe, expect, test } from 'vitest';
import { openPack, parseScene } from '../../src/formats/index.ts';
import { BUILT_IN_PACKS, MONSTERS, newScene, rulesetOf } from '../../src/rules/index.ts';
import { InputError, LIMITS } from '../../src/scene/index.ts';
import { randomFrom } from '../support/random.ts';
import { randomScene } from '../support/random-scene.ts';
import { bytesOf, open, under } from './packs.ts';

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
    [
      { ancestries: [{ name: 'Elf' }, { name: 'Orc', senses: { darkvision: true } }] },
      'ancestries[1].senses.darkvision: must be a number of feet, not true',
    ],
    [
      { senses: { keen: { ranged: false } }, ancestries: [{ name: 'Elf', senses: { keen: 60 } }] },
      'ancestries[0].senses.keen: must be true, not 60',
    ],
    [{ traits: { elf: { senses: { lowLight: 30 } } } }, 'traits.elf.senses.lowLight: must be true, not 30'],
    [{ gear: { lens: { senses: { lowLight: 30 } } } }, 'gear.lens.senses.lowLight: must be true, not 30'],
    [
      { potions: { senses: { lowLight: 'gear-darkvision' } } },
      'potions.senses.lowLight: must be true, not "gear-darkvision"',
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

test('a pack in another encoding than UTF-8 is refused, and not garbled', () => {
  expect(() => openPack(Buffer.from('{"id":"a","extends":"5e","name":"Ténèbres"}', 'latin1'))).toThrow(/UTF-8/);
});

test.each(BUILT_IN_PACKS.map(({ id }) => id))(
  'every kind can be placed under a pack that turns all ranges of %s',
  (id) => {
    const senses = Array.from(rulesetOf(id).senses.senses.values(), (sense) => [
      sense.id,
      { name: sense.name, ranged: !sense.ranged },
    ]);
    const simulation = under(
      newScene({ grid: { width: 1, height: 1 } }),
      open({ id: 'mine', extends: id, senses: Object.fromEntries(senses) }),
    );
    const kinds = [...simulation.rules.ancestries, ...MONSTERS];
    for (const kind of kinds)
      simulation.apply({ type: 'add', part: 'creatures', item: { ...kind, size: 'medium', cell: [0, 0] } });
    expect(simulation.scene.creatures).toHaveLength(kinds.length);
  },
);
