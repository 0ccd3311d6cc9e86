import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { proposeArchways } from '../../src/analysis/index.ts';
import { parseScene } from '../../src/formats/index.ts';
import { Simulation } from '../../src/simulation/index.ts';

const simulate = (fields) =>
  new Simulation(parseScene({ format: 'torchlit', version: 1, rules: 'darker-dungeons', ...fields }));

const build = (simulation, archway) =>
  simulation.apply({ type: 'add', part: 'walls', item: { from: archway.from, to: archway.to, kind: 'archway' } });

/** The map after the split, with a letter for each room. */
function split(fields, smallestRoom?: number) {
  const simulation = simulate(fields);
  for (const archway of proposeArchways(simulation, smallestRoom)) build(simulation, archway);
  const { width, height } = simulation.scene.settings.grid;
  const letters = new Map();
  return Array.from({ length: height }, (_, y) =>
    Array.from({ length: width }, (_, x) => {
      const key = simulation.roomAt([x, y])?.labelCell.join();
      if (key && !letters.has(key)) letters.set(key, String.fromCharCode(97 + letters.size));
      return letters.get(key) ?? '#';
    }).join(''),
  );
}

const terrainOf = (picture: string[]) => picture.map((row) => row.replace(/[a-z]/g, '.'));
const expectSplit = (picture: string[]) => expect(split({ terrain: terrainOf(picture) })).toEqual(picture);
const loop = (points) => points.map((from, i) => ({ from, to: points[(i + 1) % points.length] }));

const CORRIDOR = [
  'aaaaa#######bbbb',
  'aaaaa#######bbbb',
  'aaaaa#######bbbb',
  'aaaaacccccccbbbb',
  'aaaaa###c###bbbb',
  '########c#######',
  '########c#######',
  '#######ddd######',
  '#######ddd######',
  '#######ddd######',
];

describe('rock', () => {
  test('a corridor is cut at the mouth of each room', () => expectSplit(CORRIDOR));

  test('a hall with pillars and an alcove stays whole', () =>
    expectSplit([
      'aaaaaaaaaaaaaa##',
      'aaaaaaaaaaaaaa##',
      'aa#aaa#aaa#aaaaa',
      'aaaaaaaaaaaaaa##',
      'aaaaaaaaaaaaaa##',
      'aa#aaa#aaa#aaa##',
      'aaaaaaaaaaaaaa##',
      'aaaaaaaaaaaaaa##',
    ]));

  test('two gaps between the same rooms get an archway each', () => {
    const terrain = [
      '.....#.....',
      '...........',
      '.....#.....',
      '.....#.....',
      '.....#.....',
      '...........',
      '.....#.....',
    ];
    expect(proposeArchways(simulate({ terrain }))).toHaveLength(2);
    expect(new Set(split({ terrain }).join(''))).toEqual(new Set('ab#'));
  });

  test('a greater smallest room leaves the small ones joined', () => {
    const rooms = split({ terrain: terrainOf(CORRIDOR) }, 20);
    expect(rooms[0][0]).not.toBe(rooms[0][15]);
    expect(rooms[9][8]).toBe(rooms[4][8]);
  });

  test.each([[['#']], [['.']], [['.........']], [Array(30).fill('.'.repeat(30))]])('has nothing to split', (terrain) =>
    expect(proposeArchways(simulate({ terrain }))).toEqual([]),
  );

  test('leaves drawn areas alone, and rooms that are already parted', () => {
    const terrain = terrainOf(CORRIDOR);
    expect(proposeArchways(simulate({ terrain, zones: [{ kind: 'area', rect: [0, 0, 16, 10] }] }))).toEqual([]);
    const simulation = simulate({ terrain });
    for (const archway of proposeArchways(simulation)) build(simulation, archway);
    expect(proposeArchways(simulation)).toEqual([]);
  });

  test('refuses a map past its limit', () =>
    expect(() => proposeArchways(simulate({ grid: { width: 2049, height: 2048 } }))).toThrow('4,194,304 cells'));
});

describe('thin walls', () => {
  const hourglass = [
    [6, 0.2],
    [8.5, 3],
    [7, 7.2],
    [-7, 7.1],
    [-8.6, 3],
    [-6, 0.3],
  ];
  const outline = [
    [1, 0],
    ...hourglass.map(([x, y]) => [x, y + 2]),
    [-1, 0],
    ...hourglass.map(([x, y]) => [-x, -y - 2]),
  ];

  test.each([0, 17, 45, 90, 133])('a cave turned by %i° is cut once, at its waist', (degrees) => {
    const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
    const walls = loop(outline.map(([x, y]) => [13 + x * cos - y * sin, 13 + x * sin + y * cos]));
    const simulation = simulate({ grid: { width: 26, height: 26 }, walls });
    const inside = proposeArchways(simulation).filter(({ outside }) => !outside);
    expect(inside).toHaveLength(1);
    for (const [x, y] of [inside[0].from, inside[0].to]) expect(Math.hypot(x - 13, y - 13)).toBeLessThan(1.5);
    const before = simulation.rooms().length;
    build(simulation, inside[0]);
    expect(simulation.rooms()).toHaveLength(before + 1);
  });

  test('a cave that runs off the map is not taken for the outside, nor is ground where a creature stands', () => {
    const walls = loop(outline.map(([x, y]) => [13 + x, 8 + y]));
    const proposed = (creatures) => proposeArchways(simulate({ grid: { width: 26, height: 19 }, walls, creatures }));
    expect(proposed([]).filter(({ outside }) => !outside)).toHaveLength(1);
    expect(proposed([]).length).toBeGreaterThan(1);
    expect(proposed([{ cell: [0, 0] }]).filter(({ outside }) => outside)).toEqual([]);
  });
});

test('on any map, each archway parts two rooms, and no new room is too small', () => {
  const SIDE = 24;
  const whole = (max: number) => fc.integer({ min: 0, max });
  const point = fc.tuple(whole(4 * SIDE), whole(4 * SIDE)).map(([x, y]) => [x / 4, y / 4]);
  const blocks = fc.array(fc.tuple(whole(SIDE), whole(SIDE), whole(7), whole(7)), { maxLength: 14, size: 'max' });
  const segments = fc.array(fc.record({ from: point, to: point }), { maxLength: 6 });
  let proposed = 0;
  fc.assert(
    fc.property(blocks, segments, (rocks, walls) => {
      const isRock = (x, y) =>
        rocks.some(([left, top, w, h]) => x >= left && x <= left + w && y >= top && y <= top + h);
      const terrain = Array.from({ length: SIDE }, (_, y) =>
        Array.from({ length: SIDE }, (_, x) => (isRock(x, y) ? '#' : '.')).join(''),
      );
      const simulation = simulate({ terrain, walls });
      const smallRooms = () => simulation.rooms().filter(({ squareFeet }) => squareFeet < 9 * 25).length;
      const smallBefore = smallRooms();
      const removals = proposeArchways(simulation).map((archway) => build(simulation, archway));
      proposed += removals.length;
      expect(smallRooms()).toBe(smallBefore);
      const count = simulation.rooms().length;
      for (const removal of removals) {
        const restore = simulation.apply(removal);
        expect(simulation.rooms().length).toBeLessThan(count);
        simulation.apply(restore);
      }
    }),
    { seed: 7, numRuns: 300 },
  );
  expect(proposed).toBeGreaterThan(300);
});
