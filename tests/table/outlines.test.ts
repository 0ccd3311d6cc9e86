import { expect, test } from 'vitest';
import { isClear } from '../support/oracle.mjs';
import { distanceToRing, distanceToSegment, isInside } from './polygons.ts';
import { COUNT, isSeen, stages } from './stages.ts';

test('the drawing holds all of the seen cells that is in line of sight, and nothing that is not', () => {
  const wrong = [];
  const tally = { drawn: 0, hidden: 0, fringe: 0 };
  for (const { seed, random, scene, view } of stages(COUNT)) {
    const { width, height } = scene.settings.grid;
    const eye = scene.creatures[0].cell.map((at) => at + 0.5);
    for (let i = 0; i < 80; i++) {
      const point = [width, height].map((side) => (2 * random.int(0, side * 128 - 1) + 1) / 256);
      if (view.outlines.some((ring) => distanceToRing(ring, point) < 1 / 256)) continue;
      const [x, y] = point.map(Math.floor);
      const drawn = view.outlines.some((ring) => isInside(ring, point));
      const clear = isClear(scene, eye, point, 'sight');
      if (isSeen(view, x, y)) {
        tally[clear ? 'drawn' : 'hidden']++;
        if (drawn !== clear) wrong.push({ seed, point, drawn });
      } else if (drawn) {
        tally.fringe++;
        const nearSeen = [-1, 0, 1].some((dx) => [-1, 0, 1].some((dy) => isSeen(view, x + dx, y + dy)));
        const centreHidden = !isClear(scene, eye, [x + 0.5, y + 0.5], 'sight');
        if (!(clear && nearSeen && centreHidden)) wrong.push({ seed, point, clear, nearSeen, centreHidden });
      }
    }
  }
  expect(wrong).toEqual([]);
  expect(Math.min(...Object.values(tally))).toBeGreaterThan(100);
});

test('the walls are those that the line test reaches in seen cells', () => {
  const wrong = [];
  const tally = { true: 0, false: 0 };
  for (const { seed, random, scene, view } of stages(COUNT)) {
    const eye = scene.creatures[0].cell.map((at) => at + 0.5);
    for (const { from, to } of scene.walls) {
      const share = random.int(1, 96) / 97;
      const point = from.map((start, axis) => start + (to[axis] - start) * share);
      const around = (steps) =>
        [-steps, steps].flatMap((dx) =>
          [-steps, steps].map((dy) => [dx, dy].map((step, axis) => (Math.round(point[axis] * 256) + step) / 256)),
        );
      const reached = [...around(2), ...around(3)].filter((near) => isClear(scene, eye, near, 'sight'));
      const inSeenCells = reached.filter((near) => isSeen(view, ...near.map(Math.floor)));
      // A point at the very edge of the view could go either way.
      const expected = inSeenCells.length >= 4 ? true : reached.length === 0 ? false : undefined;
      if (expected === undefined || from.join() === to.join()) continue;
      tally[expected]++;
      const listed = view.walls.some((wall) => distanceToSegment(wall.from, wall.to, point) < (expected ? 4 : 1) / 256);
      if (listed !== expected) wrong.push({ seed, point, expected });
    }
  }
  expect(wrong).toEqual([]);
  expect(Math.min(tally.true, tally.false)).toBeGreaterThan(100);
});
