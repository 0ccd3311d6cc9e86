import { describe, expect, test } from 'vitest';
import { copyScene, isSolid } from '../../src/scene/index.ts';
import { PARTY, packetOf, readMessage, requestSchema, reveal, seatsFor } from '../../src/table/index.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { cellsOf, randomMap, randomWall } from '../support/random-map.ts';
import { ALL_ALLOWED, noticesIn, sceneOf, tableOf } from './table.ts';

const DOOR = { from: [2, 0], to: [2, 1] };
const opening = { type: 'door', ...DOOR, open: true };

/** A lit corridor with a door, and below it a second one that is cut off. */
const corridors = (door = {}, more = {}) =>
  tableOf({
    terrain: ['......', '######', '......'],
    ambient: 'bright',
    walls: [{ id: 'door', kind: 'door', ...DOOR, ...door }],
    creatures: [
      { id: 'ann', cell: [1, 0], player: true },
      { id: 'bob', cell: [0, 2], player: true },
      { id: 'orc', cell: [5, 0], name: 'Grull' },
    ],
    ...more,
  });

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
      expect(ann.view).toEqual(table.host.chartOf('ann').viewFromMap(table.viewOf('ann')));
      expect(tv.view).toEqual(table.host.chartOf(PARTY).viewFromMap(table.viewOf('ann', 'bob')));
    }
    expect(JSON.stringify(ann.updates).split(portrait)).toHaveLength(2);
    expect((await table.sit('ann')).view).toEqual(ann.view);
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
      moves += heard[0].filter(({ sheets }) => sheets?.length > 0).length;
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

describe('a player', () => {
  test('walks within the walls, and stops where something is in the way', async () => {
    const table = corridors({ open: true });
    const ann = await table.sit('ann');
    await ann.step(-1, 0);
    await table.edit({ type: 'update', id: 'door', set: { open: false } });
    expect(noticesIn(await ann.walk([0, 0], [1, 0], [2, 0], [3, 0]))).toEqual(['Something is in the way.']);
    expect(table.item('ann').cell).toEqual([1, 0]);
  });

  test.each([
    ['through rock', { type: 'step', by: [0, 1] }, 'Something is in the way.'],
    ['off the map', { type: 'step', by: [0, -1] }, 'Something is in the way.'],
    [
      'by a leap',
      {
        type: 'walk',
        path: [
          [1, 0],
          [4, 0],
        ],
      },
      'Something is in the way.',
    ],
    [
      'over unknown cells',
      {
        type: 'walk',
        path: [
          [1, 0],
          [1, 1],
          [1, 2],
        ],
      },
      'You do not know that way.',
    ],
    [
      "from another's place",
      {
        type: 'walk',
        path: [
          [5, 0],
          [4, 0],
        ],
      },
      /^You have been moved/,
    ],
  ])('cannot move %s', async (_, request, notice) => {
    const table = corridors({ open: true });
    const before = copyScene(table.simulation.scene);
    expect(noticesIn(await (await table.sit('ann')).ask(request))[0]).toMatch(notice);
    expect(table.simulation.scene).toEqual(before);
  });

  test("is slowed down while the GM's page is behind with their moves", async () => {
    const table = tableOf({ grid: { width: 20, height: 1 }, creatures: [{ id: 'me', cell: [0, 0], player: true }] });
    const seat = await table.sit('me');
    for (let step = 0; step < 10; step++) seat.connection.request({ type: 'step', by: [1, 0] });
    await table.host.settled();
    expect(noticesIn(seat.updates)).toHaveLength(4);
    await seat.step(1, 0);
    expect(table.item('me').cell).toEqual([7, 0]);
  });

  test('cannot name a creature in a request', () => {
    expect(readMessage(requestSchema, '{"type":"step","by":[1,0]}')).not.toBeNull();
    expect(readMessage(requestSchema, '{"type":"step","by":[1,0],"id":"bob"}')).toBeNull();
  });

  test('opens a door from beside it and from nowhere else, and sees through it at once', async () => {
    const table = corridors();
    const [ann, bob] = [await table.sit('ann'), await table.sit('bob')];
    expect(noticesIn(await bob.ask(opening))).toEqual(['There is no door within reach there.']);
    await ann.ask(opening);
    await ann.ask({ ...opening, open: false });
    expect(ann.remembered()[0]).toBe('oooooo');
    expect(table.item('door').open).toBeUndefined();
  });

  test('cannot reach a door through a window', async () => {
    const table = corridors();
    await table.edit({ type: 'add', part: 'walls', item: { kind: 'window', from: [1.75, 0], to: [1.75, 1] } });
    expect(noticesIn(await (await table.sit('ann')).ask(opening))).toEqual(['There is no door within reach there.']);
  });

  test('learns of a lock only by trying the door', async () => {
    const [free, locked] = [await corridors().sit('ann'), await corridors({ locked: true }).sit('ann')];
    expect(locked.updates).toEqual(free.updates);
    expect(await locked.ask(opening)).toEqual([{ type: 'notice', text: 'The door is locked.' }]);
  });

  test('gets from a secret door what a wall gives, until the GM reveals it', async () => {
    const table = corridors({ kind: 'secret-door' });
    const seats = [await table.sit('ann'), await corridors({ kind: 'wall' }).sit('ann')];
    for (const seat of seats) for (const request of [opening, { type: 'step', by: [1, 0] }]) await seat.ask(request);
    expect(seats[0].updates).toEqual(seats[1].updates);
    await table.edit({ type: 'update', id: 'door', set: { kind: 'door' } });
    await seats[0].ask(opening);
    expect(table.item('door').open).toBe(true);
  });

  test('does not give a secret door away by shutting it', async () => {
    const table = corridors({ kind: 'secret-door', open: true });
    await (await table.sit('ann')).ask({ ...opening, open: false });
    expect(table.viewOf('orc').walls).toEqual(corridors({ kind: 'wall' }).viewOf('orc').walls);
  });

  test('lights, hoods and aims what the character carries, and sees how long it has left', async () => {
    const lights = [
      { id: 'beam', source: 'bullseye-lantern', carriedBy: 'ann', burnt: 3600 },
      { id: 'curse', source: 'faerie-fire', carriedBy: 'ann' },
      { id: 'lamp', source: 'lantern', carriedBy: 'ann', lit: false },
      { id: 'other', source: 'candle', carriedBy: 'bob' },
    ];
    const table = corridors({}, { lights });
    const ann = await table.sit('ann');
    expect(ann.view.carried).toMatchObject([
      { secondsLeft: 5 * 3600, direction: 0 },
      { actions: [] },
      { burning: false },
    ]);
    await ann.ask({ type: 'aim', light: 0, direction: 180 });
    for (const action of ['light', 'hood-down']) await ann.ask({ type: 'light', light: 2, action });
    expect(table.item('beam').cone).toEqual({ direction: 180 });
    expect(ann.view.carried[2].burning).toBe(true);
    expect(table.item('lamp').hood).toBe('down');
    for (const [light, action] of [
      [1, 'put-out'],
      [0, 'refuel'],
      [3, 'put-out'],
    ]) {
      expect(noticesIn(await ann.ask({ type: 'light', light, action }))).toEqual([
        'That cannot be done with this light.',
      ]);
    }
  });

  test.each([
    ['move', { type: 'step', by: [-1, 0] }],
    ['doors', opening],
    ['lights', { type: 'light', light: 0, action: 'put-out' }],
  ])('needs the permission "%s" for %j', async (permission, request) => {
    const table = corridors({}, { lights: [{ carriedBy: 'ann' }] });
    const [ann, before] = [await table.sit('ann'), copyScene(table.simulation.scene)];
    table.host.setSeats(table.seats.map((seat) => ({ ...seat, may: { ...ALL_ALLOWED, [permission]: false } })));
    expect(noticesIn(await ann.ask(request))[0]).toMatch(/^The GM /);
    expect(table.simulation.scene).toEqual(before);
    table.host.setSeats(table.seats);
    expect(noticesIn(await ann.ask(request))).toEqual([]);
    expect(table.simulation.scene).not.toEqual(before);
  });

  test("takes back their own move with what it explored, and nobody else's", async () => {
    const table = corridors({ open: true });
    const [ann, bob] = [await table.sit('ann'), await table.sit('bob')];
    await ann.walk([1, 0], [2, 0], [3, 0]);
    await bob.step(1, 0);
    await ann.ask({ type: 'undo' });
    expect([table.item('ann').cell, table.item('bob').cell]).toEqual([
      [1, 0],
      [1, 2],
    ]);
    expect([...table.simulation.scene.memory.keys()]).toEqual(['bob']);
  });

  test('leaves another, who has walked since, what the move showed them', async () => {
    const table = tableOf({
      terrain: ['............'],
      lights: [{ carriedBy: 'ann', bright: 5, dim: 5 }],
      creatures: ['ann', 'bob'].map((id, x) => ({ id, cell: [x, 0], player: true })),
    });
    const [ann, bob] = [await table.sit('ann'), await table.sit('bob')];
    for (let step = 0; step < 4; step++) await ann.step(1, 0);
    await bob.step(1, 0);
    const known = bob.remembered();
    await ann.ask({ type: 'undo' });
    expect(table.item('ann').cell).toEqual([3, 0]);
    expect(bob.remembered()).toEqual(known);
  });

  test('learns from a take-back of a door shut out of sight only by coming to it, as by a walk', async () => {
    const path = [1, 2, 3, 4, 5].map((x) => [x, 0]);
    const heard = [];
    for (const request of [{ type: 'undo' }, { type: 'walk', path: path.toReversed() }]) {
      const table = tableOf({
        terrain: ['......'],
        walls: [{ id: 'door', kind: 'door', ...DOOR, open: true }],
        lights: [{ carriedBy: 'ann', bright: 5, dim: 0 }],
        creatures: [{ id: 'ann', cell: [1, 0], player: true }],
      });
      table.simulation.apply(reveal(table.simulation.obstacles, ['ann'], { minX: 0, minY: 0, maxX: 6, maxY: 1 }));
      const ann = await table.sit('ann');
      await ann.walk(...path);
      await table.edit({ type: 'update', id: 'door', set: { open: false } });
      heard.push(await ann.ask(request));
      expect(table.item('ann').cell).toEqual([2, 0]);
    }
    expect(noticesIn(heard[0])).toEqual(['Something is in the way.']);
    expect(heard[0]).toEqual(heard[1]);
  });
});

test('a pause freezes every screen, also one that joins, refuses moves and explores nothing', async () => {
  const table = corridors();
  const [ann, tv] = [await table.sit('ann'), await table.sit()];
  const frozen = [ann.view, tv.view];
  table.host.setPaused(true);
  const inverse = await table.edit({ type: 'update', id: 'door', set: { open: true } });
  table.host.explore({ inverse, actors: [] }, (edit) => table.simulation.apply(edit));
  expect(noticesIn(await ann.step(-1, 0))).toEqual(['The GM has paused the game.']);
  expect([ann.view, tv.view, (await table.sit('ann')).view]).toEqual([...frozen, frozen[0]]);
  expect(table.simulation.scene.memory).toBeUndefined();
  table.host.setPaused(false);
  await table.host.settled();
  expect(ann.view.creatures).toHaveLength(2);
});

describe('seats', () => {
  let count = 0;
  const freshToken = () => `token-${++count}`;
  const castOf = (...creatures) =>
    sceneOf({ terrain: ['.'], creatures: creatures.map((one) => ({ cell: [0, 0], player: true, ...one })) }).creatures;
  const first = seatsFor(
    [],
    castOf({ id: 'a', name: 'Ann' }, { id: 'b', name: 'Bob' }, { player: false }),
    false,
    freshToken,
  );

  test("go to the players' characters alone, and follow a change of name", () => {
    const renamed = seatsFor(first, castOf({ id: 'a', name: 'Bob' }, { id: 'b', name: 'Ann' }), true, freshToken);
    expect(renamed).toMatchObject([
      { token: 'token-1', creature: 'a', name: 'Bob' },
      { token: 'token-2', creature: 'b', name: 'Ann' },
    ]);
  });

  test('go by name in another scene, where an id may be somebody else', () => {
    const next = seatsFor(first, castOf({ id: 'a', name: 'Cy' }, { id: 'z', name: 'Bob' }), false, freshToken);
    expect(next.map(({ name, creature }) => [name, creature])).toEqual([
      ['Ann', null],
      ['Bob', 'z'],
      ['Cy', 'a'],
    ]);
    expect(next[1].token).toBe('token-2');
  });

  test('of absent characters make room when there are too many', () => {
    const crowd = castOf(...Array.from({ length: 70 }, (_, i) => ({ id: `c${i}` })));
    expect(seatsFor(first, crowd, false, freshToken).map(({ creature }) => creature)).toEqual(
      crowd.slice(0, 64).map(({ id }) => id),
    );
  });
});
