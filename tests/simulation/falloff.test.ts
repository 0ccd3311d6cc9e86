import { expect, it } from 'vitest';
import { cellsAround, centreOf, feetBetween, intersection, isWithin, RunList } from '../../src/geometry/index.ts';
import { canvasOf, Falloff } from '../../src/simulation/light/falloff.ts';
import { randomFrom, seeds } from '../support/random.ts';

/** Enough that lights off a cell's centre come to share stamps. */
const LIGHTS = 250;

it.each(['euclidean', '5-5-5', '5-10-5'])('paints and visits each cell by its %s distance from any point', (rule) => {
  for (const seed of seeds(24)) {
    const random = randomFrom(seed);
    const grid = { width: random.int(1, 45), height: random.int(1, 9), feetPerCell: 5, distance: rule };
    const { width, height } = grid;
    let feet = 0;
    const bands = random.some(1, 5, (band) => {
      feet += random.pick([0.3, 0.5, 5, 7.5, 12.34, 20, seed % 3 === 0 ? 170 : 15]);
      return { feet, strength: 127 - 25 * band };
    });
    const falloff = new Falloff(bands, grid, true);
    for (let light = 0; light < LIGHTS; light++) {
      const steps = random.pick([2, 8, 256]);
      const at = [width, height].map((size) => random.int(-3 * steps, (size + 3) * steps) / steps);
      const bandAt = (x, y) => bands.findIndex((band) => isWithin(feetBetween(grid, at, centreOf(x, y)), band.feet));
      const box = intersection(cellsAround(at, falloff.reach), { minX: 0, minY: 0, maxX: width, maxY: height });
      const runs = new RunList();
      for (let y = box.minY; y < box.maxY; y++) runs.pushWhere(y, box.minX, box.maxX, () => random.chance(0.85));

      const painted = new Uint8Array(width * height).map(() => random.pick([0, 0, 60, 110]));
      const wanted = { strengths: painted.slice(), bands: [] };
      runs.forEach((y, x0, x1) => {
        for (let x = x0; x < x1; x++) {
          const band = bandAt(x, y);
          if (band < 0) continue;
          wanted.bands.push(x, y, band);
          wanted.strengths[y * width + x] = Math.max(painted[y * width + x], bands[band].strength);
        }
      });
      const visited = [];
      falloff.paint(runs, at, canvasOf(painted, width));
      falloff.forEachStretch(runs, at, (y, x0, x1, band) => {
        for (let x = x0; x < x1; x++) visited.push(x, y, band);
      });
      expect(painted.join(), `seed ${seed}, from ${at.join()}`).toBe(wanted.strengths.join());
      expect(visited.join(), `seed ${seed}, from ${at.join()}`).toBe(wanted.bands.join());
    }
  }
});
