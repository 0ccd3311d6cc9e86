import type { Segment } from '../../geometry/index.ts';
import type { Box } from '../../scene/index.ts';
import type { WallMeshes } from './frame.ts';
import { verticesOfLoans } from './loans.ts';
import { type CellTest, ShadowMesh } from './shadow-mesh.ts';
import { sliversIn } from './slivers.ts';

export function wallMeshesOf(region: Box, walls: readonly Segment[], isFloor: CellTest): WallMeshes {
  const mesh = new ShadowMesh(region);
  for (const { from, to } of walls) mesh.addWall(from, to);
  const slivers = sliversIn(region, walls, isFloor);
  // The mask alone must tell a sliver's pixels that they see no centre, so there it holds what rock hides too.
  for (const { cell, corners } of slivers) {
    for (let y = cell[1] - 1; y <= cell[1] + 1; y++) {
      for (let x = cell[0] - 1; x <= cell[0] + 1; x++) {
        if (!isFloor(x, y) || !isFloor(x, cell[1]) || !isFloor(cell[0], y)) mesh.hide(x, y, corners);
      }
    }
  }
  return { mask: mesh.vertices(), slivers: verticesOfLoans(slivers) };
}
