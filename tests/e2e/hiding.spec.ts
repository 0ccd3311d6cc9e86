import { panelOf } from './panel.ts';
import { expect, test } from './support/app.ts';

const HALL = {
  ambient: 'dim',
  grid: { width: 9, height: 3 },
  zones: [{ kind: 'area', rect: [4, 0, 1, 3], ambient: 'bright' }],
  creatures: [
    { id: 'rogue', name: 'Wren', cell: [0, 1], player: true },
    { id: 'guard', name: 'Guard', cell: [8, 0], perception: 13 },
  ],
};

test('a click and a total make a creature hide, and the card, the Sight tab and Sneak say how it fares', async ({
  app,
  page,
}) => {
  await app.openScene(HALL);
  const panel = panelOf(page);
  await app.click([0.5, 1.5]);
  await panel.button('Hiding').click();
  await panel.enter('Stealth rolled', '3');
  await expect(panel.root).toContainText('Noticed by Guard.');
  await panel.enter('Stealth rolled', '14');
  await expect(panel.root).toContainText('No foe notices it.');
  await app.expectAccessible();
  const reason = 'Dim light: passive Perception 13 − 5 does not beat Stealth 14.';
  await app.hover([0.5, 1.5]);
  await expect(app.card).toContainText(`Guard does not notice Wren. ${reason}`);

  await panel.button('Show where it stays unnoticed').click();
  await expect(panel.chosen('Who sneaks')).toHaveText('Wren, Stealth 14');
  await panel.button('End…').click();
  await app.click([7.5, 1.5]);
  await expect(panel.root.getByRole('status')).toContainText('First noticed at 4,1, by Guard. Wren is in plain view');
  const [[red, , blue], [hiddenRed, , hiddenBlue]] = [await app.pixel([4.5, 2.5]), await app.pixel([2.5, 2.5])];
  expect([red > blue, hiddenRed > hiddenBlue]).toEqual([true, false]);

  await panel.tab('Sight');
  await panel.button('Guard looking at Wren: Not noticed').click();
  await expect(panel.root).toContainText(reason);
});
