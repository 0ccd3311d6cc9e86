import { generateScene } from '../../src/analysis/index.ts';
import { panelOf, playBy } from './panel.ts';
import { expect, stallJobs, test } from './support/app.ts';

const statusOf = (panel) => panel.root.getByRole('status');

test('compare shows four rulesets through one camera, marks where two disagree, and charts a source', async ({
  app,
  page,
}) => {
  await app.openScene({
    grid: { width: 17, height: 1 },
    lights: [{ at: [0.5, 0.5] }],
    creatures: [{ id: 'elf', cell: [0, 0], trait: 'darkvision' }],
  });
  await app.menu('Scene', 'Compare rulesets…');
  const dialog = panelOf(page, 'dialog');
  const panes = dialog.root.getByRole('figure');
  await expect(panes.getByRole('heading')).toHaveText(['5e', 'FullPlate', 'CHASE', 'Darker Dungeons']);
  await expect(panes.first().getByRole('listitem')).toHaveText(['Bright: 29%', 'Dim: 24%', 'Darkness: 47%']);

  /** For each pane, how many of its pixels are pure white, as only stripes are, and where its map starts. */
  const drawn = () =>
    dialog.root.locator('canvas').evaluateAll((canvases: HTMLCanvasElement[]) =>
      canvases.map((canvas) => {
        const pixels = new Uint32Array(
          canvas.getContext('2d').getImageData(0, 0, canvas.width, canvas.height).data.buffer,
        );
        return { isStriped: pixels.includes(0xffffffff), start: pixels.findIndex((pixel) => pixel !== 0) };
      }),
    );
  await dialog.choose('Contrast', '5e and CHASE');
  await expect(statusOf(dialog)).toContainText('3 striped cells');
  const before = await drawn();
  expect(before.map(({ isStriped }) => isStriped)).toEqual([true, false, true, false]);

  await dialog.root.locator('canvas').last().hover();
  await expect(panes.locator('.compare-title span')).toHaveText(['8,0: Dim', '8,0: 60%', '8,0: No light', '8,0: Dark']);
  await page.mouse.wheel(0, -200);
  await expect.poll(async () => (await drawn())[0].start).toBeLessThan(before[0].start);
  const zoomed = (await drawn())[0].start;
  const { x, y } = await dialog.root.locator('canvas').first().boundingBox();
  await page.mouse.move(x + 50, y + 50);
  await page.mouse.down();
  await page.mouse.move(x + 50, y + 80);
  await page.mouse.up();
  await expect.poll(async () => (await drawn())[0].start).toBeGreaterThan(zoomed);
  expect(new Set((await drawn()).map(({ start }) => start)).size).toBe(1);

  await dialog.choose('Show', 'What elf sees');
  await expect(panes.first().getByRole('listitem').first()).toContainText('53%');
  await expect(
    dialog.root.getByRole('img', { name: '5e: Bright to 20 ft, Dim to 40 ft, Darkness beyond' }),
  ).toBeVisible();
  await dialog.pickSource('Torch', 'Candle');
  await expect(
    dialog.root.getByRole('img', { name: '5e: Bright to 5 ft, Dim to 10 ft, Darkness beyond' }),
  ).toBeVisible();

  const box = (name) => dialog.root.getByRole('checkbox', { name, exact: true });
  await expect(box('Shadowdark')).toBeDisabled();
  for (const name of ['FullPlate', 'CHASE']) await box(name).uncheck();
  await expect(box('5e')).toBeDisabled();
  await box('Shadowdark').check();
  await expect(panes.getByRole('heading')).toHaveText(['5e', 'Darker Dungeons', 'Shadowdark']);
  await expect(panes.last().getByRole('listitem')).toHaveText(['Seen: 100%']);
  await app.expectAccessible();
});

test('a click on a finding goes to it, and its fix is one undoable step', async ({ app, page }) => {
  await app.openScene({ terrain: [`${'.'.repeat(98)}##`], lights: [{ at: [0.5, 0.5] }, { at: [98.5, 0.5] }] });
  await app.menu('Scene', 'Audit the map');
  const panel = panelOf(page);
  await expect(statusOf(panel)).toContainText('1 finding.');
  await panel.button(/^Buried light/).click();
  await app.settled();
  const [place, map] = [await app.screenPoint([98.5, 0.5]), await app.map.boundingBox()];
  expect(place.x).toBeCloseTo(map.x + map.width / 2, -1);
  await app.expectAccessible();

  await panel.button('Move it out').click();
  await expect(statusOf(panel)).toHaveText('No findings.');
  await app.expectCell([96, 0], 'Bright');
  await app.use('Undo');
  await expect(statusOf(panel)).toContainText('1 finding.');
  await expect(app.tool('Undo')).toBeDisabled();
});

test('autolight previews first, says when the goal cannot be met, and applies as one step', async ({ app, page }) => {
  await app.openScene({ grid: { width: 27, height: 1 } });
  const unlit = await app.pixel([1.3, 0.3]);
  await app.menu('Scene', 'Light it for me');
  const panel = panelOf(page);
  await expect(statusOf(panel)).toHaveText('With 3 more lights, 100% of the floor reaches Bright.');
  expect(await app.pixel([1.3, 0.3])).not.toEqual(unlit);
  await app.expectCell([1, 0], 'Darkness');
  await expect(app.tool('Undo')).toBeDisabled();
  await app.expectAccessible();

  await panel.enter('Budget', '1');
  await expect(statusOf(panel)).toContainText('cannot be met: the budget of 1 light is spent');
  await panel.button('Whole map').click();
  await app.drag([0.2, 0.2], [8.5, 0.8]);
  await expect(statusOf(panel)).toHaveText('With 1 more light, 100% of the floor reaches Bright.');
  await panel.button('Light the whole map').click();
  await panel.enter('Budget', '');
  await playBy(page, 'CHASE');
  await panel.button('Add 4 lights').click();
  await expect(statusOf(panel)).toHaveText('100% of the floor reaches Bright light as it is.');
  await app.expectCell([26, 0], 'Bright light');
  await app.use('Undo');
  await expect(panel.button('Add 4 lights')).toBeEnabled();
  await app.expectCell([26, 0], 'No light');
});

test('sneak shows what the chosen guards see, and the route that avoids it', async ({ app, page }) => {
  await app.openScene({
    terrain: ['.......#.', '.#####.#.', '.......#.'],
    creatures: [{ id: 'bat', cell: [3, 0], senses: { blindsight: 5, darkvision: 10 } }],
  });
  await app.menu('Scene', 'Sneak past guards');
  const panel = panelOf(page);
  await expect(statusOf(panel)).toContainText('Pick a start');
  const [clear, poor, unseen] = [await app.pixel([2.3, 0.3]), await app.pixel([1.3, 0.3]), await app.pixel([2.3, 2.3])];
  expect([clear[0] > 1.5 * clear[1], poor[1] > 1.3 * poor[2], unseen[0] < 50]).toEqual([true, true, true]);

  await panel.button('Start…').click();
  await app.click([0.5, 0.5]);
  await app.click([6.5, 0.5]);
  await expect(statusOf(panel)).toHaveText('8 steps, 44 ft, never seen.');
  await app.expectAccessible();
  await panel.field('bat').uncheck();
  await expect(statusOf(panel)).toHaveText('6 steps, 30 ft, all in the dark.');
  await panel.button('End 6,0').click();
  await app.click([8.5, 0.5]);
  await expect(statusOf(panel)).toContainText('There is no route');
  await panel.button('End 8,0').click();
  await app.click([7.5, 0.5]);
  await expect(statusOf(panel)).toContainText('is in solid rock');
});

test('on a large map a tool shows its progress, and Cancel ends its worker', async ({ app, page }) => {
  await app.openScene({ grid: { width: 3000, height: 3000 } });
  await stallJobs(page);
  await app.menu('Scene', 'Light it for me');
  const panel = panelOf(page);
  const progress = () => panel.root.getByRole('progressbar').evaluate((bar: HTMLProgressElement) => bar.value);
  const working = () => page.workers().filter((worker) => worker.url().includes('jobs')).length;
  await expect.poll(progress).toBeGreaterThan(0);
  expect(working()).toBe(1);
  await panel.button('Cancel').click();
  await expect.poll(working).toBe(0);
  await expect(panel.button('Run again')).toBeVisible();
  await expect(panel.button('Add lights')).toBeDisabled();
});

test('New scene generates a lit map with a party, the same as the library does', async ({ app, page }) => {
  await app.menu('File', 'New scene…');
  const dialog = panelOf(page, 'dialog');
  await dialog.choose('Start with', 'A generated cave');
  await dialog.field('Size').fill('20');
  await dialog.field('Seed').fill('4');
  await app.expectAccessible();
  await dialog.button('Create').click();
  await expect(page.getByRole('banner')).toContainText('Cave 4');
  await app.settled();
  const [x, y] = generateScene('cave', { size: 20, seed: 4 }).creatures[0].cell;
  await app.expectCell([x, y], 'Bright');
  await app.expectCell([19, 19], 'Rock');
  await app.viewAs('Fighter');
});

test('an import without lights offers to light it', async ({ app, page }) => {
  await app.dropFile('cellar.txt', '#####\n#...#\n#...#\n#####\n');
  const panel = panelOf(page);
  await panel.button('Light it for me…').click();
  await panel.button('Add 1 light').click();
  await app.expectCell([2, 2], 'Bright');
  await panel.button('More tabs').click();
  await page.getByRole('menuitem', { name: 'Import' }).click();
  await expect(panel.button('Light it for me…')).toBeHidden();
});

test('compare says why a half-burnt torch is dark under one ruleset', async ({ app, page }) => {
  await app.openScene({ grid: { width: 9, height: 1 }, lights: [{ at: [0.5, 0.5], burnt: 1800 }] });
  await app.menu('Scene', 'Compare rulesets…');
  const told = page.getByRole('figure').filter({ hasText: 'is out' });
  await expect(told).toContainText(['The torch is out: it has burnt for 30 min, and lasts 30 min in FullPlate.']);
  await expect(told.getByRole('heading')).toHaveText(['FullPlate']);
});
