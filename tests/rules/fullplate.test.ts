import { expect, test } from 'vitest';
import { rulesOf } from '../../src/index.ts';
import { newScene, rulesetOf, spentUnder } from '../../src/rules/index.ts';
import { AMBIENTS, FIRE_SIZES } from '../../src/scene/index.ts';
import { bandsOf, lightOf, lookOf, outputOf, settingsOf, viewerOf } from './support.ts';

const settings = settingsOf('fullplate');
const radiusOf = (source: string, more = {}) => outputOf('fullplate', source, more)?.bands[0].feet;
const minutesOf = (source: string, more = {}, under = settings) =>
  (rulesOf(under).sources.timeLeft(lightOf(source, more)) ?? Infinity) / 60;

test('a torch loses 20% a band, and ends after five', () => {
  expect(bandsOf('fullplate', 'torch')).toBe('15:100 30:80 45:60 60:40 75:20');
});

test.each([
  ['match', 3.25, 1, false],
  ['burning-paper', 7.5, 0.5, false],
  ['torch', 15, 30, false],
  ['stove', 15, 120, false],
  ['campfire', 30, 60, false],
  ['bonfire', 60, 30, false],
  ['burning-cottage', 90, Infinity, false],
  ['burning-town-house', 120, Infinity, false],
  ['burning-inn', 150, Infinity, false],
  ['burning-fort', 180, Infinity, false],
  ['candle', 5, 60, false],
  ['lamp', 15, 180, false],
  ['lantern', 30, 120, false],
  ['street-light', 60, Infinity, false],
  ['burning-oil-pool', 90, Infinity, false],
  ['watch-tower', 120, Infinity, false],
  ['lighthouse', 150, Infinity, false],
  ['burning-lighthouse', 180, Infinity, false],
  ['faerie-fire', 0, 1, true],
  ['magic-weapon', 5, Infinity, true],
  ['dancing-light', 30, 1, true],
  ['dancing-light-medium', 40, 1, true],
  ['light', 20, 60, true],
  ['continual-flame', 60, Infinity, true],
  ['burning-character', 5, Infinity, false],
])('%s', (source, radius, minutes, isM) => {
  expect(radiusOf(source)).toBe(radius);
  expect(minutesOf(source)).toBe(minutes);
  expect(outputOf('fullplate', source)!.pierces > 9).toBe(isM);
});

test('fires that are kept going state their fuel', () => {
  const tended = ['burning-cottage', 'burning-town-house', 'burning-inn', 'burning-fort', 'street-light'];
  const oil = ['burning-oil-pool', 'watch-tower', 'lighthouse', 'burning-lighthouse'];
  const fuel = [...tended, ...oil].map((id) =>
    Number(/(\d+) fuel/.exec(rulesOf(settings).summaryOf(lightOf(id)))?.[1]),
  );
  expect(fuel).toEqual([4, 8, 16, 32, 1, 2, 4, 8, 16]);
});

test('a magic weapon starts at 40%, and faerie fire lights only its target', () => {
  expect(bandsOf('fullplate', 'magic-weapon')).toBe('5:40 10:20');
  expect(outputOf('fullplate', 'faerie-fire')).toMatchObject({ ownSpaceOnly: true, bands: [{ strength: 100 }] });
  expect(outputOf('fullplate', 'torch', { radius: 0 })).toBeNull();
});

test.each([
  ['wood-fire', [3.75, 7.5, 15, 30, 60, 90, 120, 150]],
  ['oil-fire', [7.5, 15, 30, 60, 90, 120, 150, 180]],
  ['magic-weapon', [0.625, 1.25, 2.5, 5, 35, 65, 95, 125]],
])('the size formula for %s', (source, radii) => {
  expect(FIRE_SIZES.map((size) => radiusOf(source, { size }))).toEqual(radii);
});

test('a named row beats the size formula', () => {
  expect(radiusOf('match', { size: 'diminutive' })).toBe(3.25);
});

test('a unit of fuel lasts by size', () => {
  expect(FIRE_SIZES.map((size) => minutesOf('oil-fire', { size }))).toEqual([240, 180, 120, 60, 30, 15, 7.5, 3.75]);
  expect(minutesOf('bonfire', { fuel: 4 })).toBe(120);
});

test('a candle burns an inch in ten minutes', () => {
  expect(minutesOf('candle', {}, settingsOf('fullplate', { houseRules: { fullplate: { 'candle-length': 2 } } }))).toBe(
    20,
  );
});

test.each([
  [1.5, 45, 22.5],
  [2, 60, 15],
  [3, 90, 7.5],
  [4, 120, 3.75],
  [5, 150, 1.875],
])('a lantern at focus %s reaches %s ft and is %s ft wide there', (focus, range, width) => {
  const { bands, coneAngle } = outputOf('fullplate', 'lantern', { cone: { focus } })!;
  expect(bands.map(({ feet }) => feet / range)).toEqual([1, 2, 3, 4, 5]);
  expect(2 * range * Math.tan((coneAngle! * Math.PI) / 360)).toBeCloseTo(width, 10);
  expect(outputOf('fullplate', 'bullseye-lantern', { cone: { focus } })).toMatchObject({ bands, coneAngle });
});

test('a bullseye lantern is a lantern at focus 2', () => {
  const { bands, coneAngle } = outputOf('fullplate', 'lantern', { cone: { focus: 2 } })!;
  expect(outputOf('fullplate', 'bullseye-lantern')).toMatchObject({ bands, coneAngle });
});

test('ambient light adds to the strongest light, up to 100', () => {
  const rules = rulesetOf('fullplate');
  expect(AMBIENTS.map((word) => rules.ambient(word))).toEqual([0, 20, 50, 100, 100]);
  expect([rules.combine(50, 40), rules.combine(50, 60)]).toEqual([90, 100]);
});

test('darkvision sees at least 50%, or what the GM says', () => {
  const elf = { trait: 'darkvision' };
  expect([0, 40, 60].map((light) => viewerOf('fullplate', elf).judge(lookOf({ light })))).toEqual([50, 50, 60]);
  expect(viewerOf('fullplate', elf, { houseRules: { fullplate: { darkvision: 30 } } }).judge(lookOf({}))).toBe(30);
});

test('fog leaves all, half rounded down, or nothing', () => {
  const fogs = ['thin', 'light', 'heavy'] as const;
  expect(fogs.map((fog) => viewerOf('fullplate').judge(lookOf({ light: 75, fog })))).toEqual([75, 37, 0]);
});

test('a comparison is told of the lights that have run out here and burn in a rival', () => {
  const [fifth, fullplate] = ['5e', 'fullplate'].map(rulesetOf);
  const torches = [{ burnt: 1800 }, { burnt: 2700 }, { burnt: 1799 }, { burnt: 3600 }, { burnt: 1800, lit: false }];
  const lights = torches.map((fields, index) => ({ id: `t${index}`, source: 'torch', at: [0, 0] as const, ...fields }));
  const scene = { ...newScene({ grid: { width: 1, height: 1 } }), lights };
  expect([fifth, fullplate].map((rules) => spentUnder(rules, [fifth, fullplate], scene))).toEqual([
    null,
    'The torch is out: it has burnt for 30 min, and lasts 30 min in FullPlate. 1 other light has run out too.',
  ]);
});
