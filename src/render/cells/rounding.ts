/*
 * Cells make a slanting wall a staircase. Its notches are filled in:
 *
 *       ┌────           ╱‾‾‾
 *     ┌─┘        →    ╱
 *     │               │
 *
 * Rough rock has every corner filled a little. The rules keep to the cells, whose centres stay in the open.
 */
import type { Segment } from '../../geometry/index.ts';
import type { Point, RockKind } from '../../scene/index.ts';

export type CellTest = (x: number, y: number) => boolean;

/** A staircase in masonry has at least this many notches. Fewer are taken to be meant. */
const FEWEST_STEPS = 3;
/** In half cells. */
const LONGEST_LEG = 6;

/** A corner of the floor, in half cells, with the ways in which its two walls run. */
interface Notch {
  readonly x: number;
  readonly y: number;
  readonly dx: number;
  readonly dy: number;
  readonly across: number;
  readonly down: number;
}

const keyOf = (x: number, y: number): number => (y + 2 ** 16) * 2 ** 17 + x + 2 ** 16;
const placeOf = (key: number): Point => [(key % 2 ** 17) - 2 ** 16, Math.floor(key / 2 ** 17) - 2 ** 16];

/** Walls along the grid's lines, in pieces of half a cell, each filed by its top or left end. */
class GridWalls {
  /** The level ones, and the upright ones. */
  readonly pieces = [new Set<number>(), new Set<number>()];

  /** Takes the whole pieces of a wall, and gives what is left of it. */
  add(wall: Segment): Segment[] {
    const { from, to } = wall;
    const axis = from[1] === to[1] ? 0 : 1;
    const line = from[1 - axis];
    if (line !== to[1 - axis] || !Number.isInteger(line)) return [wall];
    const [low, high] = [Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis])];
    const [start, end] = [Math.ceil(2 * low), Math.floor(2 * high)];
    if (start >= end) return [wall];
    for (let at = start; at < end; at++) this.pieces[axis].add(axis ? keyOf(2 * line, at) : keyOf(at, 2 * line));
    const pointAt = (along: number): Point => (axis ? [line, along] : [along, line]);
    return [
      [low, start / 2],
      [end / 2, high],
    ]
      .filter(([a, b]) => a < b)
      .map(([a, b]) => ({ from: pointAt(a), to: pointAt(b) }));
  }

  /** The piece that leads from a point in a way along an axis, after some others. */
  keyFrom(x: number, y: number, axis: number, way: number, after: number): number {
    const along = way > 0 ? after : -1 - after;
    return axis ? keyOf(x, y + along) : keyOf(x + along, y);
  }

  lengthFrom(x: number, y: number, axis: number, way: number): number {
    let length = 0;
    while (length <= 2 * LONGEST_LEG && this.pieces[axis].has(this.keyFrom(x, y, axis, way, length))) length++;
    return length;
  }

  segments(): Segment[] {
    return this.pieces.flatMap((pieces, axis) => {
      const step = axis ? 2 ** 17 : 1;
      return [...pieces]
        .filter((key) => !pieces.has(key - step))
        .map((key): Segment => {
          let end = key;
          while (pieces.has(end)) end += step;
          const [[x0, y0], [x1, y1]] = [placeOf(key), placeOf(end)];
          return { from: [x0 / 2, y0 / 2], to: [x1 / 2, y1 / 2] };
        });
    });
  }
}

function notchesOf(walls: GridWalls, isFloor: CellTest): Map<number, Notch> {
  const notches = new Map<number, Notch>();
  for (const key of walls.pieces[0]) {
    for (const dx of [1, -1]) {
      if (walls.pieces[0].has(key - dx)) continue;
      const [x, y] = placeOf(dx > 0 ? key : key + 1);
      const [below, above] = [walls.lengthFrom(x, y, 1, 1), walls.lengthFrom(x, y, 1, -1)];
      const dy = below > 0 ? 1 : -1;
      if (below > 0 === above > 0 || !isFloor(Math.floor((x + dx) / 2), Math.floor((y + dy) / 2))) continue;
      notches.set(keyOf(x, y), { x, y, dx, dy, across: walls.lengthFrom(x, y, 0, dx), down: below + above });
    }
  }
  return notches;
}

/** The walls with their notches filled, and the corners of the triangles that fill them. */
export function rounded(
  given: readonly Segment[],
  isFloor: CellTest,
  rock: RockKind,
): { walls: Segment[]; fills: number[] } {
  const grid = new GridWalls();
  const [walls, fills] = [given.flatMap((wall) => grid.add(wall)), [] as number[]];
  const [notches, isRough] = [rock === 'trees' ? new Map<number, Notch>() : notchesOf(grid, isFloor), rock === 'rough'];
  const isStep = ({ across, down }: Notch): boolean => Math.min(across, down) === 2;
  /** The next step of a staircase, which lies beyond the end of a notch's level wall or of its upright one. */
  const nextTo = (notch: Notch, axis: number): Notch | undefined => {
    const [x, y] = axis ? [notch.x, notch.y + notch.dy * notch.down] : [notch.x + notch.dx * notch.across, notch.y];
    const length = axis ? grid.lengthFrom(x, y, 0, -notch.dx) : grid.lengthFrom(x, y, 1, -notch.dy);
    const next = notches.get(axis ? keyOf(x - notch.dx * length, y) : keyOf(x, y - notch.dy * length));
    return isStep(notch) && next?.dx === notch.dx && next.dy === notch.dy && isStep(next) ? next : undefined;
  };
  const stepsFrom = (notch: Notch, axis: number): number => {
    const next = nextTo(notch, axis);
    return next ? 1 + Number(nextTo(next, axis) !== undefined) : 0;
  };

  const endsInNotch = ({ x, y, dx, dy, across, down }: Notch, axis: number): boolean =>
    notches.has(axis ? keyOf(x, y + dy * down) : keyOf(x + dx * across, y));

  const cuts = Array.from(notches.values()).flatMap((notch) => {
    const steps = [stepsFrom(notch, 0), stepsFrom(notch, 1)];
    const count = steps[0] + steps[1] + 1;
    const isStair = count >= FEWEST_STEPS || (count === 2 && isRough);
    if (!isStair && !isRough) return [];
    // A wall between two notches keeps its middle, and as much for the other.
    const legs = [notch.across, notch.down].map((length, axis) => {
      const share = steps[axis] > 0 || (length <= LONGEST_LEG - 2 && !endsInNotch(notch, axis)) ? 1 : 0.4;
      return Math.min(Math.max(1, Math.floor(share * length)), isStair ? LONGEST_LEG : 1);
    });
    return Math.min(notch.across, notch.down) < 2 ? [] : [{ notch, legs }];
  });
  for (const {
    notch: { x, y, dx, dy },
    legs,
  } of cuts) {
    legs.forEach((length, axis) => {
      for (let piece = 0; piece < length; piece++)
        grid.pieces[axis].delete(grid.keyFrom(x, y, axis, axis ? dy : dx, piece));
    });
    const [from, to]: Point[] = [
      [(x + dx * legs[0]) / 2, y / 2],
      [x / 2, (y + dy * legs[1]) / 2],
    ];
    walls.push({ from, to });
    fills.push(x / 2, y / 2, ...from, ...to);
  }
  return { walls: [...walls, ...grid.segments()], fills };
}
