import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { RULESETS } from '../../src/rules/index.ts';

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
