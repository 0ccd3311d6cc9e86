import { sample } from '../../tests/e2e/files-support.ts';
import { panelOf, playBy } from '../../tests/e2e/panel.ts';
import { type Place, test } from '../../tests/e2e/support/app.ts';
import { imageOf, inkedCrypt } from '../../tests/support/drawn-maps.ts';
import { shoot } from './camera.ts';

test.describe(() => {
  test.use({ viewport: { width: 1440, height: 1000 } });
  test('the picture for the README', async ({ app }) => {
    await app.button('Side panel').click();
    await app.menu('View', /^Fit/);
    await shoot(app, 'torchlit.png');
  });
});

test('the first scene', async ({ app, page }) => {
  const panel = panelOf(page);
  await app.viewAs('Sylvar');
  await shoot(app, 'view-as.jpg', [21.5, 8.5]);
  await app.viewAs('The GM');

  await app.map.press('Escape');
  await app.button('Heatmap').click();
  await playBy(page, 'FullPlate');
  await panel.tab('Scene');
  await shoot(app, 'heatmap.jpg', [22.5, 13.5]);
  await app.use('Undo');

  await app.button('Torchlight').click();
  await panel.tab('Clock');
  await panel.field('Any time').fill('1h 5m');
  await panel.button('Advance').click();
  await shoot(app, 'clock.jpg');
});

test('drawing', async ({ app, page }) => {
  const clickAll = async (tool: string, ...places: Place[]) => {
    await app.use(tool);
    for (const place of places) await app.click(place);
  };
  await app.openScene({ name: 'Smugglers’ cellar', terrain: Array.from({ length: 20 }, () => '#'.repeat(28)) });
  await app.use('Room');
  await app.drag([2.5, 3.5], [8.5, 8.5]);
  await app.drag([12.5, 3.5], [17.5, 8.5]);
  await app.drag([2.5, 12.5], [15.5, 16.5]);
  await app.button('Round').click();
  await app.drag([19.5, 3.5], [25.5, 9.5]);
  await app.use('Paint');
  await app.drag([8.5, 6.5], [12.5, 6.5]);
  await app.drag([4.5, 8.5], [4.5, 12.5]);
  await app.use('Wall');
  await app.drag([9, 12], [9, 17]);
  await clickAll('Door', [9.2, 6.5], [18.3, 6.5], [9, 14.5], [4.5, 11.8]);
  await clickAll('Creature', [4.5, 6.5], [6.5, 7.5]);
  await clickAll('Light', [4.5, 6.5], [22.5, 6.5], [14.5, 13.5]);
  await app.use('Zone');
  await app.drag([12.5, 3.5], [15.5, 5.5]);
  await clickAll('Select', [22.5, 6.5]);
  await app.use('Room');
  await app.button('Rectangle').click();
  await app.hold([18.5, 12.5]);
  await shoot(app, 'drawing.jpg', [24.5, 15.5]);
  await page.mouse.up();
});

test('importing', async ({ app }) => {
  await app.dropFile('tower.json', sample('tower.watabou.json'));
  await app.page.getByRole('tab', { name: 'Import' }).waitFor();
  await app.use('Light');
  await app.click([3.5, 2.5]);
  await app.use('Select');
  await app.page.getByRole('tab', { name: 'Import' }).click();
  await shoot(app, 'import.jpg');
});

test('tracing', async ({ app, page }) => {
  await app.dropFile('The Hole.png', await imageOf(inkedCrypt(), 70).png().toBuffer());
  await app.button('Start a new scene').click();
  await page.getByRole('tab', { name: 'Trace' }).waitFor();
  await app.settled();
  await app.click([5.5, 2]);
  await page.getByText('Found 16 walls.').waitFor();
  await shoot(app, 'tracing.jpg');
});
