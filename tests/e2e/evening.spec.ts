import { panelOf } from './panel.ts';
import { expect, openTv, test } from './support/table.ts';

const ANN = { id: 'ann', name: 'Ann', cell: [0, 0], player: true };

test('a torch burns in real time through a reload, warns its player and the TV, and dies', async ({ table }) => {
  const { gm } = table;
  const { page } = gm;
  const panel = panelOf(page);
  const minutesLater = async (minutes: number) =>
    page.clock.setSystemTime((await page.evaluate(() => Date.now())) + minutes * 60_000);
  await page.clock.install();
  await table.open({ terrain: ['....'], creatures: [ANN], lights: [{ carriedBy: 'ann' }] });
  const tv = await openTv(gm, [0, 0]);
  const ann = await table.phone(await table.linkOf('Ann'));
  await ann.expectText('1 h left');
  await panel.tab('Clock');
  await panel.button('Run in real time').click();
  await ann.expectText(/^59 min \d+ s left/);
  await gm.expectAccessible();

  await gm.goto(page.url());
  await expect(gm.button('The clock is running: pause it')).toBeVisible();
  await minutesLater(50);
  await Promise.all([
    tv.expectText('The torch is burning low.'),
    ann.expectText('The torch is burning low.'),
    expect(gm.notices).toContainText("Ann's torch is burning low"),
  ]);
  await ann.expectText(/^Burning low, \d min/);
  await minutesLater(10);
  await ann.expectText('Used up');
  await gm.button('The clock is running: pause it').click();
  await panel.tab('Clock');
  await expect(panel.button('Run in real time')).toBeVisible();
});

test('a player lights the next torch and a spare, and hands one over', async ({ table }) => {
  await table.open({
    terrain: ['....'],
    creatures: [
      { ...ANN, gear: ['spare-torch', 'spare-torch'] },
      { name: 'Bob', cell: [1, 0], player: true },
    ],
    lights: [{ carriedBy: 'ann', burnt: 3600 }],
  });
  const ann = await table.phone(await table.linkOf('Ann'));
  const lights = ann.page.getByRole('list', { name: 'Your lights' });
  const byHand = async (label: string) => {
    await ann.button('Hands').tap();
    await ann.button(label).tap();
  };
  await ann.button('Light the next one (2 left)').tap();
  await expect(lights).toContainText('1 h left');
  await byHand('Hand the torch to Bob');
  await expect(lights).toHaveCount(0);
  await byHand('Light a spare torch (1 left)');
  await expect(lights).toContainText('1 h left');
  await byHand('Drop the torch');
  await expect(lights).toHaveCount(0);
  await byHand('Pick up the torch');
  await expect(lights).toContainText('1 h left');
});

test('the party marches through a door in the order that the GM sets, and stops for a foe', async ({ table }) => {
  const { gm } = table;
  await table.open({
    terrain: ['.'.repeat(14)],
    walls: [{ kind: 'door', from: [4, 0], to: [4, 1] }],
    creatures: [ANN, { id: 'bob', name: 'Bob', cell: [1, 0], player: true }, { name: 'Grull', cell: [11, 0] }],
    lights: [{ carriedBy: 'bob', bright: 10, dim: 10 }],
  });
  const ann = await table.phone(await table.linkOf('Ann'));
  await ann.expectAt(0, 0);
  await gm.button('Move Bob forward').click();
  await gm.expectAccessible();
  await gm.button('March to…').click();
  await gm.click([13.5, 0.5]);
  await expect(gm.notices).toContainText('The party stops, as it notices Grull.');
  await expect.poll(() => ann.cells).toEqual(['11,0', '6,0', '7,0']);
  await gm.use('Undo');
  await ann.expectAt(0, 0);
  await expect.poll(() => ann.known.length).toBe(4);
});
