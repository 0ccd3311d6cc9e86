import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cellsApart, cellsInRange } from '../../src/geometry/index.ts';
import { DISTANCE_RULES } from '../../src/scene/index.ts';
import { drawMap, simulate } from '../support/maps.ts';

it.each([
  ['euclidean', 5],
  ['5-5-5', 4],
  ['5-10-5', 5],
])('three across and four down is, by the %s rule, %d cells', (rule, cells) => {
  expect([cellsApart(rule, 3, -4), cellsApart(rule, -4, 3)]).toEqual([cells, cells]);
});

it('counts the cells of a row in range as walking along it does', () => {
  const steps = (max) => fc.integer({ min: 0, max: max * 4 }).map((n) => n / 4);
  fc.assert(
    fc.property(fc.constantFrom(...DISTANCE_RULES), steps(1), steps(20), steps(24), (rule, firstDx, dy, range) => {
      let walked = 0;
      while (cellsApart(rule, firstDx + walked, dy) <= range) walked++;
      expect(cellsInRange(rule, firstDx, dy, range)).toBe(walked);
    }),
    { seed: 1, numRuns: 2000 },
  );
});

it('includes the end of a radius whose feet have no exact double', () => {
  const simulation = simulate({
    grid: { width: 5, height: 1, feetPerCell: 0.1 },
    lights: [{ at: [0.5, 0.5], bright: 0.3, dim: 0 }],
  });
  expect(drawMap(simulation.scene, simulation.light())).toEqual(['2 2 2 2 0']);
});

it('lights a map with a radius far larger than any map', () => {
  const simulation = simulate({ terrain: ['..#.'], lights: [{ at: [-16_000, 0.25], bright: 1e300 }] });
  expect(drawMap(simulation.scene, simulation.light())).toEqual(['2 2 # 0']);
});
