// A long seeded series of random gestures. SOAK_ROUNDS sets its length, and SOAK_SEED picks another series.
import { writeFileSync } from 'node:fs';
import { RULESETS } from '../../src/rules/index.ts';
import { randomFrom } from '../support/random.ts';
import { appOn, expectSaved, reload, savedFile, savedScene } from './files-support.ts';
import { panelOf, playBy } from './panel.ts';
import { type App, expect, type Place, test } from './support/app.ts';
import { countGraphics, memoryOfPage, memoryOfWorker } from './support/memory.ts';

const ROUNDS = Number(process.env.SOAK_ROUNDS ?? 2);
const SEED = Number(process.env.SOAK_SEED ?? 1);
const GESTURES_A_ROUND = 28;
/** The page gives up on a worker that fails again and again within half a minute, so its clock skips that. */
const BETWEEN_KILLS_MS = 31_000;
/** What the second half of the series may add: compiled code still grows a little. */
const ALLOWED_GROWTH = { bytes: 4 * 2 ** 20, nodes: 500, listeners: 100 };
/** Bytes of the worker's heap and array buffers, and counts of WebGL's objects. */
const ALLOWED_IN_A_LAP = { heap: 512 * 2 ** 10, arrays: 16 * 2 ** 10, textures: 0, buffers: 0 };

const TOOL_KEYS = ['b', 'r', 'w', 'w', 'd', 'l', 'l', 'c', 'z', 'e', 'm'];
const COMMAND_KEYS = [
  ...['z', 'Shift+z', 'd', 'c', 'x', 'v'].map((key) => `ControlOrMeta+${key}`),
  ...'Delete ArrowLeft ArrowRight ArrowUp ArrowDown Escape 1 2 p g + - PageUp PageDown'.split(' '),
];

/** The starter above a cave of its own shape, with a lurker, magical darkness and painted ground. */
function campaignFrom({ format: _format, rules, creatures, lights, ...scene }) {
  const { version: _version, ...map } = scene;
  const cave = {
    ...map,
    id: 'cave',
    name: 'Cave',
    rock: 'rough',
    ground: map.terrain.map((row, y) => 'eg~'[y % 3].repeat(row.length)),
    lights: lights.filter(({ at }) => at),
    creatures: [{ id: 'lurker', cell: [18, 17], stealth: 12 }],
    zones: [{ kind: 'darkness', circle: { at: [20.5, 12.5], radius: 10 } }],
  };
  return { format: 'torchlit-campaign', name: 'Soak', rules, maps: [{ ...map, id: 'hall', creatures, lights }, cave] };
}

const mapButtons = ({ page }: App) => page.getByRole('navigation', { name: 'Maps' }).locator('li button');

async function leaveView(app: App) {
  if (await app.button("Back to the GM's view").isVisible()) await app.button("Back to the GM's view").click();
}

/** Sends the party of the first map that has any to the other. */
async function travel(app: App, place: Place) {
  await leaveView(app);
  await mapButtons(app)
    .filter({ has: app.page.locator('.party') })
    .first()
    .click();
  const isInCave = (await mapButtons(app).last().getAttribute('aria-pressed')) === 'true';
  for (const key of ['v', 'Escape', 'ControlOrMeta+k']) await app.map.press(key);
  await app.page
    .getByRole('combobox', { name: 'Search the commands' })
    .fill(`Send the party to ${isInCave ? 'The Hall' : 'Cave'}`);
  await app.page.keyboard.press('Enter');
  await expect(app.page.getByText('Click where to send the party.')).toBeVisible();
  await app.map.press('0');
  await app.settled();
  await app.click(place);
  await expect(
    mapButtons(app)
      .nth(isInCave ? 0 : 1)
      .locator('.party'),
  ).toBeVisible();
}

/** Starts the clock, and has a minute go by at once. Gives what stops it and tells the least and the most that it ran. */
async function runClock({ map, page }: App) {
  const around = async (): Promise<number[]> => {
    const before = await page.evaluate(() => Date.now());
    await map.press('Shift+T');
    return [before, await page.evaluate(() => Date.now())];
  };
  const started = await around();
  await page.evaluate(() => {
    const now = Date.now.bind(Date);
    Date.now = () => now() + 60_000;
  });
  return async () => {
    const stopped = await around();
    return [Math.floor((stopped[0] - started[1]) / 1000), (stopped[1] - started[0]) / 1000];
  };
}

/** No undo takes real time back. */
const timeless = (file: string) =>
  JSON.parse(file, (field, value) => (['clock', 'burnt'].includes(field) ? undefined : value));

/** Gives a function that makes one gesture. `midway` happens while the pointer is down. */
function gesturesOn(app: App, seed: number, { grid, terrain, creatures, lights, walls }) {
  const { int, chance, pick, some } = randomFrom(seed);
  const { keyboard, mouse } = app.page;
  const [width, height] = [grid?.width ?? terrain[0].length, grid?.height ?? terrain.length];
  const things: Place[] = [
    ...creatures.map(({ cell: [x, y] }) => [x + 0.5, y + 0.5]),
    ...lights.flatMap(({ at }) => (at ? [at] : [])),
    ...walls.flatMap(({ from, to }) => [from, [(from[0] + to[0]) / 2, (from[1] + to[1]) / 2]]),
  ];
  const anywhere = (): Place => [int(0, width * 4) / 4, int(0, height * 4) / 4];
  const near = ([x, y]: Place): Place => [x + int(-20, 20) / 4, y + int(-20, 20) / 4];

  async function drag(key: string, midway?: () => Promise<unknown>) {
    const start = chance(key === 'v' ? 0.8 : 0.3) ? pick(things) : anywhere();
    const path = some(midway ? 1 : 0, 3, () => near(start));
    const interruption = chance(0.15) && pick(['Escape', 'ControlOrMeta+z', 'Delete', 'l', '2']);
    const modifier = chance(0.15) && pick(['Shift', 'Alt']);
    things.push(path.at(-1) ?? start);
    await keyboard.press(key);
    const { x, y } = await app.screenPoint(start);
    await mouse.move(x, y);
    // A press on a panel could open anything.
    if (await app.page.evaluate(([x, y]) => !document.elementFromPoint(x, y)?.closest('.map'), [x, y])) {
      await midway?.();
      return;
    }
    if (modifier) await keyboard.down(modifier);
    await mouse.down();
    for (const place of path) await app.hover(place);
    if (modifier) await keyboard.up(modifier);
    await midway?.();
    if (interruption) await keyboard.press(interruption);
    await mouse.up();
  }

  async function changeOption() {
    const [key, draw, entry] = [pick(['b', 'r', 'w', 'l', 'c', 'z']), int(0, 999), int(0, 999)];
    await keyboard.press(key);
    await app.page.locator('.tool-card').evaluate(
      (card, [draw, entry]) => {
        const controls = card.querySelectorAll<HTMLElement>('select, button[aria-pressed]');
        const control = controls[draw % controls.length];
        if (!(control instanceof HTMLSelectElement)) return control?.click();
        control.selectedIndex = entry % control.length;
        control.dispatchEvent(new Event('change', { bubbles: true }));
      },
      [draw, entry],
    );
  }

  async function passTime() {
    const step = int(1, 3);
    await app.page.getByRole('tab', { name: 'Clock' }).click();
    await app.page.locator('.steps button').nth(step).click();
  }

  async function hideSelection() {
    await app.page.getByRole('tab', { name: 'Selection' }).evaluateAll((tabs: HTMLElement[]) => tabs[0]?.click());
    await panelOf(app.page)
      .button('Hiding')
      .evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
  }

  return async (midway?: () => Promise<unknown>) => {
    const roll = midway ? int(0, 59) : int(0, 99);
    if (roll < 40) await drag(pick(TOOL_KEYS), midway);
    else if (roll < 60) await drag('v', midway);
    else if (roll < 78) await keyboard.press(pick(COMMAND_KEYS));
    else if (roll < 84) await hideSelection();
    else if (roll < 93) await changeOption();
    else if (roll < 97) await playBy(app.page, pick(RULESETS).name);
    else await passTime();
    await app.map.focus();
  };
}

async function killWorker({ page }: App) {
  const worker = page.workers().find((running) => running.url().includes('simulation'));
  await page.evaluate((skipped) => {
    const now = performance.now.bind(performance);
    performance.now = () => now() + skipped;
  }, BETWEEN_KILLS_MS);
  const replaced = page.waitForEvent('worker');
  // The page may end the worker before it has answered.
  await worker.evaluate(() => reportError(new Error('Killed on purpose.'))).catch(() => {});
  await replaced;
}

/** Gives the function that brings it back. */
async function loseContext({ map, page }: App) {
  const alert = page.getByRole('alert').filter({ hasText: 'graphics' });
  const control = await map
    .locator('canvas')
    .evaluateHandle((canvas: HTMLCanvasElement) => canvas.getContext('webgl2').getExtension('WEBGL_lose_context'));
  await control.evaluate((extension) => extension.loseContext());
  await expect(alert).toBeVisible();
  return async () => {
    await control.evaluate((extension) => extension.restoreContext());
    await control.dispose();
    await expect(alert).toBeHidden();
  };
}

async function drawing(app: App) {
  await app.settled();
  return app.map.locator('canvas').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
}

/** The canvas, built up from changes, is as it would be if drawn from nothing. */
async function expectWholeDrawing(app: App) {
  await app.page.mouse.move(0, 0);
  const kept = await drawing(app);
  await (await loseContext(app))();
  expect((await drawing(app)) === kept, 'the canvas is as if drawn afresh').toBe(true);
}

/** The GM's heatmap of the whole map, with nothing selected or pointed at. */
async function heatmapOf(app: App) {
  await leaveView(app);
  if ((await app.button('Grid').getAttribute('aria-pressed')) === 'false') await app.button('Grid').click();
  await app.page.getByRole('tab', { name: 'Scene' }).click();
  for (const key of ['v', 'Escape', '2', '0']) await app.map.press(key);
  await app.hover([18, 12]);
  await app.page.mouse.move(0, 0);
  return drawing(app);
}

/** That, and the same by torchlight. */
async function drawingsOf(app: App) {
  const heatmap = await heatmapOf(app);
  await app.map.press('1');
  return { heatmap, torchlight: await drawing(app) };
}

/** A page that opens the saved file computes its light from nothing. */
async function expectFreshLight(app: App, witness: App) {
  await leaveView(app);
  await witness.openScene(await savedScene(app));
  const shown = await mapButtons(app).evaluateAll((buttons) =>
    buttons.findIndex(({ ariaPressed }) => ariaPressed === 'true'),
  );
  await mapButtons(witness).nth(shown).click();
  const [kept, fresh] = [await drawingsOf(app), await drawingsOf(witness)];
  const differing = Object.keys(kept).filter((style) => kept[style] !== fresh[style]);
  for (const style of differing) {
    for (const [name, urls] of Object.entries({ kept, fresh }))
      writeFileSync(test.info().outputPath(`${style}-${name}.png`), urls[style].split(',')[1], 'base64');
  }
  expect(differing, 'the light is as if computed afresh').toEqual([]);
}

/** Gives the number of steps. */
async function undoEverything(app: App) {
  let steps = 0;
  for (; await app.tool('Undo').isEnabled(); steps++) await app.page.keyboard.press('ControlOrMeta+z');
  return steps;
}

/** Goes through all the edits of the history in both styles, and all else that draws, and ends where it began. */
async function lap(app: App, steps: number) {
  const press = async (key: string, times = 1) => {
    for (let pressed = 0; pressed < times; pressed++) {
      await app.page.keyboard.press(key);
      await app.settled();
    }
  };
  await press('1');
  await press('ControlOrMeta+Shift+z', steps);
  await press('l');
  await app.hover([12, 10]);
  for (const key of ['v', '+', '-', 'p', '2', 'p']) await press(key);
  await press('ControlOrMeta+z', steps);
  await heatmapOf(app);
}

/**
 * Each round starts the worker and the graphics anew, which would hide their creep. So they are held over a lap,
 * after one that has filled every cache.
 */
async function expectNoCreepInLap(app: App, steps: number) {
  const graphics = await countGraphics(app.page);
  const measures = [];
  for (let laps = 0; laps < 2; laps++) {
    await lap(app, steps);
    measures.push({ ...(await memoryOfWorker(app.page, 'simulation')), ...(await graphics()) });
  }
  if (process.env.SOAK_ROUNDS) console.log('After each lap:', measures);
  for (const [kind, allowed] of Object.entries(ALLOWED_IN_A_LAP)) {
    expect.soft(measures[1][kind] - measures[0][kind], `growth in ${kind}`).toBeLessThanOrEqual(allowed);
  }
}

test.use({ viewport: { width: 1000, height: 600 } });

test('random gestures, a journey, a running clock, a killed worker and a lost context leave the scene and its light intact', async ({
  app,
  page,
  browser,
}) => {
  test.setTimeout(180_000 * (ROUNDS + 1));
  const complaints = [];
  page.on('console', (message) => message.type() === 'error' && complaints.push(message.text()));
  const witness = await appOn(await browser.newPage());
  const session = await page.context().newCDPSession(page);
  const starter = await savedScene(app);
  await app.openScene(campaignFrom(starter));
  const first = String((await savedFile(app)).bytes);
  let clock = 0;
  const memory = [];

  let steps = 0;

  for (let round = 0; round < ROUNDS; round++) {
    await test.step(`round ${round}`, async () => {
      const gesture = gesturesOn(app, SEED * 10_000 + round, starter);
      const gestures = async (count) => {
        for (let made = 0; made < count; made++) await gesture();
      };
      let restore;
      await page.keyboard.press(round % 2 ? '2' : '1');
      const stopClock = await runClock(app);
      await travel(app, [16.5, 15.5]);
      // The travellers are selected.
      await panelOf(page).tab('Selection');
      await panelOf(page).button('Hiding').click();
      await page.emulateMedia({ reducedMotion: 'no-preference' });
      await app.map.press('ArrowUp');
      await gesture();
      await page.emulateMedia({ reducedMotion: 'reduce' });
      await gestures(3);
      await gesture(() => killWorker(app));
      await gestures(4);
      await gesture(async () => (restore = await loseContext(app)));
      await gestures(4);
      await restore();
      await gestures(GESTURES_A_ROUND - 14);
      const [least, most] = await stopClock();
      await expectWholeDrawing(app);
      await expectFreshLight(app, witness);

      steps = await undoEverything(app);
      expect(steps, 'the gestures changed the scene').toBeGreaterThan(0);
      const undone = String((await savedFile(app)).bytes);
      expect(timeless(undone)).toEqual(timeless(first));
      const ran = JSON.parse(undone).clock - clock;
      expect(ran >= least && ran <= most, `the clock kept ${ran} s of ${least} to ${most} in real time`).toBe(true);
      clock += ran;
      // Each round ends on the same screen, so that their memory can be compared.
      await heatmapOf(app);
      memory.push(await memoryOfPage(session));
      if (process.env.SOAK_ROUNDS) console.log(`Round ${round}: ${steps} steps undone.`, memory.at(-1));
    });
  }

  const [halfway, last] = [memory[Math.ceil(ROUNDS / 2) - 1], memory.at(-1)];
  for (const [kind, allowed] of Object.entries(ALLOWED_GROWTH)) {
    expect(last[kind] - halfway[kind], `growth in ${kind}`).toBeLessThan(allowed);
  }
  await test.step('laps', () => expectNoCreepInLap(app, steps));
  // The journal holds every edit of the series, and must lead to the same scene.
  for (let step = 0; step < 5; step++) await page.keyboard.press('ControlOrMeta+Shift+z');
  const edited = String((await savedFile(app)).bytes);
  await expectSaved(app);
  await reload(app);
  expect(String((await savedFile(app)).bytes)).toBe(edited);
  await witness.page.close();
  expect(complaints.filter((text) => !text.includes('Killed on purpose'))).toEqual([]);
});
