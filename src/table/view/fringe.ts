import { cellsAround, centreOf, holdsCell, offsetFrom, pointAlong } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import { CellSet, NEIGHBOURS } from './cell-set.ts';
import { HAIR, piecesByCell } from './segments.ts';
import type { Edge, FiledOutline } from './field-of-view.ts';

/**
 * The seen cells and their fringe: the cells next to them that are in sight in part, but whose centres a wall or a
 * shadow hides. Without it the drawing would stop short of the walls. It never depends on the fringe's own light.
 */
export function withFringe(seen: CellSet, shape: FiledOutline): CellSet {
  const shown = seen.copy();
  const cut = new CellSet(seen.box);
  const walls = shape.edges.filter(({ surface }) => typeof surface !== 'string');
  addFringe(walls);
  // A shadow that falls wholly in the dark would tell of what casts it.
  addFringe(shape.edges.filter((edge) => edge.surface === 'shadow' && touches(edge, shown)));
  return shown;

  function addFringe(edges: readonly Edge[]): void {
    const cells: Point[] = [];
    for (const edge of edges) cells.push(...cellsCutOff(edge, seen, shape));
    for (const [x, y] of cells) cut.add(x, y);
    for (const [x, y] of cells) {
      if (!shown.has(x, y) && adjoins(x, y)) shown.add(x, y);
    }
  }

  function adjoins(x: number, y: number): boolean {
    return NEIGHBOURS.some(([dx, dy]) => {
      if (!seen.has(x + dx, y + dy)) return false;
      // Only the corner of a room may touch the seen floor at no more than a point.
      if (dx !== 0 && dy !== 0 && !(cut.has(x + dx, y) && cut.has(x, y + dy))) return false;
      return isOpenBetween(shape, x, y, dx, dy);
    });
  }
}

/** Along a cell's side, from its middle. Any one straight edge leaves an end of the side in sight, or none of it. */
const PROBES = [0, -0.499, 0.499, -0.25, 0.25];

/** Whether the shape runs on from a cell into its neighbour. */
function isOpenBetween(shape: FiledOutline, x: number, y: number, dx: number, dy: number): boolean {
  return PROBES.some((aside) => {
    const atX = x + 0.5 + (dx === 0 ? aside : dx / 2);
    const atY = y + 0.5 + (dy === 0 ? aside : dy / 2);
    return shape.holds(atX - dx * HAIR, atY - dy * HAIR) && shape.holds(atX + dx * HAIR, atY + dy * HAIR);
  });
}

function cellsOn({ from, to }: Edge, { box }: CellSet): Point[] {
  const isOffGrid = (at: number): boolean => Math.abs(at - Math.round(at)) > HAIR;
  const cells: Point[] = [];
  for (const piece of piecesByCell(from, to, box)) {
    const middle = pointAlong(from, to, (piece[0] + piece[1]) / 2);
    if (isOffGrid(middle[0]) && isOffGrid(middle[1])) cells.push([Math.floor(middle[0]), Math.floor(middle[1])]);
  }
  return cells;
}

/** The cells beside seen ones that an edge runs through, leaving their centres out of sight. */
function cellsCutOff(edge: Edge, seen: CellSet, shape: FiledOutline): Point[] {
  return cellsOn(edge, seen).filter(([x, y]) => {
    if (seen.has(x, y) || !holdsCell(seen.box, x, y)) return false;
    if (!seen.hasAnyAround(x, y)) return false;
    // A centre on a wall belongs to the right of it, or else below it.
    const centre: Point = [x + 0.5 + HAIR, y + 0.5 + HAIR / 1000];
    return offsetFrom(edge, centre) < 0 && !shape.holds(...centre) && !isGrazed(shape, centreOf(x, y));
  });
}

/** A line that grazes a corner is clear, so a point on the very edge of a shadow is in sight. */
function isGrazed(shape: FiledOutline, point: Point): boolean {
  const [x, y] = point;
  return shape.edgesIn(Math.floor(y)).some((edge) => {
    if (edge.maxX < x - HAIR || edge.minX > x + HAIR || edge.surface !== 'shadow') return false;
    const isBetween = (edge.x0 - x) * (edge.x1 - x) + (edge.y0 - y) * (edge.y1 - y) < HAIR;
    return isBetween && Math.abs(offsetFrom(edge, point)) < HAIR;
  });
}

function touches(edge: Edge, cells: CellSet): boolean {
  for (const end of [edge.from, edge.to]) {
    const { minX, minY, maxX, maxY } = cellsAround(end, 0.5 + HAIR);
    if ([minX, maxX - 1].some((x) => cells.has(x, minY) || cells.has(x, maxY - 1))) return true;
  }
  return cellsOn(edge, cells).some(([x, y]) => cells.has(x, y));
}
