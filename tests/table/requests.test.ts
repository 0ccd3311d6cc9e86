import { describe, expect, test } from 'vitest';
import { boundsOf, copyScene } from '../../src/scene/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { Host, readMessage, reveal, seatMessageSchema, stageOf } from '../../src/table/index.ts';
import { corridors, DOOR, opening } from './corridors.ts';
import { ALL_ALLOWED, noticesIn, sceneOf, tableOf } from './table.ts';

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
    const [ann, before] = [await table.sit('ann'), copyScene(table.simulation.scene)];
    expect(noticesIn(await ann.ask(request))[0]).toMatch(notice);
    expect(table.simulation.scene).toEqual(before);
  });

  test("is slowed down while the GM's page is behind with their moves", async () => {
    const table = tableOf({ grid: { width: 30, height: 1 }, creatures: [{ id: 'me', cell: [0, 0], player: true }] });
    const seat = await table.sit('me');
    for (let step = 0; step < 20; step++) seat.connection.request({ type: 'step', by: [1, 0] });
    await table.host.settled();
    expect(noticesIn(seat.updates)).toHaveLength(4);
    await seat.step(1, 0);
    expect(table.item('me').cell).toEqual([17, 0]);
  });

  test('is stopped by a foe that they see, also one that comes into view on the way, and by nobody else', async () => {
    const creatures = [
      { id: 'me', cell: [0, 0], player: true },
      { id: 'friend', cell: [1, 0], player: true },
      { id: 'ghost', cell: [2, 0], conditions: ['invisible'] },
      { id: 'orc', cell: [6, 0] },
    ];
    const table = tableOf({ terrain: ['........'], creatures, lights: [{ carriedBy: 'me', bright: 5, dim: 5 }] });
    table.simulation.apply(reveal(table.simulation.obstacles, ['me'], boundsOf(table.simulation.scene)));
    const seat = await table.sit('me');
    const updates = await seat.walk(...[0, 1, 2, 3, 4, 5, 6, 7].map((x) => [x, 0]));
    expect([noticesIn(updates), table.item('me').cell]).toEqual([['Something is in the way.'], [5, 0]]);
    expect(noticesIn(await seat.step(1, 0))).toEqual(['Something is in the way.']);
  });

  test('cannot name a creature in a request', () => {
    expect(readMessage(seatMessageSchema, '{"type":"step","by":[1,0]}')).not.toBeNull();
    expect(readMessage(seatMessageSchema, '{"type":"step","by":[1,0],"id":"bob"}')).toBeNull();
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
    const carried = (light) => ({ light, label: ann.view.carried[light]?.label ?? 'torch' });
    await ann.ask({ type: 'aim', ...carried(0), direction: 180 });
    for (const action of ['light', 'hood-down']) await ann.ask({ type: 'light', ...carried(2), action });
    expect(table.item('beam').cone).toEqual({ direction: 180 });
    expect(ann.view.carried[2].burning).toBe(true);
    expect(table.item('lamp').hood).toBe('down');
    for (const [light, action] of [
      [1, 'put-out'],
      [0, 'refuel'],
      [3, 'put-out'],
    ]) {
      expect(noticesIn(await ann.ask({ type: 'light', ...carried(light), action }))).toEqual([
        'That cannot be done with this light.',
      ]);
    }
  });

  test('never works another light that has since moved up to the place of the one meant', async () => {
    const lights = ['candle', 'lamp', 'torch'].map((source) => ({ id: source, source, carriedBy: 'ann' }));
    const table = corridors({}, { lights });
    const ann = await table.sit('ann');
    const { label } = ann.view.carried[1];
    ann.connection.request({ type: 'offer', label: 'Drop the candle' });
    await ann.ask({ type: 'light', light: 1, label, action: 'put-out' });
    expect(ann.view.carried.map(({ burning }) => burning)).toEqual([true, true]);
  });

  test.each([
    ['move', { type: 'step', by: [-1, 0] }],
    ['doors', opening],
    ['lights', { type: 'light', light: 0, label: 'torch', action: 'put-out' }],
    ['lights', { type: 'offer', label: 'Drop the torch' }],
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
    const table = tableOf({
      terrain: ['......', '######', '......'],
      lights: ['ann', 'bob'].map((carriedBy) => ({ carriedBy, bright: 5, dim: 0 })),
      creatures: [
        { id: 'ann', cell: [1, 0], player: true },
        { id: 'bob', cell: [0, 2], player: true },
      ],
    });
    const [ann, bob] = [await table.sit('ann'), await table.sit('bob')];
    const before = ann.remembered();
    await ann.walk([1, 0], [2, 0]);
    await bob.step(1, 0);
    const [explored, bobs] = [ann.remembered(), bob.remembered()];
    await ann.ask({ type: 'undo' });
    expect([table.item('ann').cell, table.item('bob').cell]).toEqual([
      [1, 0],
      [1, 2],
    ]);
    expect(explored).not.toEqual(before);
    expect([ann.remembered(), bob.remembered()]).toEqual([before, bobs]);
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

test('a look that fails ends the walk, which does not go on by itself later, and the others play on', async () => {
  const creatures = ['ann', 'bob'].map((id, y) => ({ id, cell: [0, y], player: true }));
  const simulation = new Simulation(sceneOf({ ambient: 'bright', terrain: ['....', '....'], creatures }));
  const [stage, errors] = [stageOf(simulation), []];
  let isFailing = false;
  const look = (id) => (isFailing && id === 'ann' ? Promise.reject(new Error('Stopped')) : stage.look(id));
  const host = new Host({ ...stage, look }, (error) => errors.push(error.message));
  host.setSeats(creatures.map(({ id }) => ({ token: id, name: id, creature: id, may: ALL_ALLOWED })));
  const [ann, bob] = creatures.map(({ id }) => host.connect(id, () => {}));
  await host.settled();
  isFailing = true;
  ann.request({ type: 'walk', path: [0, 1].map((x) => [x, 0]) });
  ann.request({ type: 'step', by: [1, 0] });
  bob.request({ type: 'step', by: [1, 0] });
  await host.settled();
  const cells = () => simulation.scene.creatures.map(({ cell }) => cell.join());
  expect([cells(), errors[0]]).toEqual([['1,0', '1,1'], 'Stopped']);
  isFailing = false;
  host.refresh();
  await host.settled();
  expect(cells()).toEqual(['1,0', '1,1']);
});

test('a step sends the creature that moved, and only the places of those who did not', async () => {
  const creatures = ['ann', 'bob', 'cal'].map((id, y) => ({ id, name: id, cell: [0, y], player: true }));
  const table = tableOf({ ambient: 'bright', grid: { width: 4, height: 3 }, creatures });
  const ann = await table.sit('ann');
  const [{ figures }] = (await ann.step(1, 0)).filter(({ type }) => type === 'view');
  expect(figures.creatures.map((one) => one.name ?? one)).toEqual([1, 2, 'ann']);
  expect(ann.view.creatures.map(({ name }) => name)).toEqual(['bob', 'cal', 'ann']);
});
