import RBush from 'rbush';
import { computeViewport } from 'visibility-polygon';

/** Finds the walls near each light in an index, takes their visibility polygon, and fills it row by row. */
export function visibilityPolygon({ settings, walls, lights }, { reach, table }) {
  const { width, height } = settings.grid;
  const map = new Uint8Array(width * height);
  const index = new RBush().load(
    walls.map(({ from, to }) => ({
      minX: Math.min(from[0], to[0]),
      minY: Math.min(from[1], to[1]),
      maxX: Math.max(from[0], to[0]),
      maxY: Math.max(from[1], to[1]),
      segment: [from, to],
    })),
  );
  for (const { at } of lights) {
    const [lightX, lightY] = [at[0] | 0, at[1] | 0];
    const box = { minX: lightX - reach, minY: lightY - reach, maxX: lightX + reach + 1, maxY: lightY + reach + 1 };
    const segments = index.search(box).map(({ segment }) => segment);
    const polygon = computeViewport(at, segments, [box.minX, box.minY], [box.maxX, box.maxY]);
    for (let y = Math.max(box.minY, 0); y < Math.min(box.maxY, height); y++) {
      const crossings = crossingsAt(polygon, y + 0.5);
      for (let pair = 0; pair < crossings.length; pair += 2) {
        const end = Math.min(crossings[pair + 1] - 0.5, width);
        for (let x = Math.max(Math.ceil(crossings[pair] - 0.5), 0); x < end; x++) {
          const value = table[(x - lightX) * (x - lightX) + (y - lightY) * (y - lightY)];
          if (value > map[y * width + x]) map[y * width + x] = value;
        }
      }
    }
  }
  return map;
}

function crossingsAt(polygon, y) {
  const crossings = [];
  let from = polygon[polygon.length - 1];
  for (const to of polygon) {
    if (from[1] <= y !== to[1] <= y) crossings.push(from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1]));
    from = to;
  }
  return crossings.sort((a, b) => a - b);
}
