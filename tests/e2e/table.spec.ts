import { encode } from 'fast-png';
import sharp from 'sharp';
import { CLOSED, PROTOCOL, SOCKET_PATHS } from '../../src/table/index.ts';
import { App } from './support/app.ts';
import { expect, type Screen, test } from './support/table.ts';

/** Three rooms in a row: a door leads into the second, and a secret door into the third. */
const ROOMS = {
  terrain: ['...#...#...', '...........', '...#...#...'],
  walls: [
    { id: 'door', kind: 'door', from: [3, 1], to: [3, 2] },
    { id: 'secret', kind: 'secret-door', from: [7, 1], to: [7, 2] },
  ],
  creatures: [
    { id: 'ann', name: 'Ann', cell: [0, 1], player: true },
    { id: 'bob', name: 'Bob', cell: [0, 2], player: true },
    { id: 'orc', name: 'Grull', cell: [5, 0] },
  ],
  lights: [{ id: 'torch', carriedBy: 'ann', burnt: 900 }],
};

const brightness = ([red, green, blue]: number[]) => red + green + blue;

/** Sends one message from a page of the table, on a socket of its own, and gives the code with which that is closed. */
const sendRaw = ({ page }: Screen, link: string, message: object) =>
  page.evaluate(
    ({ path, protocols, text }) =>
      new Promise((resolve) => {
        const socket = new WebSocket(`ws://${location.host}${path}`, protocols);
        socket.onopen = () => socket.send(text);
        socket.onclose = ({ code }) => resolve(code);
      }),
    { path: SOCKET_PATHS.seat, protocols: [PROTOCOL, link.split('#')[1]], text: JSON.stringify(message) },
  );

test('a GM and two players play through a door, a secret door and a dropped line', async ({ table }) => {
  test.slow();
  await table.open(ROOMS);
  const { gm } = table;
  const links = [await table.linkOf('Ann'), await table.linkOf('Bob')];
  const ann = await table.phone(links[0], [0, 1]);
  const bob = await table.phone(links[1], [0, 2]);

  await test.step('both join over plain http, and the GM sees them', async () => {
    await ann.expectAt(0, 1);
    await bob.expectAt(0, 2);
    expect(await ann.page.evaluate(() => isSecureContext)).toBe(false);
    await expect(gm.page.getByText('Connected', { exact: true })).toHaveCount(2);
    await ann.expectText('45 min left');
    expect(gm.page.url()).not.toContain('#');
  });

  await test.step('a drag moves the own character, and everyone sees it', async () => {
    await ann.drag([0.5, 1.5], [2.5, 1.5]);
    await ann.expectAt(2, 1);
    await expect.poll(() => bob.cells).toEqual(['0,2', '2,1']);
  });

  await test.step("nobody moves another's character, by a drag or by a message", async () => {
    await bob.drag([2.5, 1.5], [1.5, 0.5]);
    expect(await sendRaw(bob, links[1], { type: 'step', by: [-1, 0], id: 'ann' })).toBe(CLOSED.badMessage);
    await bob.page.keyboard.press('ArrowRight');
    await bob.expectAt(1, 2);
    expect(bob.cells).toEqual(['1,2', '2,1']);
  });

  await test.step('a door opens from beside it', async () => {
    await expect(bob.button('Open the door')).toHaveCount(0);
    await ann.button('Open the door').click();
    await ann.tap([4.5, 1.5]);
    await ann.button('Walk here, 10 ft').click();
    await ann.expectAt(4, 1);
    expect(ann.cells).toContain('5,0');
  });

  await test.step('a secret door is a wall until the GM reveals it', async () => {
    await ann.drag([4.5, 1.5], [6.5, 1.5]);
    await ann.expectAt(6, 1);
    await ann.drag([6.5, 1.5], [7.5, 1.5]);
    await ann.expectText('Something is in the way.');
    await expect(ann.button(/door/)).toHaveCount(0);
    expect(ann.view.walls).toContainEqual({ from: [7, -1], to: [7, 2], kind: 'wall', open: false });
    await gm.drag([7.3, 0.7], [6.8, 2.3]);
    await gm.page.getByRole('tab', { name: 'Selection' }).click();
    await gm.button('Reveal to the players').click();
    await ann.button('Open the door').click();
    await expect(ann.button('Shut the door')).toBeVisible();
    await ann.drag([6.5, 1.5], [8.5, 1.5]);
    await ann.expectAt(8, 1);
    expect(JSON.stringify([ann.updates, bob.updates])).not.toMatch(/Grull|orc"|secret/);
  });

  await test.step('a wrong token gets nothing', async () => {
    const stranger = await table.phone(links[0].replace(/#.*/, `#${'0'.repeat(32)}`));
    await stranger.expectText('This link does not work.');
    expect(stranger.updates).toEqual([]);
    await stranger.page.close();
  });

  const comesBack = async (upset) => {
    const held = () =>
      [ann, bob].map(({ view, cells, known }) => [view?.manner, view?.walls.length, view?.carried, cells, known]);
    const before = held();
    ann.view = bob.view = null;
    await upset();
    await expect.poll(held).toEqual(before);
  };
  await test.step('reloaded phones have all that they had', () =>
    comesBack(() => Promise.all([ann.page.reload(), bob.page.reload()])));
  await test.step("so they do after the GM's page is reloaded", () => comesBack(() => gm.goto(gm.page.url())));
  await test.step('and after the server is restarted, and play goes on', async () => {
    await comesBack(async () => {
      await table.stopServer();
      await ann.expectText('Connecting…');
      await table.startServer();
    });
    await ann.page.keyboard.press('ArrowRight');
    await ann.expectAt(9, 1);
  });

  await test.step('a revoked link stops at once, and the new one works', async () => {
    await table.showTab();
    await table.atSeat('Bob', (dialog) => dialog.getByRole('button', { name: /^Revoke/ }).click());
    await bob.expectText('This link does not work.');
    await expect(gm.page.getByText('Connected', { exact: true })).toHaveCount(1);
    bob.view = null;
    await bob.page.goto(await table.linkOf('Bob'));
    await bob.expectAt(1, 2);
  });
});

test('a phone of 360 px follows its token, pinches, previews a route, and is back at once after sleep', async ({
  table,
}) => {
  await table.open({ ...ROOMS, lights: [{ source: 'bullseye-lantern', carriedBy: 'ann' }], ambient: 'dim' });
  const scripts: Promise<string>[] = [];
  const ann = await table.phone(await table.linkOf('Ann'), [0, 1], async (page) => {
    page.on('response', (response) => response.url().endsWith('.js') && scripts.push(response.text()));
  });
  await ann.expectAt(0, 1);
  expect(
    (await Promise.all(scripts)).join().match(/View as the GM|Reveal to the players|open-scene:/)?.[0],
  ).toBeUndefined();
  expect(await ann.page.evaluate(() => document.documentElement.scrollWidth)).toBe(360);

  const between = await ann.pixel([1.5, 1.5]);
  await ann.hold([0.5, 1.5], [2.5, 1.5]);
  expect(await ann.pixel([1.5, 1.5])).not.toEqual(between);
  await ann.touch('touchEnd');
  await ann.expectAt(2, 1);
  expect((await ann.screenPoint([2.5, 1.5])).x).toBeCloseTo(180);

  const { scale } = await ann.camera();
  await ann.touch('touchStart', { x: 130, y: 150 }, { x: 230, y: 150 });
  await ann.touch('touchMove', { x: 80, y: 150 }, { x: 280, y: 150 });
  await ann.touch('touchEnd');
  expect((await ann.camera()).scale).toBeCloseTo(2 * scale, 0);

  await ann.tap([0.5, 1.5]);
  await expect(ann.page.getByRole('region', { name: 'Cell' })).toContainText('It is 10 ft away.');
  await ann.button(/^Aim the/).click();
  await expect.poll(() => ann.view.carried[0].direction).toBe(180);
  await new App(ann.page).expectAccessible();
  await table.gm.expectAccessible();

  // A minute passes with the screen off, and the socket still looks open.
  const opened = await ann.page.evaluate(() => {
    const woke = Date.now() + 60_000;
    Date.now = () => woke;
    let count = 0;
    window.WebSocket = new Proxy(WebSocket, {
      construct: (Real, [url, protocols]) => (count++, new Real(url, protocols)),
    });
    document.dispatchEvent(new Event('visibilitychange'));
    return count;
  });
  expect(opened).toBe(1);
  await expect.poll(() => ann.updates.filter((update) => update.type === 'view' && update.first)).toHaveLength(2);
});

test("the GM's undo leaves a player's move alone, and a pause freezes and refuses", async ({ table }) => {
  await table.open(ROOMS);
  const { gm } = table;
  const ann = await table.phone(await table.linkOf('Ann'), [0, 1]);
  await ann.expectAt(0, 1);
  await gm.drag([0.5, 2.5], [1.5, 0.5]);
  await expect.poll(() => ann.cells).toEqual(['0,1', '1,0']);
  await ann.page.keyboard.press('ArrowRight');
  await ann.expectAt(1, 1);
  await gm.page.keyboard.press('ControlOrMeta+Z');
  await expect.poll(() => ann.cells).toEqual(['0,2', '1,1']);
  await ann.button('Take back the last move').click();
  await ann.expectAt(0, 1);

  await gm.page.keyboard.press('Shift+P');
  await ann.expectText('Paused by the GM');
  const frozen = ann.view;
  await gm.drag([5.5, 0.5], [2.5, 0.5]);
  await gm.goto(gm.page.url());
  await ann.expectText('Paused by the GM');
  await ann.page.keyboard.press('ArrowRight');
  await ann.expectText('The GM has paused the game.');
  expect(ann.view).toBe(frozen);
  await gm.button('Resume').click();
  await expect.poll(() => ann.cells).toEqual(['0,1', '0,2', '2,0']);
});

test('what a character cannot perceive changes neither the messages to its phone nor a pixel there', async ({
  table,
}) => {
  const plain = { ...ROOMS, walls: [{ from: [3, 1], to: [3, 2] }], creatures: ROOMS.creatures.slice(0, 1) };
  const eventful = {
    ...plain,
    name: 'The traitor is the cook',
    terrain: ['...#.........', '.....#..##..#', '...#...#.....'],
    walls: [{ ...plain.walls[0], kind: 'secret-door', locked: true }, ROOMS.walls[1]],
    creatures: [
      ROOMS.creatures[2],
      { cell: [1, 0], hidden: true },
      { cell: [2, 2], conditions: ['invisible'] },
      ...plain.creatures,
    ],
    lights: [{ at: [4.5, 1.5], color: '#ff0000' }, ...plain.lights],
    zones: [{ kind: 'fog', rect: [4, 0, 3, 3] }],
  };
  await table.open(plain);
  const link = await table.linkOf('Ann');
  const play = async () => {
    const ann = await table.phone(link, [0, 1]);
    await ann.expectAt(0, 1);
    await ann.drag([0.5, 1.5], [2.5, 1.5]);
    await ann.expectAt(2, 1);
    const pixels = await ann.pixels();
    await ann.page.keyboard.press('ArrowRight');
    await ann.expectText('Something is in the way.');
    await ann.page.close();
    return { pixels, messages: JSON.stringify(ann.updates) };
  };
  const first = await play();
  await table.gm.openScene(eventful);
  await table.gm.menu('Play', 'Show this scene to the players');
  const second = await play();
  expect(second.messages).toBe(first.messages);
  expect(second.pixels.equals(first.pixels)).toBe(true);
});

test('the picture comes in tiles that hold only the near side of a wall, and only as more is explored', async ({
  table,
}) => {
  // Green on the near side of a slanting door, and red from the first pixel that reaches beyond it.
  const [side, fine] = [6, 200];
  const data = new Uint8Array((side * fine) ** 2 * 3);
  for (let i = 0; i < data.length / 3; i++) {
    const [x, y] = [i % (side * fine), Math.floor(i / (side * fine))];
    data[3 * i + Number(x + y + 2 <= 4.3 * fine)] = 255;
  }
  const png = Buffer.from(encode({ width: side * fine, height: side * fine, channels: 3, data }));
  const ANN = { name: 'Ann', cell: [0, 0], player: true };
  const scene = {
    grid: { width: side, height: side },
    ambient: 'bright',
    walls: [{ kind: 'door', from: [0, 4.3], to: [4.3, 0] }],
    creatures: [ANN],
    picture: { data: png.toString('base64') },
  };
  await table.open(scene);
  const ann = await table.phone(await table.linkOf('Ann'));
  const tiles = () => ann.tiles.map(({ tile }) => tile);
  /** In cells, the areas of a tile that are green, red and grey. Red under the mask would count too. */
  async function coloursOf(tile: string) {
    const [jpeg, mask] = tile.split(' ').map((file) => sharp(Buffer.from(file, 'base64')));
    const { data: bytes, info } = await jpeg.raw().toBuffer({ resolveWithObject: true });
    const alpha = await mask.extractChannel('alpha').raw().toBuffer();
    const areas = { green: 0, red: 0, grey: 0 };
    alpha.forEach((opacity, i) => {
      const [red, green, area] = [bytes[3 * i], bytes[3 * i + 1], (8 / info.width) ** 2];
      if (green > 200 && opacity > 0) areas.green += area;
      if (Math.abs(red - green) < 4 && green > 50 && opacity > 127) areas.grey += area;
      if (red > green + 40) areas.red += area;
    });
    return areas;
  }

  await expect.poll(tiles).toHaveLength(1);
  const near = await coloursOf(tiles()[0]);
  expect(near.red).toBe(0);
  expect(near.green).toBeGreaterThan(0.9 * (4.3 ** 2 / 2));
  // Cell 2,1 is cut in two.
  await expect.poll(async () => (await ann.pixel([2.3, 1.6]))[1]).toBeGreaterThan(150);
  expect(brightness(await ann.pixel([2.85, 1.85]))).toBeLessThan(120);

  await ann.drag([0.5, 0.5], [1.5, 1.5]);
  await ann.expectAt(1, 1);
  await ann.button('Open the door').click();
  await expect.poll(tiles).toHaveLength(2);
  expect((await coloursOf(tiles()[1])).red).toBeGreaterThan(20);
  await ann.page.keyboard.press('ArrowDown');
  await ann.expectAt(1, 2);
  expect(tiles()).toHaveLength(2);

  await test.step('in the dark, darkvision is sent all of it, and no colour', async () => {
    await table.gm.openScene({
      ...scene,
      ambient: 'darkest',
      walls: [],
      creatures: [{ ...ANN, senses: { darkvision: 60 } }],
    });
    await table.gm.button('Show this scene').click();
    await expect.poll(tiles).toHaveLength(3);
    expect(await coloursOf(tiles()[2])).toEqual({ green: 0, red: 0, grey: expect.closeTo(side ** 2, 0) });
  });
});

test.describe('with the offline copy of the page', () => {
  test.use({ serviceWorkers: 'allow' });

  test("the GM's page, reloaded while the server is down, keeps its scene and has the table again after it", async ({
    table,
  }) => {
    await table.open(ROOMS);
    const { gm } = table;
    const ann = await table.phone(await table.linkOf('Ann'), [0, 1]);
    await ann.expectAt(0, 1);
    await ann.page.keyboard.press('ArrowRight');
    await ann.expectAt(1, 1);
    await gm.page.evaluate(() => navigator.serviceWorker.ready.then(() => null));
    await table.stopServer();
    await gm.goto(gm.page.url());
    await table.showTab();
    await expect(gm.page.getByText('The server does not answer.')).toBeVisible();
    ann.view = null;
    await table.startServer();
    await ann.expectAt(1, 1);
    await ann.page.keyboard.press('ArrowRight');
    await ann.expectAt(2, 1);
    await expect(gm.page.getByText('Connected', { exact: true })).toHaveCount(1);
  });
});

test("without the GM's token, a page gets neither the file nor the table", async ({ table }) => {
  await table.open(ROOMS);
  const stranger = await table.phone(new URL('/', await table.linkOf('Ann')).href);
  await stranger.expectText('To get its file, open the whole address that the server printed.');
  await expect(table.gm.button("Ann's link")).toBeVisible();
});

test('a phone counts the lights that it folds away, keeps its card off the token, and tells friend from foe', async ({
  table,
}) => {
  await table.open({
    grid: { width: 12, height: 9 },
    ambient: 'bright',
    creatures: [
      { id: 'ann', name: 'Ann', cell: [4, 4], player: true },
      { name: 'Bob', cell: [6, 4], player: true },
      { cell: [2, 4] },
    ],
    lights: ['torch', 'lantern', 'candle'].map((source) => ({ source, carriedBy: 'ann' })),
  });
  const ann = await table.phone(await table.linkOf('Ann'), [4, 4]);
  await ann.expectAt(4, 4);
  const [friend, foe] = [await ann.pixel([6.5, 4.92]), await ann.pixel([2.5, 4.92])];
  expect([friend[2] > friend[0], foe[2] > foe[0]]).toEqual([true, false]);
  await ann.button('2 more lights').tap();
  await ann.expectText('lantern');

  await ann.page.setViewportSize({ width: 740, height: 360 });
  await ann.tap([5.5, 5.5]);
  const card = await ann.page.getByRole('region', { name: 'Cell' }).boundingBox();
  expect((await ann.screenPoint([5, 4.5])).x).toBeLessThan(card.x);
});
