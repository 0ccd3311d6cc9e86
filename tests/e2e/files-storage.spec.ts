import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { strFromU8, unzipSync } from 'fflate';
import {
  appOn,
  CAVE,
  carve,
  downloadOf,
  expectOpen,
  expectSaved,
  libraryTitles,
  pressOn,
  reload,
  STARTER,
  savedScene,
  showLibrary,
} from './files-support.ts';
import { expect, test } from './support/app.ts';

const firstRow = async (app) => (await savedScene(app)).terrain[1];

test('a reload brings back the last edit, even one that the database never got', async ({ app, page }) => {
  await expectOpen(app, STARTER);
  await app.openScene(CAVE);
  await carve(app, [1, 1]);
  await reload(app);
  expect(await firstRow(app)).toBe('#.######');

  // A transaction that never ends holds up every write until the page is gone.
  await page.evaluate(() => {
    indexedDB.open('torchlit').onsuccess = ({ target }) => {
      const entries = target.result.transaction('entries', 'readwrite').objectStore('entries');
      const spin = () => (entries.count().onsuccess = spin);
      spin();
    };
  });
  await carve(app, [3, 1]);
  await expect(page.locator('.save-state')).toHaveText('Saving…');
  await reload(app);
  expect(await firstRow(app)).toBe('#.#.####');
});

test('a crash loses nothing that was shown as saved', async ({ app, page, context }) => {
  await app.openScene(CAVE);
  await carve(app, [1, 1]);
  await expectSaved(app);
  const session = await context.newCDPSession(page);
  const crashed = page.waitForEvent('crash');
  session.send('Page.crash').catch(() => {});
  await crashed;
  const next = await appOn(await context.newPage());
  await expectOpen(next, 'Cave');
  expect(await firstRow(next)).toBe('#.######');
});

test("two tabs take in each other's edits", async ({ app, context }) => {
  await app.openScene(CAVE);
  const other = await appOn(await context.newPage());
  await expectOpen(other, 'Cave');
  for (const [tab, x] of [
    [other, 1],
    [app, 3],
    [other, 5],
  ] as const) {
    await carve(tab, [x, 1]);
    await expectSaved(tab);
  }
  await app.expectCell([5, 1], 'Darkness');
  await reload(other);
  await expectOpen(other, 'Cave');
  expect([await firstRow(app), await firstRow(other)]).toEqual(['#.#.#.##', '#.#.#.##']);
});

test('full storage is reported, guards the scene, and is used again when it has room', async ({ app, page }) => {
  await app.openScene(CAVE);
  const restore = await page.evaluateHandle(() => {
    const put = Object.getOwnPropertyDescriptor(IDBObjectStore.prototype, 'put');
    IDBObjectStore.prototype.put = () => {
      throw new DOMException('', 'QuotaExceededError');
    };
    return () => void Object.defineProperty(IDBObjectStore.prototype, 'put', put);
  });
  await carve(app, [1, 1]);
  await expect(app.notices).toContainText('storage is full');
  await expect(app.button('Not saved')).toBeVisible();

  await app.dropFile('other.txt', '..\n..');
  await expect(page.getByRole('dialog', { name: 'This scene is not saved' })).toBeVisible();
  await app.expectAccessible();
  await app.button('Cancel').click();
  const { bytes } = await downloadOf(app, () => app.button('Download').click());
  expect(JSON.parse(String(bytes)).terrain[1]).toBe('#.######');

  await restore.evaluate((run) => run());
  await expectSaved(app);
});

test('with storage refused, the page works, says so, and warns before it closes', async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException('', 'SecurityError');
    };
    for (const name of ['indexedDB', 'localStorage', 'sessionStorage']) Object.defineProperty(window, name, { get });
  });
  const app = await appOn(page);
  await expect(app.notices).toContainText('refuses to store');
  await app.openScene(CAVE);
  await carve(app, [1, 1]);
  const [warning] = await Promise.all([page.waitForEvent('dialog'), page.close({ runBeforeUnload: true })]);
  expect(warning.type()).toBe('beforeunload');
  await warning.dismiss();
  expect(await firstRow(app)).toBe('#.######');
});

test('a stored scene that cannot be read is kept and offered as a file', async ({ app, page }) => {
  await app.openScene(CAVE);
  await carve(app, [1, 1]);
  await expectSaved(app);
  await page.evaluate(
    () =>
      new Promise((resolve) => {
        indexedDB.open('torchlit').onsuccess = ({ target }) => {
          const transaction = target.result.transaction('journal', 'readwrite');
          transaction.objectStore('journal').openCursor().onsuccess = (found) => found.target.result.update('{"ty');
          transaction.oncomplete = () => resolve(null);
        };
      }),
  );
  await reload(app);
  await expectOpen(app, STARTER);
  await expect(app.notices).toContainText('"Cave" cannot be read');
  const { bytes } = await downloadOf(app, () => app.button('Download it').click());
  expect(JSON.parse(strFromU8(unzipSync(bytes)['scene.torchlit.json'])).maps[0].terrain).toEqual(CAVE.terrain);
  await showLibrary(app);
  await expect(libraryTitles(app)).toHaveText(['Cave', STARTER]);
});

test('the library renames, duplicates, deletes, restores after a reload, and erases', async ({ app, page }) => {
  await app.openScene(CAVE);
  await carve(app, [1, 1]);
  await showLibrary(app);
  await expect(page.getByRole('listitem', { name: 'Cave' }).locator('img')).toBeVisible();
  await pressOn(app, 'Cave', 'Duplicate');
  for (const [from, to] of [
    ['Cave (copy)', '<b>Lair</b>'],
    ['Cave', 'Grotto'],
  ]) {
    await pressOn(app, from, 'Rename');
    await page.keyboard.type(to);
    await page.keyboard.press('Enter');
  }
  await expectOpen(app, 'Grotto');
  await pressOn(app, 'Grotto', 'Delete');
  await expectOpen(app, '<b>Lair</b>');
  await pressOn(app, STARTER, 'Delete');
  await expect(libraryTitles(app)).toHaveText(['<b>Lair</b>']);
  await app.expectAccessible();

  await reload(app);
  await showLibrary(app);
  await pressOn(app, 'Grotto', 'Restore');
  await expect(libraryTitles(app)).toHaveText(['Grotto', '<b>Lair</b>']);
  await pressOn(app, STARTER, 'Erase…');
  await pressOn(app, STARTER, 'Erase for good');
  await expect(page.getByRole('list', { name: 'Deleted scenes' })).toBeHidden();
  await pressOn(app, 'Grotto', 'Grotto');
  await expectOpen(app, 'Grotto');
  expect(await firstRow(app)).toBe('#.######');
});

test('under `serve FILE`, a reload and a new tab resume the edited copy, and a proxy gets none', async ({
  page,
  context,
  baseURL,
}, info) => {
  const port = Number(new URL(baseURL).port) + 1;
  const file = info.outputPath('caverne é.txt');
  mkdirSync(info.outputDir, { recursive: true });
  writeFileSync(file, CAVE.terrain.join('\n'));
  const server = spawn(process.execPath, ['dist/cli.js', 'serve', file, '--port', String(port)]);
  const proxy = createServer();
  try {
    await once(server.stdout, 'data');
    const app = await appOn(page, `http://localhost:${port}/`);
    await expectOpen(app, 'caverne é');
    await carve(app, [1, 1]);
    await reload(app);
    expect(await firstRow(app)).toBe('#.######');

    const next = await appOn(await context.newPage(), page.url());
    await expect(next.notices).toContainText('your edited copy of caverne é.txt');
    await next.button('Open the original').click();
    await expect(next.page.getByText('What came in')).toBeVisible();
    expect(await firstRow(next)).toBe('########');

    // A proxy that hides itself: it adds no header, and puts in the server's own host.
    proxy.on('request', ({ url: path, method, headers }, response) => {
      const options = { port, path, method, headers: { ...headers, host: `localhost:${port}` } };
      request(options, (answer) => answer.pipe(response.writeHead(answer.statusCode, answer.headers))).end();
    });
    await once(proxy.listen(0, '127.0.0.1'), 'listening');
    const far = await context.newPage();
    await far.goto(`http://127.0.0.1:${proxy.address().port}/`);
    await expect(far.getByText('To get its file, open the whole address')).toBeVisible();
    await far.close();
  } finally {
    proxy.close().closeAllConnections();
    server.kill();
  }
});
