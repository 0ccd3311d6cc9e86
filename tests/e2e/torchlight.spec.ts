import { decode } from 'fast-png';
import { parseScene } from '../../src/formats/index.ts';
import { gradeOf } from '../../src/rules/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { downloadOf, savedScene } from './files-support.ts';
import { expect, type Place, test } from './support/app.ts';
import { BACKGROUND, chroma, colorIn, difference, luma, lumaAbout, placesIn, readCanvas } from './support/canvas.ts';
import { pictureOf } from './support/picture.ts';
import { openTv } from './support/table.ts';

/** Unlit floor is darker than this, and floor in the weakest light brighter. */
const DARK = 42;

/** By grade, the lumas of the cells whose neighbours all have that grade too. A viewer must see them, if they are lit. */
function lumasByGrade(fields, viewer: string | null, colorAt, counts: (x: number, y: number) => boolean) {
  const simulation = new Simulation(parseScene({ format: 'torchlit', version: 1, ...fields }));
  const { data, width, height } = simulation.light();
  const sight = viewer && simulation.sight(viewer).data;
  const lumas = new Map<number, number[]>();
  for (let y = 1; y < height - 1; y++) {
    for (let x = 1; x < width - 1; x++) {
      const around = [-1, 0, 1].flatMap((dy) => [-1, 0, 1].map((dx) => (y + dy) * width + x + dx));
      if (!counts(x, y) || around.some((cell) => simulation.scene.terrain[cell] || data[cell] !== data[around[4]]))
        continue;
      const grade = gradeOf(simulation.rules.light, data[around[4]]);
      if (sight && grade > 0 && around.some((cell) => sight[cell] === simulation.rules.sight.worst)) continue;
      lumas.set(grade, [...(lumas.get(grade) ?? []), lumaAbout(colorAt, [x + 0.5, y + 0.5])]);
    }
  }
  return [...lumas].sort(([a], [b]) => a - b);
}

for (const [rules, distance] of [
  ['5e', 'euclidean'],
  ['5e', '5-5-5'],
  ['fullplate', '5-10-5'],
  ['chase', 'euclidean'],
  ['darker-dungeons', 'euclidean'],
]) {
  test(`Torchlight agrees with the light map under ${rules}, ${distance}, for the GM and a player`, async ({ app }) => {
    const fields = {
      rules,
      grid: { distance },
      terrain: Array.from({ length: 20 }, (_, y) => (y > 7 && y < 11 ? '..........#' : '').padEnd(36, '.')),
      walls: [22, 29].map((x) => ({ kind: 'window', light: 'solid', from: [x, 0], to: [x, 20] })),
      lights: [
        {
          source: rules === 'darker-dungeons' ? 'brazier' : 'torch',
          at: [6, 9],
          bright: 25,
          dim: 30,
          radius: 15,
          power: 4,
        },
        // A pile of dim lights, in the deepest blue.
        ...Array.from({ length: 8 }, (_, i) => ({
          at: [25 + (i % 2), 9 + i / 4],
          bright: 0,
          dim: 30,
          power: 0.25,
          color: '#0000ff',
        })),
      ],
      creatures: [{ id: 'scout', name: 'Scout', cell: [0, 19], player: true }],
      roomScale: 'medium',
    };
    await app.openScene(fields);
    const hasNoMark = (x, y) =>
      y > 3 && y < 18 && fields.lights.every(({ at }) => Math.hypot(x + 0.5 - at[0], y + 0.5 - at[1]) > 1.2);
    for (const viewer of ['The GM', 'Scout']) {
      await app.viewAs(viewer);
      const grades = lumasByGrade(fields, viewer === 'Scout' ? 'scout' : null, await readCanvas(app), hasNoMark);
      expect(grades.length).toBeGreaterThan(2);
      const [[, dark], [, brightest]] = [grades[0], grades.at(-1)];
      expect(Math.max(...dark)).toBeLessThan(DARK);
      for (const [grade, lumas] of grades.slice(1, -1)) {
        expect(Math.min(...lumas), `${viewer} at ${grade}`).toBeGreaterThan(Math.max(...dark) + 4);
        expect(Math.max(...lumas), `${viewer} at ${grade}`).toBeLessThan(Math.min(...brightest));
      }
    }
  });
}

test('a candle is round, two colours mix, and far out the light is about as bright', async ({ app, page }) => {
  const lights = [
    { source: 'candle', at: [4.5, 6.5], bright: 10, dim: 5 },
    { at: [14, 6.5], color: '#ff0000', dim: 0 },
    { at: [19, 6.5], color: '#0000ff', dim: 0 },
  ];
  await app.openScene({ grid: { width: 24, height: 13 }, lights });
  const colorAt = await readCanvas(app);
  const ring = (radius) =>
    Array.from({ length: 24 }, (_, i): Place => [4.5 + radius * Math.cos(i / 3.82), 6.5 + radius * Math.sin(i / 3.82)]);
  expect(Math.min(...ring(2.55).map((place) => lumaAbout(colorAt, place)))).toBeGreaterThan(DARK + 10);
  expect(Math.max(...ring(3.45).map((place) => lumaAbout(colorAt, place)))).toBeLessThan(DARK);
  const [red, green, blue] = colorAt([16.5, 6.5]);
  expect([Math.min(red, blue) - green > 25, Math.abs(red - blue) < 30]).toEqual([true, true]);

  const lumas = [];
  for (let scale = Infinity; scale > 5; ) {
    lumas.push(lumaAbout(await readCanvas(app), [12, 6.5]));
    await page.keyboard.press('-');
    const before = scale;
    scale = Number((await app.map.getAttribute('data-camera')).split(' ')[2]);
    if (scale === before) break;
  }
  expect(Math.max(...lumas.slice(1).map((value, i) => Math.abs(value - lumas[i])))).toBeLessThan(20);
});

const vault = (gap: string, walls: object[]) => ({
  terrain: [
    '#########',
    '#.......#',
    '#.......#',
    '#.......#',
    `####${gap}####`,
    `####${gap}####`,
    `###${gap.repeat(3)}###`,
    '#########',
  ],
  walls,
  creatures: [
    { id: 'scout', name: 'Scout', cell: [2, 2], player: true },
    ...(gap === '.' ? [{ cell: [6, 2], hidden: true }] : []),
  ],
  lights: [{ at: [5.5, 1.5] }, ...(gap === '.' ? [{ at: [4.5, 6.5] }] : [])],
});

test('a shut secret door is drawn as the rock around it: for a player, in a handout, and beside its mark for the GM', async ({
  app,
  page,
}) => {
  const drawings = [];
  for (const fields of [
    vault('#', []),
    vault('.', [{ kind: 'secret-door', from: [4, 4], to: [5, 4], locked: false }]),
  ]) {
    await app.openScene(fields);
    await app.viewAs('The GM');
    const gm = await readCanvas(app);
    await app.menu('File', 'Export a map for players or print…');
    await page.getByLabel('Pixels to a cell').fill('40');
    await page.getByLabel('Pixels to a cell').press('Tab');
    await expect(page.getByText('360 × 320 pixels')).toBeVisible();
    const { bytes } = await downloadOf(app, () => app.button('Download').click());
    await app.viewAs('Scout');
    const rim = [...placesIn([3.5, 4.15], [5.5, 4.45])].filter(([x]) => Math.abs(x - 4.5) > 0.25).map(gm);
    drawings.push({ rim, handout: decode(bytes), player: (await readCanvas(app)).png });
  }
  const [rock, door] = drawings;
  expect([door.handout.width, door.handout.height]).toEqual([360, 320]);
  expect(luma(colorIn(door.handout, 180, 165))).toBeGreaterThan(100);
  expect([door.player === rock.player, Buffer.compare(door.handout.data, rock.handout.data)]).toEqual([true, 0]);
  expect(door.rim).toEqual(rock.rim);
});

test('a large handout has no seam where its parts meet', async ({ app, page }) => {
  await app.openScene({
    grid: { width: 36, height: 2 },
    picture: { ...(await pictureOf(36, 2, (x) => [100 + 3 * x, 120, 120])) },
  });
  await app.menu('File', 'Export a map for players or print…');
  for (const label of ['With its light', 'Grid']) await page.getByRole('dialog').getByLabel(label).uncheck();
  const image = decode((await downloadOf(app, () => app.button('Download').click())).bytes);
  expect(image.width).toBe(2520);
  const row = Array.from({ length: 2520 }, (_, x) => colorIn(image, x, 70));
  expect(Math.max(...row.slice(1).map((color, x) => difference(color, row[x])))).toBeLessThan(3);
  expect(row[2500][0] - row[10][0]).toBeGreaterThan(80);
});

test('ground is painted, reaches a player, and is saved; fog is pale and magical darkness violet', async ({
  app,
  page,
}) => {
  await app.openScene({
    grid: { width: 16, height: 8 },
    ambient: 'bright',
    zones: [
      { kind: 'fog', density: 'light', rect: [0, 4, 4, 4] },
      { kind: 'darkness', rect: [12, 4, 4, 4] },
      { kind: 'area', ambient: 'darkest', rect: [6, 4, 4, 4] },
    ],
    creatures: [{ id: 'scout', name: 'Scout', cell: [0, 0], player: true }],
  });
  await app.use('Paint');
  for (const name of ['Ground', '3']) await app.button(name).click();
  await app.drag([5.5, 1.5], [8.5, 1.5]);
  await app.use('Select');
  await page.mouse.move(0, 0);
  const gm = await readCanvas(app);
  const meanIn = (from, to) =>
    [...placesIn(from, to)].reduce((sum, place, _, all) => sum + luma(gm(place)) / all.length, 0);
  expect(meanIn([0.2, 5], [3.5, 7.8])).toBeGreaterThan(meanIn([11, 0.2], [15, 3]) + 10);
  const violet = (from, to) => Math.max(...[...placesIn(from, to)].map(gm).map(([red, green]) => red - green));
  expect([violet([13, 6], [15.5, 7.5]) > 10, violet([7, 6], [9, 7.5]) > 0]).toEqual([true, false]);
  expect((await savedScene(app)).ground[1]).toBe('....~~~~~~......');
  await app.viewAs('Scout');
  for (const colorAt of [gm, await readCanvas(app)]) {
    const [red, , blue] = colorAt([6.5, 1.5]);
    expect([blue - red > 40, chroma(colorAt([12.5, 1.5])) < 20]).toEqual([true, true]);
  }
});

test('a player sees heavy fog and magical darkness from outside, and the edge of sight has no steps', async ({
  app,
}) => {
  await app.openScene({
    grid: { width: 24, height: 14 },
    ambient: 'bright',
    zones: [
      { kind: 'fog', density: 'heavy', rect: [4, 0, 4, 5] },
      { kind: 'darkness', rect: [16, 0, 3, 5] },
    ],
    creatures: [{ id: 'scout', name: 'Scout', cell: [12, 2], player: true }],
  });
  await app.viewAs('Scout');
  const colorAt = await readCanvas(app);
  const [fog, smoke] = [7.3, 16.7].map((x) => [...placesIn([x, 1], [x, 4])].map(colorAt));
  expect(Math.min(...fog.map(luma))).toBeGreaterThan(DARK + 30);
  expect(Math.max(...smoke.map(([, green, blue]) => blue - green))).toBeGreaterThan(25);
  expect(Math.max(...smoke.map(luma))).toBeLessThan(DARK + 20);
  expect([colorAt([3, 2.5]), colorAt([21, 2.5])]).toEqual([BACKGROUND, BACKGROUND]);

  // The shadow of the darkness runs at a slant. Steps of cells would stray half a cell from its line.
  const edgeAt = (x) => [...placesIn([x, 4], [x, 13])].find((place) => lumaAbout(colorAt, place) > 70)[1];
  const offsets = [...placesIn([18.5, 0], [22, 0])].map(([x]) => edgeAt(x) - (x * 2.5) / 3.5);
  expect(Math.max(...offsets) - Math.min(...offsets)).toBeLessThan(0.5);
});

test("a torch's edge has no steps of memory around it, and a lit room's corners have no dark specks", async ({
  app,
}) => {
  const bearer = (cell) => ({
    creatures: [{ id: 'ann', name: 'Ann', cell, player: true }],
    lights: [{ source: 'torch', carriedBy: 'ann' }],
  });
  await app.openScene({ grid: { width: 21, height: 21 }, ...bearer([10, 10]) });
  const tv = await openTv(app, [10, 10]);
  // The corners of the last cells that the torch lights, well outside its circle.
  for (const corner of [
    [18.8, 10.2],
    [10.8, 18.8],
    [15.9, 16.9],
    [4.1, 5.1],
  ] as const)
    expect(difference(await tv.pixel(corner), BACKGROUND), String(corner)).toBeLessThan(8);
  await tv.page.close();

  await app.openScene({ terrain: ['#####', '#...#', '#...#', '#####'], ...bearer([2, 1]) });
  for (const viewer of [null, 'Ann']) {
    if (viewer) await app.viewAs(viewer);
    const colorAt = await readCanvas(app);
    const offsets = [-0.05, -0.03, -0.01, 0.01, 0.03, 0.05];
    const [xs, ys] = [
      [1, 4],
      [1, 3],
    ].map((lines) => lines.flatMap((line) => offsets.map((offset) => line + offset)));
    expect(Math.min(...xs.flatMap((x) => ys.map((y) => luma(colorAt([x, y])))))).toBeGreaterThan(DARK);
  }
});

test('over a picture, walls show as lines only to a GM who works on them or asks', async ({ app }) => {
  await app.openScene({
    grid: { width: 8, height: 6 },
    ambient: 'bright',
    picture: await pictureOf(8, 6, () => [255, 255, 255]),
    walls: [
      { kind: 'low', from: [2, 2.5], to: [6, 2.5] },
      { from: [2, 4.5], to: [6, 4.5] },
    ],
    creatures: [{ id: 'scout', name: 'Scout', cell: [0, 0], player: true }],
  });
  const hasLines = async () => {
    const colorAt = await readCanvas(app);
    return [...placesIn([2.2, 2.5], [5.8, 2.5]), [3.5, 4.47] as const].some((place) => chroma(colorAt(place)) > 60);
  };
  expect(await hasLines()).toBe(false);
  await app.use('Wall');
  expect(await hasLines()).toBe(true);
  await app.use('Select');
  expect(await hasLines()).toBe(false);
  await app.menu('View', 'Wall lines');
  expect(await hasLines()).toBe(true);
  await app.viewAs('Scout');
  expect(await hasLines()).toBe(false);
});

test('flames flicker and magic does not, and the switch or a hidden tab stops all drawing', async ({ app, page }) => {
  await app.openScene({
    grid: { width: 24, height: 8 },
    lights: [
      { at: [3, 4], dim: 0 },
      { source: 'light', at: [20, 4], dim: 0 },
    ],
  });
  const still = await readCanvas(app);
  const drawsAgain = () =>
    app.map.locator('canvas').evaluate(async (canvas: HTMLCanvasElement) => {
      const [gl, before] = [canvas.getContext('webgl2'), performance.now()];
      let draws = 0;
      gl.clear = (mask) => ++draws && WebGL2RenderingContext.prototype.clear.call(gl, mask);
      while (draws === 0 && performance.now() - before < 1500) await new Promise((resolve) => setTimeout(resolve, 50));
      return draws > 0;
    });
  await page.emulateMedia({ reducedMotion: 'no-preference' });
  await expect.poll(async () => difference((await readCanvas(app))([4.5, 4.5]), still([4.5, 4.5]))).toBeGreaterThan(2);
  expect((await readCanvas(app))([21.5, 4.5])).toEqual(still([21.5, 4.5]));

  const hide = (value: boolean) =>
    page.evaluate((hidden) => {
      Object.defineProperty(document, 'hidden', { value: hidden, configurable: true });
      document.dispatchEvent(new Event('visibilitychange'));
    }, value);
  await hide(true);
  await expect.poll(drawsAgain).toBe(false);
  await hide(false);
  await expect.poll(drawsAgain).toBe(true);
  await app.menu('View', 'Flicker and glide');
  await expect.poll(drawsAgain).toBe(false);
  expect((await readCanvas(app)).png === still.png).toBe(true);
});
