// What a GM does in mid-game without looking: none of it may leak, change the map unasked, or mislead.
import { appOn, expectOpen, expectSaved, reload, savedScene } from './files-support.ts';
import { panelOf, playBy } from './panel.ts';
import { expect, test } from './support/app.ts';
import { openTv } from './support/table.ts';

const VAULT = {
  name: 'Vault',
  grid: { width: 16, height: 7 },
  ambient: 'bright',
  walls: [
    { from: [8, 0], to: [8, 3] },
    { id: 'door', kind: 'secret-door', from: [8, 3], to: [8, 4] },
    { from: [8, 4], to: [8, 7] },
  ],
  creatures: [{ id: 'ann', name: 'Ann', cell: [6, 3], player: true }],
  lights: [{ id: 'lantern', source: 'lantern', at: [3.5, 1.5], burnt: 600 }],
};

const shows = async (tv, place) => (await tv.pixel(place)).some((value) => value > 60);
const doubleClick = (control) => control.dblclick({ delay: 80 });

test.describe('secrets', () => {
  test('selecting a secret door and placing a goblin show the TV nothing', async ({ app, page }) => {
    await app.openScene(VAULT);
    const [tv, panel] = [await openTv(app, [6, 3]), panelOf(page)];
    const before = await tv.pixels();
    await app.doubleClick([8, 3.5]);
    await expect(panel.button('Reveal to the players')).toBeVisible();
    await page.keyboard.press('o');
    await app.findCreature('Goblin');
    await app.click([12.5, 5.5]);
    await expect(panel.field('Player character')).not.toBeChecked();
    expect(await tv.pixels()).toEqual(before);

    await app.use('Select');
    await app.click([8, 3.5]);
    await doubleClick(panel.button('Open the secret door'));
    await expect.poll(() => shows(tv, [10.5, 3.4])).toBe(true);
    await panel.field('Locked').check();
    await expect(panel.button('Unlock and open the secret door')).toBeVisible();
  });

  test('the table holds still in another scene until the GM shows it, also through a reload', async ({ app, page }) => {
    await app.openScene(VAULT);
    const tv = await openTv(app, [6, 3]);
    const before = await tv.pixels();
    await app.openScene({ ...VAULT, name: 'Open field', walls: [] });
    await expect(page.getByText('The players are still in Vault')).toBeVisible();
    await reload(app);
    await expect(page.getByText('The players are still in Vault')).toBeVisible();
    expect(await tv.pixels()).toEqual(before);
    await app.button('Show this scene').click();
    await expect.poll(() => shows(tv, [10.5, 1.5])).toBe(true);
  });

  test('View as outlasts a reload, stray keys and an edit in a second tab', async ({ app, page, context }) => {
    await app.openScene(VAULT);
    await app.viewAs('Ann');
    for (const key of ['Escape', 'Escape', 'r']) await page.keyboard.press(key);
    await reload(app);
    const second = await appOn(await context.newPage());
    await second.drag([3.5, 1.5], [3.5, 5.5]);
    await expectSaved(second);
    await page.bringToFront();
    await app.hover([3.5, 5.5]);
    await expect(app.card).toContainText('A light shines here');
    await app.expectCell([12, 3], 'Not seen');
  });

  test("the TV says when it has no page, keeps a blackout meanwhile, and follows the GM's next tab", async ({
    app,
    page,
    context,
  }) => {
    await app.openScene(VAULT);
    const tv = await openTv(app, [6, 3]);
    await page.close();
    await tv.expectText("Waiting for the GM's page…");
    await tv.page.keyboard.press('b');
    const next = await appOn(await context.newPage());
    await expect(tv.page.getByRole('status')).toHaveCount(0);
    expect(await tv.pixel([5.5, 1.5])).toEqual([0, 0, 0]);
    await next.page.keyboard.press('Shift+B');
    await expect.poll(() => shows(tv, [5.5, 1.5])).toBe(true);
  });

  test("under View as, the GM's names for lights and sources stay covered", async ({ app, page }) => {
    const lights = [
      { name: 'Secret beacon', at: [4.5, 4.5] },
      { source: 'secret-glow', carriedBy: 'ann' },
    ];
    await app.openScene({
      ...VAULT,
      sources: { 'secret-glow': { name: 'Secret glow', bright: 10, duration: 3000 } },
      lights,
    });
    await app.viewAs('Ann');
    const panel = panelOf(page);
    const told = async () => `${await panel.root.textContent()} ${await app.notices.textContent()}`;
    await app.click([4.5, 4.5]);
    await panel.button('Put out').click();
    expect(await told()).not.toMatch(/secret/i);
    await app.menu('Play', 'Advance an hour');
    for (const tab of ['Clock', 'Scene']) {
      await panel.tab(tab);
      expect(await told()).not.toMatch(/secret/i);
    }
    await page.keyboard.press('n');
    expect(await told()).toContain('Secret glow');
  });
});

test.describe('input', () => {
  test('a press that closes a menu or a dialog erases nothing', async ({ app, page }) => {
    await app.openScene(VAULT);
    await app.use('Erase');
    await app.button('Edit').click();
    await app.click([6.5, 3.5]);
    await expect(page.getByRole('menu')).toBeHidden();
    await app.menu('Scene', 'Resize the map…');
    await app.doubleClick([3.5, 1.5]);
    await expect(page.getByRole('dialog')).toHaveCount(0);
    await expect(app.tool('Undo')).toBeDisabled();
  });

  test('after a pick from a list, a tab or Enter in a field, keys go to the map', async ({ app, page }) => {
    await app.openScene(VAULT);
    const [panel, list] = [panelOf(page), page.getByRole('banner').getByLabel('Ruleset')];
    await list.click();
    await page.keyboard.press('ArrowDown');
    await page.keyboard.press('Enter');
    await expect(list).toHaveValue('fullplate');
    await page.keyboard.press('d');
    await expect(app.tool('Door')).toHaveAttribute('aria-pressed', 'true');
    await list.click();
    await page.keyboard.press('Escape');
    await page.keyboard.press('c');
    await expect(app.tool('Creature')).toHaveAttribute('aria-pressed', 'true');
    await expect(list).toHaveValue('fullplate');

    await page.keyboard.press('v');
    await app.click([6.5, 3.5]);
    await panel.enter('Name', 'Bea');
    await page.keyboard.press('ControlOrMeta+Z');
    await expect(panel.field('Name')).toHaveValue('Ann');
    await panel.tab('Clock');
    await page.keyboard.press('ArrowLeft');
    expect((await savedScene(app)).creatures[0].cell).toEqual([5, 3]);
  });

  test('the second half of a double click does nothing', async ({ app, page }) => {
    await app.openScene(VAULT);
    const [panel, dialog] = [panelOf(page), panelOf(page, 'dialog')];
    await app.click([3.5, 1.5]);
    await doubleClick(panel.button('Refill with oil'));
    await expect(panel.chosen('Hood')).toHaveText('Up');
    await doubleClick(panel.button('Put out'));
    await expect(panel.field('Lit')).not.toBeChecked();
    await app.use('Light');
    await app.doubleClick([6.5, 3.5]);
    await app.menu('Scene', 'Resize the map…');
    await dialog.field('Right').fill('2 cells');
    await doubleClick(dialog.button('Resize'));
    expect(await savedScene(app)).toMatchObject({
      grid: { width: 18 },
      lights: [{ id: 'lantern' }, { carriedBy: 'ann' }],
    });

    await app.menu('File', 'Your scenes…');
    const cards = page.getByRole('list', { name: 'Scenes', exact: true }).getByRole('listitem');
    await doubleClick(cards.first().getByRole('button', { name: 'Duplicate' }));
    await expect(cards).toHaveCount(3);
    await cards.first().getByRole('button', { name: 'Delete' }).dblclick({ delay: 150 });
    await expect(page.getByRole('list', { name: 'Deleted scenes' }).getByRole('listitem')).toHaveCount(1);
    await expect(cards).toHaveCount(2);
  });

  test('the keyboard opens a door under View as, and the palette knows everyday words', async ({ app, page }) => {
    await app.openScene({ ...VAULT, walls: VAULT.walls.map((wall) => (wall.id ? { ...wall, kind: 'door' } : wall)) });
    await app.viewAs('Ann');
    await page.keyboard.press('ArrowRight');
    await app.settled();
    await page.keyboard.press('o');
    await app.expectCell([12, 3], 'Seen normally');
    await page.keyboard.press('ControlOrMeta+K');
    for (const [word, label] of Object.entries({
      import: 'Open…',
      generate: 'New scene…',
      invite: 'Let phones join',
    })) {
      await page.getByRole('combobox', { name: 'Search the commands' }).fill(word);
      await expect(page.getByRole('listbox').getByRole('option').first()).toContainText(label);
    }
    for (const word of ['secret', 'torch', 'rename']) {
      await page.getByRole('combobox', { name: 'Search the commands' }).fill(word);
      await expect(page.getByRole('listbox').getByRole('option').first()).toContainText(new RegExp(word, 'i'));
    }
    await page.keyboard.press('Enter');
    await expect(panelOf(page).field('Name')).toBeFocused();
  });
});

test.describe('work', () => {
  test('nothing proceeds while a field is refused', async ({ app, page }) => {
    await app.openScene(VAULT);
    const [panel, dialog] = [panelOf(page), panelOf(page, 'dialog')];
    await panel.tab('Scene');
    await panel.unfold('Custom sources');
    await panel.button('New source').click();
    await dialog.field('Bright').fill('far');
    await dialog.button('Done').click();
    await expect(dialog.field('Bright')).toBeFocused();
    await dialog.field('Bright').fill('40 ft');
    await dialog.button('Done').click();
    await expect(panel.root).toContainText('40 + 20 ft');

    await app.menu('Scene', 'Light it for me');
    await panel.enter('Budget', 'few');
    await expect(panel.root.getByRole('status')).toContainText('waits for the value');
    await app.menu('Scene', 'Benchmark');
    await panel.button('Generated').click();
    await panel.field('Size').fill('vast');
    await panel.button('Run benchmark').click();
    await expect(panel.field('Size')).toBeFocused();
    await expect(panel.button('Run benchmark')).toBeVisible();
  });

  test('Time left changes no capacity, a crop strands no light, and the Clock follows the ruleset', async ({
    app,
    page,
  }) => {
    await app.openScene({ ...VAULT, rules: 'fullplate', lights: [...VAULT.lights, { at: [14.5, 1.5] }] });
    const [panel, dialog] = [panelOf(page), panelOf(page, 'dialog')];
    await app.click([3.5, 1.5]);
    await panel.enter('Time left', '');
    await panel.enter('Time left', '20m');
    await panel.button('Refill with oil').click();
    await expect(panel.field('Time left')).toHaveValue('2 h');

    await panel.tab('Clock');
    await panel.enter('Any time', '40m');
    await expect(panel.root).toContainText('Just ran out');
    await playBy(page, '5e');
    await expect(panel.root).not.toContainText('ran out');

    await app.menu('Scene', 'Resize the map…');
    await dialog.enter('Right', '-4');
    await expect(dialog.root).toContainText('takes 1 light with it');
    await dialog.button('Resize').click();
    expect((await savedScene(app)).lights).toHaveLength(1);
  });

  test("a second tab leaves the first one's undo and dialog, and its deleting is told", async ({
    app,
    page,
    context,
  }) => {
    await app.openScene(VAULT);
    await app.drag([6.5, 3.5], [2.5, 3.5]);
    await app.menu('Scene', 'Resize the map…');
    const second = await appOn(await context.newPage());
    await second.drag([3.5, 1.5], [3.5, 5.5]);
    await expectSaved(second);
    await page.bringToFront();
    await app.button('Cancel').click();
    await page.keyboard.press('ControlOrMeta+Z');
    await expectSaved(app);
    await expectOpen(app, 'Vault');
    expect(await savedScene(app)).toMatchObject({ creatures: [{ cell: [6, 3] }], lights: [{ at: [3.5, 5.5] }] });

    await second.page.bringToFront();
    await second.menu('File', 'Your scenes…');
    await second.page.getByRole('listitem', { name: 'Vault' }).getByRole('button', { name: 'Delete' }).click();
    await second.button('Erase…').click();
    await second.button('Erase for good').click();
    await page.bringToFront();
    await expect(app.button('Deleted')).toBeVisible();
    await app.button('Keep it').click();
    await expectSaved(app);
    await reload(app);
    await expectOpen(app, 'Vault');
  });

  test('a browser that promises no lasting storage is told of once', async ({ app, page }) => {
    await page.evaluate(() => localStorage.clear());
    await app.openScene(VAULT);
    await app.drag([6.5, 3.5], [2.5, 3.5]);
    await expect(app.notices).toContainText('may clear your library');
    await expect(app.button('Save a file')).toBeVisible();
    await reload(app);
    await app.drag([2.5, 3.5], [4.5, 3.5]);
    await expectSaved(app);
    await expect(app.notices).toBeEmpty();
  });
});

test.describe('what is left open, held down or under way', () => {
  const ids = async (app, part) => ((await savedScene(app))[part] ?? []).map(({ id }) => id);

  test('the press that closes a list, and keys behind a dialog, leave the map alone', async ({ app, page }) => {
    await app.openScene(VAULT);
    await app.use('Erase');
    await page.getByRole('banner').getByLabel('Ruleset').click();
    await page.waitForFunction(() => document.querySelector('select:open'));
    await app.click([6.5, 3.5]);
    await app.use('Select');
    await app.click([6.5, 3.5]);
    await page.keyboard.press('ControlOrMeta+c');
    await app.menu('File', 'Your scenes…');
    await page.evaluate(() => document.activeElement.blur());
    for (const key of ['ArrowDown', 'ControlOrMeta+v', 'Escape']) await page.keyboard.press(key);
    expect((await savedScene(app)).creatures).toMatchObject([{ id: 'ann', cell: [6, 3] }]);
  });

  test('View as outlasts its last creature and a held key, and covers the dialogs', async ({ app, page }) => {
    await app.openScene(VAULT);
    await app.click([6.5, 3.5]);
    await page.keyboard.down('p');
    await page.keyboard.down('p');
    await page.keyboard.up('p');
    await page.keyboard.press('Backspace');
    await expect(app.button('View as nobody')).toBeVisible();
    await app.settled();
    expect(await shows(app, [12.5, 3.5])).toBe(false);
    await page.keyboard.press('ControlOrMeta+z');
    await expect(app.button('View as Ann')).toBeVisible();
    await app.menu('Scene', 'Resize the map…');
    await expect(app.notices).toContainText('works on your own view');
    await app.openScene({ grid: { width: 5, height: 5 }, ambient: 'bright' });
    await expect(app.button('View as nobody')).toBeVisible();
    await expect(app.button('Leave View as')).toBeHidden();
  });

  test('a duplicate stays on its side of a wall, and a reload drops a drag', async ({ app, page }) => {
    await app.openScene({ ...VAULT, creatures: [{ id: 'ann', cell: [7, 3], player: true }] });
    await app.click([7.3, 3.5]);
    await page.keyboard.press('ControlOrMeta+d');
    await app.hover([6.5, 4.5]);
    await page.mouse.down();
    await app.hover([12.5, 3.5]);
    await reload(app);
    await page.mouse.up();
    expect((await savedScene(app)).creatures.map(({ cell }) => cell)).toEqual([
      [7, 3],
      [6, 4],
    ]);
  });

  test("Backspace takes back a polygon's corner, and a dragged door keeps its secret", async ({ app, page }) => {
    await app.openScene(VAULT);
    await app.use('Zone');
    await app.drag([10.5, 0.5], [11.5, 1.5]);
    await app.button('Polygon').click();
    for (const corner of [
      [1, 3],
      [4, 3],
      [6, 6],
    ])
      await app.click(corner);
    await page.keyboard.press('Backspace');
    for (const corner of [
      [4, 6],
      [1, 3],
    ])
      await app.click(corner);
    await app.use('Door');
    await app.drag([8, 3], [8, 5]);
    const { zones, walls } = await savedScene(app);
    expect(zones).toMatchObject([
      { rect: [10, 0, 2, 2] },
      {
        polygons: [
          {
            points: [
              [1, 3],
              [4, 3],
              [4, 6],
            ],
          },
        ],
      },
    ]);
    expect(walls.at(-1).kind).toBe('secret-door');
  });

  test("undo goes back through another tab's resize", async ({ app, page, context }) => {
    await app.openScene(VAULT);
    await app.use('Erase');
    await app.click([3.5, 1.5]);
    await expectSaved(app);
    const second = await appOn(await context.newPage());
    await second.menu('Scene', 'Resize the map…');
    await second.page.getByLabel('Left').fill('2');
    await second.button('Resize').click();
    await expectSaved(second);
    await page.bringToFront();
    await expect.poll(async () => (await savedScene(app)).grid.width).toBe(18);
    for (const _ of [1, 2]) await app.tool('Undo').click();
    expect(await ids(app, 'lights')).toEqual(['lantern']);
  });
});
