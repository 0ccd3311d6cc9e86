import { readFileSync } from 'node:fs';
import { panelOf, playBy } from './panel.ts';
import { test as withApp } from './support/app.ts';
import { expect, test } from './support/table.ts';

const IN_THE_MANUAL = JSON.parse(/```json\n(.*?)```/s.exec(readFileSync('docs/your-own-rules.md', 'utf8'))[1]);

test("the manual's old-school game is written in the forms, saved, and played on a phone", async ({ table }) => {
  test.slow();
  await table.open({
    grid: { width: 22, height: 3 },
    lights: [{ at: [0.5, 1.5] }],
    creatures: [
      { id: 'dwarf', name: 'Durn', cell: [7, 1], player: true },
      { id: 'orc', cell: [12, 1] },
    ],
  });
  const { gm } = table;
  const panel = panelOf(gm.page);
  const link = await table.linkOf('Durn');
  await gm.menu('Scene', 'Write your own rules…');
  await panel.button('Start from nothing').click();
  const name = panel.field('Name').first();
  await name.fill('Old school');
  await name.press('Enter');
  await gm.expectCell([8, 1], 'Lit');
  await panel.enter('to', '30');
  await expect(panel.root.getByRole('img', { name: 'Old school: Lit to 30 ft, Dark beyond' })).toBeVisible();
  await gm.expectCell([8, 1], 'Dark');
  await panel.unfold('Senses');
  await panel.enter('New sense', 'Infravision');
  await panel.choose('In Dark', 'Seen');
  await panel.choose('Fails in light', 'Lit');
  const [file] = await Promise.all([gm.page.waitForEvent('download'), panel.button('Save as a file').click()]);
  expect(JSON.parse(readFileSync(await file.path(), 'utf8'))).toEqual(IN_THE_MANUAL);

  await gm.click([7.5, 1.5]);
  await panel.tab('Selection');
  await panel.button('Add a sense').click();
  await gm.page.getByRole('menuitem', { name: 'Infravision' }).click();
  const phone = await table.phone(link, [7, 1]);
  await expect.poll(() => phone.cells).toEqual(['12,1', '7,1']);
  await phone.drag([7.5, 1.5], [6.5, 1.5]);
  await expect.poll(() => phone.cells).toEqual(['6,1']);
  expect(phone.view.scales.light.levels.map((level) => level.name)).toEqual(['Dark', 'Lit']);
});

withApp(
  'a copy gains a level with a colour and a band, which undo, and a pack opens by a drop',
  async ({ app, page }) => {
    await app.openScene({ grid: { width: 12, height: 5 }, lights: [{ at: [0.5, 2.5] }] });
    const panel = panelOf(page);
    await page.keyboard.press('2');
    await app.menu('Scene', 'Write your own rules…');
    await panel.button('Copy 5e').click();
    await panel.unfold('Levels of light');
    const level = (value: number) => panel.root.getByRole('group', { name: `Light ${value}` });
    await level(0).getByRole('button', { name: 'Add a level after it' }).click();
    await level(1).getByLabel('Name').fill('Gloom');
    await level(1).getByLabel('Name').press('Enter');
    await level(1).getByLabel('Colour').fill('#00c800');
    await panel.button('Add a fainter band').click();
    await app.expectCell([10, 2], 'Gloom');
    await expect.poll(() => app.pixel([10.2, 2.2])).toEqual([0, 200, 0]);
    for (const title of ['Senses', 'Fog and', 'Ambient and', 'Hiding']) await panel.unfold(title);
    await app.expectAccessible();
    await app.button('Undo').click();
    await app.expectCell([10, 2], 'Darkness');

    await app.dropFile('broken.json', JSON.stringify({ ...IN_THE_MANUAL, fogg: {} }));
    await expect(app.notices).toContainText('"broken.json" was not opened');
    await app.dropFile('old-school.json', JSON.stringify(IN_THE_MANUAL));
    await app.expectCell([6, 2], 'Lit');
    await expect(panel.field('Name').first()).toHaveValue('Old school');

    await playBy(page, 'Shadowdark');
    await page.getByRole('button', { name: 'Start the clock' }).click();
    await expect(page.getByRole('button', { name: 'The clock is running' })).toBeVisible();
  },
);

withApp('the forms change a copy under each model of light, and on a scale that counts down', async ({ app, page }) => {
  await app.openScene({ grid: { width: 12, height: 3 }, lights: [{ at: [0.5, 1.5] }] });
  const panel = panelOf(page);
  await app.menu('Scene', 'Write your own rules…');
  const copy = async (name: string) => {
    await playBy(page, name);
    await panel.button(`Copy ${name}`).click();
    for (const title of ['Levels of light', 'Senses', 'Fog and']) await panel.unfold(title);
  };
  await copy('FullPlate');
  await panel.enter('Width of a band', '5');
  await app.expectCell([3, 1], '60%');
  await copy('Darker Dungeons');
  await panel.enter('Power', '3');
  await app.expectCell([3, 1], 'Bright');
  await copy('CHASE');
  await panel.button('Add a fainter band').click();
  await app.expectCell([8, 1], 'Weak light');
  await panel.button('Delete these rules').click();
  await app.expectCell([8, 1], 'No light');
});

withApp('the forms keep their place, make no twins, and change the range of a sense in use', async ({ app, page }) => {
  await app.openScene({
    grid: { width: 12, height: 3 },
    rules: 'my-game',
    packs: [IN_THE_MANUAL],
    creatures: [{ id: 'dwarf', cell: [7, 1], senses: { infravision: 90 } }],
  });
  const panel = panelOf(page);
  await app.menu('Scene', 'Write your own rules…');
  await panel.choose('Source', 'Candle');
  await panel.unfold('Senses');
  await panel.choose('Sense', 'Scent');
  await panel.enter('New sense', 'infravision');
  await expect(panel.field('Sense')).toHaveValue('infravision');

  await panel.field('Has a range in feet').uncheck();
  await panel.tab('Selection');
  await expect(panel.root).toContainText('Infravision');
  await expect(panel.root).not.toContainText('90 ft');
  await app.button('Undo').click();
  await expect(panel.root).toContainText('Infravision 90 ft');

  await panel.tab('Rules');
  await expect(panel.field('Source')).toHaveValue('candle');
  await expect(panel.field('Has a range in feet')).toBeInViewport();
  await expect(panel.field('Has a range in feet')).toBeChecked();
});

withApp('a switch whose change is refused goes back', async ({ app, page }) => {
  const heir = { id: 'heir', extends: 'my-game', ancestries: [{ name: 'Dwarf', senses: { infravision: 60 } }] };
  await app.openScene({ grid: { width: 3, height: 3 }, rules: 'my-game', packs: [IN_THE_MANUAL, heir] });
  const panel = panelOf(page);
  await app.menu('Scene', 'Write your own rules…');
  await panel.unfold('Senses');
  await panel.field('Has a range in feet').click();
  await expect(app.notices).toContainText('packs[1].ancestries[0].senses.infravision: must be true');
  await expect(panel.field('Has a range in feet')).toBeChecked();
});
