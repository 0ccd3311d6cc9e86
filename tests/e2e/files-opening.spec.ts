import { mkdirSync, truncateSync, writeFileSync } from 'node:fs';
import { decode, encode } from 'fast-png';
import { findMark, markedPicture, missOf } from '../support/marked-picture.ts';
import {
  CAVE,
  carve,
  choose,
  downloadOf,
  expectOpen,
  libraryTitles,
  reload,
  STARTER,
  sample,
  savedScene,
  showLibrary,
} from './files-support.ts';
import { expect, test } from './support/app.ts';

const xy = (x: number, y: number) => ({ x, y });
const png = (width: number, height: number) =>
  encode({ width, height, channels: 1, data: new Uint8Array(width * height).fill(200) });

test('a dropped Universal VTT map is lit and reported, and its guess flips in one undo step', async ({ app, page }) => {
  const map = {
    format: 0.3,
    resolution: { map_origin: xy(0, 0), map_size: xy(8, 6), pixels_per_grid: 10 },
    line_of_sight: [
      [xy(4, 0), xy(4, 2)],
      [xy(4, 3), xy(4, 6)],
    ],
    portals: [{ bounds: [xy(4, 2), xy(4, 3)], closed: false }],
    lights: [{ position: xy(1.5, 2.5), range: 8 }],
    image: Buffer.from(png(80, 60)).toString('base64'),
  };
  await app.dropFile('Keep.dd2vtt', JSON.stringify(map));
  const report = page.getByRole('tabpanel', { name: 'Import' });
  await expect(report).toContainText('8 × 6 cells, 3 walls, 1 light and a picture');
  await app.expectCell([2, 2], 'Bright');
  await app.expectCell([5, 4], 'Darkness');
  await app.expectAccessible();

  const portal = async () => (await savedScene(app)).walls.find(({ kind }) => kind);
  const flip = app.button('Make them open doors');
  await flip.click();
  await expect(flip).toHaveAttribute('aria-pressed', 'true');
  expect(await portal()).toMatchObject({ kind: 'door', open: true });
  await app.use('Undo');
  await expect(flip).toHaveAttribute('aria-pressed', 'false');
  expect(await portal()).toMatchObject({ kind: 'window' });
  await reload(app);
  expect((await savedScene(app)).picture.data).toBe(map.image);
});

test('a broken or oversized file, and a cancelled one, leave the open scene as it was', async ({ app, page }, info) => {
  await app.openScene(CAVE);
  await carve(app, [1, 1]);
  const before = await savedScene(app);
  await app.dropFile('ragged.txt', '###\n#.\n###');
  await expect(app.notices).toContainText(/"ragged.txt" was not opened.*line 2/i);
  await app.dropFile('cut.png', png(80, 60).subarray(0, 60));
  await expect(app.notices).toContainText('"cut.png" was not opened. The picture is damaged');

  const huge = info.outputPath('huge.dd2vtt');
  mkdirSync(info.outputDir, { recursive: true });
  writeFileSync(huge, '{');
  truncateSync(huge, 300 * 2 ** 20);
  const [chooser] = await Promise.all([page.waitForEvent('filechooser'), app.menu('File', 'Open…')]);
  await chooser.setFiles(huge);
  await expect(app.notices).toContainText('The file is 300 MiB; the limit is 256 MiB.');

  // The reader's script is held back, so that the file is still opening however fast the computer is.
  await page.route('**/assets/jobs-*.js', () => {});
  await app.dropFile('slow.txt', '..\n..');
  await expect(page.getByRole('progressbar', { name: 'Opening slow.txt' })).toBeVisible();
  await app.expectAccessible();
  await app.button('Cancel').click();
  expect(await savedScene(app)).toEqual(before);
  await expect(app.tool('Undo')).toBeEnabled();
  await showLibrary(app);
  await expect(libraryTitles(app)).toHaveText(['Cave', STARTER]);
});

test('new scenes, pasted maps and examples each get a place of their own', async ({ app, page, context }) => {
  await app.menu('File', 'New scene…');
  await page.keyboard.type('Mine');
  await page.getByRole('dialog').getByLabel('Width').fill('9000');
  await app.button('Create').click();
  await expect(page.getByRole('alert')).toHaveText('Must be from 1 to 8,192.');
  await app.expectAccessible();
  await page.getByRole('dialog').getByLabel('Width').fill('3');
  await page.keyboard.press('Enter');
  await expectOpen(app, 'Mine');
  expect((await savedScene(app)).terrain).toEqual(Array(30).fill('###'));

  await context.grantPermissions(['clipboard-write']);
  await page.evaluate(() => navigator.clipboard.writeText('###\r\n#.#\r\n'));
  await page.keyboard.press('ControlOrMeta+V');
  await expectOpen(app, 'Pasted map');
  expect((await savedScene(app)).terrain).toEqual(['###', '#.#']);

  await app.menu('File', 'Paste a text map…');
  await page.keyboard.type('##\n#');
  await app.button('Open').click();
  await expect(page.getByRole('dialog').getByRole('alert')).toContainText(/line 2/i);
  await app.expectAccessible();
  await page.getByRole('dialog').getByRole('textbox').fill('##\n#.');
  await app.button('Open').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);

  for (const title of ['The Twilight Reliquary', STARTER]) {
    await app.button('Examples').click();
    if (title === STARTER) await app.expectAccessible();
    await page.getByRole('dialog').getByRole('button', { name: title }).click();
    await expectOpen(app, title);
  }
  await showLibrary(app);
  await expect(libraryTitles(app)).toHaveText(['The Twilight Reliquary', 'Pasted map', 'Pasted map', 'Mine', STARTER]);
});

test('a Foundry scene asks for its level and its picture, or takes the picture that came with it', async ({
  app,
  page,
}) => {
  const crypt = JSON.parse(String(sample('crypt.foundry.json')));
  const levels = [
    { _id: 'a', name: 'Ground' },
    { _id: 'b', name: 'Roof' },
  ];
  const walls = crypt.walls.map((wall, index) => ({ ...wall, levels: [index === 0 ? 'b' : 'a'] }));
  await app.dropFile('tower.json', JSON.stringify({ ...crypt, name: 'Tower', levels, walls }));
  await expect(page.getByRole('dialog', { name: 'Which level?' })).toBeVisible();
  await app.expectAccessible();
  await app.button('Roof').click();
  await choose(app, () => app.button('Choose the picture…').click(), { 'any.png': png(80, 40) });
  await expect(app.button('Choose the picture…')).toBeHidden();
  const tower = await savedScene(app);
  expect([tower.walls.length, tower.picture.data]).toEqual([1, Buffer.from(png(80, 40)).toString('base64')]);

  const files = { 'Old Crypt.webp': sample('floor.webp'), 'crypt.json': sample('crypt.foundry.json') };
  await choose(app, () => page.keyboard.press('ControlOrMeta+O'), files);
  await expectOpen(app, crypt.name);
  const data = sample('floor.webp').toString('base64');
  expect((await savedScene(app)).picture).toEqual({ rect: tower.picture.rect, data });
});

test('a picture is aligned by a drag in one undo step, aligned again and removed', async ({ app, page }) => {
  await app.openScene({ name: 'Blank', grid: { width: 30, height: 30 } });
  const file = { 'Inn.png': png(12 * 45, 9 * 45) };
  await choose(app, () => app.menu('Scene', 'Choose a map picture…'), file);
  const frame = await page.locator('.align-scroller svg').boundingBox();
  const square = frame.width / 12;
  await page.mouse.move(frame.x + 3 * square + 1, frame.y + 2 * square - 2);
  await page.mouse.down();
  await page.mouse.move(frame.x + 7 * square - 2, frame.y + 4 * square + 1, { steps: 3 });
  await page.mouse.up();
  await page.getByLabel('Squares across the box').fill('4');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('dialog').getByRole('status')).toContainText('12 × 9 cells');
  await app.expectAccessible();
  await app.button('Use in this scene').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  expect(await savedScene(app)).toMatchObject({ grid: { width: 12, height: 9 }, picture: { rect: [0, 0, 12, 9] } });
  await app.use('Undo');
  expect(await savedScene(app)).toEqual({
    format: 'torchlit',
    version: 1,
    name: 'Blank',
    grid: { width: 30, height: 30 },
  });
  await app.use('Redo');

  await app.menu('Scene', 'Align the picture…');
  await page.getByLabel('Squares across the picture').fill('24');
  await app.button('Align').click();
  await expect(page.getByRole('dialog')).toHaveCount(0);
  await reload(app);
  expect((await savedScene(app)).picture.rect).toEqual([0, 0, 24, 18]);
  await app.menu('Scene', 'Remove the picture');
  expect(await savedScene(app)).not.toHaveProperty('picture');

  await app.dropFile('Inn.png', file['Inn.png']);
  await page.getByLabel('Square size').fill('45');
  await app.button('Start a new scene').click();
  await expectOpen(app, 'Inn');
  expect(await savedScene(app)).toMatchObject({ grid: { width: 12, height: 9 }, picture: { rect: [0, 0, 12, 9] } });
});

test('a pack asks which scene, even if its first is broken, and a long one can be searched', async ({ app, page }) => {
  const scene = (number: number) => ({
    _id: `s${number}`,
    name: `Hall ${number}`,
    width: 300,
    height: 200,
    padding: 0,
  });
  const pack = (count: number) =>
    Array.from({ length: count }, (_, number) =>
      JSON.stringify({ ...scene(number), ...(number === 0 && { width: 0 }) }),
    ).join('\n');
  await app.dropFile('maps.db', pack(3));
  await expect(page.getByRole('dialog', { name: 'Which scene?' })).toBeVisible();
  await app.expectAccessible();
  await app.button('Hall 2').click();
  await expectOpen(app, 'Hall 2');
  await app.dropFile('maps.db', pack(30));
  await page.getByRole('combobox', { name: 'Find a scene' }).fill('27');
  await page.keyboard.press('Enter');
  await expectOpen(app, 'Hall 27');
});

test('pictures that are dropped on a campaign go to the maps that wait for them, or become maps', async ({
  app,
  page,
}) => {
  const waiting = (id: string) => ({
    id,
    terrain: ['....'],
    wantedPicture: { path: `maps/${id}.webp`, rect: [0, 0, 4, 1] },
  });
  const campaign = { format: 'torchlit-campaign', version: 1, name: 'Keep', maps: ['hall', 'vault'].map(waiting) };
  await app.dropFile('keep.json', JSON.stringify(campaign));
  await expectOpen(app, 'Keep');
  const pictures = {
    'vault.png': png(40, 10),
    'yard 2x3.png': png(140, 210),
    'hall.png': png(80, 20),
    'pit 3x2.png': png(210, 140),
  };
  await choose(app, () => app.menu('File', 'Open…'), pictures);
  for (const size of ['2 × 3', '3 × 2']) {
    await expect(page.getByRole('dialog')).toContainText(`The picture covers ${size} cells.`);
    await expect(app.button('Add the map')).toBeFocused();
    await page.keyboard.press('Enter');
  }
  await expect(page.getByRole('navigation', { name: 'Maps' }).getByRole('listitem')).toHaveCount(4);
  const widthOf = ({ picture }) => decode(Buffer.from(picture.data, 'base64')).width;
  expect((await savedScene(app)).maps.map(widthOf)).toEqual([80, 40, 140, 210]);
});

test("after a reload, a scene still has its report and its picture's place, and asks about a stranger", async ({
  app,
  page,
}) => {
  await app.dropFile('crypt.json', sample('crypt.foundry.json'));
  const report = page.getByRole('tabpanel', { name: 'Import' });
  await app.button('Done').click();
  await expect(report).toBeHidden();
  await app.menu('File', 'Show the import report');
  await expect(app.button('Make them solid')).toBeVisible();
  await reload(app);
  await app.menu('File', 'Show the import report');
  await expect(report).toContainText('1 proximity wall');
  await expect(report).toContainText('Drop old crypt.webp');

  await app.dropFile('portrait.png', png(50, 70));
  await expect(page.getByRole('dialog', { name: "Is this the scene's picture?" })).toBeVisible();
  await app.expectAccessible();
  await app.button('Cancel').click();
  expect(await savedScene(app)).not.toHaveProperty('picture');
  await app.dropFile('Old Crypt.png', png(50, 70));
  await expect(app.button('Choose the picture…')).toBeHidden();
  expect((await savedScene(app)).picture.rect).toEqual([-0.25, 0.5, 8, 4]);
});

test('a wall traced on a turned photograph stays on its mark when aligned again, and through both exports', async ({
  app,
  page,
}) => {
  const photo = await markedPicture({ width: 430, height: 330, at: [121, 171], side: 8, type: 'jpeg', orientation: 6 });
  await app.dropFile('Photo.jpg', photo);
  const setGrid = async (size: number, shift: number) => {
    for (const [label, value] of [
      ['Square size', size],
      ['Shift right', shift],
      ['Shift down', shift],
    ] as const) {
      await page.getByLabel(label).fill(String(value));
      await page.keyboard.press('Tab');
    }
  };
  await setGrid(50, 25);
  await app.button('Start a new scene').click();
  await expectOpen(app, 'Photo');
  await app.use('Wall');
  await app.click([3, 4]);
  await app.click([6, 4]);
  await page.keyboard.press('Escape');

  await app.menu('Scene', 'Align the picture…');
  await setGrid(37.3, 11);
  const [frame, wall] = await Promise.all(
    ['.align-scroller svg', '.align-walls'].map((part) =>
      page.locator(part).evaluate((element) => element.getBoundingClientRect().toJSON()),
    ),
  );
  expect(((wall.x - frame.x) * 430) / frame.width).toBeCloseTo(125, 0);
  await app.expectAccessible();
  await app.button('Align').click();

  const press = async (name: string) => (await downloadOf(app, () => app.button(name).click())).bytes;
  await app.menu('File', 'Export for a virtual tabletop…');
  expect(await missOf(await press('Download'), undefined)).toBeLessThan(1);
  await app.menu('File', 'Export for a virtual tabletop…');
  await app.button('Foundry VTT').click();
  expect(await missOf(await press('Download scene'), await press('Download picture'))).toBeLessThan(1);
});

test('a turned WebP comes in upright, unless walls may have been traced on it as it is stored', async ({
  app,
  page,
}) => {
  const photoOf = (orientation: number) =>
    markedPicture({ width: 400, height: 300, at: [96, 46], side: 8, type: 'webp', orientation });
  const exportedMark = async () => {
    await app.menu('File', 'Export for a virtual tabletop…');
    const { bytes } = await downloadOf(app, () => app.button('Download').click());
    const { width, height, at } = await findMark(Buffer.from(JSON.parse(String(bytes)).image, 'base64'));
    return [width, height, ...at.map(Math.round)];
  };
  await app.dropFile('Photo.webp', await photoOf(6));
  await page.getByLabel('Square size').fill('50');
  await page.keyboard.press('Tab');
  await app.button('Start a new scene').click();
  await expectOpen(app, 'Photo');
  expect(await exportedMark()).toEqual([400, 300, 100, 50]);

  for (const [orientation, ...mark] of [
    [2, 300, 50],
    [3, 300, 250],
    [8, 100, 50],
  ]) {
    const [name, data] = [`Turn ${orientation}`, Buffer.from(await photoOf(orientation)).toString('base64')];
    const scene = { format: 'torchlit', version: 1, name, grid: { width: 8, height: 6 }, picture: { data } };
    await app.dropFile('turned.torchlit.json', Buffer.from(JSON.stringify(scene)));
    await expectOpen(app, name);
    expect(await exportedMark()).toEqual([400, 300, ...mark]);
  }
});
