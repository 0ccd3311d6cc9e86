import { expect, it } from 'vitest';
import { drawFloor, drawMap, simulate } from '../support/maps.ts';
import { isClear } from '../support/oracle.mjs';
import { randomFrom, seeds } from '../support/random.ts';

function lit(walls, light = {}) {
  const simulation = simulate({ terrain: ['.....'], walls, lights: [{ at: [0.5, 0.5], ...light }] });
  return drawMap(simulation.scene, simulation.light())[0];
}

const across = (x, fields) => ({ from: [x, 0], to: [x, 1], ...fields });
const hedge = { light: 'limited' };

it('light passes one limited wall and stops at the second', () => {
  expect(lit([across(1, hedge), across(3, hedge)])).toBe('2 2 2 0 0');
});

it('a joint of limited walls counts once, however many meet in it', () => {
  const spokes = [0, 1].flatMap((y) => [1.75, 2.25].map((x) => ({ from: [2, 0.5], to: [x, y], ...hedge })));
  expect(lit([...spokes, across(4, hedge)])).toBe('2 2 2 2 0');
});

it('limited walls in the same place count once', () => {
  expect(lit([across(2, hedge), across(2, hedge)])).toBe('2 2 2 2 2');
});

it('a one-way wall stops only what comes from its named side', () => {
  // Facing down the screen, the light at the map's left edge is on the right hand.
  expect(lit([across(2, { oneWay: 'right' })])).toBe('2 2 0 0 0');
  expect(lit([across(2, { oneWay: 'left' })])).toBe('2 2 2 2 2');
});

it('a wall can stop sight and not light, and a light can ignore walls', () => {
  expect(lit([across(2, { light: 'none' })])).toBe('2 2 2 2 2');
  expect(lit([across(2, { kind: 'window', light: 'solid' })])).toBe('2 2 0 0 0');
  expect(lit([across(2)], { throughWalls: true })).toBe('2 2 2 2 2');
});

const sunlit = (side, walls) =>
  simulate({ grid: { width: side, height: side }, walls, lights: [{ at: [0.5, 0.5], bright: 2000, dim: 0 }] });

it('hundreds of limited walls, each passed by a few rays, give what the line test gives', () => {
  for (const seed of seeds(3)) {
    const { int } = randomFrom(seed);
    const walls = Array.from({ length: 400 }, () => {
      const [x, y] = [int(0, 640) / 16, int(200, 640) / 16];
      return { from: [x, y], to: [x + int(1, 4) / 16, y + int(-2, 2) / 16], ...hedge };
    });
    const simulation = sunlit(40, walls);
    const { scene } = simulation;
    expect(drawMap(scene, simulation.light()), `seed ${seed}`).toEqual(
      drawFloor(scene, (x, y) => (isClear(scene, [0.5, 0.5], [x + 0.5, y + 0.5], 'light') ? 2 : 0)),
    );
  }
});

it('the one ray through the crossing of two vast and nearly parallel limited walls passes', () => {
  for (const seed of seeds(10)) {
    const { int } = randomFrom(seed);
    const middle = 150 + int(1, 255) / 256;
    const [dx, dy] = [15_000 + int(1, 999) / 256, -14_000 - int(1, 999) / 256];
    const walls = [0, 1 / 256].map((more) => ({
      from: [middle - dx - more, middle - dy],
      to: [middle + dx + more, middle + dy],
      ...hedge,
    }));
    const { data } = sunlit(160, walls).light();
    expect([...data.subarray(158 * 161 - 1, 158 * 161 + 2)], `seed ${seed}`).toEqual([0, 2, 0]);
  }
});
