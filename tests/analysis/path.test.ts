import { expect, test } from 'vitest';
import { Steps } from '../../src/analysis/floor/steps.ts';
import { exposureOf, findPath } from '../../src/analysis/index.ts';
import { feetBetween, WAY_X, WAY_Y } from '../../src/geometry/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { randomMap } from '../support/random-map.ts';
import { RULESET_IDS, randomScene } from '../support/random-scene.ts';
import { allSteps, floorOf, indexOf, sceneOf } from './support.ts';

test('the steps of a whole map are those that canStep allows', () => {
  for (const seed of seeds(900)) {
    const scene = randomMap(randomFrom(seed), { side: seed % 20 ? 7 : 24, rare: seed % 3 === 0 });
    const steps = new Steps(scene);
    const allowed = floorOf(scene).flatMap(([x, y]) =>
      WAY_X.flatMap((dx, way) => (steps.allows(x, y, way) ? [x, y, x + dx, y + WAY_Y[way]].join() : [])),
    );
    expect(allowed.sort(), `seed ${seed}`).toEqual(allSteps(scene).map(String).sort());
  }
});

function plainExposure(scene, guards) {
  const simulation = new Simulation(scene);
  const { light, sight } = simulation.rules;
  const above = (scale, { data }) => Array.from(data, (value: number) => Math.abs(value - scale.worst));
  const maps = guards.length
    ? guards.map((id) => above(sight, simulation.sight(id)))
    : [above(light, simulation.light())];
  return (cell) => Math.max(...maps.map((map) => map[indexOf(scene, cell)]));
}

/** Improves every cell's best total and length until none changes. */
function plainBest(scene, exposureAt, from, to) {
  const best = new Map([[String(from), [exposureAt(from), 0]]]);
  const steps = allSteps(scene);
  for (let isChanged = true; isChanged; ) {
    isChanged = false;
    for (const [a, b] of steps) {
      if (!best.has(String(a))) continue;
      const [total, length] = best.get(String(a));
      const offer = [total + exposureAt(b), length + feetBetween(scene.settings.grid, a, b)];
      const held = best.get(String(b)) ?? [Infinity, Infinity];
      if (offer[0] > held[0] || (offer[0] === held[0] && offer[1] > held[1] - 1e-9)) continue;
      best.set(String(b), offer);
      isChanged = true;
    }
  }
  return best.get(String(to));
}

test('a route is walkable, has the least exposure, and is the shortest among those', () => {
  const outcomes = seeds(300).map((seed) => {
    const random = randomFrom(seed);
    const scene = randomScene(random, RULESET_IDS[seed % 4]);
    const guards = scene.creatures.filter(() => random.chance(0.4)).map(({ id }) => id);
    const [from, to] = [random.pick(floorOf(scene)), random.pick(floorOf(scene))];
    const exposureAt = plainExposure(scene, guards);
    const best = plainBest(scene, exposureAt, from, to);
    const route = findPath(scene, { from, to, guards });
    expect(route === null, `seed ${seed}`).toBe(best === undefined);
    if (!route) return 'none';
    const { cells, exposure, feet } = route;
    const steps = cells.slice(1).map((cell, i) => [cells[i], cell]);
    expect([cells[0], cells.at(-1)]).toEqual([from, to]);
    expect(allSteps(scene).map(String)).toEqual(expect.arrayContaining(steps.map(String)));
    expect([exposure, cells.reduce((sum, cell) => sum + exposureAt(cell), 0)]).toEqual([best[0], best[0]]);
    const { grid } = scene.settings;
    expect(steps.reduce((sum, [a, b]) => sum + feetBetween(grid, a, b), 0)).toBeCloseTo(best[1]);
    const diagonals = steps.filter(([a, b]) => a[0] !== b[0] && a[1] !== b[1]).length;
    const doubled = grid.distance === '5-10-5' ? Math.floor(diagonals / 2) : 0;
    expect(feet).toBeCloseTo(best[1] + doubled * grid.feetPerCell);
    return 'route';
  });
  expect(new Set(outcomes).size).toBe(2);
});

test('exposure is how well the guard who sees best sees each cell', () => {
  const scene = sceneOf({
    terrain: ['.......#...'],
    creatures: [
      { id: 'dwarf', cell: [0, 0], senses: { darkvision: 20 } },
      { id: 'bat', cell: [4, 0], senses: { blindsight: 5 } },
      { id: 'asleep', cell: [9, 0], senses: { darkvision: 60 } },
    ],
  });
  expect(exposureOf(new Simulation(scene), ['dwarf', 'bat']).data.join('')).toBe('11122200000');
});

test.each([
  ['5-5-5', 20],
  ['5-10-5', 30],
])('under %s, four diagonal steps are %d feet, as the ruler has it', (distance, feet) => {
  const scene = sceneOf({ grid: { width: 5, height: 5, distance } });
  expect(findPath(scene, { from: [0, 0], to: [4, 4] }).feet).toBe(feet);
});

test('a route does not zigzag where slanting steps are free', () => {
  const scene = sceneOf({ grid: { width: 5, height: 3, distance: '5-5-5' } });
  expect(findPath(scene, { from: [0, 1], to: [4, 1] }).cells.join(' ')).toBe('0,1 1,1 2,1 3,1 4,1');
});

test.each([
  [{ kind: 'door' }, false, true],
  [{ kind: 'door', open: true }, true, true],
  [{ kind: 'door', locked: true }, false, false],
  [{ kind: 'secret-door' }, false, false],
])('%o: passed as it is %s, passed when doors may be opened %s', (door, ...passes) => {
  const scene = sceneOf({ terrain: ['..'], walls: [{ from: [1, 0], to: [1, 1], ...door }] });
  expect([false, true].map((openDoors) => findPath(scene, { from: [0, 0], to: [1, 0], openDoors }) !== null)).toEqual(
    passes,
  );
});

test('a cell off the map or in rock, and an unknown guard, are named', () => {
  const scene = sceneOf({ terrain: ['..#'], creatures: [{ id: 'orc', cell: [0, 0] }] });
  expect(() => findPath(scene, { from: [0, 1], to: [1, 0] })).toThrow(/start, 0,1,.*0,0 to 2,0/);
  expect(() => findPath(scene, { from: [0, 0], to: [2, 0] })).toThrow(/end, 2,0, is in solid rock/);
  expect(() => findPath(scene, { from: [0, 0], to: [1, 0], guards: ['ork'] })).toThrow(/"ork".*"orc"/);
});
