import { describe, expect, test } from 'vitest';
import {
  clingingPath,
  edgeMapOf,
  generateScene,
  reduce,
  segmentsOf,
  wallsOf,
  traceWalls,
  withoutTraced,
} from '../../src/analysis/index.ts';
import { DEPTH_UNIT, depthsOf } from '../../src/analysis/trace/mask.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { blots, chain, filled, gridLines, inkedCrypt, maskOf, pixelsOf, stroked } from '../support/drawn-maps.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { along, lengthOf, shareNear } from '../support/trace-score.mjs';
import { sceneOf, spelt } from './support.ts';

/** With the picks in cells. */
async function trace(map, pixelsPerCell, picks, { offset = [0, 0], quality = 0, ...more } = {}) {
  const pixels = await pixelsOf(map, pixelsPerCell, offset, quality);
  const inPixels = picks.map((pick) => pick.map((cells, axis) => cells * pixelsPerCell + offset[axis]));
  return traceWalls(pixels, { pixelsPerCell, offset, picks: inPixels, ...more });
}

function expectTrue(found, { walls }, least = 0.97, label = '') {
  expect(shareNear(walls, found), `found ${label}`).toBeGreaterThanOrEqual(least);
  expect(shareNear(found, walls), `true ${label}`).toBeGreaterThanOrEqual(least);
  expect(found.length, label).toBeLessThanOrEqual(2 * walls.length);
}

const onPaper = (size, ...parts) => ({ size, svg: filled([-2, -2, 99, 99], '#fff') + parts.join('') });
const ring = ([x, y], radius, sides, wobble = 0) =>
  chain(
    ...Array.from({ length: sides + 1 }, (_, index) => {
      const angle = ((index % sides) / sides) * 2 * Math.PI;
      const reach = radius + wobble * (Math.sin(angle * 5) + Math.sin(angle * 9 + 1) / 2);
      return [x + Math.cos(angle) * reach, y + Math.sin(angle) * reach];
    }),
  );

describe('inked walls', () => {
  test.each([
    [50, [0, 0], {}],
    [23.4, [9, 17], {}],
    [101.5, [40, 3], { gridColour: '#1c1c1c' }],
    [70, [0, 0], { wall: 0.1, grid: 0.02, hatch: 0, gridColour: '#1c1c1c' }],
    [40, [3, 3], { wall: 0.5 }],
    [40, [0, 0], { wall: 0.08, grid: 0.025, gridColour: '#aaa', hatch: 0 }],
  ])('come out as they were drawn, at %s pixels from %j with %j', async (pixelsPerCell, offset, style) => {
    const crypt = inkedCrypt(style);
    expect(spelt(await trace(crypt, pixelsPerCell, [[5.5, 2]], { offset }))).toEqual(spelt(crypt.walls));
  });

  test('are found in a poor JPEG, and from picks at a corner or just beside a wall', async () => {
    const crypt = inkedCrypt();
    expectTrue(await trace(crypt, 37, [[9, 4]], { quality: 40 }), crypt);
    expectTrue(await trace(crypt, 37, [[9, 2]]), crypt);
    expectTrue(await trace(crypt, 37, [[9.17, 4.5]]), crypt);
    expectTrue(
      await trace(crypt, 37, [
        [5.5, 5.5],
        [9, 4],
      ]),
      crypt,
    );
  });

  test('are picked from farther off on a map that is zoomed out', async () => {
    const crypt = inkedCrypt();
    const picture = reduce(await pixelsOf(crypt, 30), { pixelsPerCell: 30, offset: [0, 0] }, 1);
    for (const at of [
      [9.4, 4.5],
      [5.5, 2.4],
    ])
      expectTrue(wallsOf(picture, [{ at, slip: 0.7 }], 0.5), crypt);
  });

  test('keep their curves and slants, and stay off the grid where they are drawn off it', async () => {
    const walls = [
      ...ring([5, 5], 3.4, 24),
      ...ring([15, 6], 3.5, 60, 0.5),
      ...chain([2.5, 12.5], [9.5, 12.5], [19, 13.3]),
    ];
    const found = await trace(onPaper([22, 15], stroked(walls, 0.2)), 40, [[5, 12.5]]);
    expectTrue(found, { walls }, 0.995);
    expect(found.some(({ from, to }) => from[1] === to[1] && Math.abs(from[1] - 12.5) < 0.05)).toBe(true);
  });

  test('are sealed where the ink falls short', async () => {
    const walls = [...chain([2.3, 2], [8, 2], [8, 8], [2, 8], [2, 2.3]), ...chain([5, 2.35], [5, 7.65])];
    const found = await trace(onPaper([10, 10], stroked(walls, 0.14)), 50, [[8, 5]]);
    const simulation = new Simulation(
      sceneOf({ grid: { width: 10, height: 10 }, walls: found, lights: [{ source: 'torch', at: [3.5, 4.5] }] }),
    );
    expect(simulation.light().data.filter((value) => value > 0).length).toBe(3 * 6);
  });

  test('of huts in a row are not taken for letters', async () => {
    const walls = [1, 5, 9, 13].flatMap((x) => chain([x, 1], [x + 3, 1], [x + 3, 4], [x, 4], [x, 1]));
    expect(spelt(await trace(onPaper([17, 5], stroked(walls, 0.2)), 40, [[1, 2]]))).toEqual(spelt(walls));
  });

  test('of a second colour take a second pick', async () => {
    const [black, red] = [chain([1, 1], [9, 1]), chain([1, 4], [9, 4])];
    const map = onPaper([10, 5], stroked(black, 0.2), stroked(red, 0.2, '#b22'));
    expect(spelt(await trace(map, 40, [[3, 1]]))).toEqual(spelt(black));
    expect(
      spelt(
        await trace(map, 40, [
          [3, 1],
          [3, 4],
        ]),
      ),
    ).toEqual(spelt([...black, ...red]));
  });

  test('that are thinner come with more leeway', async () => {
    const map = onPaper([10, 5], stroked(chain([1, 1], [9, 1]), 0.4), stroked(chain([1, 4], [9, 4]), 0.125));
    expect(await trace(map, 48, [[3, 1]])).toHaveLength(1);
    expect(await trace(map, 48, [[3, 1]], { leeway: 1 })).toHaveLength(2);
  });

  test('are whole under a light grid that is drawn over them', async () => {
    const crypt = inkedCrypt({ grid: 0, hatch: 0, wall: 0.3 });
    const svg = crypt.svg + stroked(gridLines([0, 0, 28, 12]), 0.03, '#ccc');
    expectTrue(await trace({ ...crypt, svg }, 60, [[5.5, 2]]), crypt, 0.9);
  });
});

test('inked walls of any thickness and colour are found from any point on them, through grain', async () => {
  for (const seed of seeds(16)) {
    const { int, pick } = randomFrom(seed);
    const wall = pick([0.08, 0.12, 0.2, 0.35, 0.55]);
    const fine = Math.min(0.04, wall / 3);
    const crypt = inkedCrypt({ wall, grid: fine, hatch: fine, gridColour: pick(['#1c1c1c', '#999']) });
    const colours = pick([
      {},
      { '#1c1c1c': '#fff', '#fff': '#1d3f77', '#f6f1e4': '#1d3f77' },
      { '#1c1c1c': '#6b4a2b', '#fff': '#d8c79e', '#f6f1e4': '#d8c79e' },
    ]);
    const svg = crypt.svg.replace(/#\w+/g, (colour) => colours[colour] ?? colour);
    const [pixelsPerCell, offset] = [int(300, 450) / 10, [int(0, 30), int(0, 30)]];
    const pixels = await pixelsOf({ ...crypt, svg }, pixelsPerCell, offset, pick([0, 60, 85]));
    for (let at = 0; at < pixels.data.length; at += 4) {
      const grain = int(-8, 8);
      for (const part of [at, at + 1, at + 2])
        pixels.data[part] = Math.max(0, Math.min(255, pixels.data[part] + grain));
    }
    const point = along(pick(crypt.walls), int(0, 100) / 100).map(
      (cells, axis) => (cells + (int(-35, 35) / 100) * wall) * pixelsPerCell + offset[axis],
    );
    expectTrue(traceWalls(pixels, { pixelsPerCell, offset, picks: [point] }), crypt, 0.9, `seed ${seed}`);
  }
});

test('a fine inked wall is found on a coloured floor', async () => {
  const walls = chain([2, 2], [12, 2], [12, 9], [2, 9], [2, 2]);
  const map = onPaper([14, 11], filled([0, 0, 14, 11], '#9c7'), filled([2, 2, 10, 7], '#eb9'), stroked(walls, 0.08));
  expect(spelt(await trace(map, 45, [[5.3, 2.03]]))).toEqual(spelt(walls));
});

test.each([
  ['hatching', 0.3, 'stroke-dasharray="0.08 0.05"'],
  ['nothing', 0.4, ''],
])('two lines with %s between them are one wall', async (_, thickness, dashes) => {
  const walls = [...chain([2, 2], [12, 2], [12, 9], [2, 9], [2, 2]), ...chain([7, 2], [7, 6])];
  const inside = stroked(walls, thickness - 0.08, '#fff', dashes).replace('square', dashes ? 'butt' : 'square');
  const map = onPaper([14, 11], stroked(gridLines([0, 0, 14, 11]), 0.02, '#999'), stroked(walls, thickness), inside);
  expectTrue(await trace(map, 50, [[4.4, 2.05]]), { walls });
});

test("pebbles of the walls' colour are not walls", async () => {
  const { int } = randomFrom(3);
  const walls = chain([2, 2], [12, 2], [12, 9], [2, 9], [2, 2]);
  const pebbles = Array.from(
    { length: 260 },
    () => `<circle cx="${int(300, 1100) / 100}" cy="${int(300, 800) / 100}" r="0.08" fill="#6a6662"/>`,
  );
  const stones = stroked(walls, 0.3, '#111') + stroked(walls, 0.22, '#6a6662', 'stroke-dasharray="0.3 0.3"');
  const map = onPaper([14, 11], filled([0, 0, 14, 11], '#8a6'), filled([2, 2, 10, 7], '#887870'), ...pebbles, stones);
  expectTrue(await trace(map, 48, [[2.75, 2]]), { walls }, 0.9);
});

test('a wall of separate stones on paint is one straight wall', async () => {
  const walls = chain([2, 2], [12, 2], [12, 9], [2, 9], [2, 2]);
  const stones = stroked(walls, 0.36, '#111') + stroked(walls, 0.26, '#a69fb8', 'stroke-dasharray="0.3 0.4"');
  const map = onPaper([14, 11], filled([0, 0, 14, 11], '#6b7a4f'), blots([0, 0, 14, 11], 900), stones);
  expect(spelt(await trace(map, 64, [[2.85, 2]]))).toEqual(spelt(walls));
});

describe('a mask of two colours', () => {
  test.each([
    ['dungeon', 20, '#000', '#fff'],
    ['dungeon', 4, '#fff', '#000'],
    ['dungeon', 33.3, '#3b6ea5', '#fff'],
    ['cave', 25, '#000', '#fff'],
    ['cave', 10, '#000', '#fff'],
  ])('of a %s at %s pixels gives the faces of its rock', async (kind, pixelsPerCell, rock, floor) => {
    const mask = maskOf(generateScene(kind, { size: 32, seed: 3 }), rock, floor);
    expectTrue(await trace(mask, pixelsPerCell, [[0.4, 0.4]]), mask);
    // On the very edge, a pick may settle on either colour.
    const edges = [3, 17, 31].map((index) => along(mask.walls[index], 0.5));
    expectTrue(await trace(mask, pixelsPerCell, edges), mask);
  });

  test('gives one line for a thin wall that joins the rock, and a ring for a pillar', async () => {
    const [room, thin] = [chain([2, 2], [12, 2], [12, 9], [2, 9], [2, 2]), chain([6, 2], [6, 9])];
    const pillar = chain([9, 5], [10, 5], [10, 6], [9, 6], [9, 5]);
    const map = onPaper(
      [14, 11],
      filled([0, 0, 14, 11], '#000'),
      filled([2, 2, 10, 7], '#fff'),
      filled([9, 5, 1, 1], '#000'),
      stroked(thin, 0.25, '#000'),
    );
    for (const pick of [
      [1, 1],
      [6, 5],
    ])
      expect(spelt(await trace(map, 40, [pick]))).toEqual(spelt([...room, ...thin, ...pillar]));
  });
});

test('a blank or tiny picture has no walls, and bad options are refused', () => {
  const blank = (side) => ({ width: side, height: side, data: new Uint8Array(side * side * 4).fill(255) });
  const options = { pixelsPerCell: 20, offset: [0, 0], picks: [[1, 1]] };
  for (const side of [1, 3, 200]) expect(traceWalls(blank(side), options)).toEqual([]);
  const refusal = (more) => () => traceWalls(blank(200), { ...options, ...more });
  expect(refusal({ picks: [] })).toThrow(/picks must be 1 to 16/);
  expect(refusal({ picks: [[Number.NaN, 1]] })).toThrow(/picks must be/);
  expect(refusal({ picks: [[201, 5]] })).toThrow('The pick at 201,5 is outside the picture of 200 × 200 pixels.');
  expect(refusal({ pixelsPerCell: 0 })).toThrow(/pixelsPerCell/);
  expect(refusal({ pixelsPerCell: 0.01 })).toThrow(/the limit is 8,192 cells/);
  expect(refusal({ offset: 3 })).toThrow(/offset/);
  expect(refusal({ leeway: 2 })).toThrow(/leeway/);
});

test('tracing again proposes only what is not there yet', () => {
  const traced = [...chain([0, 0.1], [3, 0.1]), ...chain([5, 0], [6, 0], [6, 4]), ...chain([4, -2], [4, 2])];
  const found = [...chain([0, 0], [9, 0]), ...chain([6, 4], [6, 0]), ...chain([0, 1], [3, 1])];
  expect(spelt(withoutTraced(found, traced))).toEqual(['0,1 3,1', '3,0 5,0', '6,0 9,0']);
});

test('noise gives only walls that a scene takes', () => {
  for (const seed of seeds(30)) {
    const { int } = randomFrom(seed);
    const [width, height] = [int(1, 60), int(1, 60)];
    const data = new Uint8Array(
      Uint32Array.from({ length: width * height }, () => (int(0, 1) ? 0xff000000 : 0xffffffff)).buffer,
    );
    const walls = traceWalls({ width, height, data }, { pixelsPerCell: int(2, 12), picks: [[0, 0]] });
    expect(walls.every((wall) => lengthOf(wall) > 0)).toBe(true);
    expect(sceneOf({ grid: { width: 30, height: 30 }, walls }).walls).toHaveLength(walls.length);
  }
});

test('depths are those of a search of every pixel', () => {
  for (const seed of seeds(20)) {
    const { int, chance } = randomFrom(seed);
    const [width, height] = [int(1, 12), int(1, 12)];
    const data = Uint8Array.from({ length: width * height }, (_, at) => Number(at > 0 && chance(0.9)));
    const steps = (a, b) => [
      Math.abs((a % width) - (b % width)),
      Math.abs(Math.floor(a / width) - Math.floor(b / width)),
    ];
    const cost = ([dx, dy]) => DEPTH_UNIT * Math.abs(dx - dy) + 7 * Math.min(dx, dy);
    const zeros = [...data.keys()].filter((at) => !data[at]);
    expect([...depthsOf({ width, height, data })]).toEqual(
      [...data.keys()].map((at) => Math.min(...zeros.map((zero) => cost(steps(at, zero))))),
    );
  }
});

describe('a clinging path', () => {
  const shore = ring([8, 8], 5, 80, 0.35);
  const lake = `<polygon points="${shore.map(({ from }) => from).join(' ')}" fill="#235"/>`;
  const map = onPaper(
    [16, 16],
    filled([0, 0, 16, 16], '#9b7'),
    lake,
    stroked(gridLines([0, 0, 16, 16]), 0.02, '#000', 'opacity="0.3"'),
  );
  const edges = async () => edgeMapOf(await pixelsOf(map, 50), { pixelsPerCell: 50, offset: [0, 0] });

  test('follows an edge in few pieces, from exactly one point to exactly the other', async () => {
    const [from, to] = [shore[0].from, shore[25].from];
    const path = clingingPath(await edges(), from, to);
    expect([path[0], path.at(-1)]).toEqual([from, to]);
    expect(shareNear(segmentsOf(path), shore)).toBe(1);
    expect(shareNear(chain(from, to), shore)).toBeLessThan(0.5);
    expect(path.length).toBeLessThan(20);
  });

  test('is straight where there is no edge, or no picture', async () => {
    for (const [from, to] of [
      [
        [6, 7],
        [10, 8.5],
      ],
      [
        [-3, 2],
        [4, 4],
      ],
      [
        [7, 7],
        [7, 7],
      ],
    ]) {
      expect(clingingPath(await edges(), from, to)).toEqual([from, to]);
    }
  });
});
