/*
 * Finds the circles and ovals that were fitted to cells, and gives their walls as arcs:
 *
 *         ┌─────┐              ╭─────╮
 *       ┌─┘     └─┐     →     ╱       ╲
 *       │         │          │         │
 *
 * An oval is guessed at each step of a wall, and fitted again and again to the sides of cells that lie on it. It needs
 * no unbroken wall, so a room with doorways is found, and so is one that a player has seen in part.
 */
import { cellOf, centreOf, clamp, distance, type Segment } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import { angleOf, depthIn, fitted, forEachSide, type Oval, pointOn, RADIUS, type Side } from './ovals.ts';
import { type CellTest, keyOf, placeOf } from './rounding.ts';

/** A corner of rock that juts out between two notches, and the way in which the wall faces there on the whole. */
interface Step {
  readonly corner: Point;
  readonly sides: readonly [Side, Side];
  readonly facing: Point;
}

/** An oval with its sides that have a wall. */
interface Room {
  readonly oval: Oval;
  readonly walled: readonly Side[];
}

/** In cells. */
const GUESSED_RADII = [2.4, 3.5, 5, 7.5, 11, 17];
/** How far the centre of a cell may lie on the wrong side of an oval, while it is sought and once it is found. */
const SLACK = { sought: 0.3, found: 0.12 };
/** The product of the radii of the largest room that is round with a single step in each corner. */
const SMALL_ROOM = 15;
/** A map with more steps than this on screen is a cave, or is seen from far off. */
const MOST_STEPS = 250;
const LONGEST_STEP = 6;
const STONES_TO_A_CELL = 1.5;
/** An arc bends to meet the straight wall at its end over so many cells. */
const BEND = 1.5;

/** Of a round room's edge, the share that may be doorways. */
const MOST_OPEN = 0.3;
/** In cells: how far a corner of rock may reach into the floor that is drawn. */
export const DEEPEST_CORNER = 0.58;

const TURN = 2 * Math.PI;
const WAYS: readonly Point[] = [
  [1, 0],
  [0, 1],
  [-1, 0],
  [0, -1],
];

/** By its middle, in half cells. */
const keyOfSide = ([x, y, dx, dy]: Side): number => keyOf(2 * x + 1 + dx, 2 * y + 1 + dy);

/** Clockwise round its cell. */
const endsOf = ([x, y, dx, dy]: Side): [Point, Point] => [
  [x + (1 + dx + dy) / 2, y + (1 + dy - dx) / 2],
  [x + (1 + dx - dy) / 2, y + (1 + dy + dx) / 2],
];

/** A wall on a line of the grid, cut at the cells' corners, with each piece's key. Any other has none. */
function piecesOf({ from, to }: Segment): (Segment & { readonly key: number })[] {
  const axis = from[1] === to[1] ? 0 : 1;
  const line = from[1 - axis];
  if (line !== to[1 - axis] || !Number.isInteger(line)) return [];
  const [low, high] = [Math.min(from[axis], to[axis]), Math.max(from[axis], to[axis])];
  const pointAt = (along: number): Point => (axis ? [line, along] : [along, line]);
  return Array.from({ length: Math.ceil(high) - Math.floor(low) }, (_, i) => {
    const at = Math.floor(low) + i;
    const key = axis ? keyOf(2 * line, 2 * at + 1) : keyOf(2 * at + 1, 2 * line);
    return { from: pointAt(Math.max(low, at)), to: pointAt(Math.min(high, at + 1)), key };
  });
}

/** The stone walls on the grid's lines. */
class Masonry {
  readonly steps: readonly Step[];
  readonly #keys: ReadonlySet<number>;
  readonly #isFloor: CellTest;

  constructor(keys: ReadonlySet<number>, isFloor: CellTest) {
    this.#keys = keys;
    this.#isFloor = isFloor;
    this.steps = this.#findSteps();
  }

  has(side: Side): boolean {
    return this.#keys.has(keyOfSide(side)) && !this.isOpen(side);
  }

  isOpen([x, y, dx, dy]: Side): boolean {
    return this.#isFloor(x + dx, y + dy);
  }

  /** How many walls meet at a corner of the grid. */
  countAt([x, y]: Point): number {
    const around = [-1, 1].flatMap((way) => [keyOf(2 * x + way, 2 * y), keyOf(2 * x, 2 * y + way)]);
    return around.filter((key) => this.#keys.has(key)).length;
  }

  /** In one order, so that the drawing does not depend on that of the walls. */
  #findSteps(): Step[] {
    const steps: Step[] = [];
    for (const key of this.#keys) {
      const [halfX, halfY] = placeOf(key);
      if (halfY % 2 !== 0) continue;
      for (const dy of [1, -1]) {
        const [x, y] = [(halfX - 1) / 2, halfY / 2 - (1 + dy) / 2];
        for (const dx of [1, -1]) {
          if (!this.has([x - dx, y + dy, dx, 0]) || !this.has([x, y, 0, dy])) continue;
          const across = this.#legFrom([x, y, 0, dy], [dx, 0]);
          const down = this.#legFrom([x - dx, y + dy, dx, 0], [0, dy]);
          if (Math.min(across, down) !== 1) continue;
          const length = Math.hypot(across, down);
          steps.push({
            sides: [
              [x, y, 0, dy],
              [x - dx, y + dy, dx, 0],
            ],
            corner: [x + (1 - dx) / 2, halfY / 2],
            facing: [(-dx * down) / length, (-dy * across) / length],
          });
        }
      }
    }
    return steps.sort((a, b) => keyOf(...a.corner) - keyOf(...b.corner));
  }

  /** The length of a wall from one of its sides to the notch that ends it, or 0 if none does soon. */
  #legFrom([x, y, dx, dy]: Side, [aheadX, aheadY]: Point): number {
    for (let length = 1; length <= LONGEST_STEP && this.has([x, y, dx, dy]); length++, x += aheadX, y += aheadY)
      if (this.has([x, y, aheadX, aheadY])) return length;
    return 0;
  }

  /** The oval that spans the floor around a cell, measured along rows that lie `asides` from its middle. */
  ovalAround(x: number, y: number, asides: readonly number[]): Oval {
    const reach = ([fromX, fromY]: Point, [dx, dy]: Point): number => {
      let cells = 0;
      while (cells < 2 * RADIUS.most && this.#isFloor(fromX + (cells + 1) * dx, fromY + (cells + 1) * dy)) cells++;
      return cells;
    };
    const [right, down, left, up] = WAYS.map((way) => reach([x, y], way));
    const centre = centreOf(x + (right - left) / 2, y + (down - up) / 2);
    const [middleX, middleY] = cellOf(centre);
    const [east, south, west, north] = WAYS.map(([dx, dy]) =>
      Math.min(
        ...asides.map((aside) => reach([middleX + aside * dy, middleY + aside * dx], [dx, dy]) + Math.abs(aside) / 2),
      ),
    );
    return {
      centre,
      radii: [Math.min(east + 1, west + 1) - (centre[0] % 1), Math.min(south + 1, north + 1) - (centre[1] % 1)],
    };
  }

  roomOn(oval: Oval, slack: number): Room {
    const walled: Side[] = [];
    forEachSide(oval, slack, (side) => this.has(side) && walled.push(side));
    return { oval, walled };
  }

  /** Fits an oval for as long as that brings more walls onto it. */
  roomFrom(guess: Oval, isCircle: boolean): Room | null {
    let room = this.roomOn(guess, SLACK.sought);
    for (let count = 3; room.walled.length > count; ) {
      count = room.walled.length;
      const oval = fitted(room.walled, room.oval.centre, isCircle);
      if (!oval) return null;
      room = this.roomOn(oval, SLACK.sought);
    }
    // The looser fit may have taken in a doorway's sides.
    const oval = fitted(this.roomOn(room.oval, SLACK.found).walled, room.oval.centre, isCircle);
    return oval && this.roomOn(oval, SLACK.found);
  }

  /** Whether the walls are an oval's, and not a slanting wall's or those of a square room with notches. */
  isRound({ oval, walled }: Room): boolean {
    const keys = new Set(walled.map(keyOfSide));
    const quarters = this.steps
      .filter(({ sides }) => sides.every((side) => keys.has(keyOfSide(side))))
      .map(({ corner }) => Math.floor((4 * angleOf(oval, corner)) / TURN));
    const [[a, b], hasStairs] = [oval.radii, new Set(quarters).size < quarters.length];
    if (!hasStairs && (quarters.length < 3 || a * b > SMALL_ROOM)) return false;

    let [all, open, isBlocked] = [0, 0, false];
    forEachSide(oval, 0, (side) => {
      const [x, y, dx, dy] = side;
      all++;
      if (this.#isFloor(x, y) && this.isOpen(side) && !this.#keys.has(keyOfSide(side))) open++;
      if (depthIn(oval, centreOf(x, y)) > SLACK.found) isBlocked ||= this.#isRock(x, y);
      isBlocked ||= this.#isRock(x - dx, y - dy) && !this.#isFloor(x, y);
    });
    if (isBlocked || open > MOST_OPEN * (walled.length + open)) return false;
    // What is seen only in part must not run on straight.
    const isWhole = walled.length + open >= 0.9 * all;
    const runsOn = ([x, y, dx, dy]: Side): boolean =>
      [1, -1].some((way) => {
        const next: Side = [x + way * dy, y + way * dx, dx, dy];
        return this.has(next) && !keys.has(keyOfSide(next)) && depthIn(oval, centreOf(next[0], next[1])) > -0.6;
      });
    return isWhole || (quarters.length >= 3 && walled.length >= (a === b ? 0.22 : 0.6) * all && !walled.some(runsOn));
  }

  #isRock(x: number, y: number): boolean {
    const isFace = ([dx, dy]: Point): boolean =>
      this.#keys.has(keyOfSide([x, y, dx, dy])) && this.isOpen([x, y, dx, dy]);
    return !this.#isFloor(x, y) && WAYS.some(isFace);
  }
}

function roomsIn(masonry: Masonry): Room[] {
  const [{ steps }, rooms, taken] = [masonry, [] as Room[], new Set<number>()];
  if (steps.length > MOST_STEPS) return rooms;
  for (const {
    sides: [side],
    corner,
    facing,
  } of steps) {
    if (taken.has(keyOfSide(side))) continue;
    const circles = GUESSED_RADII.flatMap((radius) => {
      const centre: Point = [corner[0] + facing[0] * (radius - 0.3), corner[1] + facing[1] * (radius - 0.3)];
      return masonry.roomFrom({ centre, radii: [radius, radius] }, true) ?? [];
    });
    const best = circles.sort((a, b) => b.walled.length - a.walled.length).slice(0, 2);
    // The middle row may run on through a doorway.
    const spans = [[0], [-1, 0, 1], [-2, 0, 2]].map((asides) => masonry.ovalAround(side[0], side[1], asides));
    const ovals = [...spans, ...best.map(({ oval }) => oval)].flatMap((guess) => masonry.roomFrom(guess, false) ?? []);
    const merit = ({ oval: { radii }, walled }: Room): number => walled.length * (radii[0] === radii[1] ? 1.1 : 1);
    const room = [...circles, ...ovals]
      .sort((a, b) => merit(b) - merit(a))
      .find((one) => one.walled.some((its) => keyOfSide(its) === keyOfSide(side)) && masonry.isRound(one));
    if (!room) continue;
    rooms.push(room);
    for (const its of room.walled) taken.add(keyOfSide(its));
  }
  return rooms.sort((a, b) => b.walled.length - a.walled.length);
}

/** The sides of a room, clockwise, in stretches that hang together. */
function stretchesOf({ oval, walled }: Room, masonry: Masonry): Side[][] {
  const order = (side: Side): number => angleOf(oval, endsOf(side)[0]);
  const sides = walled.toSorted((a, b) => order(a) - order(b));
  const leadsTo = (side: Side, next: Side): boolean => {
    const [[, end], [start]] = [endsOf(side), endsOf(next)];
    if (distance(end, start) === 0) return true;
    // Between two steps lies one that faces away from a player's eye.
    const [dx, dy] = [start[1] - end[1], end[0] - start[0]];
    const between: Side = [end[0] - (1 + dx + dy) / 2, end[1] - (1 + dy - dx) / 2, dx, dy];
    return distance(end, start) === 1 && dx * side[2] + dy * side[3] === 0 && !masonry.isOpen(between);
  };
  const stretches: Side[][] = [];
  for (const [i, side] of sides.entries()) {
    if (i > 0 && leadsTo(sides[i - 1], side)) stretches[stretches.length - 1].push(side);
    else stretches.push([side]);
  }
  if (stretches.length > 1 && leadsTo(sides[sides.length - 1], sides[0]))
    stretches[0].unshift(...(stretches.pop() as Side[]));
  return stretches.filter((stretch) => stretch.some((side) => side[2] !== stretch[0][2]));
}

/** Each piece is one stone. */
function arcOf(oval: Oval, stretch: readonly Side[], masonry: Masonry): Segment[] {
  const ends = [endsOf(stretch[0])[0], endsOf(stretch[stretch.length - 1])[1]];
  const [start, isWhole] = [angleOf(oval, ends[0]), distance(ends[0], ends[1]) === 0];
  const sweep = isWhole ? TURN : (angleOf(oval, ends[1]) - start + TURN) % TURN;
  const length = (sweep * (oval.radii[0] + oval.radii[1])) / 2;
  const offsets = ends.map((end, i): Point => {
    const [x, y] = pointOn(oval, start + i * sweep);
    return !isWhole && masonry.countAt(end) > 1 ? [end[0] - x, end[1] - y] : [0, 0];
  });
  const count = Math.ceil(length * STONES_TO_A_CELL);
  const points = Array.from({ length: count + 1 }, (_, i): Point => {
    const [x, y] = pointOn(oval, start + (sweep * i) / count);
    const [a, b] = [i, count - i].map((far) => clamp(1 - (far / count) * Math.max(1, length / BEND), 0, 1) ** 2);
    return [x + a * offsets[0][0] + b * offsets[1][0], y + a * offsets[0][1] + b * offsets[1][1]];
  });
  return points.slice(1).map((to, i) => ({ from: points[i], to }));
}

/** The arcs, which run clockwise round their floor, and the walls that they leave. The map's `edges` can be part of one. */
export function roundRoomsOf(
  walls: readonly Segment[],
  isFloor: CellTest,
  edges: readonly Segment[],
): { arcs: Segment[]; rest: Segment[] } {
  const pieces = walls.map(piecesOf);
  const masonry = new Masonry(new Set([...pieces.flat(), ...edges.flatMap(piecesOf)].map(({ key }) => key)), isFloor);
  const [arcs, taken] = [[] as Segment[], new Set<number>()];
  for (const { oval, walled } of roomsIn(masonry)) {
    const room = { oval, walled: walled.filter((side) => !taken.has(keyOfSide(side))) };
    if (!masonry.isRound(room)) continue;
    const excess = Math.max(0, ...walled.flatMap(endsOf).map((end) => depthIn(oval, end) - DEEPEST_CORNER));
    const drawn: Oval = { ...oval, radii: [oval.radii[0] - excess, oval.radii[1] - excess] };
    for (const stretch of stretchesOf(room, masonry)) {
      arcs.push(...arcOf(drawn, stretch, masonry));
      for (const side of stretch) taken.add(keyOfSide(side));
    }
  }
  const isLeft = ({ key }: { key: number }): boolean => !taken.has(key);
  return { arcs, rest: walls.flatMap((wall, i) => (pieces[i].every(isLeft) ? wall : pieces[i].filter(isLeft))) };
}
