import { panelOf } from './panel.ts';
import { expect, test } from './support/app.ts';

test('under "View as", no tab, menu, card or notice names what the view lacks, until the GM asks', async ({
  app,
  page,
}) => {
  await app.openScene({
    grid: { width: 20, height: 12 },
    walls: [{ from: [8, 0], to: [8, 12], kind: 'secret-door' }],
    creatures: [
      { id: 'hero', name: 'Mira', cell: [5, 5], player: true },
      { id: 'lurker', name: 'Secret ally', cell: [1, 1], player: true, hidden: true },
      { id: 'seen', name: 'Secret twin', cell: [6, 3] },
      { id: 'unseen', name: 'Secret spy', cell: [12, 5], potionLeft: 60 },
    ],
    lights: [{ carriedBy: 'hero', source: 'lantern' }, { carriedBy: 'unseen' }, { at: [15, 5], name: 'Secret fire' }],
  });
  const panel = panelOf(page);
  const expectDiscretion = async () => {
    await app.settled();
    expect(await page.locator('body').innerText()).not.toMatch(/secret/i);
  };
  await app.viewAs('Mira');
  await app.menu('Play', 'Advance an hour');
  await expectDiscretion();
  await app.expectCell([12, 5], 'Not seen');
  await expect(app.card).toContainText('A wall is in the way');
  await expectDiscretion();
  for (const place of [
    [6.5, 3.5],
    [2.5, 2.5],
  ] as const) {
    await app.click(place);
    await expectDiscretion();
  }
  for (const tab of await panel.root.getByRole('tab').all()) {
    await tab.click();
    await expectDiscretion();
  }
  await page.getByRole('banner').getByRole('button', { name: 'View as Mira' }).click();
  await expect(page.getByRole('menu')).toContainText('The GM');
  await expectDiscretion();
  await page.keyboard.press('Escape');

  await panel.tab('Sight');
  await app.expectAccessible();
  await panel.button("Show the GM's notes").click();
  await expect(panel.root).toContainText('Secret spy');
  await app.hover([12.5, 5.5]);
  await expect(app.card).toContainText('closed secret door');
});
