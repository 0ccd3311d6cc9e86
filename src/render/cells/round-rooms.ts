/*
 * Finds the circles and ovals that were fitted to cells, and gives their walls as arcs:
 *
 *         ┌─────┐              ╭─────╮
 *       ┌─┘     └─┐     →     ╱       ╲
 *       │         │          │         │
 *
 * An oval is guessed at the steps of a wall, and fitted again and again to the sides of cells that lie on it. It needs
 * no unbroken wall, so a room with doorways is found, and so is one that a player has seen in part.
 */
import { cellOf, centreOf, clamp, distance, type Segment } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import { Masonry, type Piece, piecesOf, type Step } from './masonry.ts';
import { angleOf, depthIn, fitted, forEachSide, type Oval, pointOn, RADIUS, type Side } from './ovals.ts';
import type { CellTest } from './rounding.ts';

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
/** The most that the two walls of a notch in an oval give, each less a cell, when multiplied. */
const SQUAREST_CORNER = 4;
/** A map with more steps than this on screen is a cave, or is seen from far off. */
const MOST_STEPS = 250;
/** In cells: steps so near each other that face the same way are of one flight, and one guess does for them all. */
const FLIGHT = 3.5;
/** Of a room that is seen in part, the share of its edge that tells its shape. */
const LEAST_SEEN = { circle: 0.1, oval: 0.3 };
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

/** In which quarter of a room a step would lie. */
const quarterOf = ({ facing }: Step): number => 2 * Math.sign(facing[0]) + Math.sign(facing[1]);

/** Clockwise round its cell. */
const endsOf = ([x, y, dx, dy]: Side): [Point, Point] => [
  [x + (1 + dx + dy) / 2, y + (1 + dy - dx) / 2],
  [x + (1 + dx - dy) / 2, y + (1 + dy + dx) / 2],
];

/** The oval that spans the floor around a cell, measured along rows that lie `asides` from its middle. */
function ovalAround(isFloor: CellTest, x: number, y: number, asides: readonly number[]): Oval {
  const reach = ([fromX, fromY]: Point, [dx, dy]: Point): number => {
    let cells = 0;
    while (cells < 2 * RADIUS.most && isFloor(fromX + (cells + 1) * dx, fromY + (cells + 1) * dy)) cells++;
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

function roomOn(masonry: Masonry, oval: Oval, slack: number): Room {
  const walled: Side[] = [];
  forEachSide(oval, slack, (side) => masonry.has(side) && walled.push(side));
  return { oval, walled };
}

/** Whether an oval runs through open floor or known rock for more cells than it has walls. Most guesses end here. */
function isHopeless(masonry: Masonry, { oval, walled }: Room): boolean {
  let against = 0;
  forEachSide(oval, 0, (side) => {
    if (masonry.isFloor(side[0], side[1]) && masonry.isOpen(side)) against++;
  });
  return against > walled.length;
}

/** Fits an oval for as long as that brings more walls onto it. */
function roomFrom(masonry: Masonry, guess: Oval, isCircle: boolean): Room | null {
  let room = roomOn(masonry, guess, SLACK.sought);
  for (let count = 3; room.walled.length > count; ) {
    count = room.walled.length;
    const oval = fitted(room.walled, room.oval.centre, isCircle);
    if (!oval) return null;
    room = roomOn(masonry, oval, SLACK.sought);
    if (isHopeless(masonry, room)) return null;
  }
  // The looser fit may have taken in a doorway's sides.
  const oval = fitted(roomOn(masonry, room.oval, SLACK.found).walled, room.oval.centre, isCircle);
  return oval && roomOn(masonry, oval, SLACK.found);
}

/** Whether the walls are an oval's, and not a slanting wall's or those of a square room with notches. */
function isRound(masonry: Masonry, { oval, walled }: Room): boolean {
  const keys = new Set(walled.map((side) => masonry.keyOf(side)));
  const isOn = (side: Side): boolean => keys.has(masonry.keyOf(side));
  const quarters = masonry.steps.filter(({ sides }) => isOn(sides[0]) && isOn(sides[1])).map(quarterOf);
  const [[a, b], hasStairs] = [oval.radii, new Set(quarters).size < quarters.length];
  if (!hasStairs && (quarters.length < 3 || a * b > SMALL_ROOM)) return false;
  // Niches give a square room steps, but leave it a corner between two long walls.
  const lengthFrom = ([x, y, dx, dy]: Side, backX: number, backY: number): number =>
    isOn([x, y, dx, dy]) ? 1 + lengthFrom([x - backX, y - backY, dx, dy], backX, backY) : 0;
  const isSquareCorner = (side: Side): boolean => {
    const [x, y, dx, dy] = side;
    const next = lengthFrom([x, y, -dy, dx], dx, dy);
    return next > 1 && (next - 1) * (lengthFrom(side, -dy, dx) - 1) > SQUAREST_CORNER;
  };
  if (walled.some(isSquareCorner)) return false;

  let [all, open, isBlocked] = [0, 0, false];
  forEachSide(oval, 0, (side) => {
    if (isBlocked) return;
    const [x, y, dx, dy] = side;
    all++;
    if (masonry.isFloor(x, y)) open += Number(masonry.isOpen(side) && !masonry.isWall(side));
    else
      isBlocked =
        masonry.isRock(x - dx, y - dy) || (masonry.isRock(x, y) && depthIn(oval, centreOf(x, y)) > SLACK.found);
  });
  if (isBlocked || open > MOST_OPEN * (walled.length + open)) return false;
  if (walled.length + open >= 0.9 * all) return true;
  // What is seen only in part must not run on straight.
  const runsOn = ([x, y, dx, dy]: Side): boolean =>
    [1, -1].some((way) => {
      const next: Side = [x + way * dy, y + way * dx, dx, dy];
      return masonry.has(next) && !isOn(next) && depthIn(oval, centreOf(next[0], next[1])) > -0.6;
    });
  return quarters.length >= 3 && walled.length >= LEAST_SEEN[a === b ? 'circle' : 'oval'] * all && !walled.some(runsOn);
}

const areOfOneFlight = (a: Step, b: Step): boolean =>
  quarterOf(a) === quarterOf(b) && distance(a.corner, b.corner) < FLIGHT;

function roomAt(masonry: Masonry, step: Step): Room | undefined {
  const {
    sides: [side],
    corner,
    facing,
  } = step;
  // A large room has a flight of steps somewhere, and is found from there.
  const isLone = !masonry.steps.some((other) => other !== step && areOfOneFlight(step, other));
  const isWorthFitting = ({ radii }: Oval): boolean => !isLone || radii[0] * radii[1] < 2 * SMALL_ROOM;
  const roomsFrom = (guesses: Oval[], isCircle: boolean): Room[] =>
    guesses.filter(isWorthFitting).flatMap((guess) => roomFrom(masonry, guess, isCircle) ?? []);
  const circles = roomsFrom(
    GUESSED_RADII.map((radius) => ({
      centre: [corner[0] + facing[0] * (radius - 0.3), corner[1] + facing[1] * (radius - 0.3)],
      radii: [radius, radius],
    })),
    true,
  );
  const best = circles.sort((a, b) => b.walled.length - a.walled.length).slice(0, 2);
  // The middle row may run on through a doorway.
  const spans = [[0], [-1, 0, 1], [-2, 0, 2]].map((asides) => ovalAround(masonry.isFloor, side[0], side[1], asides));
  const ovals = roomsFrom([...spans, ...best.map(({ oval }) => oval)], false);
  const merit = ({ oval: { radii }, walled }: Room): number => walled.length * (radii[0] === radii[1] ? 1.1 : 1);
  const key = masonry.keyOf(side);
  return [...circles, ...ovals]
    .sort((a, b) => merit(b) - merit(a))
    .find((room) => room.walled.some((its) => masonry.keyOf(its) === key) && isRound(masonry, room));
}

function roomsIn(masonry: Masonry): Room[] {
  const [rooms, taken, failed] = [[] as Room[], new Set<number>(), [] as Step[]];
  if (masonry.steps.length > MOST_STEPS) return rooms;
  for (const step of masonry.steps) {
    if (taken.has(masonry.keyOf(step.sides[0])) || failed.some((other) => areOfOneFlight(step, other))) continue;
    const room = roomAt(masonry, step);
    if (room) rooms.push(room);
    else failed.push(step);
    for (const side of room?.walled ?? []) taken.add(masonry.keyOf(side));
  }
  return rooms.sort((a, b) => b.walled.length - a.walled.length);
}

/** The sides of a room, clockwise, in stretches that hang together. */
function stretchesOf({ oval, walled }: Room): Side[][] {
  const order = (side: Side): number => angleOf(oval, endsOf(side)[0]);
  const sides = walled.toSorted((a, b) => order(a) - order(b));
  const leadsTo = (side: Side, next: Side): boolean => distance(endsOf(side)[1], endsOf(next)[0]) === 0;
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
  const masonry = new Masonry(
    [...pieces.flat(), ...edges.flatMap(piecesOf)].map(({ side }) => side),
    isFloor,
  );
  const [arcs, taken] = [[] as Segment[], new Set<number>()];
  for (const { oval, walled } of roomsIn(masonry)) {
    const room = { oval, walled: walled.filter((side) => !taken.has(masonry.keyOf(side))) };
    if (!isRound(masonry, room)) continue;
    const excess = Math.max(0, ...walled.flatMap(endsOf).map((end) => depthIn(oval, end) - DEEPEST_CORNER));
    const drawn: Oval = { ...oval, radii: [oval.radii[0] - excess, oval.radii[1] - excess] };
    for (const stretch of stretchesOf(room)) {
      arcs.push(...arcOf(drawn, stretch, masonry));
      for (const side of stretch) taken.add(masonry.keyOf(side));
    }
  }
  const isLeft = ({ side }: Piece): boolean => !taken.has(masonry.keyOf(side));
  return { arcs, rest: walls.flatMap((wall, i) => (pieces[i].every(isLeft) ? wall : pieces[i].filter(isLeft))) };
}
