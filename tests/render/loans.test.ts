import { expect, test } from 'vitest';
import { parseScene } from '../../src/formats/index.ts';
import { GmFramer, LOAN_VERTEX_FLOATS } from '../../src/render/cells/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { randomFrom, seeds } from '../support/random.ts';

const through = (...points) => points.slice(1).map((to, index) => ({ from: points[index], to }));
const closed = (...points) => through(...points, points[0]);
const post = (x, y, half) =>
  closed([x - half, y - half], [x + half, y - half], [x + half, y + half], [x - half, y + half]);

const turn = (a, b, p) => (b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0]);
const holds = (corners, point) =>
  corners.every((from, index) => turn(from, corners[(index + 1) % corners.length], point) > 0);

/** The cell that lends to a point, and the light there, or nothing. */
function loansIn(fields) {
  const simulation = new Simulation(
    parseScene({ format: 'torchlit', version: 1, grid: { width: 16, height: 12 }, ...fields }),
  );
  const request = { style: 'torchlight', region: { minX: 0, minY: 0, maxX: 16, maxY: 12 }, scale: 40 } as const;
  const { walls, stubs } = new GmFramer(simulation).next(request, []).shadows;
  const { data } = simulation.light();
  const finder = (vertices) => (point) => {
    for (let at = 0; at < vertices.length; at += 3 * LOAN_VERTEX_FLOATS) {
      if (
        !holds(
          [0, 1, 2].map((corner) => vertices.subarray(at + corner * LOAN_VERTEX_FLOATS)),
          point,
        )
      )
        continue;
      const [x, y] = vertices.subarray(at + 2);
      return { centre: [x + 0.5, y + 0.5], light: data[y * 16 + x] };
    }
    return undefined;
  };
  return { sliverAt: finder(walls.slivers), stubAt: finder(stubs) };
}

test('the tip of a sharp corner and the depth of a slot have the light of their room', () => {
  const walls = [
    ...closed([1, 1], [12, 2.1], [1, 3.4]),
    ...closed([1, 5.1], [8, 5.1], [8, 4], [11, 4], [11, 7], [8, 7], [8, 5.4], [1, 5.4]),
  ];
  const { sliverAt } = loansIn({ walls, lights: [{ at: [2.5, 2.2], bright: 60 }, { at: [9.5, 5.25] }] });
  expect([sliverAt([11.2, 2.11]).light, sliverAt([2.3, 5.27]).light]).toEqual([2, 2]);
});

test('nothing is lent to the inside of a closed post', () => {
  expect(loansIn({ walls: post(4, 4, 0.3), ambient: 'bright' }).sliverAt([4.1, 4.13])).toBeUndefined();
});

test('no sliver borrows from across a wall', () => {
  const lent = { inside: 0, outside: 0 };
  for (const seed of seeds(60)) {
    const random = randomFrom(seed);
    const corners = seeds(3).map(() => [random.int(0, 16 * 8) / 8, random.int(0, 12 * 8) / 8]);
    if (turn(...corners) < 0) corners.reverse();
    const { sliverAt } = loansIn({ walls: closed(...corners) });
    for (let probe = 0; probe < 200; probe++) {
      const point = [random.int(1, 16_000) / 1000.7, random.int(1, 12_000) / 1000.7];
      const loan = sliverAt(point);
      if (!loan) continue;
      const isInside = holds(corners, point);
      lent[isInside ? 'inside' : 'outside']++;
      expect(holds(corners, [loan.centre[0] + 1e-6, loan.centre[1] + 1e-12]), `seed ${seed}`).toBe(isInside);
    }
  }
  expect(Math.min(lent.inside, lent.outside)).toBeGreaterThan(50);
});

const THIN_POST = { walls: post(6, 6, 0.125), lights: [{ at: [2, 5.9], bright: 70 }] };
const JUST_BEHIND = [6.3, 6.03];

test("a thin post's shadow starts at the post, and is no wider than it should be", () => {
  const { stubAt } = loansIn(THIN_POST);
  expect([JUST_BEHIND, [7.6, 6.1], [9.2, 5.95]].map((point) => stubAt(point)?.light)).toEqual([0, 0, 0]);
  expect(
    [
      [5.7, 6.01],
      [6.6, 6.3],
      [6.6, 5.7],
    ].map(stubAt),
  ).toEqual([undefined, undefined, undefined]);
});

test('it is as dark as the other lights leave it', () => {
  const withLamp = (lamp) => loansIn({ ...THIN_POST, lights: [...THIN_POST.lights, { at: [8, 1], ...lamp }] });
  expect(withLamp({ bright: 0, dim: 100 }).stubAt(JUST_BEHIND).light).toBe(1);
  expect(withLamp({ bright: 30, dim: 0 }).stubAt(JUST_BEHIND)).toBeUndefined();
});

test('it does not borrow from magical darkness farther on', () => {
  const zones = [{ kind: 'darkness', rect: [8, 0, 8, 12] }];
  expect(loansIn({ ...THIN_POST, ambient: 'dim' }).stubAt(JUST_BEHIND).light).toBe(1);
  expect(loansIn({ ...THIN_POST, ambient: 'dim', zones }).stubAt(JUST_BEHIND)).toBeUndefined();
});
