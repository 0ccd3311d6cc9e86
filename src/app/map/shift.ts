import { clamp } from '../../geometry/index.ts';
import { type Item, type Point, type Scene, spaceOf } from '../../scene/index.ts';

/** The nearest shift that these items can make together: creatures move by whole cells, and stay on the map. */
export function allowedShift({ settings: { grid } }: Scene, items: readonly Item[], [wantedX, wantedY]: Point): Point {
  let [dx, dy] = [wantedX, wantedY];
  for (const item of items) {
    if (!('cell' in item)) continue;
    const space = spaceOf(item);
    dx = clamp(Math.round(dx), -space.minX, grid.width - space.maxX);
    dy = clamp(Math.round(dy), -space.minY, grid.height - space.maxY);
  }
  return [dx + 0, dy + 0];
}
