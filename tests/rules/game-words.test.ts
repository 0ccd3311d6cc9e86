import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { amountOf, RULESETS } from '../../src/rules/index.ts';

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
  // A comment or the command's help may take these as examples, but no key, test or label may hold them.
  const inCode = /^(?! *(\/\/|\/?\*)).*\b(torch(es)?|lanterns?|candles?|oil|invisible)\b/im;
  expect(files.filter((name) => !name.endsWith('program.ts') && inCode.test(codeOf(name)))).toEqual([]);
});

test.each([
  [1, 'torch', 'a torch'],
  [1, 'ember', 'an ember'],
  [3, 'torch', '3 torches'],
  [2, 'firefly', '2 fireflies'],
  [2, 'jar of glowworms', '2 jars of glowworms'],
])('%i of %s is %s', (count, name, words) => expect(amountOf(count, name)).toBe(words));
