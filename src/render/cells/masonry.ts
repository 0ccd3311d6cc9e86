// The stone walls that lie on the grid's lines, as sides of cells, and the steps that they make.
import { EMPTY_BOX, grown, holdsCell, indexIn, areaOf, cellBox, type Segment, union } from '../../geometry/index.ts';
import type { Box, Point } from '../../scene/index.ts';
import type { Side } from './ovals.ts';
import type { CellTest } from './rounding.ts';

/** A corner of rock that juts out between two notches, and the way in which the wall faces there on the whole. */
export interface Step {
  readonly corner: Point;
  readonly sides: readonly [Side, Side];
  readonly facing: Point;
}

/** A part of a wall that lies on one side of a cell. */
export interface Piece extends Segment {
  readonly side: Side;
}

/** In cells. */
const LONGEST_STEP = 6;
/** How many cells farther back and farther on a wall may come out of the shadow of a step. */
const SHADOWS = [1, 2, 3].flatMap((back) => [1, 2, 3].map((far) => [back, far] as const));

const TURNS = [1, -1];

/** A wall on a line of the grid, cut at the cells' corners. Any other has no pieces. */
export function piecesOf({ from, to }: Segment): Piece[] {
  const axis = from[1] === to[1] ? 0 : 1;
  const line = from[1 - axis];
  if (line !== to[1 - axis] || !Number.isInteger(line)) return [];
  const [low, high] = [Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis])];
  const pointAt = (along: number): Point => (axis ? [line, along] : [along, line]);
  const pieces: Piece[] = [];
  for (let at = Math.floor(low); at < high; at++) {
    const side: Side = axis ? [line, at, -1, 0] : [at, line, 0, -1];
    pieces.push({ from: pointAt(Math.max(low, at)), to: pointAt(Math.min(high, at + 1)), side });
  }
  return pieces;
}

export class Masonry {
  readonly isFloor: CellTest;
  /** In one order, so that the drawing does not depend on that of the walls. */
  readonly steps: readonly Step[];
  readonly #box: Box;
  /** By key: 1 where there is a wall. */
  readonly #walls: Uint8Array;

  constructor(sides: readonly Side[], isFloor: CellTest) {
    this.isFloor = isFloor;
    this.#box = grown(sides.map(([x, y]) => cellBox(x, y)).reduce(union, EMPTY_BOX), 1);
    this.#walls = new Uint8Array(sides.length > 0 ? 2 * areaOf(this.#box) : 0);
    const faces: Side[] = [];
    for (const side of sides) {
      if (!this.#add(side)) continue;
      const [x, y, dx, dy] = side;
      if (!isFloor(x + dx, y + dy)) faces.push(side);
      if (!isFloor(x, y)) faces.push([x + dx, y + dy, -dx, -dy]);
    }
    const hidden: Side[] = [];
    for (const face of faces)
      for (const turn of TURNS) if (this.#endsUnseen(face, turn)) hidden.push(...this.#hiddenBehind(face, turn));
    for (const side of hidden) if (this.#add(side)) faces.push(side);
    const steps: Step[] = [];
    for (const face of faces) {
      for (const dx of TURNS) {
        const step = this.#stepAt(face, dx);
        if (step) steps.push(step);
      }
    }
    this.steps = steps.sort(
      (a, b) => a.corner[1] - b.corner[1] || a.corner[0] - b.corner[0] || a.facing[0] - b.facing[0],
    );
  }

  /** The same from either of its cells, and -1 far from all walls. */
  keyOf(side: Side): number {
    const x = side[0] + Math.max(0, side[2]);
    const y = side[1] + Math.max(0, side[3]);
    return holdsCell(this.#box, x, y) ? 2 * indexIn(this.#box, x, y) + Math.abs(side[2]) : -1;
  }

  isWall(side: Side): boolean {
    const key = this.keyOf(side);
    return key >= 0 && this.#walls[key] === 1;
  }

  /** Whether it is a wall with no floor behind it. */
  has(side: Side): boolean {
    return this.isWall(side) && !this.isOpen(side);
  }

  isOpen(side: Side): boolean {
    return this.isFloor(side[0] + side[2], side[1] + side[3]);
  }

  /** Whether a cell is known to be rock, which for a player takes a face that has been seen. */
  isRock(x: number, y: number): boolean {
    const isFace = (dx: number, dy: number): boolean => this.isWall([x, y, dx, dy]) && this.isFloor(x + dx, y + dy);
    return (isFace(1, 0) || isFace(0, 1) || isFace(-1, 0) || isFace(0, -1)) && !this.isFloor(x, y);
  }

  /** How many walls meet at a corner of the grid. */
  countAt([x, y]: Point): number {
    const around: Side[] = [
      [x, y, -1, 0],
      [x, y, 0, -1],
      [x, y - 1, -1, 0],
      [x - 1, y, 0, -1],
    ];
    return around.filter((side) => this.isWall(side)).length;
  }

  /** Says whether it is new. */
  #add(side: Side): boolean {
    if (this.isWall(side)) return false;
    this.#walls[this.keyOf(side)] = 1;
    return true;
  }

  /** Whether a wall neither runs on from a side nor turns a corner there. */
  #endsUnseen([x, y, dx, dy]: Side, turn: number): boolean {
    const [aheadX, aheadY] = [turn * dy, turn * dx];
    return (
      !this.isWall([x + aheadX, y + aheadY, dx, dy]) &&
      !this.isWall([x, y, aheadX, aheadY]) &&
      !this.isWall([x + dx, y + dy, aheadX, aheadY]) &&
      this.isFloor(x, y)
    );
  }

  /** Where such a wall goes on farther back, the step between faces away from a player's eye. */
  #hiddenBehind([x, y, dx, dy]: Side, turn: number): Side[] {
    const [aheadX, aheadY] = [turn * dy, turn * dx];
    const at = (back: number, far: number, wayX = dx, wayY = dy): Side => [
      x + back * dx + far * aheadX,
      y + back * dy + far * aheadY,
      wayX,
      wayY,
    ];
    const [back, far] = SHADOWS.find((end) => this.has(at(...end))) ?? [0, 0];
    // A longer shadow would hide the cell behind the step.
    if (back === 0 || (far > 1 && this.isFloor(x + dx + aheadX, y + dy + aheadY))) return [];
    const sides = [
      ...Array.from({ length: far - 1 }, (_, i) => at(1, i + 1)),
      ...Array.from({ length: back }, (_, i) => at(i + 1, i > 0 ? far : 1, -aheadX, -aheadY)),
    ];
    return sides.some((side) => this.isOpen(side)) ? [] : sides;
  }

  /** The step whose level side this is, and whose floor lies towards `dx`. */
  #stepAt(level: Side, dx: number): Step | null {
    const [x, y, , dy] = level;
    if (dy === 0) return null;
    const upright: Side = [x - dx, y + dy, dx, 0];
    if (!this.has(upright) || !(this.isFloor(x, y) || this.isFloor(x - dx, y + dy))) return null;
    const [across, down] = [this.#legFrom(level, [dx, 0]), this.#legFrom(upright, [0, dy])];
    if (Math.min(across, down) !== 1) return null;
    const length = Math.hypot(across, down);
    return {
      sides: [level, upright],
      corner: [x + (1 - dx) / 2, y + (1 + dy) / 2],
      facing: [(-dx * down) / length, (-dy * across) / length],
    };
  }

  /** The length of a wall from one of its sides to the notch that ends it, or 0 if none does soon. */
  #legFrom([x, y, dx, dy]: Side, [aheadX, aheadY]: Point): number {
    for (let length = 1; length <= LONGEST_STEP && this.has([x, y, dx, dy]); length++, x += aheadX, y += aheadY)
      if (this.has([x, y, aheadX, aheadY])) return length;
    return 0;
  }
}
