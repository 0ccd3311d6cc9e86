import { playBy } from './panel.ts';
import { App, expect, test } from './support/app.ts';

test('axe finds no violation with any tool, menu or dialog', async ({ app, page }) => {
  test.slow();
  await app.hover([16.5, 11.5]);
  await expect(app.card).toContainText('cell 16,11');
  await app.expectAccessible();
  for (const tool of ['Paint', 'Wall', 'Creature', 'Zone', 'Light']) {
    await app.use(tool);
    await app.expectAccessible();
  }
  for (const opener of ['All sources', 'Edit', 'View as']) {
    await app.button(opener).click();
    await expect(app.button(opener)).toHaveAttribute('aria-expanded', 'true');
    await app.expectAccessible();
    await page.keyboard.press('Escape');
  }
  for (const keys of ['Control+k', '?']) {
    await page.keyboard.press(keys);
    await expect(page.getByRole('dialog')).toBeVisible();
    await app.expectAccessible();
    await page.keyboard.press('Escape');
    await expect(page.getByRole('dialog')).toHaveCount(0);
  }
});

const FAILURES = {
  WebGL: () => {
    HTMLCanvasElement.prototype.getContext = () => null;
  },
  worker: () => {
    Object.defineProperty(window, 'Worker', { value: undefined });
  },
};

for (const [missing, takeAway] of Object.entries(FAILURES)) {
  test(`without its ${missing}, the page says so and the menus still work`, async ({ page }) => {
    await page.addInitScript(takeAway);
    await page.goto('/');
    await expect(page.getByRole('alert')).toContainText(missing);
    const app = new App(page);
    await expect(app.map).toHaveAttribute('data-opened');
    await app.menu('Edit', 'Select all');
    await app.menu('Edit', 'Delete');
    await expect(app.tool('Undo')).toBeEnabled();
  });
}

test("a notice covers none of a dialog's controls", async ({ app, page }) => {
  await page.setViewportSize({ width: 800, height: 480 });
  // The notice must not go away by itself meanwhile.
  await page.clock.install();
  await page.clock.pauseAt(Date.now() + 60_000);
  await app.dropFile('broken.json', '{');
  await expect(app.notices).toContainText('broken.json');
  await page.keyboard.press('?');
  const notice = page.getByRole('dialog').locator('.notice');
  await expect(notice).toContainText('broken.json');
  const [body, shown] = [await page.locator('.dialog-body').boundingBox(), await notice.boundingBox()];
  expect(shown.y).toBeGreaterThanOrEqual(body.y + body.height - 1);
  await expect(notice).toBeInViewport({ ratio: 1 });
});

test('a scene of solid rock opens with the Room tool in hand', async ({ app }) => {
  await app.openScene({ terrain: ['####', '####'] });
  await expect(app.tool('Room')).toHaveAttribute('aria-pressed', 'true');
});

for (const hasTouch of [false, true]) {
  test.describe(hasTouch ? 'on a tablet' : 'with a mouse', () => {
    test.use({ hasTouch });
    const sizes = hasTouch ? ['768x1024', '1024x640'] : ['1280x720', '1024x640', '800x620', '3840x2160'];

    test('the tabs fit one row, and every control and menu is in the window', async ({ app, page }) => {
      await app.dropFile('Crypt of the Owl.txt', '#####\n#...#\n#####');
      await expect(page.getByRole('tab', { name: 'Import' })).toBeVisible();
      await playBy(page, 'Darker Dungeons');
      for (const item of ['Find walls in the picture', 'Write your own rules…', 'Benchmark'])
        await app.menu('Scene', item);
      await app.use('Paint');
      const cutOff = (elements: Element[]) =>
        elements
          .filter((element) => {
            const { left, top, right, bottom } = element.getBoundingClientRect();
            const isClipped = element.matches('[role=tab], .clipped') && element.scrollWidth > element.clientWidth;
            return isClipped || left < 0 || top < 0 || right > innerWidth || bottom > innerHeight;
          })
          .map((element) => element.outerHTML);
      for (const size of sizes) {
        const [width, height] = size.split('x').map(Number);
        await page.setViewportSize({ width, height });
        await app.settled();
        const controls = page.locator(':is(header, nav, main, .tab-row) :is(button, select, .clipped):visible');
        expect(await controls.evaluateAll(cutOff), size).toEqual([]);
        const tops = await page.getByRole('tab').evaluateAll((tabs) => tabs.map((tab) => tab.offsetTop));
        expect([tops.length, new Set(tops).size], size).toEqual([6, 1]);
        expect((await app.map.boundingBox())?.width).toBeGreaterThan(width / 2);
        if (width >= 1024) {
          const [first, last] = await Promise.all(['File', 'Side panel'].map((name) => app.button(name).boundingBox()));
          expect(last.y, size).toBeCloseTo(first.y, 0);
        }
        if (height !== 640) continue;
        for (const menu of await page.getByRole('navigation', { name: 'Menus' }).getByRole('button').all()) {
          await menu.click();
          await expect(page.locator('.menu-item').first()).toBeVisible();
          expect(await page.locator('.menu-item').evaluateAll(cutOff)).toEqual([]);
          await page.keyboard.press('Escape');
        }
      }
      await app.button('More tabs').click();
      await expect(page.getByRole('menuitem')).toHaveText(['Rooms', 'Design', 'Rules', 'Trace', 'Import']);
      await app.expectAccessible();
      await page.getByRole('menuitem', { name: 'Rooms' }).click();
      await page.getByRole('tab', { name: 'Clock' }).click();
      await expect(page.getByRole('tab')).toHaveText(['Selection', 'Scene', 'Clock', 'Sight', 'Table', 'Rooms']);
    });
  });
}

test("an import's report gives way to what is selected", async ({ app, page }) => {
  await app.dropFile('cell.txt', '#####\n#...#\n#####');
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Import');
  await app.use('Light');
  await app.click([2.5, 1.5]);
  await expect(page.getByRole('tab', { selected: true })).toHaveText('Selection');
});
