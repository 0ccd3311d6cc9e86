import { describe, expect, test, vi } from 'vitest';
import { parseScene } from '../../src/formats/index.ts';
import { copyScene, GROUND_KINDS, isDoor, isSolid } from '../../src/scene/index.ts';
import { conceal, PARTY, packetOf, reveal } from '../../src/table/index.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { cellsOf, randomMap, randomWall } from '../support/random-map.ts';
import { RULESET_IDS, randomScene } from '../support/random-scene.ts';
import { corridors, opening } from './corridors.ts';
import { ALL_ALLOWED, expectFresh, expectSameView, noticesIn, tableOf } from './table.ts';

describe('a screen', () => {
  test('has exactly the view of its character, or of the party, after every change', async () => {
    const table = corridors({}, { lights: [{ source: 'lantern', carriedBy: 'ann' }] });
    const [ann, tv] = [await table.sit('ann'), await table.sit()];
    const portrait = 'data:image/png;base64,AAAA';
    for (const change of [
      () => ann.ask(opening),
      () => table.edit({ type: 'update', id: 'orc', set: { portrait } }),
      () => ann.step(1, 0),
      () => ann.ask({ type: 'undo' }),
      () => table.edit({ type: 'resize', margins: { left: 5, top: 0, right: 0, bottom: 0 } }),
    ]) {
      await change();
      expectFresh(table, ann, 'ann');
      expectFresh(table, tv, PARTY);
    }
    expect(JSON.stringify(ann.updates).split(portrait)).toHaveLength(2);
    expectSameView((await table.sit('ann')).view, ann.view);
  });

  test('shows what a fresh table would, after any run of moves, doors and edits', async () => {
    let [learnt, resent] = [0, 0];
    for (const seed of seeds(40)) {
      const random = randomFrom(seed);
      const scene = randomScene(random, random.pick(RULESET_IDS), 20);
      const floor = cellsOf(scene).filter(([x, y]) => !isSolid(scene, x, y));
      if (scene.creatures.length === 0 || floor.length === 0) continue;
      scene.creatures = scene.creatures.map((one, index) => ({ ...one, player: index < 3, hidden: false }));
      scene.settings = { ...scene.settings, rock: random.pick(['masonry', 'rough']) };
      scene.ground = scene.terrain.map(() => random.pick([0, 0, 0, 3, 6]));
      scene.pins = random.some(3, 3, (i) => ({ id: `way${i}`, kind: 'stairs', cell: random.pick(floor) }));
      const table = tableOf(scene);
      const tokens = [...table.seats.map(({ token }) => token), PARTY];
      const screens = [];
      for (const token of tokens) screens.push(await table.sit(token));
      const { simulation } = table;
      const update = (items, set) => items.length > 0 && table.edit({ type: 'update', id: random.pick(items).id, set });
      const step = () => random.pick(screens.slice(0, -1)).step(random.int(-1, 1), random.int(-1, 1));
      const changes = [
        step,
        step,
        step,
        step,
        () => random.pick(screens.slice(0, -1)).ask({ type: 'undo' }),
        () => update(simulation.scene.walls.filter(isDoor), { open: random.chance(0.5) }),
        () => update(simulation.scene.lights, { lit: random.chance(0.5) }),
        () => update(simulation.scene.lights, { at: random.pick(floor).map((at) => at + 0.5), carriedBy: null }),
        () =>
          table.edit({
            type: 'add',
            part: 'walls',
            item: { ...randomWall(random, scene.settings.grid), id: undefined },
          }),
        () =>
          simulation.scene.walls.length > 0 &&
          table.edit({ type: 'remove', id: random.pick(simulation.scene.walls).id }),
        () => update(simulation.scene.pins, { cell: random.pick(floor), secret: random.chance(0.3) }),
        () => table.edit({ type: 'ground', runs: [[random.pick(floor)[1], 0, 20]], kind: random.pick(GROUND_KINDS) }),
        () => table.edit(conceal(simulation.scene, [tokens[0]], { minX: 0, minY: 0, maxX: 4, maxY: 4 })),
      ];
      for (let turn = 0; turn < 14; turn++) {
        await random.pick(changes)();
        for (const [index, token] of tokens.entries())
          expectFresh(table, screens[index], token, `seed ${seed}, turn ${turn}`);
      }
      learnt += screens[0].updates.filter(({ learns }) => learns).length;
      resent += screens[0].updates.filter(({ sheets, first }) => sheets && !first).length;
    }
    expect(Math.min(learnt, resent)).toBeGreaterThan(20);
  });

  test('costs no other screen a look when its step is refused, or when it comes back', async () => {
    const table = corridors();
    const [ann] = [await table.sit('ann'), await table.sit('bob'), await table.sit()];
    const look = vi.spyOn(table.stage, 'look');
    await ann.step(0, 1);
    await table.sit('ann');
    expect(look).not.toHaveBeenCalled();
  });

  test('is sent nothing while its view stays the same', async () => {
    const table = corridors();
    const [ann, bob] = [await table.sit('ann'), await table.sit('bob')];
    const count = bob.updates.length;
    await ann.ask(opening);
    await ann.step(1, 0);
    await table.edit({ type: 'update', id: 'orc', set: { cell: [4, 0] } });
    await table.edit({ type: 'configure', set: { name: 'Ambush', clock: 60 } });
    expect(bob.updates).toHaveLength(count);
  });

  test("sees only the end of the GM's drag", async () => {
    const table = corridors();
    const ann = await table.sit('ann');
    const count = ann.updates.length;
    table.stage.isUnsettled = true;
    await table.edit({ type: 'update', id: 'ann', set: { cell: [4, 0] } });
    expect(ann.updates).toHaveLength(count);
    table.stage.isUnsettled = false;
    await table.edit({ type: 'update', id: 'ann', set: { cell: [0, 0] } });
    expect(ann.cells()).toEqual([[0, 0]]);
  });

  test("explores nothing by a request in the middle of the GM's drag, which waits for its end", async () => {
    const table = corridors();
    const ann = await table.sit('ann');
    table.stage.isUnsettled = true;
    await table.edit({ type: 'update', id: 'ann', set: { cell: [4, 0] } });
    expect(await ann.step(-1, 0)).toEqual([]);
    table.stage.isUnsettled = false;
    await table.edit({ type: 'update', id: 'ann', set: { cell: [1, 0] } });
    expect(table.item('ann').cell).toEqual([0, 0]);
    expect(ann.remembered()[0]).toBe('oo....');
  });

  test("learns a creature's name only if the GM allows", async () => {
    const table = corridors({ open: true });
    const ann = await table.sit('ann');
    expect(JSON.stringify(ann.updates)).not.toContain('Grull');
    await table.edit({ type: 'update', id: 'orc', set: { introduced: true } });
    expect(ann.view.creatures.map(({ name }) => name)).toContain('Grull');
  });

  test("can tell a fellow player's character from a foe", async () => {
    const table = corridors({ open: true });
    await table.edit({ type: 'update', id: 'bob', set: { cell: [3, 0] } });
    expect((await table.sit('ann')).view.creatures).toMatchObject([
      { own: true, player: true },
      { own: false, player: true },
      { own: false, player: false },
    ]);
  });

  test("that all share has nothing of a hidden player's character, which keeps its own view", async () => {
    const table = corridors({}, { lights: [{ carriedBy: 'bob' }] });
    await table.edit({ type: 'update', id: 'bob', set: { hidden: true } });
    const [bob, tv] = [await table.sit('bob'), await table.sit()];
    const count = tv.updates.length;
    await bob.step(1, 0);
    expect(bob.view.creatures).toMatchObject([{ own: true }]);
    expect(tv.updates).toHaveLength(count);
    expect(table.viewOf('ann', 'bob')).toEqual(table.viewOf('ann'));
    await table.edit({ type: 'update', id: 'ann', set: { hidden: true } });
    expect(tv.updates.at(-1)).toMatchObject({ status: { present: false } });
  });

  test("is shown nothing without a seat, after its seat is revoked, or for a creature that is no player's", async () => {
    const table = corridors();
    expect(table.host.connect('orc', () => expect.fail())).toBeNull();
    const ann = await table.sit('ann');
    table.host.setSeats([{ token: 'orc', name: 'Grull', creature: 'orc', may: ALL_ALLOWED }]);
    expect(await ann.step(-1, 0)).toEqual([]);
    expect(table.item('ann').cell).toEqual([1, 0]);
    expect((await table.sit('orc')).updates).toMatchObject([{ type: 'status', status: { present: false } }]);
  });

  test('gets the same messages for the same requests, whatever differs that its character cannot perceive', async () => {
    let moves = 0;
    for (const seed of seeds(40)) {
      const random = randomFrom(seed);
      const scene = randomMap(random, { side: 16, walls: 10 });
      const { grid } = scene.settings;
      const seal = grid.width - 3;
      const floor = cellsOf(scene).filter(([x, y]) => x < seal && !isSolid(scene, x, y));
      if (floor.length < 10) continue;
      scene.creatures = [{ id: 'me', cell: random.pick(floor), size: 'medium', player: true }];
      scene.lights = [{ id: 'torch', source: 'torch', carriedBy: 'me' }];
      scene.walls.push({ id: 'seal', kind: 'wall', from: [seal, -9], to: [seal, 99] });

      const other = copyScene(scene);
      other.walls = scene.walls.toReversed().map((wall) => ({
        ...wall,
        id: `x${wall.id}`,
        ...(wall.kind === 'wall' && { kind: 'secret-door', open: false, locked: random.chance(0.5) }),
      }));
      const { from, to } = randomWall(random, grid);
      other.walls.push({ id: 'inner', kind: 'door', from: [seal + 1, from[1]], to: [seal + 2, to[1]] });
      other.lights = [
        { ...scene.lights[0], name: 'Cursed' },
        { id: 'far', source: 'torch', at: [seal + 1.5, 0.5] },
      ];
      other.creatures.push(
        { id: 'guard', cell: [seal + 1, 0], size: 'medium', player: true },
        { id: 'lurker', cell: random.pick(floor), size: 'medium', hidden: true },
      );

      const requests = random.some(12, 12, () => {
        const wall = random.pick(scene.walls);
        if (random.chance(0.3)) return { type: 'door', from: wall.from, to: wall.to, open: random.chance(0.7) };
        return random.chance(0.1) ? { type: 'undo' } : { type: 'step', by: [random.int(-1, 1), random.int(-1, 1)] };
      });
      const heard = [];
      for (const one of [scene, other]) {
        const seat = await tableOf(one).sit('me');
        for (const request of requests) await seat.ask(request);
        heard.push(seat.updates);
      }
      expect(JSON.stringify(heard[1]), `seed ${seed}`).toBe(JSON.stringify(heard[0]));
      moves += heard[0].filter(({ learns }) => learns).length;
    }
    expect(moves).toBeGreaterThan(50);
  });

  test('is sent no more for a step when much has been explored than when little has', async () => {
    const terrain = Array.from({ length: 160 }, (_, y) => (y % 8 === 7 ? '###.####' : '.......#').repeat(20));
    const bytes = [];
    for (const side of [32, 160]) {
      const table = tableOf({ terrain, creatures: [{ id: 'me', cell: [1, 1], player: true, trait: 'darkvision' }] });
      table.simulation.apply(reveal(table.simulation.obstacles, ['me'], { minX: 0, minY: 0, maxX: side, maxY: side }));
      const sent = await (await table.sit('me')).step(1, 0);
      bytes.push(sent.reduce((sum, update) => sum + packetOf(update).length, 0));
    }
    expect(bytes[1]).toBe(bytes[0]);
    expect(bytes[0]).toBeGreaterThan(100);
  });
});

test('a pause freezes every screen, also one that joins, refuses moves and explores nothing', async () => {
  const table = corridors();
  const [ann, tv] = [await table.sit('ann'), await table.sit()];
  const frozen = [ann.view, tv.view];
  table.host.setPaused(true);
  const memory = structuredClone(table.simulation.scene.memory);
  await table.edit({ type: 'update', id: 'door', set: { open: true } });
  table.host.explore(['ann']);
  table.host.witness([table.item('door')]);
  expect(noticesIn(await ann.step(-1, 0))).toEqual(['The GM has paused the game.']);
  expect([ann.view, tv.view, (await table.sit('ann')).view]).toEqual([...frozen, frozen[0]]);
  expect(table.simulation.scene.memory).toEqual(memory);
  table.host.setPaused(false);
  await table.host.settled();
  expect(ann.view.creatures).toHaveLength(2);
});

test('a lurker is in no byte that is sent until a character notices it, and a hiding character stays on every screen', async () => {
  const hall = {
    format: 'torchlit',
    version: 1,
    ambient: 'dim',
    terrain: ['........'],
    creatures: [
      { id: 'ann', cell: [0, 0], player: true },
      { id: 'bob', cell: [1, 0], player: true, stealth: 25 },
    ],
  };
  const lurker = { id: 'lurker', cell: [7, 0], stealth: 12, color: '#123456' };
  const [haunted, empty] = [[lurker], []].map((more) =>
    tableOf(parseScene({ ...hall, creatures: [...hall.creatures, ...more] })),
  );
  const [ann, alone, tv] = [await haunted.sit('ann'), await empty.sit('ann'), await haunted.sit()];
  await haunted.edit({ type: 'update', id: 'lurker', set: { cell: [5, 0] } });
  expect(ann.updates).toEqual(alone.updates);
  expect([ann, tv].map(({ view }) => view.creatures.map(({ player }) => player))).toEqual([
    [true, true],
    [true, true],
  ]);

  await haunted.edit({ type: 'update', id: 'bob', set: { perception: 18 } });
  expect([ann, tv].map(({ updates }) => JSON.stringify(updates).includes(lurker.color))).toEqual([false, true]);
});
