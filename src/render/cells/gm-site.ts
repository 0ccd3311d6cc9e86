import { cellBox, grown, intersection, opacityOf, type Segment } from '../../geometry/index.ts';
import {
  type Box,
  isFloor,
  isOnMap,
  isShutSecret,
  isSolid,
  type Point,
  type Scene,
  usualGroundCode,
  type Wall,
} from '../../scene/index.ts';
import { NEIGHBOURS } from '../../table/index.ts';
import { isScreen, type Site } from './relief.ts';
import type { CellTest } from './rounding.ts';

const isStone = (wall: Wall): boolean =>
  isShutSecret(wall) ||
  (wall.kind === 'wall' && (opacityOf(wall, 'light') !== 'none' || opacityOf(wall, 'sight') !== 'none'));

/** The cells behind a secret door that stands in a gap in rock. Were they drawn as floor, the rim would have a gap too. */
function cellsBehind(scene: Scene, { from, to }: Wall): Point[] {
  const axis = from[1] === to[1] ? 0 : 1;
  const line = from[1 - axis];
  if (line !== to[1 - axis] || ![...from, ...to].every(Number.isInteger)) return [];
  const [start, end] = [Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis])];
  const cellAt = (along: number, side: number): Point => (axis ? [side, along] : [along, side]);
  const side = [line, line - 1].find(
    (one) => isSolid(scene, ...cellAt(start - 1, one)) && isSolid(scene, ...cellAt(end, one)),
  );
  return side === undefined ? [] : Array.from({ length: end - start }, (_, i) => cellAt(start + i, side));
}

/** The lines between rock and floor. */
function facesIn({ minX, minY, maxX, maxY }: Box, isRock: CellTest, isOpen: CellTest): Segment[] {
  const faces: { from: Point; to: Point }[] = [];
  const upright = new Map<number, (typeof faces)[number]>();
  const parts = (x: number, y: number, otherX: number, otherY: number): boolean =>
    isRock(x, y) ? isOpen(otherX, otherY) : isRock(otherX, otherY) && isOpen(x, y);
  for (let y = minY; y < maxY; y++) {
    let level: (typeof faces)[number] | undefined;
    for (let x = minX; x < maxX; x++) {
      if (!parts(x, y, x, y - 1)) level = undefined;
      else if (level) level.to = [x + 1, y];
      else faces.push((level = { from: [x, y], to: [x + 1, y] }));
      if (!parts(x, y, x - 1, y)) continue;
      const above = upright.get(x);
      if (above?.to[1] === y) above.to = [x, y + 1];
      else upright.set(x, faces[faces.push({ from: [x, y], to: [x, y + 1] }) - 1]);
    }
  }
  return faces;
}

/** A box of the GM's map, given the walls in it. */
export function siteOf(scene: Scene, box: Box, walls: readonly Wall[]): Site {
  const { settings, ground } = scene;
  const [{ width }, usual] = [settings.grid, usualGroundCode(scene)];
  const plugs = walls
    .filter(isShutSecret)
    .flatMap((door) => cellsBehind(scene, door))
    .filter((cell) => isFloor(scene, ...cell));
  const plugged = new Set(plugs.map(([x, y]) => y * width + x));
  const isOpen: CellTest = (x, y) => isFloor(scene, x, y) && (plugs.length === 0 || !plugged.has(y * width + x));
  const isRock: CellTest = (x, y) => isOnMap(scene, x, y) && !isOpen(x, y);
  const { height } = settings.grid;
  const rim = [
    ...[0, height].map((y) => ({ minX: 1, minY: y, maxX: width, maxY: y + 1 })),
    ...[0, width].map((x) => ({ minX: x, minY: 0, maxX: x + 1, maxY: height + 1 })),
  ];
  // An arc cuts the corners of rock, which then show the ground beside them.
  const groundNear = (codes: Uint8Array, x: number, y: number): number => {
    const way = isOpen(x, y) ? [0, 0] : NEIGHBOURS.find(([dx, dy]) => isOpen(x + dx, y + dy));
    return way ? codes[(y + way[1]) * width + x + way[0]] || usual : 0;
  };
  return {
    box,
    rock: settings.rock ?? 'masonry',
    stone: [...facesIn(box, isRock, isOpen), ...walls.filter(isStone)],
    screens: walls.filter(isScreen),
    edges: rim.flatMap((strip) => facesIn(intersection(strip, grown(box, 1)), (x, y) => !isOnMap(scene, x, y), isOpen)),
    isFloor: isOpen,
    filled: plugs.map((cell) => cellBox(...cell)),
    backdrop: settings.usualGround ?? 'flagstone',
    groundAt: ground ? (x, y) => groundNear(ground, x, y) : null,
  };
}
