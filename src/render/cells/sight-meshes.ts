// Where a player's map is drawn at all, as the x and y of triangles.
import { cellBox, grown, holdsCell, intersection, isEmptyBox, type Segment } from '../../geometry/index.ts';
import { type Box, boxesOfGround, type Point, type Sheet, spaceOf } from '../../scene/index.ts';
import { BANK, bankIn } from '../../simulation/index.ts';
import { MANNER, mannerAt, type PlayerView, seenIndex } from '../../table/index.ts';
import { trianglesAround, trianglesOfBox } from './relief.ts';
import { rounded } from './rounding.ts';

export interface SightMeshes {
  readonly seen: Float32Array;
  readonly remembered: Float32Array;
  /** The unseen cells into which sight fades, where light or a sense gives out. Blurred, they hide the cells' steps. */
  readonly gloom: Float32Array;
  /** Where heavy fog or magical darkness ends the view. */
  readonly banks: Float32Array;
  /** What is in view, and around the walls. Memory fades towards its edge, but not towards these. */
  readonly firm: Float32Array;
}

/** In cells: how far the fading edge of sight is drawn into the gloom. */
const INTO_GLOOM = 0.8;

/** Every level line crosses an outline's sides once each, so it is a stack of triangles between them. */
export function addOutline(vertices: number[], ring: readonly number[]): void {
  const count = ring.length / 2;
  let top = 0;
  for (let corner = 1; corner < count; corner++) if (ring[2 * corner + 1] < ring[2 * top + 1]) top = corner;
  const [xOf, yOf] = [0, 1].map((axis) => (corner: number) => ring[2 * ((top + corner) % count) + axis]);
  const xAt = (upper: number, lower: number, y: number): number =>
    xOf(upper) + ((xOf(lower) - xOf(upper)) * (y - yOf(upper))) / (yOf(lower) - yOf(upper));
  for (let right = 0, left = count, y = yOf(0); right < left; ) {
    if (yOf(right + 1) <= y) right++;
    else if (yOf(left - 1) <= y) left--;
    else {
      const next = Math.min(yOf(right + 1), yOf(left - 1));
      const [a, c] = [xAt(left, left - 1, y), xAt(right, right + 1, next)];
      vertices.push(a, y, xAt(right, right + 1, y), y, c, next, a, y, c, next, xAt(left, left - 1, next), next);
      y = next;
    }
  }
}

/** A side of a cell: the cell outside it, the way to that, and whether an edge runs along all of it. */
type Side = [x: number, y: number, dx: number, dy: number, isWhole: boolean];

/** The sides in a region that a clockwise edge runs along, if it follows the grid. */
function sidesAlong(from: Point, to: Point, region: Box): Side[] {
  const axis = from[1] === to[1] ? 0 : 1;
  const line = from[1 - axis];
  if (line !== to[1 - axis] || !Number.isInteger(line)) return [];
  const [low, high, way] = [
    Math.min(from[axis], to[axis]),
    Math.max(from[axis], to[axis]),
    Math.sign(to[axis] - from[axis]),
  ];
  const sides: Side[] = [];
  const end = Math.min(high, axis ? region.maxY : region.maxX);
  for (let at = Math.max(Math.floor(low), axis ? region.minY : region.minX); at < end; at++) {
    const isWhole = at >= low && at + 1 <= high;
    sides.push(
      axis ? [way > 0 ? line : line - 1, at, way, 0, isWhole] : [at, way > 0 ? line - 1 : line, 0, -way, isWhole],
    );
  }
  return sides;
}

/** The same from either side of it. */
const keyOf = ([x, y, dx, dy]: Side): number => (2 * y - dy) * 2 ** 18 + 2 * x - dx;

/** Adds the gloom, the strips of it that are drawn, and the banks that lie in it. */
function addGloom(
  { gloom, seen, banks }: Record<'gloom' | 'seen' | 'banks', number[]>,
  view: PlayerView,
  region: Box,
): void {
  const isUnseen = (x: number, y: number): boolean => mannerAt(view, x, y) === MANNER.unknown;
  const stoppers = view.walls.filter(({ kind, open }) => !open && kind !== 'archway' && kind !== 'low');
  const closed = new Set(stoppers.flatMap(({ from, to }) => sidesAlong(from, to, region)).map(keyOf));
  const sides = new Map<number, Side>();
  for (const ring of view.outlines) {
    for (let i = 0, j = ring.length - 2; i < ring.length; j = i, i += 2) {
      for (const side of sidesAlong([ring[j], ring[j + 1]], [ring[i], ring[i + 1]], region)) {
        const [key, other] = [keyOf(side), sides.get(keyOf(side))];
        // Two outlines meet there.
        if (other && (other[2] !== side[2] || other[3] !== side[3])) closed.add(key);
        if (!other?.[4]) sides.set(key, side);
      }
    }
  }
  const edge: Segment[] = [];
  for (const [key, [x, y, dx, dy, isWhole]] of sides) {
    if (closed.has(key) || !holdsCell(region, x, y) || !isUnseen(x, y)) continue;
    if (isWhole) seen.push(...trianglesOfBox(intersection(cellBox(x, y), grown(cellBox(x - dx, y - dy), INTO_GLOOM))));
    const cellAt = (ahead: number, aside: number): Point => [x + ahead * dx + aside * dy, y + ahead * dy + aside * dx];
    // Where the seen ground has a corner, the gloom goes round it.
    const corners = [-1, 1]
      .filter((aside) => isWhole && isUnseen(...cellAt(-1, aside)))
      .map((aside) => cellAt(0, aside));
    const isBank = bankIn(view.look[seenIndex(view, x - dx, y - dy) ?? -1] ?? 0) !== BANK.none;
    for (const cell of [cellAt(0, 0), cellAt(1, -1), cellAt(1, 0), cellAt(1, 1), ...corners]) {
      if (isUnseen(...cell)) gloom.push(...trianglesOfBox(cellBox(...cell)));
    }
    // A circle of cells has a single one at each of its four ends, which would show as a point.
    const isTip = [-1, 1].every((aside) => isUnseen(...cellAt(-1, aside)) && !isUnseen(...cellAt(-2, aside)));
    if (isTip && isWhole) gloom.push(...trianglesOfBox(cellBox(...cellAt(-1, 0))));
    for (const cell of isBank ? [cellAt(0, 0), cellAt(1, 0)] : [])
      if (isUnseen(...cell)) banks.push(...trianglesOfBox(grown(cellBox(...cell), 0.2)));
    const [left, top] = [x + Number(dx < 0), y + Number(dy < 0)];
    if (isWhole) edge.push({ from: [left, top], to: [left + Math.abs(dy), top + Math.abs(dx)] });
  }
  // A blur alone would leave the steps of a slanting edge as waves.
  for (const figure of rounded(edge, (x, y) => !isUnseen(x, y), 'rough').fills) gloom.push(figure);
}

/** The fog that a player's creatures stand in, as far as they can tell. */
export const fogsAround = ({ creatures }: PlayerView): Box[] =>
  creatures.filter(({ inFog }) => inFog).map((creature) => grown(spaceOf(creature), 1));

export function sightMeshesOf(
  view: PlayerView,
  sheets: readonly Sheet[],
  walls: readonly Segment[],
  region: Box,
): SightMeshes {
  const [seen, gloom, banks]: number[][] = [[], [], []];
  for (const ring of view.outlines) addOutline(seen, ring);
  // Without the strips of gloom, beside which the corners of remembered cells would show as steps.
  const firm = new Float32Array([...seen, ...walls.flatMap((wall) => trianglesAround(wall, 0.7))]);
  addGloom({ gloom, seen, banks }, view, region);
  banks.push(...fogsAround(view).flatMap(trianglesOfBox));
  const remembered = sheets.flatMap(boxesOfGround).filter((box) => !isEmptyBox(intersection(box, region)));
  return {
    seen: new Float32Array(seen),
    remembered: new Float32Array(remembered.flatMap(trianglesOfBox)),
    gloom: new Float32Array(gloom),
    banks: new Float32Array(banks),
    firm,
  };
}
