import { readFileSync } from 'node:fs';
import { expect, stallJobs, test } from './support/app.ts';

const HALL = {
  name: '<b>Hall</b>',
  grid: { width: 24, height: 16 },
  lights: [
    { id: 'wick', source: 'candle', at: [2.5, 2.5] },
    { id: 'brand', at: [14.5, 8.5] },
  ],
  creatures: [{ id: 'scout', name: 'Scout', cell: [12, 8] }],
};

async function run(app) {
  await app.button('Run benchmark').click();
  await expect(app.page.getByText('The results are ready.')).toBeAttached();
}

async function save(app, kind) {
  const [download] = await Promise.all([app.page.waitForEvent('download'), app.button(`Save ${kind}`).click()]);
  return readFileSync(await download.path(), 'utf8');
}

async function type(app, label, value) {
  await app.page.getByRole('textbox', { name: label }).fill(value);
  await app.page.keyboard.press('Enter');
}

test("a generated map is timed under the scene's own rules", async ({ app, page }) => {
  await app.openScene({ ...HALL, packs: [{ id: 'mine', name: 'Mine', extends: '5e' }] });
  await app.menu('Scene', 'Benchmark');
  await app.button('Generated').click();
  await type(app, 'Size', '32');
  await type(app, 'Lights', '4');
  await page.getByRole('tabpanel').getByLabel('Rules').selectOption('Mine');
  await run(app);
  await expect(page.getByRole('table', { name: '32 × 32 cells, 4 lights, Mine' })).toBeInViewport();

  await app.openScene({ ...HALL, rules: 'chase' });
  await app.menu('Scene', 'Benchmark');
  await expect(page.getByRole('tabpanel').getByRole('combobox', { name: 'Rules' })).toHaveValue('chase');
});

test('the open map is timed, its costliest lights are marked, and results are saved and compared', async ({
  app,
  page,
}) => {
  await app.openScene(HALL);
  await app.menu('Scene', 'Benchmark');
  const unmarked = await app.pixel([14.5, 8.5]);
  await run(app);
  const results = page.getByRole('table', { name: '24 × 16 cells, 2 lights, 5e' });
  await expect(results.getByRole('row', { name: /^Move a light [\d.,]+ [µm]s [\d.,]+–/ })).toBeVisible();
  await expect(page.getByText('<b>Hall</b>. Chrome')).toBeVisible();
  await expect(page.getByRole('list', { name: 'Costliest lights' }).getByRole('listitem')).toHaveText([
    /brand/,
    /wick/,
  ]);
  await expect(app.tool('Undo')).toBeDisabled();
  await expect.poll(() => app.pixel([14.5, 8.5])).toEqual([0xff, 0x6b, 0x66]);
  await page.getByLabel('Show on the map').uncheck();
  await expect.poll(() => app.pixel([14.5, 8.5])).toEqual(unmarked);

  expect(await save(app, 'CSV')).toMatch(/^map,.*,seed,.*\n<b>Hall<\/b>,5e,24,16/);
  const json = await save(app, 'JSON');
  expect(JSON.parse(json)).toMatchObject({ seed: 1, machine: { runtime: expect.stringMatching(/^Chrome \d+$/) } });
  const pick = async (text) => {
    const [chooser] = await Promise.all([page.waitForEvent('filechooser'), app.button('Saved run…').click()]);
    await chooser.setFiles({ name: 'run.json', mimeType: 'application/json', buffer: Buffer.from(text) });
  };
  await pick('{}');
  await expect(app.notices).toContainText('not a benchmark result');
  await pick(json);
  await expect(page.getByRole('row', { name: /^Whole light map .* 1\.00×$/ })).toBeVisible();
  await app.expectAccessible();
});

test('a run can be cancelled, and a sweep of generated maps is drawn', async ({ app, page }) => {
  await app.menu('Scene', 'Benchmark');
  await app.button('Generated').click();
  await type(app, 'Size', '4096');
  const release = await stallJobs(page);
  await app.button('Run benchmark').click();
  await expect(page.getByRole('progressbar', { name: 'Benchmark' })).toBeVisible();
  await app.button('Cancel').click();
  await expect.poll(() => page.workers().length).toBe(1);

  await release();
  await type(app, 'Size', '32');
  await type(app, 'Lights', '16');
  await page.getByLabel('Sweep').selectOption('size');
  await run(app);
  const chart = page.getByRole('img', { name: /^Time by map size/ });
  await expect.poll(() => chart.evaluate((image: HTMLImageElement) => image.naturalWidth)).toBeGreaterThan(0);
  await page.getByRole('combobox', { name: 'Step' }).selectOption({ index: 0 });
  await expect(page.getByRole('table', { name: '8 × 8 cells, 1 light, 5e' })).toBeVisible();
  expect(await save(app, 'Chart')).toMatch(/^<svg /);
  await app.expectAccessible();
});

/** Lights that each reach a large part of the map, with darkness left in its bottom right corner. */
const beacons = (count) => ({
  grid: { width: 2048, height: 2048 },
  lights: Array.from({ length: count }, (_, index) => ({
    at: [((index * 37) % 1400) + 0.5, ((index * 101) % 2048) + 0.5],
    bright: 1000,
    dim: 1000,
  })),
});

test('a map that is long to light shows progress, and can be stopped and taken up again', async ({ app, page }) => {
  const card = page.getByRole('region', { name: 'Lighting' });
  await app.dropFile('slow.torchlit.json', JSON.stringify({ format: 'torchlit', version: 1, ...beacons(40_000) }));
  await expect(card.getByRole('progressbar')).toBeVisible();
  await card.getByRole('button', { name: 'Cancel' }).click();
  await expect(card).toContainText('Lighting is stopped');
  await app.settled();
  await expect.poll(() => page.workers().map((worker) => worker.url())).toEqual([]);
  await app.expectAccessible();
  await card.getByRole('button', { name: 'Resume' }).click();
  await expect(card.getByRole('progressbar')).toBeVisible();
  await app.openScene(HALL);
  await expect(card).toBeHidden();
  await app.expectCell([14, 9], 'Bright');
});

/** Runs in the page's worker, and notes what its helpers report. Once it has one, it pauses until that has lit a band. */
function overhearHelpers() {
  const heard = [];
  let lit;
  globalThis.Worker = class extends Worker {
    constructor(...settings) {
      super(...settings);
      lit = new Promise((resolve) => {
        this.addEventListener('message', ({ data }) => heard.push(data.type) && data.type === 'lit' && resolve(null));
      });
    }
  };
  const post = Reflect.get(MessagePort.prototype, 'postMessage');
  MessagePort.prototype.postMessage = function (...message) {
    void Promise.resolve(lit).then(() => post.apply(this, message));
  };
  return heard;
}

test('a heavy map is lit with helpers', async ({ app, page }) => {
  const heard = await page.workers().at(-1).evaluateHandle(overhearHelpers);
  await page.keyboard.press('2');
  await app.openScene(beacons(1500));
  const hasCoreToSpare = await page.evaluate(() => navigator.hardwareConcurrency > 1);

  expect(await heard.jsonValue()).toEqual(hasCoreToSpare ? expect.arrayContaining(['lit']) : []);
  // Helpers begin at the bottom, and the worker that started them at the top.
  const [top, bottom, dark] = [
    await app.pixel([700, 100]),
    await app.pixel([700, 1950]),
    await app.pixel([1950, 1950]),
  ];
  expect(bottom).toEqual(top);
  expect(bottom).not.toEqual(dark);
});
