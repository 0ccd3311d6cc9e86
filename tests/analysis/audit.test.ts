import { describe, expect, test } from 'vitest';
import { workloads } from '../../bench/workloads.mjs';
import { walkableNumbers } from '../../src/analysis/floor/regions.ts';
import { auditScene } from '../../src/analysis/index.ts';
import { rulesOf } from '../../src/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { randomMap } from '../support/random-map.ts';
import { randomScene, RULESET_IDS } from '../support/random-scene.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { edited, floorLight, floorOf, indexOf, joinedCells, sceneOf, without } from './support.ts';

const found = (scene, kind) => auditScene(scene, { all: true }).filter((finding) => finding.kind === kind);
const wallsThrough = (...points) => points.slice(1).map((to, i) => ({ from: points[i], to }));
const boxOfWalls = (x, y, side) => wallsThrough([x, y], [x + side, y], [x + side, y + side], [x, y + side], [x, y]);

/** Two rooms of 3 × 3 cells with a torch in the left one. */
const twoRooms = (walls, fields = {}) =>
  sceneOf({ grid: { width: 6, height: 3 }, walls, lights: [{ id: 'torch', at: [1.5, 1.5] }], ...fields });
const partition = (door) => [
  ...wallsThrough([3, 0], [3, 1]),
  { from: [3, 1], to: [3, 2], ...door },
  ...wallsThrough([3, 2], [3, 3]),
];

/** There is one finding of the kind, at this place, and its fix removes it. */
function expectFixable(scene, kind, at) {
  const findings = found(scene, kind);
  expect(findings.map((finding) => finding.at)).toEqual([at]);
  const fixed = edited(scene, findings[0].fix.edit);
  expect(found(fixed, kind)).toEqual([]);
  return fixed;
}

test.each(RULESET_IDS)('a sound map has no findings under %s', (rules) => {
  const lights = [{ at: [1.5, 1.5] }, { at: [4.5, 1.5] }];
  expect(auditScene(twoRooms(partition({ kind: 'secret-door' }), { rules, lights }))).toEqual([]);
});

describe('gap', () => {
  test('is a hairline between two walls, and its fix stops the light', () => {
    const scene = twoRooms([...wallsThrough([3, 0], [3, 1.5 - 1 / 64]), ...wallsThrough([3, 1.5 + 1 / 64], [3, 3])]);
    expect(floorLight(scene)[10]).toBe(2);
    expect(floorLight(expectFixable(scene, 'gap', [3, 1.5]))[10]).toBe(0);
  });

  test('is a hairline between a wall and rock', () => {
    const scene = sceneOf({ terrain: ['###', '...', '###'], walls: wallsThrough([1.5, 1 + 1 / 32], [1.5, 2]) });
    expectFixable(scene, 'gap', [1.5, 1 + 1 / 64]);
  });

  test('is closed by its fix beside a door that can be seen through', () => {
    const bars = { from: [3, 1.5 + 1 / 64], to: [3, 3], kind: 'door', light: 'none', sight: 'none' };
    expectFixable(twoRooms([...wallsThrough([3, 0], [3, 1.5 - 1 / 64]), bars]), 'gap', [3, 1.5]);
  });

  test('is not a real opening, a joint, an overshoot or a hairline in rock', () => {
    const walls = [
      ...wallsThrough([1, 0], [1, 1], [2, 1]),
      ...wallsThrough([1, 1.5], [1, 3]),
      ...wallsThrough([0, 2], [1 + 1 / 64, 2]),
      ...wallsThrough([3.5, 0], [3.5, 1.5]),
      ...wallsThrough([3.5, 1.52], [3.5, 3]),
    ];
    expect(found(sceneOf({ terrain: ['...#', '...#', '...#'], walls }), 'gap')).toEqual([]);
  });
});

describe('buried-light', () => {
  test('is moved to the nearest floor, or removed if that is far', () => {
    const buriedAt = (at) => sceneOf({ terrain: ['..########'], lights: [{ at }] });
    expect(expectFixable(buriedAt([2.5, 0.5]), 'buried-light', [2.5, 0.5]).lights[0].at).toEqual([1.5, 0.5]);
    expect(expectFixable(buriedAt([9.5, 0.5]), 'buried-light', [9.5, 0.5]).lights).toEqual([]);
  });

  test('is not a light on a rock face, nor one that shines through rock', () => {
    const lights = [{ at: [2, 0.5] }, { at: [3.5, 0.5], throughWalls: true }];
    expect(found(sceneOf({ terrain: ['..###'], lights }), 'buried-light')).toEqual([]);
  });
});

test('redundant-light is each burning, fixed light whose removal changes no cell, with or without the carried ones', () => {
  let count = 0;
  for (const seed of seeds(400)) {
    const scene = randomScene(randomFrom(seed), RULESET_IDS[seed % 4]);
    const fixed = scene.lights.filter(({ at }) => at);
    const lightOf = (lights) => floorLight({ ...scene, lights }).join();
    const buried = found(scene, 'buried-light').map(({ at }) => at);
    const expected = fixed
      .filter((light) => rulesOf(scene.settings).sources.isBurning(light) && !buried.includes(light.at))
      .filter((light) =>
        [scene.lights, fixed].every((all) => lightOf(all) === lightOf(all.filter((other) => other !== light))),
      );
    const removals = found(scene, 'redundant-light').map(({ fix }) => fix.edit);
    expect(removals, `seed ${seed}`).toEqual(expected.map(({ id }) => ({ type: 'remove', id })));
    count += expected.length;
  }
  expect(count).toBeGreaterThan(100);
});

describe('dark-room', () => {
  test.each(RULESET_IDS)('is lit by its fix under %s', (rules) => {
    const scene = twoRooms(partition({ kind: 'door' }), {
      rules,
      roomScale: 'huge',
      lights: [{ source: 'brazier', at: [1, 1] }],
    });
    expectFixable(scene, 'dark-room', [4, 1]);
  });

  test('has a fix that calls the light what the ruleset does', () => {
    const labelsUnder = (settings) => found(twoRooms(partition({ kind: 'door' }), settings), 'dark-room')[0].fix.label;
    const packs = [{ id: 'mine', extends: '5e', sources: { torch: { name: 'oil rag' } } }];
    expect([{}, { rules: 'mine', packs }].map(labelsUnder)).toEqual(['Add a torch', 'Add an oil rag']);
  });

  test('is each room of which no cell is lit', () => {
    let count = 0;
    for (const seed of seeds(200)) {
      const scene = { ...randomScene(randomFrom(seed), RULESET_IDS[seed % 4]), zones: [] };
      if (!scene.terrain.includes(1)) continue;
      const byRooms = new Simulation(edited(scene, { type: 'configure', set: { rules: 'darker-dungeons' } }));
      const roomOf = ([x, y]) => byRooms.roomAt([x, y])?.labelCell.join();
      const floor = floorOf(scene);
      const light = floorLight(scene);
      const { worst } = new Simulation(scene).rules.light;
      const lit = floor.filter((_, i) => light[i] !== worst).map(roomOf);
      const squares = floor.filter(
        ([x, y]) =>
          x > 0 &&
          y > 0 &&
          new Set(
            [
              [x, y],
              [x - 1, y],
              [x, y - 1],
              [x - 1, y - 1],
            ].map(roomOf),
          ).size === 1,
      );
      const expected = new Set(
        (squares.length > 0 ? squares : floor).map(roomOf).filter((room) => !lit.includes(room)),
      );
      expect(new Set(found(scene, 'dark-room').map(({ at }) => roomOf(at))), `seed ${seed}`).toEqual(expected);
      count += expected.size;
    }
    expect(count).toBeGreaterThan(10);
  });

  test.each(RULESET_IDS)('gets its torch outside the magical darkness in its middle under %s', (rules) => {
    const zones = [{ kind: 'darkness', rect: [1, 1, 3, 3] }];
    expectFixable(sceneOf({ rules, grid: { width: 5, height: 5 }, zones }), 'dark-room', [2, 2]);
  });

  test('is not a room under magical darkness', () => {
    const zones = [{ kind: 'darkness', rect: [3, 0, 3, 3] }];
    expect(auditScene(twoRooms(partition({ kind: 'door' }), { zones }))).toEqual([]);
  });
});

describe('unreachable', () => {
  test('regions are what steps join with every door open', () => {
    for (const seed of seeds(300)) {
      const scene = randomMap(randomFrom(seed), { walls: seed % 5 ? 14 : 0, rare: seed % 3 === 0 });
      const numbers = walkableNumbers(scene);
      const fast = floorOf(scene).map((cell) => numbers.indexOf(numbers[indexOf(scene, cell)]));
      expect(fast, `seed ${seed}`).toEqual([...joinedCells(without(scene, 'door', 'secret-door')).values()]);
    }
  });

  test('is not the inside of a boulder whose jagged outline pinches off a cell', () => {
    const scene = sceneOf(workloads.cave(1));
    expect([...found(scene, 'unreachable'), ...found(scene, 'dark-room')]).toEqual([]);
  });

  test('is the floor apart from the largest part, which its fix fills', () => {
    const scene = sceneOf({ terrain: ['....#...', '....#...', '....#...'] });
    expect(floorOf(expectFixable(scene, 'unreachable', [6, 1])).length).toBe(12);
  });

  test('is judged from where the party stands, and floor that holds something is not filled', () => {
    const creatures = [
      { id: 'hero', cell: [3, 0], player: true },
      { id: 'orc', cell: [0, 0] },
    ];
    expect(found(sceneOf({ terrain: ['..#.'], creatures }), 'unreachable')).toMatchObject([{ at: [0, 0], fix: null }]);
  });

  test.each([
    ['window', 1],
    ['wall', 1],
    ['door', 0],
    ['secret-door', 0],
    ['curtain', 0],
  ])('behind a %s: %d', (kind, count) => {
    expect(found(twoRooms(partition({ kind, locked: true })), 'unreachable')).toHaveLength(count);
  });

  test.each(['door', 'window'])('is not filled if it has a %s', (kind) => {
    const scene = sceneOf({ terrain: ['...#..'], walls: [{ from: [5, 0], to: [5, 1], kind }] });
    expect(new Set(found(scene, 'unreachable').map(({ fix }) => fix))).toEqual(new Set([null]));
  });

  test('does not become the whole building once its fix has put rock on a map drawn in walls', () => {
    const walls = [...boxOfWalls(2, 2, 10), ...boxOfWalls(4, 4, 3)];
    const scene = sceneOf({ grid: { width: 20, height: 20 }, walls, lights: [{ at: [2.5, 2.5] }] });
    expect(auditScene(expectFixable(scene, 'unreachable', [5, 5]))).toEqual([]);
  });

  test('is not the void around a building, nor the inside of its many pillars', () => {
    const pillars = Array.from({ length: 9 }, (_, i) => boxOfWalls(3 + 3 * (i % 3), 3 + 3 * Math.floor(i / 3), 2));
    const walls = [...boxOfWalls(2, 2, 10), ...pillars.flat()];
    expect(auditScene(sceneOf({ grid: { width: 20, height: 20 }, walls, lights: [{ at: [2.5, 2.5] }] }))).toEqual([]);
  });
});

describe('secret-door-tell', () => {
  test.each([{ light: 'none' }, { light: 'limited' }, { open: true }])(
    'is light through a secret door with %o',
    (fields) => {
      const fixed = expectFixable(
        twoRooms(partition({ kind: 'secret-door', ...fields })),
        'secret-door-tell',
        [3, 1.5],
      );
      expect(floorLight(fixed)).toEqual(floorLight(twoRooms(partition({ kind: 'wall' }))));
    },
  );

  test('is light past its edge', () => {
    const walls = [
      { from: [3, 0], to: [3, 1.5 - 1 / 64], kind: 'secret-door' },
      ...wallsThrough([3, 1.5 + 1 / 64], [3, 3]),
    ];
    expectFixable(twoRooms(walls), 'secret-door-tell', [3, 0.75 - 1 / 128]);
  });

  test('needs light that shows on the floor', () => {
    const walls = partition({ kind: 'secret-door', light: 'none' });
    expect(found(twoRooms(walls, { lights: [] }), 'secret-door-tell')).toEqual([]);
    expect(found(twoRooms(walls, { ambient: 'bright' }), 'secret-door-tell')).toEqual([]);
  });
});

describe.each(RULESET_IDS)('a light behind a shut secret door under %s', (rules) => {
  const hero = (cell) => [{ id: 'hero', cell, player: true }];
  const tells = (fields) =>
    found(twoRooms(partition({ kind: 'secret-door' }), { rules, ...fields }), 'secret-door-tell');

  test('shows to a party in the dark, until the floor in front is lit', () => {
    expectFixable(
      twoRooms(partition({ kind: 'secret-door' }), { rules, creatures: hero([5, 1]) }),
      'secret-door-tell',
      [3, 1.5],
    );
  });

  test('shows from a closet, with nobody on the map', () => {
    expect(tells({ grid: { width: 9, height: 3 } })).toHaveLength(1);
  });

  test('does not show from the open side, when no side is known to be hidden, or in magical darkness', () => {
    expect(tells({ creatures: hero([0, 0]) })).toEqual([]);
    expect(tells({})).toEqual([]);
    expect(tells({ creatures: hero([5, 1]), zones: [{ kind: 'darkness', rect: [3, 0, 3, 3] }] })).toEqual([]);
  });

  test('shows where it gets to the floor in front by another way', () => {
    const lights = [{ at: [1.5, 1.5], throughWalls: true }];
    const zones = [{ kind: 'area', rect: [0, 0, 6, 3] }];
    expect(tells({ creatures: hero([5, 1]), lights, zones })).toMatchObject([
      { message: expect.stringMatching(/falls on the floor/) },
    ]);
  });
});

test.each([
  ['a vault', boxOfWalls(3, 3, 3), [], [4, 4]],
  ['one cell', boxOfWalls(3, 3, 1), [], [3, 3]],
  ['one lit cell', boxOfWalls(3, 3, 1), [{ at: [3.5, 3.5] }], [3, 3]],
  ['a lit corner', wallsThrough([3, 0], [3, 3], [0, 3]), [{ at: [1.5, 1.5] }], [1, 1]],
])('%s that a few walls seal off from open floor is unreachable', (_, walls, lights, at) => {
  expect(found(sceneOf({ grid: { width: 10, height: 10 }, walls, lights }), 'unreachable')).toMatchObject([{ at }]);
});

test('a crowd of one kind is folded, and loses no place', () => {
  const places = (findings) =>
    findings.flatMap(({ kind, at, alsoAt = [] }) => [at, ...alsoAt].map((place) => [kind, place]));
  const crowded = sceneOf({ terrain: ['.#'.repeat(30)], lights: Array(30).fill({ at: [0.5, 0.5] }) });
  const findings = auditScene(crowded);
  expect(findings).toHaveLength(3 * 8);
  expect(findings.at(-1).message).toMatch(/has 22 more like it/);
  expect(places(findings)).toEqual(places(auditScene(crowded, { all: true })));
  expect(auditScene(sceneOf({ terrain: ['..'], lights: Array(16).fill({ at: [0.5, 0.5] }) }))).toHaveLength(16);
  expect(auditScene(sceneOf({ terrain: ['.#'.repeat(8)] })).filter(({ kind }) => kind === 'dark-room')).toHaveLength(8);
});
