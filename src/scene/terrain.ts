import type { Margins } from './edit.ts';
import type { Scene } from './scene.ts';
import type { Box, Run } from './space.ts';

/** Adds to `runs` the stretches of one row of a byte map, between x0 and x1, whose cells hold `value`. */
export function collectRuns(cells: Uint8Array, width: number, [y, x0, x1]: Run, value: number, runs: Run[]): void {
  const row = y * width;
  for (let x = x0; x < x1; x++) {
    if (cells[row + x] !== value) continue;
    const start = x;
    while (x < x1 && cells[row + x] === value) x++;
    runs.push([y, start, x]);
  }
}

/** Paints what lies on the map, and gives the runs that changed. */
export function paintTerrain(scene: Scene, runs: readonly Run[], solid: boolean): Run[] {
  const { width, height } = scene.settings.grid;
  const changed: Run[] = [];
  for (const [y, from, to] of runs) {
    const [x0, x1] = [Math.max(from, 0), Math.min(to, width)];
    if (y < 0 || y >= height || x0 >= x1) continue;
    collectRuns(scene.terrain, width, [y, x0, x1], solid ? 0 : 1, changed);
    scene.terrain.fill(solid ? 1 : 0, y * width + x0, y * width + x1);
  }
  return changed;
}

export function boxOfRuns(runs: readonly Run[]): Box {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  for (const [y, x0, x1] of runs) {
    box.minX = Math.min(box.minX, x0);
    box.maxX = Math.max(box.maxX, x1);
    box.minY = Math.min(box.minY, y);
    box.maxY = Math.max(box.maxY, y + 1);
  }
  return box;
}

/** The terrain with its margins added or cropped, and the runs of rock that the cropping loses. */
export function resizeTerrain(scene: Scene, margins: Margins, solid: boolean): { terrain: Uint8Array; lost: Run[] } {
  const { width, height } = scene.settings.grid;
  const { left, top, right, bottom } = margins;
  const [newWidth, newHeight] = [width + left + right, height + top + bottom];
  const terrain = new Uint8Array(newWidth * newHeight).fill(solid ? 1 : 0);
  const lost: Run[] = [];
  const [keptFrom, keptTo] = [Math.max(0, -left), Math.min(width, width + right)];
  for (let y = 0; y < height; y++) {
    if (y + top < 0 || y + top >= newHeight || keptFrom >= keptTo) {
      collectRuns(scene.terrain, width, [y, 0, width], 1, lost);
      continue;
    }
    collectRuns(scene.terrain, width, [y, 0, keptFrom], 1, lost);
    collectRuns(scene.terrain, width, [y, keptTo, width], 1, lost);
    const kept = scene.terrain.subarray(y * width + keptFrom, y * width + keptTo);
    terrain.set(kept, (y + top) * newWidth + keptFrom + left);
  }
  return { terrain, lost };
}
