// The figures of D&D 2024, Pathfinder 2e and Shadowdark, stated apart from their packs.
import { describe, expect, test } from 'vitest';
import { newScene, rulesetOf } from '../../src/rules/index.ts';
import { simulate } from '../support/maps.ts';

const row = ({ data }) => data.join('');
const summaryOf = (rules, source, more = {}) => rulesetOf(rules).summaryOf({ id: 'light', source, ...more });
const looking = (rules, viewer, fields) =>
  simulate({ rules, terrain: ['....'], creatures: [{ id: 'me', cell: [0, 0], ...viewer }], ...fields }).sight('me');
const inFog = (rules, density) =>
  looking(rules, {}, { ambient: 'bright', zones: [{ kind: 'fog', rect: [1, 0, 1, 1], density }] }).data[3];
const DENSITIES = ['thin', 'light', 'heavy'];

test("D&D 2024's dwarves and orcs see twice as far in the dark as its elves", () => {
  const feetOf = (name) => {
    const rules = rulesetOf('5e-2024');
    const kind = rules.ancestries.find((one) => one.name === name);
    return rules.visionOf({ id: 'me', cell: [0, 0], ...kind }).ranges;
  };
  expect(['Human', 'Elf', 'Dwarf', 'Orc'].map(feetOf)).toEqual([[], [60], [120], [120]]);
});

describe('Pathfinder 2e', () => {
  test.each([
    ['candle', '0 + 10 ft, 8 h'],
    ['torch', '20 + 20 ft, 1 h'],
    ['lantern', '30 + 30 ft, 6 h'],
    ['bullseye-lantern', '60 + 60 ft, 90° cone, 6 h'],
    ['light', '20 + 20 ft'],
    ['continual-flame', '20 + 20 ft'],
  ])('has a %s of %s', (source, summary) => expect(summaryOf('pf2e', source)).toBe(summary));

  test.each([
    ['light', 1],
    ['continual-flame', 2],
  ])('has a %s that beats darkness below rank %i', (source, rank) => {
    const lightIn = (spellLevel) =>
      simulate({
        rules: 'pf2e',
        terrain: ['..'],
        lights: [{ source, at: [0.5, 0.5] }],
        zones: [{ kind: 'darkness', rect: [1, 0, 1, 1], spellLevel }],
      }).light().data[1];
    expect([lightIn(rank - 1), lightIn(rank)]).toEqual([2, 0]);
  });

  test('dulls darkvision from rank 4, and shows darkness in grey to both kinds', () => {
    const through = (trait, spellLevel) =>
      looking('pf2e', { trait }, { zones: [{ kind: 'darkness', rect: [1, 0, 1, 1], spellLevel }] });
    expect([3, 4].map((rank) => row(through('darkvision', rank)))).toEqual(['2222', '2111']);
    expect(['darkvision', 'superior-darkvision'].map((trait) => through(trait, 2).grey.join(''))).toEqual([
      '1111',
      '1111',
    ]);
  });

  test('has the fog of 5e, a Darkness of 20 ft, and new scenes that count every second diagonal double', () => {
    expect(DENSITIES.map((density) => inFog('pf2e', density))).toEqual([2, 1, 0]);
    expect(rulesetOf('pf2e').zonePresets.find(({ id }) => id === 'darkness')).toMatchObject({
      radius: 20,
      fields: { spellLevel: 2 },
    });
    expect(newScene({ rules: 'pf2e', grid: { width: 1, height: 1 } }).settings.grid.distance).toBe('5-10-5');
  });
});

describe('Shadowdark', () => {
  test.each([
    ['torch', {}, 30],
    ['light', {}, 30],
    ['lantern', {}, 60],
    ['lantern', { hood: 'down' }, undefined],
    ['candle', {}, 7.5],
  ])('has a %s %j that reaches %s ft, for an hour', (source, more, feet) => {
    const [rules, light] = [rulesetOf('shadowdark'), { id: 'light', source, ...more }];
    expect([rules.outputOf(light)?.bands.at(-1).feet, rules.sources.fullTime(light)]).toEqual([feet, 3600]);
  });

  test('is lit from dim light up, heeds only heavy fog, and burns in real time', () => {
    const rules = rulesetOf('shadowdark');
    expect([rules.ambient('dark'), rules.ambient('dim'), rules.isRealTime]).toEqual([0, 1, true]);
    expect(DENSITIES.map((density) => inFog('shadowdark', density))).toEqual([1, 1, 0]);
  });
});
