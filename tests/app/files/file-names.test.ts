import { expect, test } from 'vitest';
import { stemOf } from '../../../src/app/files/file-names.ts';

test.each([
  ["Crypte d'Éloi", 'crypte-d-éloi'],
  ['../a:b*?', 'a-b'],
  ['***', 'scene'],
  ['洞窟'.repeat(100), '洞窟'.repeat(25)],
])('the title %j gives a safe name for a file', (title, stem) => {
  expect(stemOf(title)).toBe(stem);
});
