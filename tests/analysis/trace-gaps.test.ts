import { describe, expect, test } from 'vitest';
import { findGaps } from '../../src/analysis/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { chain } from '../support/drawn-maps.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { rockFaces } from '../support/trace-score.mjs';
import { sceneOf, spelt } from './support.ts';

describe('gaps', () => {
  const gapsOf = (walls, fields = {}) =>
    findGaps(sceneOf({ grid: { width: 20, height: 20 }, walls, ...fields }))
      .map((gap) => `${gap.kind} ${spelt([gap])}`)
      .sort();
  const roomWith = (gap) => chain([8, 3 + gap], [8, 12], [2, 12], [2, 2], [8, 2], [8, 3]);

  test.each([
    [0, []],
    [0.25, ['leak 8,3 8,3.25']],
    [1, ['doorway 8,3 8,4']],
    [2, ['doorway 8,3 8,5']],
    [4, ['leak 8,3 8,7']],
  ])('of %s cells in a wall', (width, gaps) => expect(gapsOf(roomWith(width))).toEqual(gaps));

  test('are closed by a door', () => {
    expect(gapsOf([...roomWith(1), { from: [8, 3], to: [8, 4], kind: 'door' }])).toEqual([]);
  });

  test('lie between a loose end and the side of a wall', () => {
    expect(gapsOf([...roomWith(0), ...chain([2, 6], [7, 6]), ...chain([2, 9], [7.75, 9])])).toEqual([
      'doorway 7,6 8,6',
      'leak 7.75,9 8,9',
    ]);
  });

  test('are one doorway through a thick wall, and a mouth at each end of a passage', () => {
    const between = (x) => [...chain([5, 0], [5, 4], [x, 4], [x, 0]), ...chain([5, 20], [5, 5], [x, 5], [x, 20])];
    expect(gapsOf(between(6))).toEqual(['doorway 5.5,4 5.5,5']);
    expect(gapsOf(between(9))).toEqual(['mouth 5,4 5,5', 'mouth 9,4 9,5']);
  });

  test('are not made by walls that end on rock, or through a wall', () => {
    const terrain = Array.from({ length: 20 }, () => '.....#'.padEnd(20, '.'));
    expect(gapsOf([...chain([0, 4], [5, 4]), ...chain([6, 4], [20, 4])], { terrain })).toEqual([]);
    expect(gapsOf([...chain([0, 4], [5, 4]), ...chain([8, 4], [20, 4]), ...chain([6, 0], [6, 20])])).toEqual([
      'doorway 5,4 6,4',
      'opening 6,4 8,4',
    ]);
  });

  const widths = [
    [0.0625, 'leak'],
    [0.25, 'leak'],
    [1, 'doorway'],
    [2, 'opening'],
    [4, 'leak'],
    [6, 'leak'],
  ];
  const rockFrom = (x) => ({ terrain: Array(20).fill('.'.repeat(x).padEnd(20, '#')) });
  const thickWall = (from, to) => chain([from, 9], [to, 9], [to, 10], [from, 10]);

  test.each(widths)('lie %s cells before a side, rock or the edge', (width, kind) => {
    const gap = (to) => spelt([{ from: [to - width, 9], to: [to, 9] }]);
    expect(gapsOf([...chain([0, 9], [15 - width, 9]), ...chain([15, 0], [15, 20])])).toEqual([`${kind} ${gap(15)}`]);
    expect(gapsOf(chain([0, 9], [15 - width, 9]), rockFrom(15))).toEqual([`${kind} ${gap(15)}`]);
    expect(gapsOf(chain([0, 9], [20 - width, 9]))).toEqual([`leak ${gap(20)}`]);
  });

  test.each(widths)('lie %s cells before the end of a wall with two faces', (width, kind) => {
    const gap = spelt([{ from: [15 - width, 9.5], to: [15, 9.5] }]);
    const wall = thickWall(0, 15 - width);
    expect(gapsOf([...wall, ...chain([15, 0], [15, 20])])).toEqual([`${kind} ${gap}`]);
    expect(gapsOf(wall, rockFrom(15))).toEqual([`${kind} ${gap}`]);
    expect(gapsOf([...wall, ...thickWall(20, 15)])).toEqual([`${kind === 'opening' ? 'doorway' : kind} ${gap}`]);
  });

  test('lie in each face of a thick wall that is broken through', () => {
    const faces = [9, 10].flatMap((y) => [...chain([0, y], [8, y]), ...chain([12, y], [20, y])]);
    expect(gapsOf(faces)).toEqual(['leak 12,10 8,10', 'leak 12,9 8,9']);
  });

  test("are one doorway where a passage ends near the map's edge", () => {
    expect(gapsOf([...chain([0, 9], [19, 9]), ...chain([0, 10], [19, 10])])).toEqual(['doorway 19,10 19,9']);
  });

  test('lie before a slanting wall and a corner of rock', () => {
    expect(gapsOf([...chain([0, 9], [5, 9]), ...chain([0, 0], [20, 20])])).toEqual(['leak 5,9 9,9']);
    const terrain = Array.from({ length: 20 }, (_, y) => '.'.repeat(y < 9 ? 15 : 20).padEnd(20, '#'));
    expect(gapsOf(chain([0, 9], [14, 9]), { terrain })).toEqual(['doorway 14,9 15,9']);
  });

  test('are not made by pillars, a stray piece of wall, or the dead end of a passage', () => {
    const pillar = (x) => chain([x, 6], [x + 1, 6], [x + 1, 7], [x, 7], [x, 6]);
    expect(gapsOf([...pillar(5), ...pillar(9), ...chain([5, 9], [6, 9])].concat(chain([12, 0], [12, 20])))).toEqual([]);
    const room = chain([8, 9], [8, 5], [2, 5], [2, 14], [8, 14], [8, 10]);
    expect(gapsOf([...room, ...thickWall(8, 12), ...chain([15, 0], [15, 20])])).toEqual(['mouth 8,10 8,9']);
  });

  const outlineOf = (...terrain) =>
    rockFaces(sceneOf({ grid: { width: terrain[0].length, height: terrain.length }, terrain }));

  test('are not made by spurs and niches of traced rock, or between pillars', () => {
    const cave = outlineOf(
      '################',
      '####.######..###',
      '#......#.......#',
      '#......#.......#',
      '##.....#.......#',
      '#..............#',
      '#.........#.#..#',
      '#..............#',
      '#......#.......#',
      '#..##..#.......#',
      '################',
    );
    expect(gapsOf(cave)).toEqual([]);
  });

  test('lie in the passages of traced rock, and not in the rock between them', () => {
    const rooms = outlineOf(
      '###############',
      '#...#...###...#',
      '#...#...###...#',
      '#.............#',
      '#...#...###...#',
      '#...#...###...#',
      '###############',
    );
    expect(gapsOf(rooms)).toEqual(['doorway 4.5,3 4.5,4', 'mouth 11,3 11,4', 'mouth 8,3 8,4']);
  });

  test('once filled, keep the light in a room that is broken anywhere', () => {
    for (const seed of seeds(60)) {
      const { int, pick, chance } = randomFrom(seed);
      const right = pick([15, 20]);
      const width = int(3, 24) / 4;
      const start = pick([0, right - width, int(4, 32) / 4]);
      const pieceOf = chance(0.5) ? thickWall : (from, to) => chain([from, 9], [to, 9]);
      const walls = [
        ...(start > 0 ? pieceOf(0, start) : []),
        ...(start + width < right ? pieceOf(right, start + width) : []),
      ];
      const lights = [{ source: 'daylight', at: [start + width / 2, 5.5] }];
      const fields = { grid: { width: 20, height: 20 }, ...rockFrom(right), lights };
      const isLitBeyond = (all) =>
        new Simulation(sceneOf({ ...fields, walls: all })).light().data.subarray(200).some(Boolean);
      const filling = findGaps(sceneOf({ ...fields, walls })).map(({ from, to }) => ({ from, to }));
      expect([isLitBeyond(walls), isLitBeyond([...walls, ...filling])], `seed ${seed}`).toEqual([true, false]);
    }
  });
});
