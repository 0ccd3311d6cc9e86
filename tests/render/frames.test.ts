import { describe, expect, test } from 'vitest';
import { parseScene } from '../../src/formats/index.ts';
import { BYTES_PER_TEXEL, CODE, GmFramer, pasteUpdate, TILE_TEXELS } from '../../src/render/cells/index.ts';
import { InputError } from '../../src/scene/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { RULESET_IDS, randomEdit, randomScene } from '../support/random-scene.ts';

const EVERYWHERE = { minX: -16, minY: -16, maxX: 4096, maxY: 4096 };
const simulate = (fields) => new Simulation(parseScene({ format: 'torchlit', version: 1, ...fields }));

/** What a screen holds after a frame: each tile's bytes, and the walls' shadows. */
function show(frame, before = { tiles: new Map(), walls: null }) {
  const blank = () => new Uint8Array(TILE_TEXELS ** 2 * BYTES_PER_TEXEL[frame.style]);
  const tiles = new Map(frame.tiles.map(({ key }) => [key, before.tiles.get(key) ?? blank()]));
  for (const update of frame.updates) pasteUpdate(tiles.get(update.key), update);
  return { tiles, walls: frame.shadows?.walls ?? before.walls, stubs: frame.shadows?.stubs };
}

function expectSameScreen(screen, fresh) {
  expect([...screen.tiles.keys()]).toEqual([...fresh.tiles.keys()]);
  for (const [key, bytes] of fresh.tiles) {
    // The tints of the Torchlight view are sums, whose order may differ.
    const tolerance = bytes.length > TILE_TEXELS ** 2 ? 4 : 0;
    const held = screen.tiles.get(key);
    if (Buffer.compare(bytes, held) === 0) continue;
    expect(bytes.findIndex((byte, at) => Math.abs(byte - held[at]) > tolerance)).toBe(-1);
  }
  expect(screen.walls?.mask.toSorted()).toEqual(fresh.walls?.mask.toSorted());
  expect(screen.walls?.slivers).toEqual(fresh.walls?.slivers);
  expect(screen.stubs).toEqual(fresh.stubs);
}

describe.each(RULESET_IDS)('under %s', (rules) => {
  test.each(['heatmap', 'torchlight'])('%s frames that follow edits add up to a fresh one', (style) => {
    for (const seed of seeds(12)) {
      const random = randomFrom(seed);
      const simulation = new Simulation(randomScene(random, rules, 24));
      const request = { style, region: EVERYWHERE, scale: 30 };
      const framer = new GmFramer(simulation);
      let screen = show(framer.next(request, simulation.takeChangedBoxes()));
      for (let step = 0; step < 8; step++) {
        try {
          const edit = randomEdit(random, simulation.scene);
          simulation.apply(edit);
          framer.follow(edit);
        } catch (error) {
          if (!(error instanceof InputError)) throw error;
        }
        screen = show(framer.next(request, simulation.takeChangedBoxes()), screen);
        expectSameScreen(screen, show(new GmFramer(new Simulation(simulation.scene)).next(request, [])));
      }
    }
  });
});

test.each([30, 0.5, 0.2])('at %d pixels to a cell, each texel holds the value of its cell', (scale) => {
  const [width, height] = [700, 301];
  const terrain = Array.from({ length: height }, (_, y) => (y % 7 ? '.' : '#').repeat(width - 1) + '.');
  const lights = seeds(300).map((i) => ({ at: [((i * 97) % width) + 0.5, ((i * 41) % height) + 0.5] }));
  const simulation = simulate({ rules: 'fullplate', terrain, lights });
  const { data } = simulation.light();
  const frame = new GmFramer(simulation).next({ style: 'heatmap', region: EVERYWHERE, scale }, []);
  const { tiles } = show(frame);
  let [covered, wrong] = [0, 0];
  for (const { key, box, x: left, y: top, stride } of frame.tiles) {
    covered += (box.maxX - box.minX) * (box.maxY - box.minY);
    for (let y = box.minY; y < box.maxY; y += stride) {
      for (let x = box.minX; x < box.maxX; x += stride) {
        const texel = tiles.get(key)[((y - top) / stride) * TILE_TEXELS + (x - left) / stride];
        if (texel !== (terrain[y][x] === '#' ? CODE.rock : data[y * width + x])) wrong++;
      }
    }
  }
  expect({ covered, wrong }).toEqual({ covered: width * height, wrong: 0 });
});

test('a moved light sends the cells around it, on both sides of a seam, and no walls', () => {
  const simulation = simulate({
    grid: { width: 2000, height: 2000 },
    walls: [{ from: [250, 90], to: [260, 95] }],
    lights: [{ id: 'torch', at: [253.5, 100.5] }],
  });
  const request = { style: 'torchlight', region: { minX: 200, minY: 50, maxX: 300, maxY: 150 }, scale: 16 };
  const framer = new GmFramer(simulation);
  const before = show(framer.next(request, simulation.takeChangedBoxes()));
  simulation.apply({ type: 'update', id: 'torch', set: { at: [254.5, 100.5] } });
  const frame = framer.next(request, simulation.takeChangedBoxes());
  expect(frame.updates).toHaveLength(2);
  expect(frame.updates.reduce((sum, { bytes }) => sum + bytes.length / 4, 0)).toBeLessThan(25 * 25);
  expect(frame.shadows.walls).toBeNull();
  expectSameScreen(show(frame, before), show(new GmFramer(simulation).next(request, [])));
});
