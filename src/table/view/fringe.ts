import { cellsAround, holdsCell } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import { CellSet } from './cell-set.ts';
import { HAIR, piecesByCell, pointAlong, rightOf } from './segments.ts';
import type { Edge, Shape } from './shape.ts';

/**
 * The seen cells and their fringe: the cells next to them that are in sight in part, but whose centres a wall or a
 * shadow hides. Without it the drawing would stop short of the walls. It never depends on the fringe's own light.
 */
export function withFringe(seen: CellSet, shape: Shape): CellSet {
  const shown = seen.copy();
  const cut = new CellSet(seen.box);
  const walls = shape.edges.filter(({ surface }) => typeof surface !== 'string');
  addFringe(walls);
  // A shadow that falls wholly in the dark would tell of what casts it.
  addFringe(shape.edges.filter((edge) => edge.surface === 'shadow' && touches(edge, shown)));
  return shown;

  function addFringe(edges: readonly Edge[]): void {
    const cells = edges.flatMap((edge) => cellsCutOff(edge, seen, shape));
    for (const [x, y] of cells) cut.add(x, y);
    for (const [x, y] of cells) {
      if (adjoins(x, y)) shown.add(x, y);
    }
  }

  function adjoins(x: number, y: number): boolean {
    for (const dx of [-1, 1]) {
      if (seen.has(x + dx, y) || seen.has(x, y + dx)) return true;
      // The corner of a room, which touches the floor only at a point.
      if (cut.has(x + dx, y) && [-1, 1].some((dy) => cut.has(x, y + dy) && seen.has(x + dx, y + dy))) return true;
    }
    return false;
  }
}

function cellsOn({ from, to }: Edge, { box }: CellSet): Point[] {
  const isOffGrid = (at: number): boolean => Math.abs(at - Math.round(at)) > HAIR;
  return piecesByCell(from, to, box)
    .map(([start, end]) => pointAlong(from, to, (start + end) / 2))
    .filter((middle) => middle.every(isOffGrid))
    .map(([x, y]) => [Math.floor(x), Math.floor(y)]);
}

/** The unseen cells that an edge runs through, leaving their centres out of sight. */
function cellsCutOff(edge: Edge, seen: CellSet, shape: Shape): Point[] {
  return cellsOn(edge, seen).filter(([x, y]) => {
    if (seen.has(x, y) || !holdsCell(seen.box, x, y)) return false;
    // A centre on a wall belongs to the right of it, or else below it.
    const centre: Point = [x + 0.5 + HAIR, y + 0.5 + HAIR / 1000];
    const margin = edge.surface === 'shadow' ? 2 * HAIR : 0;
    return rightOf(edge.from, edge.to, centre) < -margin && !shape.holds(...centre);
  });
}

function touches(edge: Edge, cells: CellSet): boolean {
  for (const end of [edge.from, edge.to]) {
    const { minX, minY, maxX, maxY } = cellsAround(end, 0.5 + HAIR);
    if ([minX, maxX - 1].some((x) => cells.has(x, minY) || cells.has(x, maxY - 1))) return true;
  }
  return cellsOn(edge, cells).some(([x, y]) => cells.has(x, y));
}
