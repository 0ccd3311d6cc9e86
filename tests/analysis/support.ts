import { parseScene } from '../../src/formats/index.ts';
import { canStep, Obstacles } from '../../src/geometry/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { cellsOf } from '../support/random-map.ts';

export const sceneOf = (fields) => parseScene({ format: 'torchlit', version: 1, ...fields });

export const indexOf = (scene, [x, y]) => y * scene.settings.grid.width + x;

export const floorOf = (scene) => cellsOf(scene).filter((cell) => !scene.terrain[indexOf(scene, cell)]);

/** The light of each floor cell, from a simulation that has seen no other scene. */
export function floorLight(scene) {
  const { data } = new Simulation(scene).light();
  return floorOf(scene).map((cell) => data[indexOf(scene, cell)]);
}

export function edited(scene, edit) {
  const simulation = new Simulation(scene);
  simulation.apply(edit);
  return simulation.scene;
}

/** Every step that can be taken, as two cells, by asking about each one. */
export function allSteps(scene) {
  const obstacles = new Obstacles(scene);
  const ways = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy])).filter(([dx, dy]) => dx || dy);
  return floorOf(scene).flatMap((cell) =>
    ways
      .filter(([dx, dy]) => canStep(obstacles, { cell, size: 'medium' }, dx, dy))
      .map(([dx, dy]) => [cell, [cell[0] + dx, cell[1] + dy]]),
  );
}

/** For each floor cell, the least index of those that steps join it to, in either direction. */
export function joinedCells(scene) {
  const least = new Map<number, number>(floorOf(scene).map((cell) => [indexOf(scene, cell), indexOf(scene, cell)]));
  const steps = allSteps(scene).map((step) => step.map((cell) => indexOf(scene, cell)));
  for (let isChanged = true; isChanged; ) {
    isChanged = false;
    for (const [a, b] of steps) {
      if (least.get(a) === least.get(b)) continue;
      const lower = Math.min(least.get(a), least.get(b));
      least.set(a, lower).set(b, lower);
      isChanged = true;
    }
  }
  return least;
}

export const without = (scene, ...kinds) => ({
  ...scene,
  walls: scene.walls.filter(({ kind }) => !kinds.includes(kind)),
});

/** Walls as sorted text, whichever way each runs. */
export const spelt = (walls) => walls.map(({ from, to }) => [`${from}`, `${to}`].sort().join(' ')).sort();
