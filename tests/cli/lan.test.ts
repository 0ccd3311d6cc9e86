import { once } from 'node:events';
import { statSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { createConnection } from 'node:net';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { WebSocket } from 'ws';
import { Access, LOOPBACK, playersHosts } from '../../src/cli/server/access.ts';
import { addressed, CLOSED, PROTOCOL, SOCKET_PATHS } from '../../src/table/index.ts';
import { expectRefusal, HALL, workspace } from './run.ts';

const [ANN, BOB, WRONG] = ['a', 'b', 'c'].map((digit) => digit.repeat(32));
const STEP = { type: 'step', by: [1, 0] };
const ON_LOOPBACK = '--lan --listen 127.0.0.1 --host table.test';

async function serve(folder = workspace(), options = ON_LOOPBACK) {
  const server = folder.start(`serve hall.json ${options} --port 0`.replace('  ', ' '));
  const [line] = await once(server.child.stdout, 'data');
  const [, port, token] = /localhost:(\d+)\/(?:#gm=(\w+))?/.exec(line);
  const host = `127.0.0.1:${port}`;

  function connect(path: string, given: string, headers = {}) {
    const socket = new WebSocket(`ws://${host}${path}`, [PROTOCOL, given], {
      headers: { origin: `http://${host}`, ...headers },
    });
    onTestFinished(() => socket.terminate());
    const heard = [];
    socket.on(
      'message',
      (data: Buffer, isBinary) => data.length > 0 && heard.push(isBinary ? [...data] : JSON.parse(String(data))),
    );
    socket.on('error', (error) => heard.push(error.message));
    return {
      socket,
      heard,
      closed: new Promise((resolve) => socket.on('close', resolve)),
      say: (message) => socket.send(JSON.stringify(message)),
      hears: (message) => vi.waitFor(() => expect(heard).toContainEqual(message), 20_000),
    };
  }

  async function gmWith(...tokens: string[]) {
    const gm = connect(SOCKET_PATHS.gm, token);
    await gm.hears({ type: 'ready', origins: [`http://table.test:${port}`, `http://${host}`], lan: true });
    gm.say({ type: 'seats', tokens });
    gm.socket.ping();
    await once(gm.socket, 'pong');
    return gm;
  }

  async function sit(given: string) {
    const player = connect(SOCKET_PATHS.seat, given);
    await once(player.socket, 'open');
    return player;
  }
  return { ...server, host, port, token, connect, gmWith, sit };
}

test("the opened file needs the GM's token, which is private and outlasts a restart", async () => {
  const folder = workspace();
  const { host, token, child, ended } = await serve(folder);
  const fetchWith = (given: string) =>
    fetch(`http://${host}/opened-file`, { headers: { Authorization: `Bearer ${given}` } });
  for (const refused of [await fetch(`http://${host}/opened-file`), await fetchWith(WRONG)]) {
    expect([refused.status, refused.headers.get('X-File-Name'), await refused.text()]).toEqual([401, null, '']);
  }
  expect(await (await fetchWith(token)).text()).toBe(HALL);
  for (const page of ['', 'player.html']) {
    const response = await fetch(`http://${host}/${page}`);
    expect(response.headers.get('Content-Security-Policy')).toMatch(/^default-src 'self';/);
    expect(await response.text()).not.toMatch(new RegExp(`${token}|hall`));
  }
  expect(statSync(folder.path('.torchlit/gm-token')).mode & 0o077).toBe(process.platform === 'win32' ? 0o066 : 0);
  child.kill();
  await ended;
  expect((await serve(folder)).token).toBe(token);
  expect((await serve()).token).not.toBe(token);
});

test('each seat is passed its own packets, and the GM learns who asks', async () => {
  const { gmWith, sit } = await serve();
  const gm = await gmWith(ANN, BOB);
  const [ann, bob] = [await sit(ANN), await sit(BOB)];
  await gm.hears({ type: 'joined', connection: 2, token: BOB });
  for (const connection of [1, 2, 3]) gm.socket.send(addressed(connection, Uint8Array.of(connection)));
  bob.say(STEP);
  await gm.hears({ type: 'request', connection: 2, request: STEP });
  gm.say({ type: 'seats', tokens: [BOB] });
  expect(await ann.closed).toBe(CLOSED.wrongToken);
  await gm.hears({ type: 'left', connection: 1 });
  gm.socket.close();
  expect(await bob.closed).toBe(CLOSED.noGm);
  expect([ann.heard, bob.heard]).toEqual([[[1]], [[2]]]);
});

test("a wrong token gets no seat, and a seat's token is not the GM's", async () => {
  const { gmWith, connect, token } = await serve();
  expect(await connect(SOCKET_PATHS.seat, ANN).closed).toBe(CLOSED.noGm);
  const gm = await gmWith(ANN);
  for (const [path, given] of [
    [SOCKET_PATHS.seat, WRONG],
    [SOCKET_PATHS.seat, 'a'],
    [SOCKET_PATHS.seat, token],
    [SOCKET_PATHS.gm, ANN],
    ['/other', ANN],
  ]) {
    const stranger = connect(path, given);
    expect([await stranger.closed, stranger.heard]).toEqual([CLOSED.wrongToken, []]);
  }
  expect(gm.heard).toHaveLength(1);
  await gmWith(ANN);
  expect(await gm.closed).toBe(CLOSED.replaced);
});

test("another site's page and another host's name are refused", async () => {
  const { connect, token, host, port } = await serve();
  for (const headers of [
    { origin: 'http://other.test' },
    { origin: '' },
    { host: 'other.test', origin: 'http://other.test' },
  ]) {
    await connect(SOCKET_PATHS.gm, token, headers).hears('Unexpected server response: 403');
  }
  const statusAs = async (name: string) =>
    (await once(get(`http://${host}/`, { headers: { host: `${name}:${port}` } }), 'response'))[0].resume().statusCode;
  expect([await statusAs('table.test'), await statusAs('other.test')]).toEqual([200, 403]);
});

test('a bad message closes that one connection', async () => {
  const { gmWith, sit } = await serve();
  const gm = await gmWith(ANN, BOB);
  const bob = await sit(BOB);
  const TOO_BIG = 1009;
  for (const [messages, code] of [
    [['{"type":'], CLOSED.badMessage],
    [['{"type":"step","by":[2,0]}'], CLOSED.badMessage],
    [['{"type":"seats","tokens":[]}'], CLOSED.badMessage],
    [[addressed(1, Uint8Array.of(1))], CLOSED.badMessage],
    [[' '.repeat(5000)], TOO_BIG],
    [Array.from({ length: 500 }, () => '{"type":"undo"}'), CLOSED.tooFast],
  ]) {
    const ann = await sit(ANN);
    for (const message of messages) ann.socket.send(message);
    expect(await ann.closed).toBe(code);
  }
  bob.say(STEP);
  await gm.hears({ type: 'request', connection: 1, request: STEP });
  expect(gm.heard.filter(({ request }) => request?.type === 'undo').length).toBeLessThan(200);
  expect(bob.heard).toEqual([]);
});

test('a fifth screen on one seat takes the place of the first', async () => {
  const { gmWith, sit } = await serve();
  await gmWith(ANN);
  const first = await sit(ANN);
  for (let more = 0; more < 4; more++) await sit(ANN);
  expect(await first.closed).toBe(CLOSED.replaced);
});

test('without --lan there are no seats, and asking for them on that port says so', async () => {
  const folder = workspace();
  const { connect, port, token } = await serve(folder, '');
  const gm = connect(SOCKET_PATHS.gm, token);
  await gm.hears({ type: 'ready', origins: [], lan: false });
  gm.say({ type: 'seats', tokens: [ANN] });
  expect(await connect(SOCKET_PATHS.seat, ANN).closed).toBe(CLOSED.noGm);
  expectRefusal(folder.run(`serve ${ON_LOOPBACK} --port ${port}`), /already running .* without --lan/);
  expectRefusal(folder.run('serve --host table.test'), /need --lan/);
  expectRefusal(folder.run('serve --lan --listen kitchen'), /--listen: give one address/);
});

describe('letting phones join', () => {
  const OPEN = { type: 'open-lan' };
  const fileStatus = async (host: string, token = '') =>
    (await fetch(`http://${host}/opened-file`, { headers: { Authorization: `Bearer ${token}` } })).status;

  async function localFileStatus(host: string) {
    const [, local] = /"torchlit-local-file" content="(.*?)"/.exec(await (await fetch(`http://${host}/`)).text());
    return (await fetch(local, { headers: { Origin: `http://${host}` } })).status;
  }

  async function gmOf({ connect, token }) {
    const gm = connect(SOCKET_PATHS.gm, token);
    await gm.hears({ type: 'ready', origins: [], lan: false });
    return gm;
  }

  test("needs the GM's token, and from then on so does the file", async () => {
    const server = await serve(workspace(), '');
    const { host, port, token, connect, sit } = server;
    const stranger = connect(SOCKET_PATHS.gm, WRONG);
    stranger.socket.on('open', () => stranger.say(OPEN));
    expect([await stranger.closed, await localFileStatus(host)]).toEqual([CLOSED.wrongToken, 200]);

    const gm = await gmOf(server);
    for (const order of [{ type: 'seats', tokens: [ANN] }, OPEN, OPEN]) gm.say(order);
    await gm.hears({ type: 'ready', origins: playersHosts({}).map((name) => `http://${name}:${port}`), lan: true });
    expect([await localFileStatus(host), await fileStatus(host), await fileStatus(host, token)]).toEqual([
      401, 401, 200,
    ]);
    await sit(ANN);
    await gm.hears({ type: 'joined', connection: 1, token: ANN });
  });

  // Only there is a second address of the computer sure to exist, and to stand in the way of listening on all.
  test.runIf(process.platform === 'linux')(
    'opens the other addresses, or says why not and stays as it was',
    async () => {
      const server = await serve(workspace(), '');
      const other = `127.0.0.2:${server.port}`;
      await expect(fetch(`http://${other}/`)).rejects.toThrow('fetch failed');
      const holder = createServer().listen(Number(server.port), '127.0.0.2');
      onTestFinished(() => void holder.close());
      await once(holder, 'listening');
      const gm = await gmOf(server);
      gm.say(OPEN);
      await gm.hears({ type: 'problem', text: `Phones cannot join on port ${server.port}: address already in use` });
      expect(await localFileStatus(server.host)).toBe(200);

      await once(holder.close(), 'close');
      gm.say(OPEN);
      await gm.hears(expect.objectContaining({ lan: true }));
      expect((await fetch(`http://${other}/`)).headers.get('Server')).toBe('Torchlit');
    },
  );

  test.runIf(process.platform === 'linux')('is undone, which cuts off all who came by the network', async () => {
    const server = await serve(workspace(), '');
    const gm = await gmOf(server);
    for (const order of [{ type: 'seats', tokens: [ANN] }, OPEN]) gm.say(order);
    await gm.hears(expect.objectContaining({ lan: true }));
    const ann = await server.sit(ANN);
    // A request that is half sent is cut off too.
    const slow = createConnection(Number(server.port), '127.0.0.2').on('error', () => {});
    slow.resume().write('GET /opened-file HTTP/1.1\r\nHost: localhost\r\n');
    const cut = new Promise((resolve) => slow.on('close', resolve));
    await fetch(`http://127.0.0.2:${server.port}/`);

    gm.heard.length = 0;
    gm.say({ type: 'close-lan' });
    await gm.hears({ type: 'ready', origins: [], lan: false });
    await cut;
    expect([await ann.closed, slow.bytesRead]).toEqual([CLOSED.noGm, 0]);
    await expect(fetch(`http://127.0.0.2:${server.port}/`)).rejects.toThrow('fetch failed');
    expect(await (await server.sit(ANN)).closed).toBe(CLOSED.noGm);

    gm.say(OPEN);
    await gm.hears(expect.objectContaining({ lan: true }));
    await server.sit(ANN);
    await gm.hears({ type: 'joined', connection: 2, token: ANN });
  });
});

describe('--public-url', () => {
  const PUBLIC = 'https://far.test:8443';
  const PROXIED = { 'X-Forwarded-For': '127.0.0.1', 'X-Forwarded-Host': 'far.test:8443', 'X-Forwarded-Proto': 'https' };

  test('is in the links and the policy, and guards the file against requests that look local', async () => {
    const { host, connect, token } = await serve(workspace(), '--public-url HTTPS://Far.test:8443/game/');
    await connect(SOCKET_PATHS.gm, token).hears({ type: 'ready', origins: [`${PUBLIC}/game`], lan: false });
    const response = await fetch(`http://${host}/opened-file`, { headers: PROXIED });
    expect(response.status).toBe(401);
    expect(response.headers.get('Content-Security-Policy')).toContain(
      "connect-src 'self' blob: data: wss://far.test:8443;",
    );
    expect(new Access({ publicUrl: PUBLIC }).addresses).toEqual(LOOPBACK.addresses);
  });

  test('lets in the sockets of that page, whichever host the proxy names, and of no other', async () => {
    const { connect } = await serve(workspace(), `--public-url ${PUBLIC}`);
    for (const headers of [{ origin: PUBLIC }, { origin: PUBLIC, host: 'far.test' }]) {
      expect(await connect(SOCKET_PATHS.seat, ANN, headers).closed).toBe(CLOSED.noGm);
    }
    for (const headers of [
      { origin: 'https://far.test' },
      { origin: 'http://far.test:8443', host: 'far.test:8443' },
      { origin: PUBLIC, host: 'other.test' },
      { origin: 'https://other.test', 'X-Forwarded-Host': 'other.test' },
    ]) {
      await connect(SOCKET_PATHS.seat, ANN, { ...PROXIED, ...headers }).hears('Unexpected server response: 403');
    }
  });

  test.each([
    ['far.test', /whole address/],
    ['https://far.test;script-src', /whole address/],
    ['http://far.test', /give an https address/],
    ['https://me:secret@far.test', /without a user/],
    ['https://far.test/#gm', /without a user/],
  ])('refuses %s', (address, message) => {
    expectRefusal(workspace().run(`serve --port 0 --public-url ${address}`), message);
  });
});

test('a second server on the port points to the first, or says how that one differs', async () => {
  const folder = workspace({ 'hall.json': HALL, 'other.json': HALL });
  const { port, token } = await serve(folder);
  const again = (line: string, env = {}) => folder.run(`serve ${line} --port ${port}`, env);
  expect(again(`hall.json ${ON_LOOPBACK}`)).toMatchObject({
    status: 0,
    stdout: `Torchlit is already running at http://localhost:${port}/#gm=${token}\n`,
    stderr: expect.stringContaining('keeps the --listen and --host'),
  });
  expectRefusal(again(`other.json ${ON_LOOPBACK}`), /open other\.json from that page/);
  expect(again('hall.json').stdout).toContain(`#gm=${token}`);
  expectRefusal(again('--public-url https://far.test'), /without that --public-url/);
  const elsewhere = workspace().path('');
  expectRefusal(again(ON_LOOPBACK, { HOME: elsewhere, USERPROFILE: elsewhere }), /another GM's token/);
});

describe('on a network', () => {
  test('it listens on every IPv4 address, or on the one that is given', () => {
    expect(new Access({ lan: true }).addresses).toEqual(['0.0.0.0', '::1']);
    expect(new Access({ lan: true, listen: '192.168.1.20' }).addresses).toEqual([
      '192.168.1.20',
      ...LOOPBACK.addresses,
    ]);
  });

  test("a player's link names the home network's address first", () => {
    const at = (address: string, family = 'IPv4', internal = false) => [{ address, family, internal }];
    const interfaces = {
      lo: at('127.0.0.1', 'IPv4', true),
      docker: at('172.17.0.1'),
      six: at('fe80::1', 'IPv6'),
      wifi: at('192.168.1.20'),
    };
    expect(playersHosts({}, interfaces)).toEqual(['192.168.1.20', '172.17.0.1']);
  });
});
