// An evening in a stock Firefox, which Playwright cannot drive: the GM's page, the TV and a phone.
// It passes through what browsers differ in: shaders, pictures in workers, storage, windows, touch and downloads.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { launch } from 'puppeteer-core';
import sharp from 'sharp';
import { eventually, Screen } from './screen.mjs';

/** Not localhost, so that the phone's page is as insecure a context as one on a home network. */
const PLAYERS_HOST = 'table.test';

/** Two green rooms in black ink, with a doorway between them at 6,3. */
const PICTURE = `<svg xmlns="http://www.w3.org/2000/svg" width="600" height="400" viewBox="0 0 12 8">
  <rect width="12" height="8" fill="#a0f0a0" />
  <path d="M1 1H11V7H1ZM6 1V3M6 4V7" fill="none" stroke="#000" stroke-width="0.2" />
</svg>`;

const isLitPicture = ([red, green, blue]) => green > 120 && green > red && green > blue;
const isDark = (colour) => Math.max(...colour) < 120;
const isUnseen = (colour) => Math.max(...colour) < 25;
const isFirelit = ([red, , blue]) => red > 110 && red > blue + 30;

async function prepare(gm) {
  await gm.expectText(/The Hall of Eight Pillars/);
  await gm.expectColour([17.5, 14.5], isFirelit);

  await gm.drop('Cellar 12x8.png', await sharp(Buffer.from(PICTURE)).png().toBuffer());
  await gm.press('Start a new scene');
  await gm.expectText(/Click a wall in the picture/);
  await gm.expectColour([3.5, 3.5], isLitPicture);
  await gm.click(await gm.pointOf([3.5, 7]));
  await gm.press('Add the walls', 'Add 1 door', 'Done');
  await gm.page.select('header select', 'shadowdark');

  await gm.press('Creature');
  await gm.click(await gm.pointOf([4.5, 3.5]));
  await gm.press('Give a light');
  await eventually(() => gm.page.focus(':popover-open input'));
  await gm.page.keyboard.type('torch\n');
  await gm.expectText(/1 h left/);
  await gm.expectText(/Saved/);
  await gm.page.reload();
  await gm.expectText(/Cellar/);
  await gm.expectColour([3.5, 4.5], isLitPicture);
  await gm.expectColour([7.5, 3.5], isDark);
}

/** The players' screens count places from where the character stood, which is 4,3. */
async function play(gm, browser, screenOf) {
  const before = await browser.pages();
  await gm.press('Open the TV window');
  const tv = screenOf(
    await eventually(
      async () => (await browser.pages()).find((page) => !before.includes(page)) ?? assert.fail('No TV'),
    ),
  );
  await tv.expectColour([-0.5, 1.5], isLitPicture);
  await tv.expectColour([3.5, 0.5], isUnseen);

  await gm.press('Table', "Human's link");
  const link = await eventually(() => gm.page.$eval('.seat-link input', ({ value }) => value));
  await gm.press('Close');
  const phone = screenOf(await (await browser.createBrowserContext()).newPage());
  await phone.page.setViewport({ width: 360, height: 640 });
  await phone.page.goto(link);
  assert.equal(await phone.page.evaluate(() => isSecureContext), false);
  await phone.expectColour([-0.5, 1.5], isLitPicture);
  const finger = await phone.page.touchscreen.touchStart(...(await phone.pointOf([0.5, 0.5])));
  await finger.move(...(await phone.pointOf([1.5, 0.5])));
  await finger.end();
  await phone.page.touchscreen.tap(...(await phone.middleOf('Open the door')));
  await phone.expectColour([3.5, 0.5], isLitPicture);
  await tv.expectColour([3.5, 0.5], isLitPicture);
  await gm.expectColour([7.5, 3.5], isLitPicture);

  await gm.press('Play', 'Advance an hour');
  await phone.expectText(/Used up/);
  await tv.expectColour([3.5, 0.5], isDark);
  await gm.press('Undo');
}

async function exportHandout(gm, folder) {
  await gm.press('File', 'Export a map for players or print…', 'Download');
  const handout = await eventually(() =>
    sharp(
      readFileSync(
        join(
          folder,
          readdirSync(folder).find((name) => name.endsWith('-players.png')),
        ),
      ),
    )
      .raw()
      .toBuffer({ resolveWithObject: true }),
  );
  const { width, height, channels } = handout.info;
  assert.deepEqual([width, height], [12 * 70, 8 * 70]);
  const colourAt = (x, y) => [...handout.data.subarray((y * 70 * width + x * 70) * channels).subarray(0, 3)];
  assert.ok(isDark(colourAt(3, 7)) && !isUnseen(colourAt(3.5, 3.5)), 'The export lacks the picture.');
}

const folder = mkdtempSync(join(tmpdir(), 'torchlit-firefox-'));
const server = spawn(
  process.execPath,
  ['dist/cli.js', 'serve', '--port', '0', '--lan', '--listen', '127.0.0.1', '--host', PLAYERS_HOST],
  { env: { ...process.env, HOME: folder } },
);
let browser;
try {
  const [line] = await once(server.stdout, 'data');
  browser = await launch({
    browser: 'firefox',
    executablePath: process.env.FIREFOX_PATH,
    headless: false,
    defaultViewport: null,
    extraPrefsFirefox: {
      'webgl.force-enabled': true,
      'ui.prefersReducedMotion': 1,
      'network.proxy.type': 0,
      'network.dns.localDomains': PLAYERS_HOST,
      'browser.download.folderList': 2,
      'browser.download.dir': folder,
      'browser.download.alwaysOpenPanel': false,
    },
  });
  const errors = [];
  const screenOf = (page) => new Screen(page, errors);
  const gm = screenOf((await browser.pages())[0]);
  await gm.page.setViewport({ width: 1024, height: 640 });
  await gm.page.goto(/http\S+/.exec(String(line))[0]);
  await prepare(gm);
  await play(gm, browser, screenOf);
  await exportHandout(gm, folder);
  assert.deepEqual(errors, []);
  console.log(`An evening was played in ${await browser.version()}.`);
} finally {
  await browser?.close();
  server.kill();
  rmSync(folder, { recursive: true });
}
