import { panelOf, playBy } from './panel.ts';
import { expect, test } from './support/app.ts';

const grid = { width: 20, height: 12 };

test('each ruleset keeps its own ambient and house rules', async ({ app, page }) => {
  const panel = panelOf(page);
  await app.openScene({ grid, rules: 'fullplate' });
  await panel.tab('Scene');
  await panel.choose('Ambient light', 'Dim');
  await expect(panel.field('Ambient light')).toHaveAccessibleDescription('Under FullPlate: 50%');
  await panel.unfold('House rules');
  await panel.enter('Ambient light "dim" (%)', '45');
  await app.expectCell([3, 3], '45%');
  await panel.enter('Exact value', '101');
  await expect(panel.field('Exact value')).toHaveAccessibleDescription('Must be from 0 to 100.');
  await panel.enter('Exact value', '30');
  await app.expectAccessible();
  await playBy(page, 'Darker Dungeons');
  await app.expectCell([3, 3], 'Dim');
  await panel.field('Dazzlingly bright').check();
  await panel.choose('Room scale', 'Huge');
  await expect(panel.root).toContainText('CC BY-NC-ND');
  await playBy(page, 'FullPlate');
  await app.expectCell([3, 3], '30%');
  await panel.enter('Exact value', '');
  await app.expectCell([3, 3], '45%');
  await panel.button(/^Reset to 50/).click();
  await app.expectCell([3, 3], '50%');
  await playBy(page, 'Darker Dungeons');
  await expect(panel.chosen('Room scale')).toHaveText('Huge');
  await expect(panel.field('Dazzlingly bright')).toBeChecked();
});

test('the grid is rescaled and resized, but no creature is cropped away', async ({ app, page }) => {
  const [panel, dialog] = [panelOf(page), panelOf(page, 'dialog')];
  await app.openScene({ grid, creatures: [{ name: 'Ann', cell: [1, 1] }], lights: [{ at: [5.5, 5.5] }] });
  await panel.tab('Scene');
  await panel.enter('Feet per cell', '10');
  await app.expectCell([7, 7], 'Dim');
  await panel.choose('Distance', '5-5-5');
  await app.expectCell([7, 7], 'Bright');
  await panel.button('Resize…').click();
  await dialog.enter('Left', '-2');
  await expect(dialog.root.getByRole('status')).toContainText('"Ann"');
  await app.expectAccessible();
  await dialog.choose('New cells', 'Rock');
  await dialog.field('Left').fill('3');
  await dialog.button('Resize').click();
  await expect(panel.root).toContainText('23 × 12 cells');
  await app.expectCell([2, 5], 'Rock');
  await app.expectCell([10, 7], 'Bright');
});

test('a custom source is saved from a light, changed, and deleted without harm to its lights', async ({
  app,
  page,
}) => {
  const [panel, dialog] = [panelOf(page), panelOf(page, 'dialog')];
  await app.openScene({ grid, lights: [{ at: [3.5, 5.5] }] });
  await app.click([3.5, 5.5]);
  await panel.unfold('own values');
  await panel.button('Save as custom source').click();
  await dialog.enter('Name', 'Glowstone');
  await dialog.enter('Bright', '50');
  await app.expectAccessible();
  await dialog.button('Done').click();
  await panel.pickSource('Torch', 'Glowstone');
  await app.expectCell([13, 5], 'Bright');

  await panel.tab('Scene');
  await panel.unfold('Custom sources');
  await panel.button(/^Glowstone/).click();
  await dialog.button('Delete source').click();
  await expect(panel.button(/^Glowstone/)).toHaveCount(0);
  await app.expectCell([13, 5], 'Bright');

  await panel.pickSource('Change a source', 'Candle');
  await dialog.enter('Lasts', '5m');
  await expect(dialog.root).toContainText('5 + 5 ft, 5 min');
  await dialog.button('Reset source').click();
  await expect(dialog.root).toContainText('5 + 5 ft, 1 h');
});

test('the clock burns lights and potions down, and undo turns it back', async ({ app, page }) => {
  const panel = panelOf(page);
  await app.openScene({
    grid,
    creatures: [{ name: 'Ann', cell: [1, 1], potionLeft: 1800 }],
    lights: [{ at: [5.5, 5.5] }],
  });
  await panel.tab('Clock');
  for (const step of ['+Round', '+1 min', '+10 min']) await panel.button(step).click();
  await expect(panel.button(/^Torch/)).toContainText('48 min 54 s left');
  await expect(panel.button(/^Ann/)).toContainText('18 min 54 s left');
  await panel.enter('Any time', 'soon');
  await expect(panel.field('Any time')).toHaveAccessibleDescription(/not a length of time/);
  await panel.enter('Any time', '50m');
  await expect(panel.button(/^The torch runs out/)).toContainText('1 min 6 s ago');
  await expect(panel.root).toContainText('The potion wears off for Ann.');
  await app.expectCell([6, 5], 'Darkness');
  await app.expectAccessible();
  await app.use('Undo');
  await expect(panel.root).not.toContainText('runs out');
  await app.expectCell([6, 5], 'Bright');
  await panel.tab('Scene');
  await app.menu('Play', 'Advance an hour');
  await expect(app.notices).toContainText('2 things ran out');
});

test('who sees whom gives reasons, follows edits, and pages through a crowd', async ({ app, page }) => {
  const panel = panelOf(page);
  const crowd = Array.from({ length: 400 }, (_, i) => ({
    name: `Rat ${i}`,
    cell: [20 + (i % 20), Math.floor(i / 20)],
  }));
  await app.openScene({
    grid: { width: 40, height: 20 },
    ambient: 'bright',
    walls: [{ from: [6, 0], to: [6, 20], kind: 'door' }],
    creatures: [{ name: 'Ann', cell: [2, 5] }, { name: 'Mole', cell: [9, 5], senses: { tremorsense: 60 } }, ...crowd],
  });
  await panel.tab('Sight');
  await expect(panel.button('Mole looking at Ann: Sensed, but not seen')).toBeVisible();
  await panel.button('Ann looking at Mole: Not seen').click();
  await expect(panel.root).toContainText('closed door');
  await app.expectAccessible();
  await app.swing([6, 10]);
  await expect(panel.button(/^Ann looking at Mole: Seen/)).toBeVisible();
  await expect(panel.root).not.toContainText('closed door');
  await panel.button('Next viewers').click();
  await expect(panel.root).toContainText('9–16 of 402 viewers');
  await panel.field('Find a viewer').fill('rat 399');
  await expect(panel.button(/^Rat 399 looking at Ann: Seen/)).toBeVisible();
});

test('a cave is split into rooms in one step, and a room gets its own scale', async ({ app, page }) => {
  const panel = panelOf(page);
  const [solid, gap] = ['......#......', '.............'];
  await app.openScene({
    rules: 'darker-dungeons',
    terrain: [solid, solid, gap, solid, solid],
    lights: [{ source: 'lantern', at: [2.5, 2.5] }],
  });
  await panel.tab('Rooms');
  await expect(panel.button(/^Room at/)).toHaveText([/Dim.*Medium, needs \+1 for Bright/]);
  const before = await app.pixel([7, 2.5]);
  await panel.button('Split into rooms…').click();
  await expect(panel.button('Add 1 archway')).toBeEnabled();
  await expect.poll(() => app.pixel([7, 2.5])).not.toEqual(before);
  await expect(app.tool('Undo')).toBeDisabled();
  await app.expectAccessible();
  await panel.button('Add 1 archway').click();
  await expect(panel.button(/^Room at/)).toHaveText([/Dim/, /Darkest/]);

  await panel
    .button(/^Room at/)
    .last()
    .click();
  await panel.choose('Ambient light', 'Dark');
  await app.expectCell([10, 2], 'Dark');
  await panel.choose('Room scale', 'Large');
  await expect(panel.button(/^Room at/)).toHaveText([/Dim/, /Large, needs \+2 for Dim/]);
  await app.expectAccessible();
  for (let step = 0; step < 3; step++) await app.use('Undo');
  await expect(panel.button(/^Room at/)).toHaveCount(1);
  await expect(app.tool('Undo')).toBeDisabled();
  await playBy(page, '5e');
  await expect(page.getByRole('tab', { name: 'Rooms' })).toHaveCount(0);
});
