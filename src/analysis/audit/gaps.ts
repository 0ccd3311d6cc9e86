import { HAIRLINE, hairlinePieces, type Piece } from '../../formats/index.ts';
import { midpointOf, originInFloor } from '../../geometry/index.ts';
import { type Edit, isOnMap, isSolid, type Point, type Scene, type Wall } from '../../scene/index.ts';
import { pointOf } from '../floor/tracts.ts';
import { type Finding, pinnedAt } from './finding.ts';

export const addWall = (item: Piece): Edit => ({ type: 'add', part: 'walls', item });

/** A solid cell is four walls. Only those that a wall stops just short of can be one side of a gap. */
function rockFacesNearMissed(scene: Scene): Wall[] {
  if (!scene.terrain.includes(1)) return [];
  const { width } = scene.settings.grid;
  const cells = new Set<number>();
  const lookAround = ([endX, endY]: Point): void => {
    for (let y = Math.floor(endY - HAIRLINE); y <= endY + HAIRLINE; y++) {
      for (let x = Math.floor(endX - HAIRLINE); x <= endX + HAIRLINE; x++) {
        if (isSolid(scene, x, y) && originInFloor(scene, [endX, endY])?.nudgeX === 0) cells.add(y * width + x);
      }
    }
  };
  for (const { from, to } of scene.walls) {
    lookAround(from);
    lookAround(to);
  }
  return [...cells].flatMap((cell) => {
    const [x, y] = pointOf(cell, width);
    return [0, 1].flatMap((far): Wall[] => [
      { id: '', kind: 'wall', from: [x, y + far], to: [x + 1, y + far] },
      { id: '', kind: 'wall', from: [x + far, y], to: [x + far, y + 1] },
    ]);
  });
}

/** The short walls that would close the hairline gaps. One in rock, against it or off the map leaks nothing. */
export function gapPieces(scene: Scene): Piece[] {
  return [...hairlinePieces([...scene.walls, ...rockFacesNearMissed(scene)])].filter((piece) => {
    const middle = midpointOf(piece);
    return isOnMap(scene, ...middle) && originInFloor(scene, middle)?.nudgeX === 0;
  });
}

export const gapFinding = (piece: Piece): Finding => ({
  kind: 'gap',
  ...pinnedAt(midpointOf(piece)),
  message: 'Two walls miss each other by a hairline, and light or sight can slip through.',
  fix: { label: 'Close the gap', edit: addWall(piece) },
});
