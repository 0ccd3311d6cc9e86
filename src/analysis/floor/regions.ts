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
    const dx = WAY_X[way];
    const dy = WAY_Y[way];
    const endX = Math.min(width, width - dx);
    // Along a row, pair after pair has the parents of the last one that was joined.
    let lastOwn = -1;
    let lastOther = -1;
    for (let y = 0; y < height - dy; y++) {
      for (let x = Math.max(0, -dx); x < endX; x++) {
        const cell = y * width + x;
        const next = cell + dy * width + dx;
        const own = parents[cell];
        const other = parents[next];
        if (own === other || (own === lastOwn && other === lastOther) || terrain[cell] || terrain[next]) continue;
        const a = rootOf(own);
        const b = rootOf(other);
        if (a !== b && !steps.allows(x, y, way) && !steps.allows(x + dx, y + dy, way ^ 1)) continue;
        parents[Math.max(a, b)] = Math.min(a, b);
        lastOwn = own;
        lastOther = other;
      }
    }
  };
  for (let way = 0; way < STRAIGHT_WAYS; way += 2) joinAlong(way);
  // Among rock alone, two straight steps can stand in for any slanting one.
  if (walls.length > 0) {
    // With every cell pointing at its root, most are passed over at a glance.
    for (let cell = 0; cell < parents.length; cell++) parents[cell] = parents[parents[cell]];
    for (let way = STRAIGHT_WAYS; way < ALL_WAYS; way += 2) joinAlong(way);
  }

  let count = 0;
  for (let cell = 0; cell < parents.length; cell++) {
    if (terrain[cell]) parents[cell] = 0;
    else parents[cell] = parents[cell] === cell ? ++count : parents[parents[cell]];
  }
  return parents;
}
