// The same evening twice: by the keyboard and the palette alone, and by touch alone.
import type { Locator } from '@playwright/test';
import { downloadOf, savedScene } from './files-support.ts';
import { panelOf } from './panel.ts';
import { type App, expect, type Place, test } from './support/app.ts';

const CAMPAIGN = {
  format: 'torchlit-campaign',
  version: 1,
  name: 'Keep',
  maps: [
    {
      id: 'hall',
      name: 'Hall',
      grid: { width: 8, height: 6 },
      ambient: 'bright',
      creatures: [{ name: 'Ann', cell: [0, 0], player: true }],
    },
    { id: 'crypt', name: 'Crypt', grid: { width: 8, height: 6 } },
  ],
};
const BLOCK = 'Gloom Hound\nMedium beast\nSenses darkvision 60 ft., passive Perception 12';

async function openKeep(app: App) {
  await app.dropFile('keep.json', JSON.stringify(CAMPAIGN));
  await expect(app.page).toHaveTitle(/^Keep/);
  await app.settled();
}

const expectMap = (app: App, name: string) =>
  expect(app.page.getByRole('navigation', { name: 'Maps' }).getByRole('button', { pressed: true })).toContainText(name);

async function expectEveningsWork(app: App) {
  const { maps, links, packs } = await savedScene(app);
  expect(maps[0].walls).toHaveLength(4);
  expect(maps[0].ground[5]).toBe('~.......');
  expect(maps[0].creatures).toMatchObject([{ name: 'Gloom Hound', stealth: 15 }]);
  expect(links).toMatchObject([{ ends: [{ cell: [3, 0] }, { cell: [2, 2] }] }]);
  expect(maps[1]).toMatchObject({ name: 'Vault', creatures: [{ name: 'Ann', cell: [2, 2] }] });
  expect(packs).toMatchObject([{ name: 'My game' }]);
}

test('by keyboard, maps, pins, tracing, ground, creatures, marching, the clock and rules are found in the palette and worked', async ({
  app,
  page,
}) => {
  test.slow();
  const { keyboard } = page;
  const panel = panelOf(page);
  const run = async (words: string) => {
    await keyboard.press('Control+k');
    await expect(page.getByRole('combobox', { name: 'Search the commands' })).toBeFocused();
    await keyboard.insertText(words);
    await keyboard.press('Enter');
    await expect(page.getByRole('dialog', { name: 'Find a command' })).toBeHidden();
    await page.evaluate(() => new Promise((done) => setTimeout(done)));
  };
  const press = async (control: Locator, key = 'Tab') => {
    await expect(control).toBeEnabled();
    const hasFocus = () => control.evaluate((element) => element === document.activeElement);
    for (let presses = 0; !(await hasFocus()); presses++) {
      expect(presses).toBeLessThan(80);
      await keyboard.press(key);
    }
    await keyboard.press('Enter');
  };
  // The cursor stops at the map's edges, so it is counted from the top left corner.
  const pointAt = async (x: number, y: number) => {
    const keys = { ArrowLeft: 7, ArrowUp: 5, ArrowRight: x, ArrowDown: y };
    for (const [key, times] of Object.entries(keys)) for (let i = 0; i < times; i++) await keyboard.press(key);
  };
  const clickAt = async (x: number, y: number) => {
    await pointAt(x, y);
    await keyboard.press('Enter');
  };
  await openKeep(app);

  await run('paint ground water');
  await clickAt(0, 5);
  await app.expectAccessible();
  await run('trace box');
  await pointAt(5, 3);
  await keyboard.down('Shift');
  for (const key of ['ArrowRight', 'ArrowDown']) await keyboard.press(key);
  await keyboard.up('Shift');
  await app.expectAccessible();

  await run('stat block');
  await expect(page.getByRole('dialog').getByRole('textbox')).toBeFocused();
  await keyboard.insertText(BLOCK);
  await press(app.button('Use it'));
  await expect(app.tool('Creature')).toHaveAttribute('aria-pressed', 'true');
  await clickAt(7, 0);
  await run('hide');
  await expect(panel.field('Stealth rolled')).toHaveValue('15');

  await run('place a pin stairs');
  await clickAt(3, 0);
  await press(panel.button('Lead to a map…'));
  await press(page.getByRole('menuitem', { name: 'Crypt' }), 'ArrowDown');
  await expectMap(app, 'Crypt');
  await clickAt(2, 2);
  await run('rename the map');
  await expect(page.getByLabel('Name of the map')).toBeFocused();
  await keyboard.type('Vault\n');
  await keyboard.press('PageUp');
  await expectMap(app, 'Hall');

  // A selected creature must not take the arrows from the question where to march.
  await keyboard.press('v');
  await clickAt(0, 0);
  await run('marching order');
  await press(panel.button('March to…'));
  await clickAt(3, 0);
  await expect(app.card).toContainText('Here: Ann');
  await keyboard.press('Shift+F10');
  await app.expectAccessible();
  await press(page.getByRole('menuitem', { name: 'Take the stairs' }), 'ArrowDown');
  await expectMap(app, 'Vault');

  await run('real time');
  await press(app.button('The clock is running: pause it'));
  await run('own rules');
  await press(panel.button('Start from nothing'));
  await run('export for players');
  await expect(app.button('Download')).toBeEnabled();
  await app.expectAccessible();
  expect((await downloadOf(app, () => press(app.button('Download')))).name).toMatch(/-players\.png$/);
  await expectEveningsWork(app);
});

test.describe('on a tablet', () => {
  test.use({ hasTouch: true, viewport: { width: 1024, height: 640 } });

  test('by touch, maps, pins, tracing, ground, creatures, marching, the clock and rules are worked', async ({
    app,
    page,
  }) => {
    test.slow();
    const panel = panelOf(page);
    const session = await page.context().newCDPSession(page);
    const touch = async (type: 'touchStart' | 'touchMove' | 'touchEnd', ...places: Place[]) =>
      session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: await Promise.all(places.map((place) => app.screenPoint(place))),
      });
    // The page takes a second tap at once on the same spot for half of a double one.
    const pause = () => page.waitForTimeout(500);
    const tap = async (control: Locator) => {
      await control.tap();
      await pause();
    };
    const tapAt = async (x: number, y: number) => {
      const point = await app.screenPoint([x + 0.5, y + 0.5]);
      await page.touchscreen.tap(point.x, point.y);
      await pause();
    };
    const menu = async (name: string, item: string) => {
      await tap(app.button(name));
      await tap(page.getByRole('menu').getByText(item, { exact: true }));
    };
    const hold = async (x: number, y: number, item: string) => {
      await touch('touchStart', [x + 0.5, y + 0.5]);
      await page.waitForTimeout(1500);
      await touch('touchEnd');
      await pause();
      await tap(page.getByRole('menu', { name: 'Actions' }).getByText(item, { exact: true }));
    };
    await openKeep(app);
    // Clear of the tools' options.
    await tap(app.button('Zoom out'));
    const framing = await app.map.getAttribute('data-camera');

    await tap(app.tool('Paint'));
    await tap(app.button('Ground'));
    await tapAt(0, 5);
    await tap(app.tool('Trace'));
    await tap(app.button('Box'));
    await touch('touchStart', [5, 3]);
    await touch('touchMove', [6, 4]);
    await touch('touchEnd');

    await menu('Edit', 'Paste a stat block…');
    await page.getByRole('dialog').getByRole('textbox').fill(BLOCK);
    await tap(app.button('Use it'));
    await tapAt(7, 0);
    await hold(7, 0, 'Hiding');

    await tap(app.tool('Pin'));
    await tap(app.button('Stairs'));
    await tapAt(3, 0);
    await menu('Lead to a map…', 'Crypt');
    await expectMap(app, 'Crypt');
    await app.settled();
    await tapAt(2, 2);
    await menu('This map', 'Rename the map');
    await page.keyboard.type('Vault\n');
    await tap(page.getByRole('button', { name: /^Hall/ }));
    await expect(app.map).toHaveAttribute('data-camera', framing);

    await tap(app.tool('Select'));
    await hold(2, 3, 'March the party…');
    await tapAt(3, 0);
    await expect(app.card).toContainText('Here: Ann');
    await hold(3, 0, 'Take the stairs');
    await expectMap(app, 'Vault');

    await menu('Play', 'Run the clock in real time');
    await tap(app.button('The clock is running: pause it'));
    await menu('Scene', 'Write your own rules…');
    await tap(panel.button('Start from nothing'));
    await app.expectAccessible();
    await menu('File', 'Export a map for players or print…');
    expect((await downloadOf(app, () => app.button('Download').tap())).name).toMatch(/-players\.png$/);
    await expectEveningsWork(app);
  });
});
