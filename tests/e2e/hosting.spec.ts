import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { extname, join } from 'node:path';
import { test as base } from '@playwright/test';
import { appOn, CAVE, carve, expectOpen, expectSaved, reload, STARTER, savedScene } from './files-support.ts';
import { expect } from './support/app.ts';

const BUILT = 'dist/page';
const FOLDER = '/games/old%20keep/';
const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css', '.svg': 'image/svg+xml' };

/** A plain host has no use for the packed copies. */
const assets = () =>
  readdirSync(join(BUILT, 'assets')).flatMap((name) => (name.endsWith('.gz') ? [] : `assets/${name}`));

/** The built files by their paths. A `version` gives every asset another name, as a new build does, and marks the page. */
function build(version = '') {
  const renamed = (text) =>
    assets().reduce((all, path) => all.replaceAll(path.slice(7), version + path.slice(7)), text);
  const paths = [...assets(), ...readdirSync(BUILT).filter((name) => name !== 'assets')];
  const contentOf = (path) =>
    readFileSync(join(BUILT, path), 'latin1').replace('<html lang', `<html data-version="${version}" lang`);
  return new Map(paths.map((path) => [renamed(path), Buffer.from(renamed(contentOf(path)), 'latin1')]));
}

/** A plain static host that has the page in a folder, and that can go down. */
const test = base.extend({
  serviceWorkers: 'allow',
  host: async ({ context }, use) => {
    const host = { files: build(), isUp: true, missed: [], url: '' };
    const server = createServer((request, response) => {
      const [path] = request.url.split('?');
      const name = path.slice(FOLDER.length) || 'index.html';
      if (!host.isUp) request.destroy();
      else if (path.startsWith(FOLDER) && host.files.has(name)) {
        const headers = { 'Content-Type': TYPES[extname(name)] ?? 'text/plain', 'Cache-Control': 'no-store' };
        response.writeHead(200, headers).end(host.files.get(name));
      } else {
        host.missed.push(path);
        response.writeHead(404).end();
      }
    });
    await once(server.listen(0, '127.0.0.1'), 'listening');
    host.url = `http://127.0.0.1:${server.address().port}${FOLDER}`;
    const errors = [];
    context.on('weberror', (error) => errors.push(error.error()));
    await use(host);
    server.close().closeAllConnections();
    expect(errors).toEqual([]);
  },
});

/** For each stored build, the paths in it. */
const stored = (page) =>
  page.evaluate(async () => {
    const paths = async (name) =>
      (await (await caches.open(name)).keys()).map(({ url }) => url.slice(url.indexOf('assets/')));
    return Promise.all((await caches.keys()).map(paths));
  });

const keptOffline = (page) => page.waitForFunction(() => navigator.serviceWorker.controller !== null);
const expectVersion = (app, version) => expect(app.page.locator('html')).toHaveAttribute('data-version', version);

test('works under any path, and asks for nothing outside it', async ({ page, context, host }) => {
  const requested = [];
  context.on('request', (request) => requested.push(request.url()));
  const app = await appOn(page, host.url);
  await expectOpen(app, STARTER);
  await app.openScene(CAVE);
  await keptOffline(page);
  expect(requested.filter((url) => !url.startsWith(host.url) && !/^(blob|data):/.test(url))).toEqual([]);
  expect(host.missed).toEqual([]);
  expect((await stored(page)).map((paths) => paths.sort())).toEqual([assets().sort()]);
});

test('works offline after one visit: the scene, its light, importing, the examples and the TV', async ({
  page,
  host,
}) => {
  const app = await appOn(page, host.url);
  await keptOffline(page);
  host.isUp = false;
  await app.goto(`${host.url}?from=bookmark`);
  await expectOpen(app, STARTER);
  await app.openScene({ grid: { width: 20, height: 12 }, lights: [{ at: [8.5, 5.5] }] });
  await app.expectCell([9, 5], 'Bright');
  await app.menu('File', 'Examples…');
  await page.getByRole('dialog').getByRole('button', { name: /Road/ }).click();
  await expect(page).toHaveTitle(/Road/);
  const [tv] = await Promise.all([
    page.context().waitForEvent('page'),
    page.getByRole('banner').getByRole('button', { name: /TV/ }).click(),
  ]);
  await expect(tv.locator('canvas')).toBeVisible();
});

test('an update leaves an open page alone, and comes with the next reload', async ({ page, context, host }) => {
  const app = await appOn(page, host.url);
  await keptOffline(page);
  host.files = build('next-');
  await page.evaluate(async () => (await navigator.serviceWorker.ready).update());
  await expect.poll(() => page.evaluate(async () => Boolean((await navigator.serviceWorker.ready).waiting))).toBe(true);

  // Opening a file loads a worker that the host no longer has.
  await app.openScene(CAVE);
  await carve(app, [2, 3]);
  await expectVersion(app, '');
  for (const isUp of [true, false]) {
    host.isUp = isUp;
    await reload(app);
    await expectVersion(app, 'next-');
    expect((await savedScene(app)).terrain[3]).toBe('##.#####');
  }

  // The earlier build goes once no page can need it.
  const update = context.serviceWorkers().at(-1);
  await page.close();
  const areOfUpdate = async () => (await stored(update)).map((paths) => paths.every((path) => path.includes('next-')));
  await expect.poll(areOfUpdate).toEqual([true]);
});

test('an update that arrives in part is not kept', async ({ page, host }) => {
  const app = await appOn(page, host.url);
  await keptOffline(page);
  host.files = build('next-');
  host.files.delete([...host.files.keys()].find((path) => path.includes('simulation')));
  await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    await registration.update();
    while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 50));
  });
  host.isUp = false;
  await reload(app);
  await expectVersion(app, '');
  expect(await stored(page)).toHaveLength(1);
});

test('one server after another on a port each shows its own file, and none is kept', async ({ page }, info) => {
  mkdirSync(info.outputDir, { recursive: true });
  let [url, port] = ['', '0'];
  for (const name of ['First', 'Second']) {
    writeFileSync(info.outputPath(name), JSON.stringify({ format: 'torchlit', version: 1, ...CAVE, name }));
    const server = spawn(process.execPath, ['dist/cli.js', 'serve', info.outputPath(name), '--port', port]);
    const ended = once(server, 'exit');
    try {
      [url, port] = /http:\/\/localhost:(\d+)\//.exec(String(await once(server.stdout, 'data')));
      const app = await appOn(page, url);
      await expectOpen(app, name);
      await expectSaved(app);
      await keptOffline(page);
    } finally {
      server.kill();
      await ended;
    }
  }
  await expectOpen(await appOn(page, url), 'Second');
  await expect(page.locator('meta[name^="torchlit"]')).toHaveCount(0);
  expect((await stored(page)).flat().sort()).toEqual(assets().sort());
});

test('works without a complaint where the context is not secure', async ({ page, context, host }) => {
  const complaints = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  await context.route('http://table.test/**', (route) => {
    const name = new URL(route.request().url()).pathname.slice(1) || 'index.html';
    return route.fulfill({ contentType: TYPES[extname(name)], body: host.files.get(name) });
  });
  const app = await appOn(page, 'http://table.test/');
  await expectSaved(app);
  expect(await page.evaluate(() => [isSecureContext, 'serviceWorker' in navigator])).toEqual([false, false]);
  expect(complaints).toEqual([]);
});
