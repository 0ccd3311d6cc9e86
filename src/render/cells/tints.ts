import { areaOf, cellsAround, grown, intersection, Sweep } from '../../geometry/index.ts';
import { gradeOf } from '../../rules/index.ts';
import { type Box, boundsOf } from '../../scene/index.ts';
import type { Simulation } from '../../simulation/index.ts';
import { type Beam, beamOf, forEachLit } from './beams.ts';
import { rgbOf } from './shades.ts';

/** Where a whole room has one level, a flame colours this many cells around it. */
const POOL_CELLS = 12;

/** Ambient light is white, and weighs at least this, so that a faint tint stays faint. */
const LEAST_WHITE = 0.02;

function beamsIn(simulation: Simulation, box: Box): [beam: Beam, color: string][] {
  const { scene, rules } = simulation;
  const { lighting, light } = rules;
  if (lighting.model === 'radiant') {
    return simulation.lampsIn(box).map((lamp) => {
      const { bands, color } = lamp.radiance;
      const weights = bands.map(({ strength }) => gradeOf(light, lighting.combine(light.worst, strength)) ** 2);
      return [beamOf(lamp, scene.settings.grid, weights), color];
    });
  }
  const weight = (dx: number, dy: number): number => Math.max(0, 1 - Math.hypot(dx, dy) / POOL_CELLS) ** 2;
  return simulation.flamesIn(grown(box, POOL_CELLS)).map(({ at, glow }) => {
    const pool = intersection(cellsAround(at, POOL_CELLS), boundsOf(scene));
    return [{ at, box: pool, throughWalls: false, weight }, glow.color];
  });
}

/**
 * The colour of the light in each cell of a box, as 0xrrggbb: the colours of the lights that reach it, mixed with the
 * white of ambient light. It has no bearing on brightness, which comes from the light map alone.
 */
export function tintsIn(simulation: Simulation, box: Box, ambientGrade: number): (x: number, y: number) => number {
  const width = box.maxX - box.minX;
  const white = Math.max(ambientGrade ** 2, LEAST_WHITE);
  // Red, green, blue and their total weight.
  const sums = new Float32Array(4 * areaOf(box));
  const sweep = new Sweep(simulation.obstacles);
  for (const [beam, color] of beamsIn(simulation, box)) {
    const [red, green, blue] = rgbOf(color);
    forEachLit(beam, sweep, box, (index, weight) => {
      sums[4 * index] += red * weight;
      sums[4 * index + 1] += green * weight;
      sums[4 * index + 2] += blue * weight;
      sums[4 * index + 3] += weight;
    });
  }
  return (x, y) => {
    const at = 4 * ((y - box.minY) * width + x - box.minX);
    const share = 1 / (sums[at + 3] + white);
    const ambient = 255 * white;
    const packed = (((sums[at] + ambient) * share) << 16) | (((sums[at + 1] + ambient) * share) << 8);
    // Setting the lowest bits leaves few enough colours to keep a table of them.
    return packed | ((sums[at + 2] + ambient) * share) | 0x030303;
  };
}
