import { expect, test } from 'vitest';
import { canStep, overlaps } from '../../src/geometry/index.ts';
import { spaceOf } from '../../src/scene/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { inMarchingOrder, March } from '../../src/table/index.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { sceneOf } from './table.ts';

/** Digits are the party in its order, and `x` a foe that it sees. Gives the map after each step. */
function marched(rows: string[], goal, { walls = [], sizes = {} } = {}) {
  const marks = rows.flatMap((row, y) => row.split('').map((mark, x) => ({ mark, cell: [x, y] })));
  const creatures = marks
    .filter(({ mark }) => /\w/.test(mark))
    .map(({ mark, cell }) => ({
      id: mark,
      cell,
      size: sizes[mark],
      ...(mark !== 'x' && { player: true, marchOrder: Number(mark) }),
    }));
  const terrain = rows.map((row) => row.replace(/\w/g, '.'));
  const simulation = new Simulation(sceneOf({ terrain, creatures, walls }));
  const { scene, obstacles } = simulation;
  const march = new March(
    obstacles,
    inMarchingOrder(scene),
    goal,
    scene.creatures.filter(({ player }) => !player),
  );
  const drawn = () =>
    terrain
      .map((row, y) =>
        row.replace(/\./g, (_, x) => scene.creatures.find(({ cell }) => cell.join() === `${x},${y}`)?.id ?? '.'),
      )
      .join(' ');
  const maps = [];
  const illegal = [];
  for (let edit = march.next(); edit && maps.length < 500; edit = march.next()) {
    for (const { id, set } of edit.edits.filter((one) => one.set.cell)) {
      const one = simulation.creature(id);
      const [dx, dy] = [set.cell[0] - one.cell[0], set.cell[1] - one.cell[1]];
      if (Math.max(Math.abs(dx), Math.abs(dy)) > 1 || !canStep(obstacles, one, dx, dy)) illegal.push(id);
    }
    simulation.apply(edit);
    maps.push(drawn());
  }
  expect([illegal, maps.length < 500]).toEqual([[], true]);
  return { maps, march, scene };
}

const door = (x, y, more = {}) => ({ kind: 'door', from: [x, y], to: [x, y + 1], ...more });

test('the party opens a door, looks, and files through it', () => {
  const { maps, scene } = marched(['.2#....', '.1.....', '.3#....'], [6, 1], { walls: [door(2, 1)] });
  expect(scene.walls[0].open).toBe(true);
  expect(maps[0]).toBe('.2#.... 31..... ..#....');
  expect(maps.at(-1)).toBe('..#.... ....321 ..#....');
});

test('a party that stands the wrong way round sorts itself in a corridor', () => {
  const { maps } = marched(['123......'], [8, 0]);
  expect(maps.at(-1)).toBe('......321');
  expect(maps.filter((map) => map.replaceAll('.', '').length < 3)).toEqual([]);
});

test('it walks around a foe that it sees', () => {
  const { maps } = marched(['21.x...', '.......'], [6, 0]);
  expect(maps.filter((map) => map[3] !== 'x')).toEqual([]);
  expect(maps.at(-1)[6]).toBe('1');
});

test.each([
  ['a locked door', ['1...'], [door(2, 0, { locked: true })]],
  ['a secret door', ['1...'], [door(2, 0, { kind: 'secret-door' })]],
  ['a foe', ['1.x.'], []],
  ['rock', ['1..#'], []],
])('%s bars the way', (_, rows, walls) => {
  const { maps, march } = marched(rows, [3, 0], { walls });
  expect([march.hasWay, maps]).toEqual([false, []]);
});

test('one who is too large for a gap is left behind, and the next closes up', () => {
  const { maps, march } = marched(['32.1.....', '....#####'], [8, 0], { sizes: { 2: 'large' } });
  expect([march.leftBehind, maps.at(-1).slice(7, 9)]).toEqual([['2'], '31']);
});

test('on any map, it ends with the leader there and the others together, each on a cell of its own', () => {
  let marches = 0;
  for (const seed of seeds(150)) {
    const { int, chance } = randomFrom(seed);
    const cells = Array.from({ length: 96 }, () => (chance(0.22) ? '#' : '.'));
    for (const mark of '1234') {
      const free = cells.flatMap((cell, index) => (cell === '.' ? [index] : []));
      cells[free[int(0, free.length - 1)]] = mark;
    }
    const walls = Array.from({ length: 10 }, () => door(int(1, 11), int(0, 7), { locked: chance(0.3) }));
    const goal = [int(0, 11), int(0, 7)];
    const { march, scene } = marched(cells.join('').match(/.{12}/g), goal, { walls });
    if (!march.hasWay) continue;
    marches++;
    const party = inMarchingOrder(scene).filter(({ id }) => !march.leftBehind.includes(id));
    const isNear = (a, b) => a.cell.every((at, axis) => Math.abs(at - b.cell[axis]) <= 1);
    const astray = party.slice(1).filter((one, place) => {
      const ahead = party.slice(0, place + 1);
      return (
        !ahead.some((other) => isNear(one, other)) || ahead.some((other) => overlaps(spaceOf(one), spaceOf(other)))
      );
    });
    expect([party[0].cell, astray], `seed ${seed}`).toEqual([goal, []]);
  }
  expect(marches).toBeGreaterThan(80);
});

test.each([
  ['the leader', ['1...2.', '####..'], [4, 0], '...12.'],
  ['a follower', ['13..2...', '####..##'], [6, 0], '....2.13'],
])('%s does not end on a large one who is left behind', (_, rows, goal, end) => {
  const { maps, march } = marched(rows, goal, { sizes: { 2: 'large' } });
  expect([march.leftBehind, maps.at(-1).split(' ')[0]]).toEqual([['2'], end]);
});

test('on any map, nobody ends in the space of one who is left behind', () => {
  let left = 0;
  for (const seed of seeds(300)) {
    const { int, chance } = randomFrom(seed);
    const cells = Array.from({ length: 40 }, () => (chance(0.3) ? '#' : '.'));
    const corner = int(0, 3) * 8 + int(0, 6);
    for (const step of [0, 1, 8, 9]) cells[corner + step] = step ? '_' : '2';
    for (const mark of '134') {
      const free = cells.flatMap((cell, index) => (cell === '.' ? [index] : []));
      cells[free[int(0, free.length - 1)]] = mark;
    }
    const rows = cells.join('').replaceAll('_', '.').match(/.{8}/g);
    const { march, scene } = marched(rows, [int(0, 7), int(0, 4)], { sizes: { 2: 'large' } });
    const large = scene.creatures.find(({ id }) => id === '2');
    left += Number(march.leftBehind.includes('2'));
    const onIt = scene.creatures.filter((one) => one !== large && overlaps(spaceOf(one), spaceOf(large)));
    expect(onIt, `seed ${seed}`).toEqual([]);
  }
  expect(left).toBeGreaterThan(30);
});
