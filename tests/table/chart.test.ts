import { expect, test } from 'vitest';
import { copyScene, isSolid } from '../../src/scene/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { PARTY, wallsOfSheets } from '../../src/table/index.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { cellsOf, randomMap } from '../support/random-map.ts';
import { expectSameView, sceneOf, tableOf } from './table.ts';

const stepsOf = (random) => random.some(14, 14, () => ({ type: 'step', by: [random.int(-1, 1), random.int(-1, 1)] }));

/** Stands in for a picture that covers the whole map. A tile tells what was ordered, but for where. */
const cutterFor = (scene) => {
  const { width, height } = scene.settings.grid;
  const cutter = {
    box: { minX: 0, minY: 0, maxX: width, maxY: height },
    pixelsPerCell: 100,
    cut: async ({ unknown, grey }, fine) => JSON.stringify([unknown, grey, fine]),
  };
  return async () => cutter;
};

test('rock around a dungeon, however much and on whichever side, changes not a byte that a seat or the TV is sent', async () => {
  let tiles = 0;
  for (const seed of seeds(4)) {
    const random = randomFrom(seed);
    const isRock = (x, y) => [x, y].some((at) => at === 0 || at === 23) || (x + y > 24 && random.chance(0.2));
    const terrain = Array.from({ length: 24 }, (_, y) =>
      Array.from({ length: 24 }, (_unused, x) => (isRock(x, y) ? '#' : '.')).join(''),
    );
    const small = sceneOf({
      terrain,
      ground: terrain.map((row, y) => Array.from(row, (_, x) => '.~g'[(x + y) % 3]).join('')),
      pins: [{ kind: 'stairs', cell: [10, 10] }],
      walls: [{ kind: 'door', from: [3, 8], to: [20, 8] }],
      creatures: [
        { id: 'me', cell: [11, 11], player: true, senses: { darkvision: 40, tremorsense: 60 } },
        { id: 'you', cell: [9, 10], player: true, conditions: ['blinded'] },
        ...[8, 12].flatMap((x) => [{ cell: [x, 9] }, { cell: [x, 2] }]),
      ],
      lights: [9.5, 12.5].map((x) => ({ at: [x, 9.5], bright: 5, dim: 5 })),
    });
    const wider = new Simulation(copyScene(small));
    const [left, top, right, bottom] = random.some(4, 4, () => random.int(1, 100));
    wider.apply({ type: 'resize', margins: { left, top, right, bottom }, solid: true });

    const steps = stepsOf(random);
    const heard = [];
    for (const scene of [small, wider.scene]) {
      const table = tableOf({ ...scene, picture: {} }, { cutterFor: cutterFor(scene) });
      const screens = [await table.sit('me'), await table.sit()];
      for (const step of steps) await screens[0].ask(step);
      await new Promise((resolve) => setTimeout(resolve));
      const all = screens.map(({ updates }) => updates.filter(({ type }) => type !== 'picture'));
      // Tiles are cut meanwhile, so they may come earlier or later among the rest.
      heard.push(all.map((updates) => updates.toSorted((a, b) => a.type.localeCompare(b.type))));
    }
    expect(JSON.stringify(heard[1]), `seed ${seed}`).toBe(JSON.stringify(heard[0]));
    tiles += heard[0].flat().filter(({ type }) => type === 'tile').length;
  }
  expect(tiles).toBeGreaterThan(100);
});

test('a blind character is told no place but its own, which is 0,0', async () => {
  const creatures = [{ id: 'me', cell: [7, 3], player: true, conditions: ['blinded'] }];
  const { view } = await tableOf({ grid: { width: 9, height: 5 }, creatures }).sit('me');
  expect([view.grid, view.area, view.creatures[0].cell]).toEqual([
    { feetPerCell: 5, distance: 'euclidean' },
    { minX: 0, minY: 0, maxX: 0, maxY: 0 },
    [0, 0],
  ]);
});

test("a chart holds the map's view and memory, only moved", async () => {
  let walls = 0;
  for (const seed of seeds(25)) {
    const random = randomFrom(seed);
    const scene = randomMap(random, { side: 36, walls: 20 });
    const floor = cellsOf(scene).filter(([x, y]) => !isSolid(scene, x, y));
    if (floor.length < 20) continue;
    const origin = random.pick(floor);
    scene.creatures = [{ id: 'me', cell: origin, size: 'medium', player: true, senses: { darkvision: 60 } }];
    const table = tableOf(scene);
    const [seat, tv] = [await table.sit('me'), await table.sit(PARTY)];
    for (const step of [...stepsOf(random), { type: 'undo' }]) await seat.ask(step);

    expectSameView(seat.view, table.viewOf('me'), origin, `seed ${seed}`);
    expect(tv.view).toEqual(seat.view);
    walls += wallsOfSheets(seat.view.memory).length;
  }
  expect(walls).toBeGreaterThan(200);
});
