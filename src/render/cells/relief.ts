// What stands still while lights and creatures move: the walls and the ground, as triangles.
import { distance, grown, pointAlong, type Segment } from '../../geometry/index.ts';
import { type Box, GROUND_KINDS, type GroundKind, type RockKind, type Run, type Wall } from '../../scene/index.ts';
import { spanInside } from './framing.ts';
import { roundRoomsOf } from './round-rooms.ts';
import { type CellTest, rounded } from './rounding.ts';
import { boxesAndBorderOf } from './runs.ts';

/** In cells: how far from a wall a pixel knows of it. */
export const WALL_REACH = 0.8;

/** With more walls than this on screen, none is drawn. */
const MOST_WALLS = 16_000;

/** An arc has its floor on its right, and strays to both sides of the cells' edges. */
export const WALL_BUILD = { screen: 0, stone: 1, arc: 2 } as const;

export interface Relief {
  readonly rock: RockKind;
  /** A rectangle around each wall. A vertex is x and y, the wall's two ends, and its `WALL_BUILD`. */
  readonly walls: Float32Array;
  /** The x and y of triangles of floor that are drawn as rock. */
  readonly fills: Float32Array;
  /** What lies everywhere, and the x and y of triangles of other kinds, from the lowest up. */
  readonly backdrop: GroundKind;
  readonly grounds: readonly { readonly kind: GroundKind; readonly vertices: Float32Array }[];
}

/** What a relief is made from. Rock, a wall and a shut secret door are all just `stone`. */
export interface Site {
  readonly box: Box;
  readonly rock: RockKind;
  readonly stone: readonly Segment[];
  /** Walls that are drawn as marks, but between whose sides light must not blend. */
  readonly screens: readonly Segment[];
  /** Where the floor meets the edge of the map, which has no wall. */
  readonly edges: readonly Segment[];
  readonly isFloor: CellTest;
  readonly filled: readonly Box[];
  readonly backdrop: GroundKind;
  /** The ground's code at a cell. Null where all is backdrop. */
  readonly groundAt: ((x: number, y: number) => number) | null;
}

export const isScreen = ({ kind, open }: Pick<Wall, 'kind' | 'open'>): boolean =>
  kind === 'window' || kind === 'curtain' || (kind === 'door' && !open);

/** Laid ground ends along its cells, and any other in a ragged line that needs some room. */
export const isLaid = (kind: GroundKind): boolean => kind === 'flagstone' || kind === 'wood';

export const trianglesOfBox = ({ minX, minY, maxX, maxY }: Box): number[] => [
  minX,
  minY,
  maxX,
  minY,
  maxX,
  maxY,
  minX,
  minY,
  maxX,
  maxY,
  minX,
  maxY,
];

/** The x and y of two triangles that cover all within some cells of a segment. */
export function trianglesAround({ from, to }: Segment, cells: number): number[] {
  const share = cells / distance(from, to);
  const [dx, dy] = [(to[0] - from[0]) * share, (to[1] - from[1]) * share];
  const [a, c] = [
    [from[0] - dx + dy, from[1] - dy - dx],
    [to[0] + dx - dy, to[1] + dy + dx],
  ];
  return [...a, to[0] + dx + dy, to[1] + dy - dx, ...c, ...a, ...c, from[0] - dx - dy, from[1] - dy + dx];
}

export function cutTo(box: Box, segments: readonly Segment[]): Segment[] {
  return segments.flatMap(({ from, to }) => {
    const span = spanInside(from, to, box);
    if (!span || (span[1] - span[0]) * distance(from, to) < 1e-6) return [];
    return {
      from: span[0] > 0 ? pointAlong(from, to, span[0]) : from,
      to: span[1] < 1 ? pointAlong(from, to, span[1]) : to,
    };
  });
}

/** Which way a wall was drawn must not show in its joints. */
const leftToRight = ({ from, to }: Segment): Segment =>
  (from[0] - to[0] || from[1] - to[1]) < 0 ? { from, to } : { from: to, to: from };

const byPlace = (a: Segment, b: Segment): number =>
  a.from[0] - b.from[0] || a.from[1] - b.from[1] || a.to[0] - b.to[0] || a.to[1] - b.to[1];

function addWalls(vertices: number[], walls: readonly Segment[], build: number): void {
  for (const { from, to } of walls) {
    const corners = trianglesAround({ from, to }, WALL_REACH);
    for (let i = 0; i < corners.length; i += 2)
      vertices.push(corners[i], corners[i + 1], from[0], from[1], to[0], to[1], build);
  }
}

function groundsOf({ box, backdrop, groundAt }: Site): Relief['grounds'] {
  if (!groundAt) return [];
  const runs = GROUND_KINDS.map((): Run[] => []);
  for (let y = box.minY; y < box.maxY; y++) {
    for (let x = box.minX; x < box.maxX; ) {
      const [start, code] = [x, groundAt(x++, y)];
      while (x < box.maxX && groundAt(x, y) === code) x++;
      runs[code - 1]?.push([y, start, x]);
    }
  }
  return GROUND_KINDS.flatMap((kind, index) => {
    if (kind === backdrop || runs[index].length === 0) return [];
    const boxes = boxesAndBorderOf(runs[index], box).boxes.map((one) => grown(one, isLaid(kind) ? 0 : 0.5));
    return { kind, vertices: new Float32Array(boxes.flatMap(trianglesOfBox)) };
  });
}

export function reliefOf(site: Site): Relief {
  const { box, rock, stone, screens, backdrop } = site;
  const vertices: number[] = [];
  const shown = stone.length > MOST_WALLS ? [] : cutTo(box, stone);
  const { arcs, rest } = rock === 'masonry' ? roundRoomsOf(shown, site.isFloor, site.edges) : { arcs: [], rest: shown };
  const { walls, fills } = rounded(rest, site.isFloor, rock);
  // In one order, as the first of two that are equally near is drawn.
  addWalls(vertices, walls.map(leftToRight).sort(byPlace), WALL_BUILD.stone);
  addWalls(vertices, arcs, WALL_BUILD.arc);
  addWalls(vertices, cutTo(box, screens).map(leftToRight).sort(byPlace), WALL_BUILD.screen);
  return {
    rock,
    walls: new Float32Array(vertices),
    fills: new Float32Array([...fills, ...site.filled.flatMap(trianglesOfBox)]),
    backdrop,
    grounds: groundsOf(site),
  };
}
