import { isDoor, isOnMap, type Point, type Scene, type Wall } from '../../scene/index.ts';
import { type Patch, patchesOf } from './patches.ts';
import { regionNumbers } from './regions.ts';

/** With this many walls, a map is taken to draw its rock and pillars as outlines. */
const WALLS_OF_AN_OUTLINED_MAP = 40;
/** Of the floor. With less than this inside the walls, what lies around them is the map itself. */
const NOTABLE_SHARE = 0.05;

/** The floor of a map, as it falls apart for someone on foot who can open every door. */
export interface Grounds {
  readonly numbers: Int32Array;
  readonly regions: ReadonlyMap<number, Patch>;
  /** The regions that are floor only by the format: the void around a building, or the inside of an outlined pillar. */
  readonly voids: ReadonlySet<number>;
}

function besideDoor({ from, to }: Wall): Point[] {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const scale = 0.5 / Math.hypot(dx, dy);
  return [scale, -scale].map((out) => [from[0] + dx / 2 - dy * out, from[1] + dy / 2 + dx * out]);
}

export const numberAt = (scene: Scene, numbers: Int32Array, [x, y]: Point): number =>
  isOnMap(scene, x, y) ? numbers[Math.floor(y) * scene.settings.grid.width + Math.floor(x)] : 0;

export function groundsOf(scene: Scene): Grounds {
  const { width, height } = scene.settings.grid;
  const numbers = regionNumbers(scene);
  const regions = patchesOf(numbers, width);
  if (scene.walls.length === 0 || scene.terrain.includes(1)) return { numbers, regions, voids: new Set() };

  const regionsAt = (points: readonly Point[]): Set<number> =>
    new Set(points.map((point) => numberAt(scene, numbers, point)));
  const used = regionsAt([
    ...scene.creatures.map(({ cell }) => cell),
    ...scene.walls.filter(isDoor).flatMap(besideDoor),
  ]);
  const lit = regionsAt(scene.lights.flatMap(({ at }) => (at ? [at] : [])));
  const isBare = ({ number }: Patch): boolean => !used.has(number) && !lit.has(number);
  const surroundsAll = ({ minX, minY, maxX, maxY }: Patch): boolean => maxX - minX === width && maxY - minY === height;
  const isOutlined = scene.walls.length >= WALLS_OF_AN_OUTLINED_MAP;

  const bySize = [...regions.values()].sort((a, b) => b.cells - a.cells);
  const isNotable = ({ cells }: Patch): boolean => cells >= NOTABLE_SHARE * numbers.length;
  // Where nothing shows which part is meant, it is the largest one inside the walls.
  const meant =
    bySize.find((region) => !isBare(region) && isNotable(region)) ??
    bySize.find((region) => !surroundsAll(region) && isNotable(region)) ??
    bySize.find((region) => !isBare(region)) ??
    bySize[0];
  const voids = bySize.filter((region) => region !== meant && isBare(region) && (isOutlined || surroundsAll(region)));
  return { numbers, regions, voids: new Set(voids.map(({ number }) => number)) };
}
