import { ALL_WAYS, STRAIGHT_WAYS, WAY_X, WAY_Y } from '../../geometry/index.ts';
import { isDoor, type Scene } from '../../scene/index.ts';
import { Steps } from './steps.ts';

/** For each cell, a number that it shares with all that one can walk to or from with every door open; 0 for rock. */
export function regionNumbers(scene: Scene): Int32Array {
  const { terrain, settings } = scene;
  const { width, height } = settings.grid;
  const walls = scene.walls.filter((wall) => !isDoor(wall));
  const steps = new Steps(scene, walls);
  // A union-find forest in which a parent always comes before its child.
  const parents = new Int32Array(terrain.length);
  for (let cell = 0; cell < parents.length; cell++) parents[cell] = cell;
  const rootOf = (start: number): number => {
    let cell = start;
    while (parents[cell] !== cell) cell = parents[cell] = parents[parents[cell]];
    return cell;
  };
  const joinAlong = (way: number): void => {
    const [dx, dy] = [WAY_X[way], WAY_Y[way]];
    for (let y = 0; y < height - dy; y++) {
      for (let x = Math.max(0, -dx); x < Math.min(width, width - dx); x++) {
        const cell = y * width + x;
        const next = cell + dy * width + dx;
        if (parents[cell] === parents[next] || terrain[cell] || terrain[next]) continue;
        const a = rootOf(cell);
        const b = rootOf(next);
        if (a !== b && (steps.allows(x, y, way) || steps.allows(x + dx, y + dy, way ^ 1))) {
          parents[Math.max(a, b)] = Math.min(a, b);
        }
      }
    }
    // With every cell pointing at its root, the next way passes over most of them at a glance.
    for (let cell = 0; cell < parents.length; cell++) parents[cell] = parents[parents[cell]];
  };
  // Among rock alone, two straight steps can stand in for any slanting one.
  for (let way = 0; way < (walls.length > 0 ? ALL_WAYS : STRAIGHT_WAYS); way += 2) joinAlong(way);

  let count = 0;
  for (let cell = 0; cell < parents.length; cell++) {
    if (terrain[cell]) parents[cell] = 0;
    else parents[cell] = parents[cell] === cell ? ++count : parents[parents[cell]];
  }
  return parents;
}
