import { expect, test } from './support/app.ts';
import { openTv } from './support/table.ts';

const HALL = {
  grid: { width: 40, height: 5 },
  walls: [{ kind: 'door', from: [9, 0], to: [9, 5] }],
  creatures: [{ id: 'ann', name: 'Ann', cell: [2, 2], player: true }],
  lights: [{ carriedBy: 'ann', bright: 10, dim: 0 }],
};

const brightness = ([red, green, blue]: number[]) => red + green + blue;

test('the TV opens with one click and no socket, follows the party or the GM, blacks out and pauses', async ({
  app,
}) => {
  const { page } = app;
  const sockets: unknown[] = [];
  page.on('websocket', (socket) => sockets.push(socket));
  await app.openScene(HALL);
  const tv = await openTv(app, [2, 2]);
  const brightnessAt = async (x: number) => brightness(await tv.pixel([x, 1.5]));
  await expect(tv.page.locator('button, input, a, select')).toHaveCount(0);
  await expect.poll(() => brightnessAt(2.5)).toBeGreaterThan(400);

  await app.drag([2.5, 2.5], [33.5, 2.5]);
  await expect.poll(async () => Math.round((await tv.screenPoint([33.5, 2.5])).x)).toBe(640);

  await page.getByRole('tab', { name: 'Table' }).click();
  await page.getByLabel('Follows').selectOption('My framing');
  await expect.poll(async () => Math.round((await tv.screenPoint([20, 2.5])).x)).toBe(640);
  await page.getByLabel('One-inch squares').check();
  await page.getByLabel("TV's diagonal").fill('40');
  await page.keyboard.press('Enter');
  const diagonal = await tv.page.evaluate(() => Math.hypot(screen.width, screen.height));
  await expect.poll(async () => (await tv.camera()).scale).toBeCloseTo(diagonal / 40);

  await tv.page.keyboard.press('b');
  await expect(page.getByLabel('Blackout')).toBeChecked();
  expect(await brightnessAt(33.5)).toBe(0);
  await page.getByLabel('Blackout').uncheck();
  await expect.poll(() => brightnessAt(33.5)).toBeGreaterThan(400);

  await page.getByRole('checkbox', { name: 'Pause' }).check();
  const frozen = await tv.pixels();
  await app.drag([33.5, 2.5], [20.5, 2.5]);
  await app.button('Zoom in').click();
  await app.goto();
  expect((await tv.pixels()).equals(frozen)).toBe(true);
  // The reloaded page counts places from where Ann now stands.
  await app.button('Resume').click();
  tv.origin = [20, 2];
  await expect.poll(() => brightnessAt(20.5)).toBeGreaterThan(400);
  expect([sockets, tv.updates]).toEqual([[], []]);
});

test("the map on the TV lies still when the GM's page is reloaded", async ({ app }) => {
  await app.openScene(HALL);
  const tv = await openTv(app, [2, 2]);
  await app.page.getByRole('tab', { name: 'Table' }).click();
  await app.page.getByLabel('One-inch squares').check();
  await app.drag([2.5, 2.5], [5.5, 1.5]);
  await expect.poll(async () => brightness(await tv.pixel([6.5, 1.5]))).toBeGreaterThan(400);
  const before = await tv.screenPoint([5.5, 1.5]);
  await app.goto();
  tv.origin = [5, 1];
  await expect
    .poll(() => tv.screenPoint([5.5, 1.5]))
    .toEqual({ x: expect.closeTo(before.x), y: expect.closeTo(before.y) });
});

test('with no screen open, walking explores and dragging does not; memory is faint, is undone with its move and survives a reload', async ({
  app,
}) => {
  const { page } = app;
  await app.openScene({ ...HALL, grid: { width: 16, height: 5 }, walls: [] });
  await app.viewAs('Ann');
  const unknown = brightness(await app.pixel([15.5, 0.5]));
  const stateAt = async (x: number) => {
    const value = brightness(await app.pixel([x + 0.5, 1.5]));
    return value === unknown ? 'unknown' : value < 200 ? 'remembered' : 'seen';
  };
  const expectAt = (x: number, state: string) => expect.poll(() => stateAt(x)).toBe(state);

  await app.drag([2.5, 2.5], [8.5, 2.5]);
  await expectAt(7, 'seen');
  await expectAt(2, 'unknown');
  await page.keyboard.press('ArrowRight');
  await expectAt(7, 'remembered');
  await page.keyboard.press('ControlOrMeta+Z');
  await expectAt(7, 'seen');
  await expectAt(10, 'unknown');
  await page.keyboard.press('ControlOrMeta+Shift+Z');
  await app.goto();
  await expectAt(7, 'remembered');

  await page.getByRole('tab', { name: 'Table' }).click();
  await app.button('Reveal').click();
  await app.drag([0.1, 0.1], [4, 4]);
  await expectAt(2, 'remembered');
  await app.button('Hide').click();
  await app.drag([2, 0.1], [3, 4]);
  await expectAt(2, 'unknown');
  await expectAt(1, 'remembered');
  await app.button('Reset').click();
  await expectAt(1, 'unknown');
  await expectAt(7, 'unknown');
});

test('a door that the GM opens explores at once, and a TV that dies without a word is missed', async ({ app }) => {
  await app.openScene({ ...HALL, grid: { width: 16, height: 5 }, ambient: 'bright' });
  const tv = await openTv(app, [2, 2]);
  const behind = async () => brightness(await tv.pixel([11.5, 2.5]));
  const unknown = await behind();
  await app.swing([9, 2.5]);
  await expect.poll(behind).toBeGreaterThan(400);
  await app.swing([9, 2.5]);
  await expect.poll(behind).toBeLessThan(200);
  expect(await behind()).toBeGreaterThan(unknown);

  const opener = app.page.getByRole('banner').getByRole('button', { name: 'Open the TV window' });
  await expect(opener).toBeHidden();
  await tv.page.evaluate(() => void (BroadcastChannel.prototype.postMessage = () => {}));
  await tv.page.close();
  await expect(opener).toBeVisible();
});
