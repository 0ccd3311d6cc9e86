import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { encode } from 'fast-png';
import { expect, onTestFinished, test } from 'vitest';
import { openFile } from '../../src/formats/index.ts';
import { expectRefusal, HALL, sceneFile, workspace } from './run.ts';

const FILE_TAG = '<meta name="torchlit-file" content="opened-file">';

/** Starts a server on a free port. */
async function serve({ start }, line: string) {
  const server = start(`${line} --port 0`);
  const failure = server.ended.then(({ stderr }) => Promise.reject(new Error(stderr)));
  const [text] = await Promise.race([once(server.child.stdout, 'data'), failure]);
  const [, address, port, token] =
    /^Torchlit is running at (http:\/\/localhost:(\d+)\/)#gm=(\w{32})\n$/.exec(text) ?? [];
  const asGm = { Authorization: `Bearer ${token}` };
  return { ...server, address, port, token, asGm, file: () => fetch(`${address}opened-file`, { headers: asGm }) };
}

async function statusOf(address: string, options: object) {
  const [response] = await once(get(address, options), 'response');
  return response.resume().statusCode;
}

test('serves the page and its script under a policy without eval or other hosts', async () => {
  const { address } = await serve(workspace(), 'serve');
  const response = await fetch(address);
  const html = await response.text();
  expect(html).not.toContain('torchlit-file');
  expect(response.headers.get('Content-Security-Policy')).toMatch(/^default-src 'self';/);
  expect(response.headers.get('Content-Security-Policy')).not.toMatch(/unsafe|\*|http/);

  const script = await fetch(new URL(/src="([^"]+)"/.exec(html)?.[1] ?? '', address));
  expect(script.headers.get('Content-Type')).toContain('javascript');
  expect((await fetch(`${address}opened-file`)).status).toBe(404);
});

test('sends the code packed to a browser that takes gzip, and plain to any other', async () => {
  const { address } = await serve(workspace(), 'serve');
  const script = new URL(/src="([^"]+)"/.exec(await (await fetch(address)).text())?.[1] ?? '', address);
  const [packed, plain] = await Promise.all(
    ['gzip, deflate', 'identity'].map((encodings) => fetch(script, { headers: { 'Accept-Encoding': encodings } })),
  );
  const headers = (name: string) => [packed, plain].map((response) => response.headers.get(name));
  expect(headers('Content-Encoding')).toEqual(['gzip', null]);
  expect(headers('Content-Type')).toEqual(['text/javascript', 'text/javascript']);
  expect(headers('Vary')).toEqual(['Accept-Encoding', 'Accept-Encoding']);
  expect(Number(headers('Content-Length')[0])).toBeLessThan(0.4 * Number(headers('Content-Length')[1]));
  expect(await packed.text()).toBe(await plain.text());
});

test('hands the page its file, also with no command named', async () => {
  const { address, file } = await serve(workspace({ 'Höhle洞.json': HALL }), 'Höhle洞.json');
  for (const path of ['', 'index.html', '?view=tv'])
    expect(await (await fetch(address + path)).text()).toContain(FILE_TAG);
  const response = await file();
  expect(await response.text()).toBe(HALL);
  expect(decodeURIComponent(response.headers.get('X-File-Name') ?? '')).toBe('Höhle洞.json');
});

test('hands the page a finished scene when a picture is added to the file', async () => {
  const picture = encode({ width: 7, height: 2, channels: 1, data: new Uint8Array(14) });
  const { file } = await serve(workspace({ 'hall.json': HALL, picture }), 'hall.json --picture picture');
  const { scene } = openFile(new Uint8Array(await (await file()).arrayBuffer()));
  expect(scene.picture).toEqual({ type: 'png', bytes: picture, rect: [0, 0, 7, 2] });
});

test("a file's key follows its path and its content", async () => {
  const folder = workspace({ 'a.json': HALL, 'b.json': HALL });
  const keyOf = async (name: string) => (await (await serve(folder, name)).file()).headers.get('X-File-Key');
  const key = await keyOf('a.json');
  expect(await keyOf('./a.json')).toBe(key);
  expect(await keyOf('b.json')).not.toBe(key);
  writeFileSync(folder.path('a.json'), sceneFile({ terrain: ['.'] }));
  expect(await keyOf('a.json')).not.toBe(key);
});

test('answers only reads of the page that are addressed to this computer, and outlives odd requests', async () => {
  const { address, port, asGm } = await serve(workspace(), 'hall.json');
  const file = `${address}opened-file`;
  expect(await statusOf(file, { headers: { Host: `localhost.example:${port}` } })).toBe(403);
  expect(await statusOf(file, { method: 'POST' })).toBe(405);
  for (const path of ['/hall.json', '/../cli.js', '/%2e%2e/cli.js', '/%', '/%00']) {
    expect(await statusOf(address, { path }), path).toBe(404);
  }
  expect(await statusOf(address, { path: '/index', headers: { Range: 'bytes=5-2' } })).toBe(200);
  expect(await statusOf(file, { headers: { ...asGm, Host: `127.0.0.1:${port}` } })).toBe(200);
});

test("without the token the file is not on the page's port, to which a proxy leads, but on one of its own", async () => {
  const { address, port } = await serve(workspace(), 'hall.json');
  const ours = { Origin: `http://localhost:${port}` };
  const refused = await fetch(`${address}opened-file`, { headers: ours });
  expect([refused.status, refused.headers.get('X-File-Name'), await refused.text()]).toEqual([401, null, '']);

  const page = await fetch(address);
  const [, local] = /"torchlit-local-file" content="(http:\/\/127\.0\.0\.1:\d+\/)"/.exec(await page.text());
  expect(new URL(local).port).not.toBe(port);
  expect(page.headers.get('Content-Security-Policy')).toContain(`connect-src 'self' blob: data: ${local};`);
  expect(await (await fetch(local, { headers: ours })).text()).toBe(HALL);
  expect(await statusOf(local, { headers: { Origin: 'https://other.test' } })).toBe(401);
  expect(await statusOf(local, { headers: { ...ours, Host: 'other.test' } })).toBe(403);
});

test('points to a Torchlit that holds the port, and fails if that one lacks the file', async () => {
  const folder = workspace({ 'hall.json': HALL, 'other.json': HALL });
  const { address, port, token } = await serve(folder, 'hall.json');
  const running = { status: 0, stdout: `Torchlit is already running at ${address}#gm=${token}\n` };
  expect(folder.run(`--port ${port}`)).toMatchObject(running);
  expect(folder.run(`hall.json --port ${port}`)).toMatchObject(running);
  expectRefusal(folder.run(`other.json --port ${port}`), /already running.*other\.json/);
});

test.each([
  ['answers', (_, response) => response.end()],
  ['never answers', () => {}],
])('names --port when a program that %s holds the port', async (_, listener) => {
  const other = createServer(listener).listen(0, '127.0.0.1');
  onTestFinished(() => void other.close());
  await once(other, 'listening');
  expectRefusal(await workspace().start(`serve --port ${other.address().port}`).ended, /Another program.*--port/);
});

test('refuses a broken file or port before it starts', () => {
  const { run } = workspace({ 'cut.json': HALL.slice(0, 80) });
  expectRefusal(run('serve cut.json --port 0'), /cut\.json: /);
  expectRefusal(run('serve --port 70000'), /65535/);
});

test('runs where it cannot keep the token, and says so', async () => {
  const { address, child, ended } = await serve(workspace({ '.torchlit': 'a file in the way' }), 'serve');
  expect((await fetch(address)).status).toBe(200);
  child.kill();
  expect((await ended).stderr).toContain('token will last only until this server stops');
});

test('stops at Ctrl+C', async () => {
  const { child, ended, address } = await serve(workspace(), 'serve');
  child.kill('SIGINT');
  expect((await ended).signal).toBe('SIGINT');
  await expect(fetch(address)).rejects.toThrow('fetch failed');
});
