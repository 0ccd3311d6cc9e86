import { expect, it } from 'vitest';
import { drawMap, simulate } from '../support/maps.ts';

function lit(walls, light = {}) {
  const simulation = simulate({ terrain: ['.....'], walls, lights: [{ at: [0.5, 0.5], ...light }] });
  return drawMap(simulation.scene, simulation.light())[0];
}

const across = (x, fields) => ({ from: [x, 0], to: [x, 1], ...fields });
const hedge = { light: 'limited' };

it('light passes one limited wall and stops at the second', () => {
  expect(lit([across(1, hedge), across(3, hedge)])).toBe('2 2 2 0 0');
});

it('a joint of limited walls counts once, however many meet in it', () => {
  const spokes = [0, 1].flatMap((y) => [1.75, 2.25].map((x) => ({ from: [2, 0.5], to: [x, y], ...hedge })));
  expect(lit([...spokes, across(4, hedge)])).toBe('2 2 2 2 0');
});

it('limited walls in the same place count once', () => {
  expect(lit([across(2, hedge), across(2, hedge)])).toBe('2 2 2 2 2');
});

it('a one-way wall stops only what comes from its named side', () => {
  // Facing down the screen, the light at the map's left edge is on the right hand.
  expect(lit([across(2, { oneWay: 'right' })])).toBe('2 2 0 0 0');
  expect(lit([across(2, { oneWay: 'left' })])).toBe('2 2 2 2 2');
});

it('a wall can stop sight and not light, and a light can ignore walls', () => {
  expect(lit([across(2, { light: 'none' })])).toBe('2 2 2 2 2');
  expect(lit([across(2, { kind: 'window', light: 'solid' })])).toBe('2 2 0 0 0');
  expect(lit([across(2)], { throughWalls: true })).toBe('2 2 2 2 2');
});
