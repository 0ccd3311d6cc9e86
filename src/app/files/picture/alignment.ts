// Where a picture's squares lie, and what follows from that for the map.
import { type Box, batch, type Edit, type Picture, type Scene, spaceOf } from '../../../scene/index.ts';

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
function extentInUse({ settings: { grid }, terrain, walls, lights, zones, creatures }: Scene): Extent {
  if (zones.length > 0 || terrain.includes(1 - terrain[0])) return grid;
  const points = [
    ...walls.flatMap(({ from, to }) => [from, to]),
    ...lights.flatMap(({ at }) => (at ? [at] : [])),
    ...creatures.map(spaceOf).map(({ maxX, maxY }) => [maxX, maxY]),
  ];
  const reach = (axis: number): number => points.reduce((most, point) => Math.max(most, Math.ceil(point[axis])), 0);
  return { width: Math.min(grid.width, reach(0)), height: Math.min(grid.height, reach(1)) };
}

/** Lays the picture on the scene and sizes the map to it, as far as that crops nothing that is drawn. */
export function alignmentEdit(scene: Scene, file: Omit<Picture, 'rect'> & Extent, squares: Squares): Edit {
  const { rect, width, height } = layoutOf(file, squares);
  // A picture that is aligned again stays by the walls traced on it.
  const before = scene.picture?.bytes === file.bytes ? scene.picture.rect : rect;
  const [dx, dy] = [Math.round(before[0] - rect[0]), Math.round(before[1] - rect[1])];
  const { grid } = scene.settings;
  const used = extentInUse(scene);
  const right = Math.max(width + dx, used.width, 1) - grid.width;
  const bottom = Math.max(height + dy, used.height, 1) - grid.height;
  // Rock that nobody has carved yet would hide the whole picture.
  const uncarved = scene.terrain.includes(0) ? 0 : grid.height;
  return batch([
    { type: 'paint', runs: Array.from({ length: uncarved }, (_, y) => [y, 0, grid.width]), solid: false },
    { type: 'resize', margins: { left: 0, top: 0, right, bottom } },
    {
      type: 'picture',
      picture: { type: file.type, bytes: file.bytes, rect: [rect[0] + dx, rect[1] + dy, rect[2], rect[3]] },
    },
  ]);
}
