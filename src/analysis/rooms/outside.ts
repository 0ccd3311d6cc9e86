import { isOnMap, type Scene } from '../../scene/index.ts';
import type { Floor } from './floor.ts';
import { Spaces } from './spaces.ts';

/** Of the floor, or of the lights. A few lamps on outer walls fall on the wrong side, and must not count. */
const NOTABLE_SHARE = 0.1;

/**
 * Tells the cells of the void between the outer walls of a cave or building and the edge of the map: the rooms that
 * hold a corner of the map, no creature and hardly a light, provided that there is more to the map than they.
 */
export function outsideOf(floor: Floor, scene: Scene): (cell: number) => boolean {
  const { width, free, walls } = floor;
  if (walls.length === 0) return () => false;
  const rooms = new Spaces(floor, []);
  const roomAt = (x: number, y: number): number =>
    isOnMap(scene, x, y) ? rooms.rootOf(Math.floor(y) * width + Math.floor(x)) : -1;
  const lit = scene.lights.flatMap(({ at }) => (at ? roomAt(...at) : []));
  const inhabited = new Set(scene.creatures.map(({ cell }) => roomAt(...cell)));
  const voids = new Set(
    [0, width - 1, free.length - width, free.length - 1]
      .map((corner) => rooms.rootOf(corner))
      .filter(
        (room) => !inhabited.has(room) && lit.filter((other) => other === room).length <= NOTABLE_SHARE * lit.length,
      ),
  );

  let [all, inside] = [0, 0];
  for (let cell = 0; cell < free.length; cell++) {
    all += free[cell];
    if (!voids.has(rooms.rootOf(cell))) inside += free[cell];
  }
  return (cell) => inside >= NOTABLE_SHARE * all && voids.has(rooms.rootOf(cell));
}
