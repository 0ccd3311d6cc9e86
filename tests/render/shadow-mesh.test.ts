import { expect, test } from 'vitest';
import { SHADOW_VERTEX_FLOATS, ShadowMesh, shapeOfRuns } from '../../src/render/cells/index.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { randomPoint } from '../support/random-map.ts';

const REGION = { minX: 0, minY: 0, maxX: 6, maxY: 6 };

const distance = (a, b, p) =>
  ((b[0] - a[0]) * (p[1] - a[1]) - (b[1] - a[1]) * (p[0] - a[0])) / Math.hypot(b[0] - a[0], b[1] - a[1]);

function isMasked(vertices, channel, point) {
  for (let at = 0; at < vertices.length; at += 3 * SHADOW_VERTEX_FLOATS) {
    if (vertices[at + 2] !== channel) continue;
    const corners = [0, 1, 2].map((corner) => vertices.subarray(at + corner * SHADOW_VERTEX_FLOATS));
    if (corners.every((corner, index) => distance(corner, corners[(index + 1) % 3], point) >= 0)) return true;
  }
  return false;
}

test('a centre is masked at just those points from which a wall hides it', () => {
  const outcomes = { hidden: 0, open: 0 };
  for (const seed of seeds(300)) {
    const random = randomFrom(seed);
    const [from, to] = [0, 1].map(() => randomPoint(random, { width: 6, height: 6 }));
    if (String(from) === String(to)) continue;
    const mesh = new ShadowMesh(REGION);
    mesh.addWall(from, to);
    const vertices = mesh.vertices();
    for (let probe = 0; probe < 100; probe++) {
      const [x, y] = [random.int(0, 5), random.int(0, 5)];
      // A centre on the wall lies a hair to the right of it, or else below it.
      const centre = [x + 0.5 + 1e-6, y + 0.5 + 1e-12];
      const point = centre.map((middle) => middle + random.int(-990, 990) / 1001);
      const [here, there] = [distance(from, to, centre), distance(from, to, point)];
      const [left, right] = [distance(centre, from, point), distance(centre, to, point)];
      if (![there, left, right].every((gap) => Math.abs(gap) > 0.02)) continue;
      const hidden = here * there < 0 && left * right < 0;
      outcomes[hidden ? 'hidden' : 'open']++;
      expect(isMasked(vertices, (x & 1) + 2 * (y & 1), point), `seed ${seed}`).toBe(hidden);
    }
  }
  expect(Math.min(outcomes.hidden, outcomes.open)).toBeGreaterThan(500);
});

test('the shape of some runs covers each of their cells once, and its border parts them from the rest', () => {
  for (const seed of seeds(100)) {
    const random = randomFrom(seed);
    const runs = seeds(random.int(0, 12)).map(() => [random.int(0, 5), random.int(0, 2), random.int(3, 6)]);
    runs.push([random.int(0, 5), 5, 6]);
    const holds = (x, y) => runs.some(([row, x0, x1]) => row === y && x >= x0 && x < x1);
    const { boxes, border } = shapeOfRuns(runs, REGION);
    const edgesThrough = (x, y) =>
      border.filter(({ from, to }) => from[0] <= x && x <= to[0] && from[1] <= y && y <= to[1]).length;
    for (let y = 0; y <= 6; y++) {
      for (let x = 0; x <= 6; x++) {
        const covering = boxes.filter((box) => x >= box.minX && x < box.maxX && y >= box.minY && y < box.maxY);
        expect([covering.length, edgesThrough(x, y + 0.5), edgesThrough(x + 0.5, y)]).toEqual(
          [holds(x, y), holds(x, y) !== holds(x - 1, y), holds(x, y) !== holds(x, y - 1)].map(Number),
        );
      }
    }
  }
});
