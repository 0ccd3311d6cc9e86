import { collectRuns, type Edit, type Run, type Scene } from '../../../scene/index.ts';
import { ringAround } from './cells.ts';

function countCells({ terrain, settings: { grid } }: Scene, runs: readonly Run[], value: 0 | 1): number {
  const found: Run[] = [];
  for (const [y, x0, x1] of runs) {
    if (y < 0 || y >= grid.height) continue;
    collectRuns(terrain, grid.width, [y, Math.max(0, x0), Math.min(grid.width, x1)], value, found);
  }
  return found.reduce((sum, [, x0, x1]) => sum + x1 - x0, 0);
}

/** Digs a room out of rock. On open ground, where there is nothing to dig, it builds rock around the room. */
export function roomEdit(scene: Scene, runs: readonly Run[]): Edit {
  const ring = ringAround(runs);
  const isOpenGround = countCells(scene, runs, 1) === 0 && countCells(scene, ring, 0) > countCells(scene, ring, 1);
  return isOpenGround ? { type: 'paint', runs: ring, solid: true } : { type: 'paint', runs, solid: false };
}
