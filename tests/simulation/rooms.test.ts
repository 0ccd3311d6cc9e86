import { expect, it } from 'vitest';
import { areaOf } from '../../src/geometry/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { drawMap, simulate } from '../support/maps.ts';
import { randomFrom, seeds } from '../support/random.ts';

const rules = 'darker-dungeons';
const changedCells = (simulation) => simulation.takeChangedBoxes().reduce((sum, box) => sum + areaOf(box), 0);

it('small edits in a maze of rooms give what a fresh start gives', () => {
  for (const seed of seeds(20)) {
    const random = randomFrom(seed);
    const rock = random.pick([0.1, 0.3, 0.4]);
    const terrain = random.some(40, 40, () => random.some(40, 40, () => (random.chance(rock) ? '#' : '.')).join(''));
    const spot = () => [random.int(0, 39), random.int(0, 39)];
    const lights = random.some(30, 30, () => ({ at: spot().map((value) => value + random.pick([0, 0.5])) }));
    const simulation = simulate({ rules, terrain, lights });
    const stateOf = (one) => ({ rooms: one.rooms(), light: drawMap(one.scene, one.light()) });
    for (let step = 0; step < 25; step++) {
      const [x, y] = spot();
      simulation.apply(
        random.chance(0.6)
          ? { type: 'paint', runs: [[y, x, x + random.int(1, 2)]], solid: random.chance(0.5) }
          : { type: 'add', part: 'walls', item: { from: [x, y], to: [x + random.int(-2, 2), y + random.int(-2, 2)] } },
      );
      expect(stateOf(simulation), `seed ${seed}, step ${step}`).toEqual(stateOf(new Simulation(simulation.scene)));
    }
  }
});

it('a large room is lit again only when an edit joins or splits it', () => {
  const simulation = simulate({
    rules,
    grid: { width: 100, height: 100 },
    roomScale: 'medium',
    walls: [{ id: 'gate', kind: 'door', from: [50, 0], to: [50, 100] }],
    lights: [{ at: [0.5, 0.5] }],
  });
  const levels = () => simulation.rooms().map(({ level }) => level);
  simulation.takeChangedBoxes();

  simulation.apply({ type: 'update', id: 'gate', set: { open: true } });
  expect([changedCells(simulation), levels()]).toEqual([0, [1, 0]]);
  simulation.apply({ type: 'paint', runs: [[20, 20, 21]], solid: true });
  expect([changedCells(simulation), levels()]).toEqual([9, [1, 0]]);
  simulation.apply({ type: 'remove', id: 'gate' });
  expect([changedCells(simulation), levels()]).toEqual([10_000, [1]]);
});

it('a light counts on its own side of a wall that cuts its cell', () => {
  const walls = [{ from: [1.25, 0], to: [1.25, 1] }];
  const simulation = simulate({ rules, terrain: ['...'], walls, lights: [{ at: [1.125, 0.5] }] });
  expect(drawMap(simulation.scene, simulation.light())).toEqual(['1 0 0']);
});
