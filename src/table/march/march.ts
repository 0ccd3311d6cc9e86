// The party's walk to a place: the first leads, and each of the others keeps next to the one before.
import {
  blockerOf,
  canStep,
  cellBox,
  distanceTo,
  grown,
  Obstacles,
  overlaps,
  samePoint,
  sideOfCentre,
} from '../../geometry/index.ts';
import {
  batch,
  type Box,
  type Creature,
  type Edit,
  middleOf,
  type Point,
  type Scene,
  spaceOf,
  type Wall,
} from '../../scene/index.ts';
import { isInParty } from '../player-view.ts';
import { everyCell, type Footing, walksInto } from '../player/knowledge.ts';
import { routeOf } from './route.ts';

/** In cells: how far one goes round somebody ahead of it, rather than squeeze past. */
const DETOUR = 4;

/** The party, the leader first. Those without a place come last. */
export const inMarchingOrder = ({ creatures }: Scene): Creature[] =>
  creatures.filter(isInParty).sort((a, b) => (a.marchOrder ?? Number.MAX_VALUE) - (b.marchOrder ?? Number.MAX_VALUE));

const canBeOpened = ({ kind, open, locked }: Wall): boolean => kind === 'door' && !open && !locked;

/** In cells, how far two boxes are from sharing one. */
const apart = (a: Box, b: Box): number =>
  Math.hypot(
    Math.max(0, a.minX - b.maxX + 1, b.minX - a.maxX + 1),
    Math.max(0, a.minY - b.maxY + 1, b.minY - a.maxY + 1),
  );

const meets = (one: Footing, others: readonly Footing[]): boolean =>
  others.some((other) => overlaps(spaceOf(one), spaceOf(other)));

interface Marcher {
  readonly id: string;
  readonly size: Creature['size'];
  cell: Point;
}

/** Gives the edits of a march one by one. Each must be made before the next is asked for. */
export class March {
  readonly #leftBehind: Marcher[] = [];
  readonly #goal: Point;
  readonly #obstacles: Obstacles;
  /** The same with every door open that the party can open. */
  readonly #ways: Obstacles;
  readonly #foes: readonly Footing[];
  #file: Marcher[];
  /** What the leader has yet to walk; null if it has no way. */
  #route: Point[] | null;

  /** The party walks around `foes`, which are those that it sees. Avoiding any other would give it away. */
  constructor(obstacles: Obstacles, party: readonly Creature[], goal: Point, foes: readonly Footing[]) {
    const { scene } = obstacles;
    this.#obstacles = obstacles;
    this.#ways = new Obstacles({ ...scene, walls: scene.walls.filter((wall) => !canBeOpened(wall)) });
    this.#foes = foes;
    this.#file = party.map(({ id, cell, size }) => ({ id, cell, size }));
    this.#goal = goal;
    this.#route = this.#routeToGoal();
  }

  /** The ids of those who have found no way to follow. */
  get leftBehind(): string[] {
    return this.#leftBehind.map(({ id }) => id);
  }

  get hasWay(): boolean {
    return this.#route !== null;
  }

  /** Everyone steps a cell, opens the door in their way, or waits. Null once nobody does anything. */
  next(): Edit | null {
    const moved = new Set<Marcher>();
    const doors = new Set<Wall>();
    const wereLeft = this.#leftBehind.length;
    for (const one of this.#route ? this.#file : []) {
      const place = this.#file.indexOf(one);
      const [ahead, behind] = [this.#file.slice(0, place), this.#file.slice(place + 1)];
      const route = moved.has(one) ? [] : place === 0 ? this.#route : this.#routeAfter(one, ahead);
      if (!route) {
        this.#leftBehind.push(one);
        this.#file = this.#file.filter((other) => other !== one);
        this.#route = this.#routeToGoal() ?? this.#route;
      }
      const to = route?.at(0);
      if (!to || (moved.size + doors.size > 0 && meets({ ...one, cell: to }, ahead))) continue;
      if (!this.#canStep(one, to)) {
        for (const door of this.#doorsBefore(one, to)) doors.add(door);
        continue;
      }
      // Whoever belongs farther back gives way by changing places.
      const inTheWay = behind.find((other) => other.size === one.size && samePoint(other.cell, to));
      if (inTheWay && moved.has(inTheWay)) continue;
      if (inTheWay && this.#canStep(inTheWay, one.cell)) moved.add(Object.assign(inTheWay, { cell: one.cell }));
      moved.add(Object.assign(one, { cell: to }));
      route?.shift();
    }
    // Those ahead may have to make way for one who has just been left behind.
    if (moved.size + doors.size === 0) return this.#leftBehind.length > wereLeft ? this.next() : null;
    return batch([
      ...Array.from(doors, ({ id }): Edit => ({ type: 'update', id, set: { open: true } })),
      ...Array.from(moved, ({ id, cell }): Edit => ({ type: 'update', id, set: { cell } })),
    ]);
  }

  /** The leader's. Where one who is left behind is in the way, it ends as near to the goal as it can without that. */
  #routeToGoal(): Point[] | null {
    const [leader] = this.#file;
    const left = (cell: Point): number => apart(spaceOf({ ...leader, cell }), cellBox(...this.#goal));
    const toll = (cell: Point): number => (walksInto(this.#foes, leader, cell) ? Infinity : 0);
    const route = routeOf(this.#ways, leader, { isReached: (cell) => left(cell) === 0, estimate: left, toll });
    const isFree = (cell: Point): boolean => !meets({ ...leader, cell }, this.#leftBehind);
    if (!route || isFree(route.at(-1) ?? leader.cell)) return route;
    const lastFree = [leader.cell, ...route].findLastIndex(isFree);
    if (lastFree >= 0) return route.slice(0, lastFree);
    return routeOf(this.#ways, leader, { isReached: isFree, estimate: () => 0, toll });
  }

  /** To a free cell beside the one before or, if there is none, beside any who are ahead. */
  #routeAfter(one: Marcher, ahead: readonly Marcher[]): Point[] | null {
    const at = (cell: Point): Footing => ({ size: one.size, cell });
    const isBeside = (cell: Point, other: Marcher): boolean =>
      overlaps(grown(spaceOf(at(cell)), 1), spaceOf(other)) &&
      !blockerOf(this.#obstacles, middleOf(at(cell)), middleOf(other), 'movement');
    const routeTo = (some: readonly Marcher[]): Point[] | null =>
      routeOf(this.#ways, one, {
        isReached: (cell) =>
          !meets(at(cell), [...ahead, ...this.#leftBehind]) && some.some((other) => isBeside(cell, other)),
        estimate: (cell) =>
          Math.max(0, Math.min(...some.map((other) => apart(spaceOf(at(cell)), spaceOf(other)))) - Math.SQRT2),
        toll: (cell) => (walksInto(this.#foes, one, cell) ? Infinity : meets(at(cell), ahead) ? DETOUR : 0),
      });
    return routeTo(ahead.slice(-1)) ?? (ahead.length > 1 ? routeTo(ahead) : null);
  }

  #canStep(one: Marcher, [x, y]: Point): boolean {
    return canStep(this.#obstacles, one, x - one.cell[0], y - one.cell[1]);
  }

  /** The shut doors that a step would pass through or graze. */
  #doorsBefore(one: Marcher, to: Point): Wall[] {
    const [dx, dy] = [to[0] - one.cell[0], to[1] - one.cell[1]];
    const space = spaceOf(one);
    const isPassed = (door: Wall): boolean =>
      !everyCell(
        space,
        (x, y) =>
          sideOfCentre(door, x, y) === sideOfCentre(door, x + dx, y + dy) ||
          distanceTo(door, [x + 0.5 + dx / 2, y + 0.5 + dy / 2]) > Math.hypot(dx, dy) / 2,
      );
    return this.#obstacles.wallsIn(grown(space, 1)).filter((wall) => canBeOpened(wall) && isPassed(wall));
  }
}
