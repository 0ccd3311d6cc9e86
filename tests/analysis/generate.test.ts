import { expect, test } from 'vitest';
import { auditScene, generateScene, MAP_STYLES } from '../../src/analysis/index.ts';
import { openFile, writeScene } from '../../src/formats/index.ts';
import { isDoor, isSolid } from '../../src/scene/index.ts';
import { seeds } from '../support/random.ts';
import { floorLight, joinedCells, without } from './support.ts';

const SIZES = [8, 9, 12, 16, 17, 20, 23, 28, 33, 48];

test.each(MAP_STYLES)('a %s is connected without secret doors, lit, sound, and has a party at its edge', (style) => {
  for (const seed of seeds(40)) {
    const size = SIZES[seed % SIZES.length];
    const scene = generateScene(style, { size, seed });
    const which = `size ${size}, seed ${seed}`;
    expect(scene.settings.grid).toMatchObject({ width: size, height: size });
    expect(openFile(writeScene(scene)).scene, which).toEqual(scene);
    expect(auditScene(scene), which).toEqual([]);

    const joined = joinedCells(without(scene, 'door'));
    const party = scene.creatures.map(({ cell: [x, y] }) => y * size + x);
    const isKnown = (x, y) => joined.get(y * size + x) === joined.get(party[0]);
    expect(new Set(joinedCells(without(scene, 'door', 'secret-door')).values()).size, which).toBe(1);
    expect(scene.lights.filter(({ at }) => at && !isKnown(Math.floor(at[0]), Math.floor(at[1])))).toEqual([]);
    expect(new Set(party.filter((cell) => joined.has(cell))).size, which).toBe(4);
    expect(scene.creatures.filter(({ player, cell }) => !player || cell[0] > 3)).toEqual([]);
    const light = floorLight(scene);
    expect(light.filter((value) => value > 0).length / light.length, which).toBeGreaterThan(0.7);
  }
});

test("a dungeon's doors stand between floor, with rock at both ends", () => {
  const scene = generateScene('dungeon', { size: 100 });
  const doors = scene.walls.filter(isDoor);
  expect(new Set(doors.map(({ kind }) => kind)).size).toBe(2);
  for (const {
    from: [x, y],
    to,
  } of doors) {
    const [dx, dy] = [to[0] - x, to[1] - y];
    const isRockAt = (along) =>
      [0, 1].some((back) => isSolid(scene, x + along * dx - back * dy, y + along * dy - back * dx));
    expect([-1, 0, 1].map(isRockAt)).toEqual([true, false, true]);
  }
});

test.each(MAP_STYLES)('a seed always gives the same %s, and another seed another', (style) => {
  expect(generateScene(style, { seed: 7 })).toEqual(generateScene(style, { seed: 7 }));
  expect(generateScene(style, { seed: 8 }).terrain).not.toEqual(generateScene(style, { seed: 7 }).terrain);
});

test.each([
  ['dungoen', {}, /"dungoen".*"dungeon"/],
  ['cave', { size: 7 }, /at least 8/],
  ['cave', { size: 9000 }, /limit is 8,192/],
  ['cave', { seed: -1 }, /seed/],
  ['cave', { rules: '6e' }, /"6e"/],
])('%s with %o is refused', (style, options, message) => {
  expect(() => generateScene(style, options)).toThrow(message);
});
