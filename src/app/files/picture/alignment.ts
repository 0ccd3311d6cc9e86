// Where a picture's squares lie, and what follows from that for the map.
import type { PictureGrid } from '../../../analysis/index.ts';
import { boxWithPoint, clamp, roundPoint } from '../../../geometry/index.ts';
import {
  batch,
  boundsOf,
  type Box,
  cellsUnder,
  checkSize,
  collectRuns,
  type Creature,
  type Edit,
  groundOn,
  type Item,
  movePatch,
  PARTS,
  type Picture,
  type Pin,
  type Point,
  type Run,
  type Scene,
  spaceOf,
  STEPS_PER_CELL,
} from '../../../scene/index.ts';
import { carryMemory } from '../../../table/index.ts';
import type { PictureFile } from '../jobs.ts';

/** In pixels. */
export interface Extent {
  readonly width: number;
  readonly height: number;
}

/** In the picture's pixels: the side of a square, and a point at which two lines cross. */
export interface Squares {
  readonly size: number;
  readonly x: number;
  readonly y: number;
}

/** Pixels to a square, as map makers export them. */
const USUAL_SIZES = [140, 100, 70, 150, 128, 72, 64, 50];
/** How far a hand may miss a corner, as a share of a square. */
const SLIP = 0.1;
/** A strip at the picture's edge that is thinner than this share of a square gets no cells of its own. */
const SLIVER = 0.1;

const offWhole = (value: number): number => Math.abs(value - Math.round(value));
const modulo = (value: number, size: number): number => ((value % size) + size) % size;

export function firstGuess({ width, height }: Extent): Squares {
  const size = USUAL_SIZES.find((usual) => width % usual === 0 && height % usual === 0);
  return { size: size ?? Math.max(1, Math.round(Math.max(width, height) / 30)), x: 0, y: 0 };
}

export const squaresOfGrid = ({ pixelsPerCell: size, offset: [x, y] }: PictureGrid): Squares => ({ size, x, y });

export function squaresOfRect({ width }: Extent, [x, y, cellsAcross]: Picture['rect']): Squares {
  const size = width / cellsAcross;
  return { size, x: modulo(-x, 1) * size, y: modulo(-y, 1) * size };
}

/**
 * The squares of a picture, from a box drawn over `across` of them. A slip of one pixel in the box grows to many at
 * the far edge, so where the box fits a picture that is a whole number of squares each way, that exact grid is taken.
 */
export function squaresOfBox({ width, height }: Extent, box: Box, across: number): Squares {
  const [boxWidth, boxHeight] = [box.maxX - box.minX, box.maxY - box.minY];
  const down = Math.round((boxHeight * across) / boxWidth);
  const size = (boxWidth + (down > 0 ? boxHeight : 0)) / (across + down);
  const edges = [box.minX, box.maxX, box.minY, ...(down > 0 ? [box.maxY] : [])];
  const missOf = (exact: number): number =>
    Math.max(...edges.map((edge) => offWhole(edge / exact)), Math.abs(boxWidth / exact - across) / 2);

  let best = { size, x: modulo(box.minX, size), y: modulo(box.minY, size) };
  let leastMiss = SLIP;
  const [columns, play] = [width / size, (2 * SLIP) / across];
  for (let count = Math.max(1, Math.floor(columns * (1 - play))); count <= Math.ceil(columns * (1 + play)); count++) {
    const exact = width / count;
    if (offWhole(height / exact) * exact > 1 || missOf(exact) >= leastMiss) continue;
    leastMiss = missOf(exact);
    best = { size: exact, x: 0, y: 0 };
  }
  return best;
}

/** The picture's place on a map that just holds it, and that map's size in cells. */
export function layoutOf({ width, height }: Extent, { size, x, y }: Squares): Extent & { rect: Picture['rect'] } {
  const startOf = (line: number): number => {
    const strip = modulo(line / size, 1);
    return strip < SLIVER ? 0 - strip : 1 - strip;
  };
  const rect = [startOf(x), startOf(y), width / size, height / size] as const;
  const cellsTo = (end: number): number => Math.max(1, Math.ceil(end - SLIVER));
  return { rect, width: cellsTo(rect[0] + rect[2]), height: cellsTo(rect[1] + rect[3]) };
}

/** The least size to which the map can be cropped with nothing lost. */
function extentInUse({ settings: { grid }, terrain, walls, lights, zones, creatures, pins }: Scene): Extent {
  if (zones.length > 0 || terrain.includes(1 - terrain[0])) return grid;
  const points = [
    ...walls.flatMap(({ from, to }) => [from, to]),
    ...lights.flatMap(({ at }) => (at ? [at] : [])),
    ...[...creatures, ...pins].map(cellsUnder).map(({ maxX, maxY }) => [maxX, maxY]),
  ];
  const reach = (axis: number): number => points.reduce((most, point) => Math.max(most, Math.ceil(point[axis])), 0);
  return { width: Math.min(grid.width, reach(0)), height: Math.min(grid.height, reach(1)) };
}

type Rect = Picture['rect'];

/** Takes a point by one place of the picture to the same spot of it in another. */
const carrying =
  (from: Rect, to: Rect) =>
  ([x, y]: Point): Point => [to[0] + ((x - from[0]) * to[2]) / from[2], to[1] + ((y - from[1]) * to[3]) / from[3]];

/** Where the scene has this picture now, if it is being aligned again. */
export const placeBefore = (scene: Scene, file: PictureFile): Rect | undefined =>
  scene.picture?.bytes === file.bytes ? scene.picture.rect : undefined;

/** The box around the ends of walls and the lights that are on the map, once they are moved, as the scene rounds them. */
function tracedBox({ settings: { grid }, walls, lights }: Scene, move: (point: Point) => Point): Box {
  const box = { minX: Infinity, minY: Infinity, maxX: -Infinity, maxY: -Infinity };
  const points = [...walls.flatMap(({ from, to }) => [from, to]), ...lights.flatMap(({ at }) => (at ? [at] : []))];
  return points
    .filter(([x, y]) => x >= 0 && y >= 0 && x <= grid.width && y <= grid.height)
    .reduce((around, point) => boxWithPoint(around, ...roundPoint(move(point))), box);
}

/** `layoutOf` on the scene's map. A picture that is aligned again keeps about the margins that it had. */
export function layoutOn(scene: Scene, file: PictureFile, squares: Squares, carries: boolean): Extent & { rect: Rect } {
  const { rect, width, height } = layoutOf(file, squares);
  const before = placeBefore(scene, file) ?? rect;
  const { minX, minY } = tracedBox(scene, carrying(before, rect));
  const [dx, dy] = [minX, minY].map((least, axis) => {
    const shift = Math.round((before[axis] * rect[axis + 2]) / before[axis + 2] - rect[axis]);
    // An edge that was on the map stays on it, and so does all that is traced.
    return Math.max(shift, before[axis] < -SLIVER ? shift : 0, carries ? Math.ceil(-least) : shift);
  });
  return { rect: [rect[0] + dx, rect[1] + dy, rect[2], rect[3]], width: width + dx, height: height + dy };
}

/** The scene with all that is drawn on it carried along with its picture, on a map that is large enough. */
function carried(scene: Scene, from: Rect, to: Rect): Scene {
  const [move, back] = [carrying(from, to), carrying(to, from)];
  const { grid } = scene.settings;
  const largest = scene.creatures.reduce((side, { size }) => Math.max(side, spaceOf({ cell: [0, 0], size }).maxX), 1);
  const { maxX, maxY } = tracedBox(scene, move);
  const corner = move([grid.width, grid.height]);
  const [width, height] = [maxX, maxY].map((most, axis) => Math.ceil(Math.max(largest, most, corner[axis] - SLIVER)));
  checkSize(width, height);
  const columns = Array.from({ length: width }, (_, x) => clamp(Math.floor(back([x + 0.5, 0])[0]), 0, grid.width - 1));
  const sampled = (cells: Uint8Array): Uint8Array => {
    const result = new Uint8Array(width * height);
    for (let y = 0; y < height; y++) {
      const row = clamp(Math.floor(back([0, y + 0.5])[1]), 0, grid.height - 1);
      for (let x = 0; x < width; x++) result[y * width + x] = cells[row * grid.width + columns[x]];
    }
    return result;
  };
  const terrain = scene.terrain.includes(0) ? sampled(scene.terrain) : new Uint8Array(width * height);
  const moved = <Moved extends Item>(items: Moved[]): Moved[] =>
    items.map((item) => ({ ...item, ...movePatch(item, move) }));
  const onTheMap = <Placed extends Creature | Pin>(item: Placed): Placed => {
    const side = cellsUnder(item).maxX - item.cell[0];
    return { ...item, cell: [clamp(item.cell[0], 0, width - side), clamp(item.cell[1], 0, height - side)] };
  };
  const [creatures, pins] = [moved(scene.creatures).map(onTheMap), moved(scene.pins).map(onTheMap)];
  const [walls, lights, zones] = [moved(scene.walls), moved(scene.lights), moved(scene.zones)];
  return {
    ...scene,
    ground: scene.ground && sampled(scene.ground),
    settings: { ...scene.settings, grid: { ...grid, width, height } },
    terrain,
    walls,
    lights,
    zones,
    creatures,
    pins,
  };
}

const resizing = (from: Extent, to: Extent): Edit => ({
  type: 'resize',
  margins: { left: 0, top: 0, right: to.width - from.width, bottom: to.height - from.height },
});

const rowsOf = ({ width, height }: Extent): Run[] => Array.from({ length: height }, (_, y) => [y, 0, width]);

const clearing = (extent: Extent): Edit => ({ type: 'paint', runs: rowsOf(extent), solid: false });

/** Turns a scene into one that `carried` made of it. */
function carryingEdit(scene: Scene, after: Scene, move: (point: Point) => Point): Edit {
  const [old, { width, height }] = [scene.settings.grid, after.settings.grid];
  // Creatures must be on the map before they move and after.
  const roomy = { width: Math.max(old.width, width), height: Math.max(old.height, height) };
  const rock: Run[] = [];
  for (let y = 0; y < height; y++) collectRuns(after.terrain, width, [y, 0, width], 1, rock);
  const items = PARTS.flatMap((part): Item[] => after[part]);
  return batch([
    carryMemory(scene, move, boundsOf(after)),
    clearing(old),
    resizing(old, roomy),
    ...items.map((item): Edit => ({ type: 'update', id: item.id, set: movePatch(item, (point) => point) })),
    resizing(roomy, { width, height }),
    { type: 'paint', runs: rock, solid: true },
    ...(after.ground ? groundOn(after, rowsOf({ width, height })) : []),
  ]);
}

/**
 * Lays the picture on the scene and sizes the map to it, as far as that crops nothing that is drawn. With `carries`,
 * what was traced on a picture that is aligned again stays on it.
 */
export function alignmentEdit(scene: Scene, file: PictureFile, squares: Squares, carries = true): Edit {
  const { rect, width, height } = layoutOn(scene, file, squares, carries);
  const before = placeBefore(scene, file) ?? rect;
  const moves = carries && rect.some((value, index) => Math.abs(value - before[index]) > 0.5 / STEPS_PER_CELL);
  const after = moves ? carried(scene, before, rect) : scene;
  const { grid } = after.settings;
  const used = extentInUse(after);
  return batch([
    ...(moves ? [carryingEdit(scene, after, carrying(before, rect))] : []),
    // Rock that nobody has carved yet would hide the whole picture.
    ...(after.terrain.includes(0) ? [] : [clearing(grid)]),
    resizing(grid, { width: Math.max(width, used.width, 1), height: Math.max(height, used.height, 1) }),
    { type: 'picture', picture: { type: file.type, bytes: file.bytes, rect } },
    // The place that an import gave the picture no longer holds.
    { type: 'configure', set: { wantedPicture: null } },
  ]);
}
