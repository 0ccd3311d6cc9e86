import { panelOf } from '../../tests/e2e/panel.ts';
import { test } from '../../tests/e2e/support/app.ts';
import { shoot } from './camera.ts';

/** A cellar with one of each kind of fault. */
const FAULTY = {
  name: 'Cellar',
  terrain: [
    '########################',
    '#.......#......#.......#',
    '#.......#......#.......#',
    '#......................#',
    '#.......#......#.......#',
    '#.......#......#.......#',
    '####.######..###########',
    '####.######..###########',
    '#..............###....##',
    '#..............###....##',
    '#..............###....##',
    '#..............###....##',
    '########################',
  ],
  walls: [
    { from: [9, 3], to: [9, 4], kind: 'door' },
    { id: 'bookcase', from: [15, 3], to: [15, 4], kind: 'secret-door', light: 'none' },
    { from: [4, 6], to: [5, 6], kind: 'door' },
    { from: [11, 6], to: [13, 6], kind: 'door' },
    { from: [8, 8], to: [8, 9.98] },
    { from: [8, 10.02], to: [8, 12] },
  ],
  lights: [
    { id: 'hearth', at: [3.5, 3.5] },
    { id: 'stub', source: 'candle', at: [4.5, 2.5] },
    { id: 'shrine', at: [19.5, 3.5] },
    { id: 'store', at: [3.5, 10.5] },
    { id: 'stair', at: [13.5, 7.5] },
    { id: 'vault', source: 'candle', at: [19.5, 9.5] },
  ],
};

const answer = (page, text: string) => page.getByRole('status').filter({ hasText: text }).waitFor();

test('compare, sneak and autolight', async ({ app, page }) => {
  const [panel, dialog] = [panelOf(page), panelOf(page, 'dialog')];
  await app.menu('Scene', 'Compare rulesets…');
  await dialog.choose('Contrast', '5e and CHASE');
  await answer(page, 'They disagree');
  await shoot(app, 'compare.jpg');
  await dialog.button('Close').click();

  await app.menu('Scene', 'Sneak past guards');
  await panel.field('May open unlocked doors').check();
  await panel.button('Start…').click();
  await app.click([3.5, 19.5]);
  await app.click([33.5, 7.5]);
  await answer(page, 'steps');
  await shoot(app, 'sneak.jpg');

  await panel.button('Light it').click();
  await panel.field('Only on walls').check();
  await answer(page, 'of the floor');
  await shoot(app, 'autolight.jpg');
});

test('audit and generate', async ({ app, page }) => {
  const [panel, dialog] = [panelOf(page), panelOf(page, 'dialog')];
  await app.openScene(FAULTY);
  await app.menu('Scene', 'Audit the map');
  await panel.button(/^Secret door shows/).click();
  await app.menu('View', /^Fit/);
  await shoot(app, 'audit.jpg');

  await app.menu('File', 'New scene…');
  await dialog.choose('Start with', 'A generated dungeon');
  await dialog.field('Seed').fill('7');
  await dialog.button('Create').click();
  await answer(page, 'No findings');
  await shoot(app, 'generate.jpg');
});
