import { expect, type Place, test } from './support/app.ts';

const CAVE = { terrain: Array.from({ length: 15 }, () => '#'.repeat(21)) };

test('the keyboard alone digs, places and walks, and the cell is announced', async ({ app }) => {
  const press = async (...keys) => {
    for (const key of keys) await app.page.keyboard.press(key);
  };
  await app.openScene(CAVE);
  await press('r', 'ArrowLeft');
  await expect(app.card).toContainText('Rock cell 9,7');
  await app.page.keyboard.down('Shift');
  await press('ArrowRight', 'ArrowRight', 'ArrowRight', 'ArrowDown');
  await app.page.keyboard.up('Shift');
  await press('c', 'Enter', 'ArrowLeft', 'ArrowLeft', 'ArrowLeft', 'l', 'Enter', 'ArrowRight');
  await expect(app.card).toHaveAttribute('aria-live', 'polite');
  await expect(app.card).toContainText('Bright cell 10,8');
  await expect(app.card).toContainText('Torch, 5 ft away');

  await press('v', 'ArrowRight', 'ArrowRight', 'Enter');
  // The rock stops the first three; the last is a diagonal.
  await press('ArrowRight', 'ArrowDown', 'Numpad9', 'Numpad7');
  await expect(app.card).toContainText('cell 11,7');
  await expect(app.card).toContainText('Here: Human');
});

test('the palette runs a command, and the sheet lists its keys', async ({ app }) => {
  await app.page.keyboard.press('Control+k');
  await app.page.getByRole('combobox', { name: 'Search the commands' }).pressSequentially('heatm');
  await app.page.keyboard.press('Enter');
  await expect(app.button('Heatmap')).toHaveAttribute('aria-pressed', 'true');
  await expect(app.tool('Select')).toHaveAttribute('aria-pressed', 'true');
  await app.page.keyboard.press('?');
  await expect(app.page.getByRole('dialog')).toContainText('RedoCtrl+Shift+Z');
  await app.page.keyboard.press('Escape');
  await expect(app.page.getByRole('dialog')).toHaveCount(0);
});

test.describe('on a tablet', () => {
  test.use({ hasTouch: true, viewport: { width: 820, height: 1100 } });

  test('one finger draws and places, and a second turns the stroke into a pinch', async ({ app, page }) => {
    const session = await page.context().newCDPSession(page);
    const touch = async (type: 'touchStart' | 'touchMove' | 'touchEnd', ...places: Place[]) => {
      const points = await Promise.all(places.map((place) => app.screenPoint(place)));
      await session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: points.map((point, id) => ({ ...point, id })),
      });
    };
    const tap = async (place: Place) => {
      await touch('touchStart', place);
      await touch('touchEnd');
    };
    await app.openScene(CAVE);
    await app.tool('Room').tap();
    await touch('touchStart', [3.5, 3.5]);
    await touch('touchMove', [9.5, 7.5]);
    await touch('touchEnd');
    await app.tool('Light').tap();
    await tap([5.5, 5.5]);
    await app.tool('Select').tap();
    await tap([8.5, 5.5]);
    await expect(app.card).toContainText('Bright cell 8,5');

    await app.tool('Paint').tap();
    const framing = await app.map.getAttribute('data-camera');
    await touch('touchStart', [13.5, 7.5]);
    await expect(app.card).toContainText('Darkness cell 13,7');
    await touch('touchStart', [13.5, 7.5], [16.5, 7.5]);
    await touch('touchMove', [13, 7.5], [17, 7.5]);
    await touch('touchEnd');
    await expect(app.map).not.toHaveAttribute('data-camera', framing ?? '');
    await app.expectCell([13, 7], 'Rock');
  });
});

test('under "View as", a door in sight opens by its handle, and the arrows walk through it', async ({ app }) => {
  await app.openScene({
    grid: { width: 20, height: 12 },
    walls: [
      { from: [8, 0], to: [8, 5] },
      { from: [8, 5], to: [8, 6], kind: 'door' },
      { from: [8, 6], to: [8, 12] },
    ],
    creatures: [{ id: 'hero', name: 'Mira', cell: [5, 5] }],
    lights: [{ carriedBy: 'hero' }],
  });
  await app.viewAs('Mira');
  await app.expectCell([9, 5], 'Not seen');
  await expect(app.card).toContainText('closed door');
  await app.swing([8, 5.5]);
  await app.expectCell([9, 5], 'Seen normally');
  for (let step = 0; step < 5; step++) await app.page.keyboard.press('ArrowRight');
  await app.expectCell([10, 5], 'Seen normally');
  await expect(app.card).toContainText('You are here');
  await app.page.keyboard.press('n');
  await expect(app.card).toContainText('Here: Mira');
  await app.expectCell([5, 2], 'Not seen');
});
