import {
  blockerOf,
  boxOfSegment,
  boxOfWall,
  cellsAround,
  centreOf,
  distance,
  grown,
  intersection,
  opacityOf,
  originInFloor,
  samePoint,
  union,
} from '../../geometry/index.ts';
import { type Power, type RoomFacts, type RoomLighting, TWENTIETHS } from '../../rules/index.ts';
import { type Box, type Change, isOnMap, type Light, type Point } from '../../scene/index.ts';
import { BoxQueue } from '../box-queue.ts';
import { forEachCell } from '../cell-bytes.ts';
import type { Flame, Room } from '../results.ts';
import type { World } from '../world.ts';
import type { Footprint } from '../zones/footprint.ts';
import { hasDarkness, isMagic, quenches } from '../zones/magic.ts';
import { type Chamber, FloorPlan } from './floor-plan.ts';
import type { LightMap } from '../light/light-map.ts';
import { PlacedLights } from '../light/placed-lights.ts';

export interface Fire extends Flame {
  readonly glow: Power;
}

/** The lights in one room, and the level that its cells were last given. */
interface Tally {
  /** Each with what it adds: nothing while magic quenches it. */
  readonly fires: Map<Fire, number>;
  twentieths: number;
  painted: number | null;
}

/** Light by whole rooms: each light counts in the room that holds it. */
export class RoomMap implements LightMap {
  readonly data: Uint8Array;

  readonly #world: World;
  readonly #lighting: RoomLighting;
  readonly #plan: FloorPlan;
  readonly #fires: PlacedLights<Fire>;
  readonly #tallies = new WeakMap<Chamber, Tally>();
  readonly #countedIn = new Map<Fire, Chamber>();
  readonly #reshaped: BoxQueue;
  readonly #enchanted: BoxQueue;
  readonly #uncounted = new Set<Fire>();
  readonly #recounted = new Set<Chamber>();
  #hasAreaChanged = false;

  constructor(world: World, lighting: RoomLighting) {
    const { scene, bounds } = world;
    this.#world = world;
    this.#lighting = lighting;
    this.data = new Uint8Array(scene.terrain.length);
    this.#plan = new FloorPlan(world);
    this.#fires = new PlacedLights(
      scene,
      (light, at) => {
        const glow = lighting.power(light, scene.settings);
        return glow && { light, at, glow };
      },
      ({ at }) => boxOfSegment(at, at),
    );
    this.#enchanted = new BoxQueue(bounds);
    this.#reshaped = new BoxQueue(bounds);
    this.#reshaped.add(bounds);
  }

  follow(change: Change): void {
    if (change.part === 'terrain') {
      this.#reshaped.add(change.box);
    } else if (change.part === 'walls') {
      const [before, after] = [change.before, change.after].map((wall) =>
        wall && opacityOf(wall, 'room') !== 'none' ? wall : null,
      );
      // A door bounds its rooms whether it is open or not.
      if (before && after && String([before.from, before.to]) === String([after.from, after.to])) return;
      for (const wall of [before, after]) if (wall) this.#reshaped.add(cellsTouching(boxOfWall(wall)));
    } else {
      this.#fires.follow(change, (before, after) => {
        if (before) this.#strikeOff(before);
        if (after) this.#uncounted.add(after);
      });
    }
  }

  followZone({ zone, box }: Footprint): void {
    this.#hasAreaChanged ||= zone.kind === 'area';
    if (zone.kind === 'area') this.#reshaped.add(box);
    else if (isMagic(zone)) this.#enchanted.add(box);
  }

  refresh(): Box[] {
    const [reshaped, enchanted] = [this.#reshaped.take(), this.#enchanted.take()];
    const { made, resized } = this.#plan.redraw(reshaped, this.#hasAreaChanged);
    this.#hasAreaChanged = false;
    for (const chamber of [...made, ...resized]) this.#recounted.add(chamber);
    const unsettled = [...reshaped, ...enchanted, ...made.map(({ box }) => box)];
    const isAll = reshaped[0] === this.#world.bounds;
    for (const fire of isAll ? this.#fires.all() : unsettled.flatMap((box) => this.#fires.near(grown(box, 3)))) {
      this.#uncounted.add(fire);
    }
    for (const fire of this.#uncounted) this.#count(fire);

    const relabelled = resized.length > 0 ? [intersection(grown(reshaped.reduce(union), 1), this.#world.bounds)] : [];
    const changed = [...reshaped, ...enchanted, ...relabelled];
    for (const chamber of this.#recounted) if (this.#paintChamber(chamber)) changed.push({ ...chamber.box });
    this.#recounted.clear();
    for (const box of [...enchanted, ...relabelled]) {
      forEachCell(box, this.#world.width, (index) => {
        const chamber = this.#plan.chamberAt(index);
        if (chamber) this.#paintCell(index, this.#tallyOf(chamber).painted ?? 0);
      });
    }
    return changed;
  }

  flamesIn(box: Box): Flame[] {
    return this.#fires.near(box);
  }

  /** In the order of their boxes, from the top left. */
  rooms(): Room[] {
    return Array.from(this.#plan.chambers(), (chamber) => this.#describe(chamber)).sort(
      (a, b) => a.labelCell[1] - b.labelCell[1] || a.labelCell[0] - b.labelCell[0],
    );
  }

  /** The room that holds a cell, with the lights that stand in it, quenched or not. */
  roomAt(x: number, y: number): { room: Room; fires: Fire[] } | null {
    const chamber = this.#plan.chamberAt(y * this.#world.width + x);
    return chamber ? { room: this.#describe(chamber), fires: [...this.#tallyOf(chamber).fires.keys()] } : null;
  }

  /** Whether a light at a point would add to the room that holds a cell. */
  wouldBrighten([x, y]: Point, light: Light, at: Point): boolean {
    const glow = this.#lighting.power(light, this.#world.scene.settings);
    if (!glow || glow.twentieths <= 0 || quenches(this.#world.zones.magicUnder(at), glow)) return false;
    return this.#chamberHolding(at) === this.#plan.chamberAt(y * this.#world.width + x);
  }

  #tallyOf(chamber: Chamber): Tally {
    const tally = this.#tallies.get(chamber) ?? { fires: new Map(), twentieths: 0, painted: null };
    this.#tallies.set(chamber, tally);
    return tally;
  }

  #strikeOff(fire: Fire): void {
    this.#uncounted.delete(fire);
    const chamber = this.#countedIn.get(fire);
    if (!chamber) return;
    this.#countedIn.delete(fire);
    const tally = this.#tallyOf(chamber);
    tally.twentieths -= tally.fires.get(fire) ?? 0;
    tally.fires.delete(fire);
    this.#recounted.add(chamber);
  }

  #count(fire: Fire): void {
    this.#strikeOff(fire);
    const chamber = this.#chamberHolding(fire.at);
    if (!chamber) return;
    this.#countedIn.set(fire, chamber);
    const tally = this.#tallyOf(chamber);
    const twentieths = quenches(this.#world.zones.magicUnder(fire.at), fire.glow) ? 0 : fire.glow.twentieths;
    tally.twentieths += twentieths;
    tally.fires.set(fire, twentieths);
    this.#recounted.add(chamber);
  }

  /** Where a wall cuts a light off from the centre of its own cell, it belongs with the nearest centre on its side. */
  #chamberHolding(at: Point): Chamber | undefined {
    const { scene, obstacles, zones, bounds, width } = this.#world;
    const [x, y] = zones.cellUnder(at);
    if (!originInFloor(scene, at) || !isOnMap(scene, x, y)) return undefined;
    const isOnOwnSide = (cell: Point): boolean =>
      samePoint(at, centreOf(...cell)) || !blockerOf(obstacles, at, centreOf(...cell), 'room');
    if (scene.walls.length === 0 || isOnOwnSide([x, y])) return this.#plan.chamberAt(y * width + x);

    const nearby: Point[] = [];
    forEachCell(intersection(cellsAround(at, 1.5), bounds), width, (_, ...cell) => nearby.push(cell));
    const distanceTo = (cell: Point): number => distance(centreOf(...cell), at);
    const cell = nearby.sort((a, b) => distanceTo(a) - distanceTo(b)).find(isOnOwnSide);
    return cell && this.#plan.chamberAt(cell[1] * width + cell[0]);
  }

  #factsOf(chamber: Chamber): RoomFacts {
    const { settings } = this.#world.scene;
    return {
      ambient: this.#world.ambientIn(chamber.zone),
      twentieths: this.#tallyOf(chamber).twentieths,
      scale: chamber.zone?.scale ?? settings.roomScale,
      squareFeet: chamber.cells * settings.grid.feetPerCell ** 2,
    };
  }

  /** Whether its level has changed. */
  #paintChamber(chamber: Chamber): boolean {
    if (!this.#plan.isStanding(chamber)) return false;
    const tally = this.#tallyOf(chamber);
    const { level } = this.#lighting.levelOf(this.#factsOf(chamber), this.#world.scene.settings);
    if (level === tally.painted) return false;
    tally.painted = level;
    const { width } = this.#world;
    this.#plan.forEachRunOf(chamber, (y, x0, x1) => {
      for (let x = x0; x < x1; x++) this.#paintCell(y * width + x, level);
    });
    return true;
  }

  #paintCell(index: number, level: number): void {
    const { zones, rules } = this.#world;
    this.data[index] = zones.magic && hasDarkness(zones.magic[index]) ? rules.light.worst : level;
  }

  #describe(chamber: Chamber): Room {
    const { box, middle } = this.#plan.shapeOf(chamber);
    const facts = this.#factsOf(chamber);
    return {
      ...this.#lighting.levelOf(facts, this.#world.scene.settings),
      zone: chamber.zone,
      box,
      labelCell: middle,
      squareFeet: facts.squareFeet,
      ambient: facts.ambient,
      power: facts.twentieths / TWENTIETHS,
    };
  }
}

function cellsTouching({ minX, minY, maxX, maxY }: Box): Box {
  return {
    minX: Math.ceil(minX) - 1,
    minY: Math.ceil(minY) - 1,
    maxX: Math.floor(maxX) + 1,
    maxY: Math.floor(maxY) + 1,
  };
}
