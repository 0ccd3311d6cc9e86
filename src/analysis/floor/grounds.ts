import { distance } from '../../geometry/index.ts';
import { isDoor, isOnMap, type Point, type Scene, type Wall } from '../../scene/index.ts';
import { type Tract, tractsOf } from './tracts.ts';
import { regionNumbers } from './regions.ts';

/** With this many walls, a map is taken to draw its rock and pillars as outlines. */
const WALLS_OF_AN_OUTLINED_MAP = 40;
/** Of the floor. With less than this inside the walls, what lies around them is the map itself. */
const NOTABLE_SHARE = 0.05;

/** The floor of a map, as it falls apart for someone on foot who can open every door. */
export interface Grounds {
  readonly numbers: Int32Array;
  readonly regions: ReadonlyMap<number, Tract>;
  /** The regions that are floor only by the format: the void around a building, or the inside of an outlined pillar. */
  readonly voids: ReadonlySet<number>;
  /** The map draws its rock and pillars with walls. */
  readonly isOutlined: boolean;
}

/** A point half a cell from the door's middle, on each side. */
export function besideDoor({ from, to }: Wall): Point[] {
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const scale = 0.5 / Math.hypot(dx, dy);
  return [scale, -scale].map((out) => [from[0] + dx / 2 - dy * out, from[1] + dy / 2 + dx * out]);
}

export const numberAt = (scene: Scene, numbers: Int32Array, [x, y]: Point): number =>
  isOnMap(scene, x, y) ? numbers[Math.floor(y) * scene.settings.grid.width + Math.floor(x)] : 0;

/** Whether plain walls bound more of the floor than rock does, so that some rock painted in changes nothing. */
function isDrawnInWalls({ walls, terrain, settings }: Scene): boolean {
  if (!terrain.includes(1)) return walls.length > 0;
  const { width } = settings.grid;
  let lead = walls.reduce((sum, { kind, from, to }) => sum + (kind === 'wall' ? distance(from, to) : 0), 0);
  for (let cell = 0; cell < terrain.length && lead > 0; cell++) {
    if (cell % width > 0 && terrain[cell] !== terrain[cell - 1]) lead--;
    if (cell >= width && terrain[cell] !== terrain[cell - width]) lead--;
  }
  return lead > 0;
}

/** `isIndoors` says that the map is meant to lie inside its walls, however few they are. */
export function groundsOf(scene: Scene, { isIndoors = false } = {}): Grounds {
  const { width, height } = scene.settings.grid;
  const numbers = regionNumbers(scene);
  const regions = tractsOf(numbers, width);
  if (!isDrawnInWalls(scene)) {
    return { numbers, regions, voids: new Set(), isOutlined: false };
  }

  const regionsAt = (points: readonly Point[]): Set<number> =>
    new Set(points.map((point) => numberAt(scene, numbers, point)));
  const used = regionsAt([
    ...scene.creatures.map(({ cell }) => cell),
    ...scene.walls.filter(isDoor).flatMap(besideDoor),
  ]);
  const lit = regionsAt(scene.lights.flatMap(({ at }) => (at ? [at] : [])));
  const isBare = ({ number }: Tract): boolean => !used.has(number) && !lit.has(number);
  const spansAll = ({ minX, minY, maxX, maxY }: Tract): boolean => maxX - minX === width && maxY - minY === height;
  const corners = [0, width - 1, numbers.length - width, numbers.length - 1];
  const surroundsAll = (region: Tract): boolean =>
    isIndoors ? spansAll(region) : corners.every((cell) => numbers[cell] === region.number);
  const isOutlined = scene.walls.length >= WALLS_OF_AN_OUTLINED_MAP;

  const bySize = [...regions.values()].sort((a, b) => b.cells - a.cells);
  const isNotable = ({ cells }: Tract): boolean => cells >= NOTABLE_SHARE * numbers.length;
  const wantsInside = isIndoors || isOutlined;
  // Where nothing shows which part is meant, it is the largest one: inside the walls, if the map is of that sort.
  const meant =
    bySize.find((region) => !isBare(region) && isNotable(region)) ??
    bySize.find((region) => wantsInside && !spansAll(region) && isNotable(region)) ??
    bySize.find((region) => wantsInside && !isBare(region)) ??
    bySize[0];
  const voids = bySize.filter((region) => region !== meant && isBare(region) && (isOutlined || surroundsAll(region)));
  return { numbers, regions, voids: new Set(voids.map(({ number }) => number)), isOutlined };
}

/** The regions that are not void, largest first. */
export const regionsInPlay = ({ regions, voids }: Grounds): Tract[] =>
  [...regions.values()].filter(({ number }) => !voids.has(number)).sort((a, b) => b.cells - a.cells);

/** Where play starts: wherever the players' characters stand, or else the largest region, one with a creature first. */
export function startsOf(scene: Scene, grounds: Grounds): Set<number> {
  const regionsOf = (creatures: Scene['creatures']): Set<number> =>
    new Set(creatures.map(({ cell }) => numberAt(scene, grounds.numbers, cell)).filter((number) => number > 0));
  const players = regionsOf(scene.creatures.filter(({ player }) => player));
  if (players.size > 0) return players;
  const inhabited = regionsOf(scene.creatures);
  const bySize = regionsInPlay(grounds);
  return new Set([(bySize.find(({ number }) => inhabited.has(number)) ?? bySize[0])?.number]);
}
