import { type Obstacles, pointAlong } from '../../geometry/index.ts';
import { type Guise, isSolid, type Point, type Run, type Scene, type Wall } from '../../scene/index.ts';
import { guiseOf, type SeenWall } from '../player-view.ts';
import type { CellSet } from './cell-set.ts';
import { HAIR, type Piece, piecesBetween, piecesByCell } from './segments.ts';
import { covers, type FieldOfView } from './field-of-view.ts';
import { WallLines } from './wall-lines.ts';

/**
 * Rock, a wall and a closed secret door all look alike. If rock had a look of its own, a secret door would have to
 * choose between the two by what lies around it, seen or not, and either choice could give it away.
 */
const BLANK: Guise = 'wall';

/** Walls are looked up in blocks of about this many cells a side. */
const BLOCK = 8;

/** The pieces of walls and rock faces that bound the fields or lie in them. */
export function wallsOf(obstacles: Obstacles, fields: readonly FieldOfView[]): SeenWall[] {
  const lines = new WallLines();
  for (const field of fields) {
    for (const wall of wallsNear(obstacles, field.cells)) {
      lines.add(wall.from, wall.to, piecesIn(field, wall.from, wall.to), guiseOf(wall));
    }
    const faces = field.sense === 'through-walls' ? rockAround(obstacles.scene, field.cells) : rockInSight(field);
    for (const [from, to] of faces) lines.add(from, to, piecesIn(field, from, to), BLANK);
  }
  return lines.walls();
}

/** Most walls are short, and most of those near a view lie in no cell of it. */
function mayTouch({ from, to }: Wall, cells: CellSet): boolean {
  const left = Math.floor(Math.min(from[0], to[0]) - HAIR);
  const top = Math.floor(Math.min(from[1], to[1]) - HAIR);
  const right = Math.floor(Math.max(from[0], to[0]) + HAIR);
  const bottom = Math.floor(Math.max(from[1], to[1]) + HAIR);
  if (right - left > 1 || bottom - top > 1) return true;
  return cells.has(left, top) || cells.has(right, top) || cells.has(left, bottom) || cells.has(right, bottom);
}

function wallsNear(obstacles: Obstacles, cells: CellSet): Set<Wall> {
  const walls = new Set<Wall>();
  for (let minY = cells.box.minY; minY < cells.box.maxY; minY += BLOCK) {
    const maxY = Math.min(minY + BLOCK, cells.box.maxY);
    const runs: Run[] = [];
    for (let y = minY; y < maxY; y++) runs.push(...cells.runsIn(y));
    runs.sort((a, b) => a[1] - b[1]);
    for (let i = 0; i < runs.length; ) {
      const minX = runs[i][1];
      let maxX = minX;
      for (; i < runs.length && runs[i][1] < maxX + BLOCK; i++) maxX = Math.max(maxX, runs[i][2]);
      for (const wall of obstacles.wallsIn({ minX, minY, maxX, maxY })) if (mayTouch(wall, cells)) walls.add(wall);
    }
  }
  return walls;
}

type Face = readonly [from: Point, to: Point];

/** Each is drawn out to the corners of its cells, which are exact. */
function rockInSight({ shape }: FieldOfView): Face[] {
  return shape.edges
    .filter(({ surface }) => surface === 'rock')
    .map(({ from, to }) => [
      [Math.floor(Math.min(from[0], to[0]) + HAIR), Math.floor(Math.min(from[1], to[1]) + HAIR)],
      [Math.ceil(Math.max(from[0], to[0]) - HAIR), Math.ceil(Math.max(from[1], to[1]) - HAIR)],
    ]);
}

function rockAround(scene: Scene, cells: CellSet): Face[] {
  const faces: Face[] = [];
  const add = (x: number, y: number, dx: number, dy: number): number =>
    faces.push([
      [x, y],
      [x + dx, y + dy],
    ]);
  for (let y = cells.box.minY; y < cells.box.maxY; y++) {
    for (const [, x0, x1] of cells.runsIn(y)) {
      if (isSolid(scene, x0 - 1, y)) add(x0, y, 0, 1);
      if (isSolid(scene, x1, y)) add(x1, y, 0, 1);
      for (let x = x0; x < x1; x++) {
        if (isSolid(scene, x, y - 1)) add(x, y, 1, 0);
        if (isSolid(scene, x, y + 1)) add(x, y + 1, 1, 0);
      }
    }
  }
  return faces;
}

/** The pieces of a segment that have the field on at least one side. */
function piecesIn(field: FieldOfView, from: Point, to: Point): Piece[] {
  const { cells, shape } = field;
  const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
  const length = Math.sqrt(dx * dx + dy * dy);
  const [asideX, asideY] = [(-dy / length) * HAIR, (dx / length) * HAIR];
  const pieces: Piece[] = [];
  for (const [start, end] of piecesByCell(from, to, cells.box)) {
    const x = from[0] + (dx * (start + end)) / 2;
    const y = from[1] + (dy * (start + end)) / 2;
    if (
      !cells.has(Math.floor(x + asideX), Math.floor(y + asideY)) &&
      !cells.has(Math.floor(x - asideX), Math.floor(y - asideY))
    )
      continue;
    const cuts = [start, end];
    for (let row = Math.floor(y - HAIR); row <= y + HAIR; row++) {
      for (const edge of shape.edgesIn(row)) {
        if (edge.maxX < x - 1 || edge.minX > x + 1) continue;
        // The sides of the segment's line that the edge's ends are on, in cells.
        const a = (dx * (edge.y0 - from[1]) - dy * (edge.x0 - from[0])) / length;
        const b = (dx * (edge.y1 - from[1]) - dy * (edge.x1 - from[0])) / length;
        if (Math.min(a, b) > HAIR || Math.max(a, b) < -HAIR || Math.abs(a - b) < HAIR) continue;
        const [atX, atY] = pointAlong(edge.from, edge.to, a / (a - b));
        const share = ((atX - from[0]) * dx + (atY - from[1]) * dy) / (length * length);
        if (share > start && share < end) cuts.push(share);
      }
    }
    for (const piece of piecesBetween(cuts, length)) {
      const middleX = from[0] + (dx * (piece[0] + piece[1])) / 2;
      const middleY = from[1] + (dy * (piece[0] + piece[1])) / 2;
      if (covers(field, middleX + asideX, middleY + asideY) || covers(field, middleX - asideX, middleY - asideY))
        pieces.push(piece);
    }
  }
  return pieces;
}
