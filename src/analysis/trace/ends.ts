// Where a scene's walls stop, and what they may stop short of.
import {
  boxAround,
  distance,
  distanceTo,
  forEachCell,
  intersection,
  midpointOf,
  pointAlong,
  roundPoint,
  type Segment,
  shareAlong,
  type SpatialIndex,
} from '../../geometry/index.ts';
import { boundsOf, type Box, isFloor, isSolid, type Point, type Scene, type Wall } from '../../scene/index.ts';
import { numberAt } from '../floor/outside.ts';
import { regionsOf, walkableNumbers } from '../floor/regions.ts';

/** In cells. */
export const THICKEST_WALL = 1.3;
const NARROWEST_PASSAGE = 0.9;
/** The cosine of the angle within which a wall points at something. */
export const AHEAD = 0.94;
/** Walls nearer than this are joined. */
export const TOUCH = 1 / 256;

/** Where a wall stops: at a loose end, or at a corner from which another wall turns away. */
export interface End {
  readonly at: Point;
  readonly wall: Wall;
  /** The wall's other end. */
  readonly root: Point;
  readonly meeting: readonly Wall[];
  /** Of a wall with two faces, which ends in the middle of the short piece between them. */
  readonly corners?: readonly End[];
}

/** The cosine of the turn from a wall's own direction to a point. */
export const aheadOf = ({ at, root }: End, point: Point): number =>
  ((shareAlong({ from: root, to: at }, point) - 1) * distance(root, at)) / distance(at, point);

/** A wall that ends on rock or at the map's edge has no end there. */
export function endsOf(scene: Scene, walls: SpatialIndex<Wall>): End[] {
  const isInTheOpen = ([x, y]: Point): boolean =>
    [-TOUCH, TOUCH].every((dx) =>
      [-TOUCH, TOUCH].every((dy) => isFloor(scene, Math.floor(x + dx), Math.floor(y + dy))),
    );
  return scene.walls.flatMap((wall) =>
    [
      [wall.from, wall.to],
      [wall.to, wall.from],
    ].flatMap(([at, root]): End[] => {
      const meeting = walls
        .search(boxAround(at, TOUCH))
        .filter((other) => other !== wall && distanceTo(other, at) <= TOUCH);
      const end = { at, wall, root, meeting };
      const isCorner = (other: Wall): boolean =>
        distance(at, root) >= 0.4 &&
        [other.from, other.to].every((tip) => distance(tip, at) <= TOUCH || Math.abs(aheadOf(end, tip)) < 0.75);
      return meeting.every(isCorner) && isInTheOpen(at) ? [end] : [];
    }),
  );
}

/** The ends of walls that have two faces: two corners side by side, with a short wall between them. */
export function thickEndsOf(ends: readonly End[]): End[] {
  const byCap = new Map<Wall, End[]>();
  for (const end of ends) {
    const [cap] = end.meeting;
    if (end.meeting.length === 1 && cap.kind === 'wall' && distance(cap.from, cap.to) <= THICKEST_WALL)
      byCap.set(cap, [...(byCap.get(cap) ?? []), end]);
  }
  return [...byCap].flatMap(([wall, corners]): End[] => {
    // With a short face, it is a pillar or a bump of rock.
    if (corners.length !== 2 || corners.some(({ at, root }) => distance(at, root) <= THICKEST_WALL)) return [];
    const at = roundPoint(midpointOf(wall));
    const [root, otherRoot] = corners.map(
      (corner): Point => [at[0] + corner.root[0] - corner.at[0], at[1] + corner.root[1] - corner.at[1]],
    );
    const end = { at, wall, root, meeting: [], corners };
    return aheadOf(end, otherRoot) <= -AHEAD ? [end] : [];
  });
}

/** The corners that walls lead to from an end, away from its own wall, within a length and up to the first fork. */
export function cornersFrom({ at, wall }: End, walls: SpatialIndex<Wall>, length: number): Point[] {
  const corners: Point[] = [];
  for (let left = length; ; corners.push(at)) {
    const [next, fork] = walls
      .search(boxAround(at, TOUCH))
      .filter((other) => other !== wall && distanceTo(other, at) <= TOUCH);
    if (!next || fork || (left -= distance(next.from, next.to)) < 0) return corners;
    [at, wall] = [distance(next.from, at) < distance(next.to, at) ? next.to : next.from, next];
  }
}

/** Walls that outline rock have floor on both sides, as far as the scene knows. This tells the two apart. */
export interface Outlines {
  /** Whether a point lies in the void around the map's rooms, and walls shut that off from them. */
  readonly isInRock: (point: Point) => boolean;
  /**
   * Tells a thick wall's end from a passage's dead end, which has the same outline. What lies between a wall's faces is
   * narrow throughout, or is one with the void.
   */
  readonly isWallEnd: (end: End) => boolean;
}

/** A point between the faces of a thick wall, or as far before its end. */
export const behind = ({ at, root }: End, cells = 0.7): Point => pointAlong(at, root, cells / distance(at, root));

export function outlinesOf(scene: Scene): Outlines {
  const numbers = walkableNumbers(scene);
  const { width } = scene.settings.grid;
  const regions = regionsOf(numbers, width);
  const regionAt = (point: Point): number => numberAt(scene, numbers, point);
  const voids = new Set([0, width - 1, numbers.length - width, numbers.length - 1].map((cell) => numbers[cell]));
  let [around, within] = [0, 0];
  for (const { from, to } of scene.walls) {
    const [[x, y], length] = [midpointOf({ from, to }), distance(from, to)];
    const [dx, dy] = [(to[1] - from[1]) / length / 2, (from[0] - to[0]) / length / 2];
    const sides = [regionAt([x + dx, y + dy]), regionAt([x - dx, y - dy])].filter((region) => voids.has(region));
    if (sides.length === 1) around += length;
    if (sides.length === 2) within += length;
  }
  const isRoom = (region: number): boolean => !voids.has(region) && regions.get(region)?.isRoomy === true;
  const isAtEdge = (cell: number): boolean => cell < width || cell >= numbers.length - width || (cell + 1) % width <= 1;
  const exits = numbers.reduce((sum, region, cell) => sum + Number(isAtEdge(cell) && isRoom(region)), 0);
  // Rooms that lie much along the map's edge are more likely blocks of rock on open ground.
  const isShutOff = [...regions.keys()].some(isRoom) && Math.max(2 * within, exits) < 0.1 * around;
  return {
    isInRock: (point) => isShutOff && voids.has(regionAt(point)),
    isWallEnd(end) {
      const [inside, before] = [behind(end), behind(end, -0.7)].map(regionAt);
      if (distance(end.wall.from, end.wall.to) < NARROWEST_PASSAGE || !regions.get(inside)?.isRoomy) return true;
      return voids.has(inside) && !voids.has(before);
    },
  };
}

/** The sides of the floor cells in a box that lie against rock or, as `isEdge`, the map's edge. */
export function floorSidesIn(scene: Scene, box: Box): (Segment & { readonly isEdge: boolean })[] {
  const [minX, minY, maxX, maxY] = [box.minX, box.minY, box.maxX + 1, box.maxY + 1].map(Math.floor);
  const sides: (Segment & { isEdge: boolean })[] = [];
  forEachCell(intersection({ minX, minY, maxX, maxY }, boundsOf(scene)), 0, (_, x, y) => {
    const add = (besideX: number, besideY: number, from: Point, to: Point): void => {
      if (!isFloor(scene, besideX, besideY)) sides.push({ from, to, isEdge: !isSolid(scene, besideX, besideY) });
    };
    for (const far of isFloor(scene, x, y) ? [0, 1] : []) {
      add(x, y + 2 * far - 1, [x, y + far], [x + 1, y + far]);
      add(x + 2 * far - 1, y, [x + far, y], [x + far, y + 1]);
    }
  });
  return sides;
}
