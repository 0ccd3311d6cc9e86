import { readFileSync } from 'node:fs';
import { test as pageTest } from './support/app.ts';
import { expect, openTv, test } from './support/table.ts';

const TOWER = {
  format: 'torchlit-campaign',
  name: 'The tower',
  maps: [
    {
      id: 'hall',
      name: 'Hall',
      terrain: ['..............', '..............'],
      creatures: [
        { id: 'ann', name: 'Ann', cell: [0, 0], player: true },
        { id: 'bob', name: 'Bob', cell: [0, 1], player: true, senses: { darkvision: 10 } },
      ],
      lights: [{ id: 'torch', carriedBy: 'ann', burnt: 3000 }],
      pins: [{ kind: 'note', cell: [3, 1], text: 'A loose flagstone' }],
    },
    { id: 'cellar', name: 'Cellar', terrain: ['....'], creatures: [{ id: 'rat', cell: [3, 0] }] },
    { id: 'attic', name: 'Attic', terrain: ['...'] },
  ],
  links: [
    {
      id: 'stairs',
      ends: [
        { map: 'hall', cell: [1, 0] },
        { map: 'cellar', cell: [0, 0] },
      ],
    },
  ],
};

const mapButton = ({ page }, name) =>
  page.getByRole('navigation', { name: 'Maps' }).getByRole('button', { name: new RegExp(`^${name}`) });
const expectMap = (app, name) => expect(mapButton(app, name)).toHaveAttribute('aria-pressed', 'true');

async function act(app, place, label) {
  const { x, y } = await app.screenPoint(place);
  await app.page.mouse.click(x, y, { button: 'right' });
  await app.page.getByRole('menu', { name: 'Actions' }).getByText(label).click();
}

test('an evening: down the stairs, the party splits, a torch dies, the page reloads, and they return', async ({
  table,
}) => {
  test.slow();
  await table.open(TOWER);
  const { gm } = table;
  const tv = await openTv(gm, [0, 0]);
  const ann = await table.phone(await table.linkOf('Ann'), [0, 0]);
  const bob = await table.phone(await table.linkOf('Bob'), [0, 1]);
  await ann.expectAt(0, 0);
  await bob.expectAt(0, 1);
  const isLit = async (place) => (await tv.pixel(place)).reduce((sum, part) => sum + part) > 150;
  let explored;

  await test.step('Ann takes the stairs while the GM prepares another map', async () => {
    await mapButton(gm, 'Attic').click();
    await ann.page.keyboard.press('ArrowRight');
    await ann.expectAt(1, 0);
    explored = ann.known.map(([x, y]) => `${x - 1},${y}`);
    expect(await isLit([2.5, 0.5])).toBe(true);
    await ann.button('Take the stairs').click();
    await expect.poll(() => ann.view.creatures.map(({ player }) => player)).toEqual([true, false]);
    await expect.poll(() => bob.cells).toEqual(['0,1']);
    await expect.poll(() => isLit([4.5, 0.5])).toBe(false);
    await expect(mapButton(gm, 'Cellar')).toContainText('1');
  });

  await test.step('the GM puts her map on the TV, and one clock burns her torch down', async () => {
    await gm.page.getByRole('combobox', { name: 'Shows' }).selectOption('Cellar');
    await expect.poll(() => isLit([2.5, 0.5])).toBe(true);
    await gm.page.getByRole('tab', { name: 'Clock' }).click();
    await expect(gm.page.getByRole('tabpanel').getByRole('listitem')).toContainText('Ann · Cellar');
    await table.showTab();
    await gm.menu('Play', 'Advance ten minutes');
    await expect(gm.notices).toContainText('runs out');
    await ann.expectText('Used up');
    await expect.poll(() => ann.view.creatures.length).toBe(1);
  });

  await test.step('a reload finds everyone where they were', async () => {
    const seen = ann.updates.length;
    await gm.page.reload();
    await expectMap(gm, 'Attic');
    await expect.poll(() => ann.updates.slice(seen).some(({ first }) => first)).toBe(true);
    await table.showTab();
    await expect(gm.page.getByRole('combobox', { name: 'Shows' })).toHaveValue('cellar');
  });

  await test.step('she returns in the dark to the hall as she remembers it', async () => {
    await ann.button('Take the stairs').click();
    await expect.poll(() => bob.cells).toEqual(['0,1', '1,0']);
    await expect.poll(() => ann.known.map(([x, y]) => `${x - 1},${y}`)).toEqual(explored);
    await ann.expectText('Used up');
  });

  expect(JSON.stringify([ann.updates, bob.updates])).not.toMatch(/hall|cellar|attic|tower|flagstone/i);
});

pageTest(
  'a GM adds a map, links it, sends the party, undoes that from elsewhere, and saves it all',
  async ({ app, page }) => {
    await app.openScene({
      name: 'Hall',
      terrain: ['......', '......'],
      creatures: [{ id: 'ann', name: 'Ann', cell: [0, 0], player: true }],
    });
    await expect(page.getByRole('navigation', { name: 'Maps' })).toHaveCount(0);
    const chooser = page.waitForEvent('filechooser');
    await app.menu('Scene', 'Add maps from files…');
    await (await chooser).setFiles({
      name: 'Cellar.txt',
      mimeType: 'text/plain',
      buffer: Buffer.from('#####\n#...#\n#####\n'),
    });
    await expectMap(app, 'Cellar');
    await app.button('This map').click();
    await page.getByRole('menuitem', { name: 'Rename the map' }).click();
    await page.keyboard.type('Crypt');
    await page.keyboard.press('Enter');
    await expectMap(app, 'Crypt');

    await mapButton(app, 'Hall').click();
    await app.use('Pin');
    await app.click([2.5, 1.5]);
    await page.getByRole('textbox', { name: 'Text' }).fill('A <b>loose</b> stone');
    await page.getByRole('group', { name: 'Tool options' }).getByText('Ladder').click();
    await app.click([4.5, 0.5]);
    await app.button('Lead to a map…').click();
    await page.getByRole('menuitem', { name: 'Crypt' }).click();
    await expectMap(app, 'Crypt');
    await app.click([2.5, 1.5]);
    await expect(page.getByText('Leads to Hall: Ladder at 4,0.')).toBeVisible();
    await app.expectAccessible();
    await app.button('Go there').click();
    await expectMap(app, 'Hall');
    await act(app, [4.5, 0.5], 'Send the party');
    await expectMap(app, 'Crypt');

    await page.keyboard.press('Control+Z');
    await expectMap(app, 'Hall');
    await page.keyboard.press('Control+Z');
    await page.keyboard.press('PageDown');
    await expectMap(app, 'Crypt');
    await page.keyboard.press('Control+Z');
    await expect(app.notices).toContainText('Undone on Hall.');
    for (let step = 0; step < 3; step++) await page.keyboard.press('Control+Shift+Z');
    await expectMap(app, 'Crypt');

    await app.viewAs('Ann');
    await expect(page.getByRole('navigation', { name: 'Maps' })).toHaveText('Ann');
    await page.evaluate(() => delete window.showSaveFilePicker);
    const download = page.waitForEvent('download');
    await app.menu('File', 'Save');
    expect(JSON.parse(readFileSync(await (await download).path(), 'utf8'))).toMatchObject({
      format: 'torchlit-campaign',
      name: 'Hall',
      maps: [{ pins: [{ text: 'A <b>loose</b> stone' }] }, { name: 'Crypt', creatures: [{ id: 'ann', cell: [2, 1] }] }],
      links: [{ kind: 'ladder', ends: [{ cell: [4, 0] }, { cell: [2, 1] }] }],
    });
  },
);

pageTest('a long press gives the actions of a thing', async ({ app, page }) => {
  await app.openScene({ terrain: ['....', '....'], pins: [{ kind: 'note', cell: [1, 0] }] });
  const touch = await page.context().newCDPSession(page);
  await touch.send('Input.dispatchTouchEvent', {
    type: 'touchStart',
    touchPoints: [await app.screenPoint([1.5, 0.5])],
  });
  await page.waitForTimeout(1500);
  await touch.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
  await page.waitForTimeout(500);
  await page.getByRole('menu', { name: 'Actions' }).getByRole('menuitem', { name: 'Delete' }).click();
  await expect(page.getByText('Nothing is selected')).toBeVisible();
});
