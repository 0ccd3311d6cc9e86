import { expect, it } from 'vitest';
import { canStep } from '../../src/geometry/index.ts';
import { simulate } from '../support/maps.ts';

/** The eight steps around a creature, `+` where it can go. */
function stepsOf(fields, creature) {
  const { obstacles } = simulate(fields);
  const mark = (dx, dy) => (dx === 0 && dy === 0 ? '@' : canStep(obstacles, creature, dx, dy) ? '+' : '-');
  return [-1, 0, 1].map((dy) => [-1, 0, 1].map((dx) => mark(dx, dy)).join(''));
}

const walker = { cell: [1, 1], size: 'medium' };

it('passes one corner of rock, but not between two, into rock or off the map', () => {
  expect(stepsOf({ terrain: ['.#.', '#..'] }, walker)).toEqual(['--+', '-@+', '---']);
});

it.each([
  ['wall', {}, '-'],
  ['door', {}, '-'],
  ['door', { open: true }, '+'],
  ['secret-door', {}, '-'],
  ['window', {}, '-'],
  ['high', {}, '-'],
  ['curtain', {}, '+'],
  ['archway', {}, '+'],
  ['low', {}, '+'],
])('at a %s %o', (kind, state, mark) => {
  const walls = [{ from: [2, 0], to: [2, 3], kind, ...state }];
  expect(stepsOf({ terrain: ['...', '...', '...'], walls }, walker)).toEqual([`++${mark}`, `+@${mark}`, `++${mark}`]);
});

it('needs room for every cell of a large creature', () => {
  const terrain = ['....', '...#', '....', '....'];
  expect(stepsOf({ terrain }, { cell: [1, 1], size: 'large' })).toEqual(['++-', '+@-', '+++']);
});
