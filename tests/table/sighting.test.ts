import { expect, test, vi } from 'vitest';
import { LIMITS } from '../../src/scene/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { sightingOf } from '../../src/table/index.ts';
import { rowsOf } from '../../src/table/view/rows.ts';
import { sceneryOf } from '../../src/table/view/view.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { cellsOf } from '../support/random-map.ts';
import { RULESET_IDS, randomScene } from '../support/random-scene.ts';
import { sceneOf } from './table.ts';

const fieldOf = (width, height) =>
  new Simulation(sceneOf({ ambient: 'bright', grid: { width, height }, creatures: [{ id: 'ann', cell: [0, 0] }] }));

test('the clock, a name and a pin make nobody look again', () => {
  const simulation = fieldOf(5, 5);
  const { rows, plan } = sightingOf(simulation, 'ann');
  simulation.apply({ type: 'configure', set: { clock: 6, name: 'Field' } });
  simulation.apply({ type: 'add', part: 'pins', item: { kind: 'ladder', cell: [2, 2] } });
  const after = sightingOf(simulation, 'ann');
  expect([after.rows === rows, after.plan === plan, after.figures.ways]).toEqual([
    true,
    true,
    [{ kind: 'ladder', cell: [2, 2] }],
  ]);
});

test('a torch that is carried through daylight makes nobody else look again', () => {
  const simulation = fieldOf(30, 30);
  simulation.apply({ type: 'add', part: 'creatures', item: { id: 'bo', cell: [10, 10] } });
  simulation.apply({ type: 'add', part: 'lights', item: { source: 'torch', carriedBy: 'bo' } });
  sightingOf(simulation, 'ann');
  const looks = vi.spyOn(simulation, 'sightWithin');
  simulation.apply({ type: 'update', id: 'bo', set: { cell: [11, 10] } });
  const { rows } = sightingOf(simulation, 'ann');
  expect(looks).not.toHaveBeenCalled();
  expect(rows).toEqual(sightingOf(new Simulation(simulation.scene), 'ann').rows);
});

test('a light that beats a darkness shows what lies far behind it', () => {
  const simulation = new Simulation(
    sceneOf({
      ambient: 'bright',
      grid: { width: 200, height: 1 },
      creatures: [{ id: 'ann', cell: [0, 0] }],
      zones: [{ kind: 'darkness', rect: [60, 0, 2, 1] }],
    }),
  );
  const farthest = () => sightingOf(simulation, 'ann').rows[0].at(-4);
  expect(farthest()).toBe(60);
  simulation.apply({ type: 'add', part: 'lights', item: { source: 'daylight', at: [55.5, 0.5] } });
  expect(farthest()).toBe(200);
});

test('one who stands still sees what a newcomer would, wherever lights are moved', () => {
  for (const seed of seeds(60)) {
    const random = randomFrom(seed);
    const simulation = new Simulation(randomScene(random, random.pick(RULESET_IDS), 40));
    const [[viewer], fixed] = [simulation.scene.creatures, simulation.scene.lights.filter(({ at }) => at)];
    if (!viewer || fixed.length === 0) continue;
    sightingOf(simulation, viewer.id);
    for (let move = 0; move < 4; move++) {
      const at = random.pick(cellsOf(simulation.scene)).map((cell) => cell + 0.5);
      simulation.apply({ type: 'update', id: random.pick(fixed).id, set: { at } });
      const [kept, fresh] = [simulation, new Simulation(simulation.scene)].map((one) => sightingOf(one, viewer.id));
      expect(sceneryOf([kept]), `seed ${seed}`).toEqual(sceneryOf([fresh]));
    }
  }
});

test('a view past the limit is refused', () => {
  const simulation = fieldOf(1000, LIMITS.viewRuns / 1000 + 1);
  const stripes = simulation.scene.terrain.map((_, cell) => 1 + (cell % 2));
  expect(() =>
    rowsOf(simulation, simulation.sightWithin('ann', { minX: 0, minY: 0, maxX: 1000, maxY: 1001 }, true), stripes),
  ).toThrow(/limit of 1,000,000/);
});
