import {
  areaOf,
  blockerOf,
  boxOfWall,
  cellsAround,
  centreOf,
  distance,
  forEachCell,
  grown,
  indexIn,
  intersection,
  opacityOf,
  originInFloor,
  overlaps,
  samePoint,
  union,
} from '../../geometry/index.ts';
import { type RoomFacts, type RoomLevel, TWENTIETHS, upwardOf } from '../../rules/index.ts';
import { type Box, type Change, isOnMap, type Light, type Point, type Zone } from '../../scene/index.ts';
import { BoxQueue } from '../box-queue.ts';
import type { Reasons } from '../explain.ts';
import type { Room } from '../results.ts';
import type { World } from '../world.ts';
import type { Footprint } from '../zones/footprint.ts';
import { hasDarkness, isMagic } from '../zones/zone-map.ts';
import type { BoxedEmitter, Emitter, Emitters } from './emitters.ts';
import { Falloff } from './falloff.ts';
import { FloorPlan, type RoomCells } from './floor-plan.ts';
import type { LightChange, LightMap } from './light-map.ts';

/** In cells. */
const WIDEST_GLOW = 14;

/** The lights in one room, and the level that its cells were last given. */
interface Tally {
  /** Each with what it adds: nothing while magic quenches it. */
  readonly lights: Map<Light, { readonly emitter: Emitter; readonly twentieths: number }>;
  twentieths: number;
  painted: number | null;
}

const MOST_NAMED_LIGHTS = 5;

const signed = (power: number): string => `${power < 0 ? '−' : '+'}${Math.round(Math.abs(power) * 100) / 100}`;

const cellsTouching = ({ minX, minY, maxX, maxY }: Box): Box => ({
  minX: Math.ceil(minX) - 1,
  minY: Math.ceil(minY) - 1,
  maxX: Math.floor(maxX) + 1,
  maxY: Math.floor(maxY) + 1,
});

/** Light by whole rooms: each light counts in the room that holds it. All of it is lit at once. */
export class RoomMap implements LightMap {
  readonly data: Uint8Array;
  readonly emitters: Emitters;

  readonly #world: World;
  readonly #levelOf: (room: RoomFacts) => RoomLevel;
  readonly #plan: FloorPlan;
  readonly #glows = new WeakMap<Emitter['output'], Pick<Emitter, 'output' | 'falloff'>>();
  readonly #tallies = new WeakMap<RoomCells, Tally>();
  readonly #countedIn = new Map<Light, RoomCells>();
  readonly #reshaped: BoxQueue;
  readonly #enchanted: BoxQueue;
  readonly #uncounted = new Map<Light, Emitter>();
  readonly #recounted = new Set<RoomCells>();
  #hasAreaChanged = false;

  constructor(world: World, emitters: Emitters, levelOf: (room: RoomFacts) => RoomLevel) {
    this.#world = world;
    this.emitters = emitters;
    this.#levelOf = levelOf;
    this.data = new Uint8Array(world.scene.terrain.length);
    this.#plan = new FloorPlan(world);
    this.#enchanted = new BoxQueue(world.bounds);
    this.#reshaped = new BoxQueue(world.bounds);
    this.#reshaped.add(world.bounds);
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
      this.emitters.follow(change, (before, after) => {
        if (before) this.#strikeOff(before.light);
        if (after) this.#uncounted.set(after.light, after);
      });
    }
  }

  followZone({ zone, box }: Footprint): void {
    this.#hasAreaChanged ||= zone.kind === 'area';
    if (zone.kind === 'area') this.#reshaped.add(box);
    else if (isMagic(zone)) this.#enchanted.add(box);
  }

  refresh(): LightChange[] {
    const { bounds, width, zones } = this.#world;
    const [reshaped, enchanted] = [this.#reshaped.take(), this.#enchanted.take()];
    const { made, resized } = this.#plan.redraw(reshaped, this.#hasAreaChanged);
    this.#hasAreaChanged = false;
    for (const room of [...made, ...resized]) this.#recounted.add(room);
    const unsettled = reshaped[0] === bounds ? reshaped : [...reshaped, ...enchanted, ...made.map(({ box }) => box)];
    for (const box of unsettled)
      for (const emitter of this.emitters.within(grown(box, 3))) this.#uncounted.set(emitter.light, emitter);
    for (const emitter of this.#uncounted.values()) this.#count(emitter);

    const relabelled = resized.length > 0 ? [intersection(grown(reshaped.reduce(union), 1), bounds)] : [];
    const changed = [...reshaped, ...enchanted, ...relabelled];
    for (const room of this.#recounted) if (this.#paintRoom(room)) changed.push({ ...room.box });
    this.#recounted.clear();
    for (const box of [...enchanted, ...relabelled]) {
      forEachCell(box, width, (index, x, y) => {
        const room = this.#plan.roomAt(x, y);
        if (room) this.#paintCell(index, this.#tallyOf(room).painted ?? 0);
      });
    }
    const isDark = (box: Box): boolean => zones.within(box).some(({ zone }) => zone.kind === 'darkness');
    return changed.map((box) => ({ box, sight: isDark(box) ? bounds : box }));
  }

  isLit(): boolean {
    return true;
  }

  /** It has these values already. */
  adopt(): void {}

  ambientOver(box: Box): Uint8Array {
    const values = new Uint8Array(areaOf(box));
    forEachCell(box, this.#world.width, (index, x, y) => void (values[indexIn(box, x, y)] = this.data[index]));
    return values;
  }

  /** The room's level sets its brightness, and a flame only adds a glow, which is wider for more power. */
  shiningOn(box: Box): BoxedEmitter[] {
    const { scene, rules, bounds } = this.#world;
    const { grid } = scene.settings;
    return this.emitters.within(grown(box, WIDEST_GLOW)).flatMap((emitter) => {
      const { output, at } = emitter;
      if (output.twentieths <= 0) return [];
      let glow = this.#glows.get(output);
      if (!glow) {
        const cells = Math.min(WIDEST_GLOW, Math.round(8 * Math.sqrt(output.twentieths / TWENTIETHS)));
        const bands = [{ feet: cells * grid.feetPerCell, value: rules.light.worst, strength: 0, label: 'glow' }];
        glow = { output: { ...output, bands }, falloff: new Falloff(bands, grid, false) };
        this.#glows.set(output, glow);
      }
      const reached = intersection(cellsAround(at, glow.falloff.reach), bounds);
      return overlaps(reached, box) ? { ...emitter, ...glow, box: reached } : [];
    });
  }

  rooms(): Room[] {
    return Array.from(this.#plan.rooms(), (room) => this.#describe(room)).sort(
      (a, b) => a.labelCell[1] - b.labelCell[1] || a.labelCell[0] - b.labelCell[0],
    );
  }

  roomAt(cell: Point): Room | null {
    const room = this.#plan.roomAt(...cell);
    return room ? this.#describe(room) : null;
  }

  /** A light is needed when its room would have another level without it, and darkness does not cover all of that. */
  neededLights(): Light[] {
    const { zones, width } = this.#world;
    return [...this.#plan.rooms()].flatMap((room) => {
      const [facts, { lights, painted }] = [this.#factsOf(room), this.#tallyOf(room)];
      const needed = [...lights].flatMap(([light, { twentieths: own }]) =>
        this.#levelOf({ ...facts, twentieths: facts.twentieths - own }).level === painted ? [] : light,
      );
      const { magic } = zones;
      if (!magic || needed.length === 0) return needed;
      let isShown = false;
      this.#plan.forEachRunOf(room, (y, x0, x1) => {
        isShown ||= !magic.subarray(y * width + x0, y * width + x1).every(hasDarkness);
      });
      return isShown ? needed : [];
    });
  }

  explain(cell: Point, reasons: Reasons): number {
    const { rules, zones } = this.#world;
    const scale = rules.light;
    const [magic, cells] = [zones.magicOver(cell), this.#plan.roomAt(...cell)];
    if (magic?.kind === 'darkness' || !cells) {
      reasons.say(`${scale.label(scale.worst)}: ${reasons.zone(magic as Zone)} lies over this cell.`);
      return scale.worst;
    }

    const room = this.#describe(cells);
    const name = room.zone ? reasons.zone(room.zone) : 'this room';
    const lights = room.power === 0 ? 'no light adds to that' : `its lights add ${signed(room.power)}`;
    reasons.say(
      `${scale.label(room.level)}: ${name} is ${scale.label(room.ambient).toLowerCase()} by itself, and ${lights}.`,
    );

    const emitters = Array.from(this.#tallyOf(cells).lights.values(), ({ emitter }) => emitter).sort(
      (a, b) => Math.abs(b.output.twentieths) - Math.abs(a.output.twentieths) || (a.light.id < b.light.id ? -1 : 1),
    );
    const counted = emitters.filter((emitter) => !zones.quenches(emitter));
    const named = counted
      .slice(0, MOST_NAMED_LIGHTS)
      .map((emitter) => `${reasons.light(emitter)} (${signed(emitter.output.twentieths / TWENTIETHS)})`);
    if (counted.length > named.length) named.push(`${counted.length - named.length} more`);
    if (named.length > 0) reasons.say(`Its lights: ${named.join(', ')}.`);
    for (const emitter of emitters.filter((each) => zones.quenches(each)).slice(0, MOST_NAMED_LIGHTS)) {
      reasons.say(`${reasons.theLight(emitter)} ${reasons.quenched(emitter)}.`);
    }
    let next = '';
    if (room.powerToNext !== null) {
      reasons.sayWhichIsOut(cell, (fresh) => {
        const emitter = this.emitters.make(fresh);
        return !!emitter && this.#powerOf(emitter) > 0 && this.#roomHolding(emitter.at) === cells;
      });
      next = `; ${signed(room.powerToNext)} more would make it ${scale.label(room.level + upwardOf(scale)).toLowerCase()}`;
    }
    reasons.say(`A ${room.scale} room takes ${signed(room.powerPerLevel)} for each level${next}.`);
    return room.level;
  }

  #tallyOf(room: RoomCells): Tally {
    const tally = this.#tallies.get(room) ?? { lights: new Map(), twentieths: 0, painted: null };
    this.#tallies.set(room, tally);
    return tally;
  }

  #powerOf(emitter: Emitter): number {
    return this.#world.zones.quenches(emitter) ? 0 : emitter.output.twentieths;
  }

  #strikeOff(light: Light): void {
    this.#uncounted.delete(light);
    const room = this.#countedIn.get(light);
    if (!room) return;
    this.#countedIn.delete(light);
    const tally = this.#tallyOf(room);
    tally.twentieths -= tally.lights.get(light)?.twentieths ?? 0;
    tally.lights.delete(light);
    this.#recounted.add(room);
  }

  #count(emitter: Emitter): void {
    this.#strikeOff(emitter.light);
    const room = this.#roomHolding(emitter.at);
    if (!room) return;
    this.#countedIn.set(emitter.light, room);
    const [tally, twentieths] = [this.#tallyOf(room), this.#powerOf(emitter)];
    tally.twentieths += twentieths;
    tally.lights.set(emitter.light, { emitter, twentieths });
    this.#recounted.add(room);
  }

  /** Where a wall cuts a light off from the centre of its own cell, it belongs with the nearest centre on its side. */
  #roomHolding(at: Point): RoomCells | undefined {
    const { scene, obstacles, zones, bounds, width } = this.#world;
    const own = zones.cellUnder(at);
    if (!originInFloor(scene, at) || !isOnMap(scene, ...own)) return undefined;
    const isOnOwnSide = (cell: Point): boolean =>
      samePoint(at, centreOf(...cell)) || !blockerOf(obstacles, at, centreOf(...cell), 'room');
    if (scene.walls.length === 0 || isOnOwnSide(own)) return this.#plan.roomAt(...own);

    const nearby: Point[] = [];
    forEachCell(intersection(cellsAround(at, 1.5), bounds), width, (_, ...cell) => nearby.push(cell));
    const distanceTo = (cell: Point): number => distance(centreOf(...cell), at);
    const cell = nearby.sort((a, b) => distanceTo(a) - distanceTo(b)).find(isOnOwnSide);
    return cell && this.#plan.roomAt(...cell);
  }

  #factsOf(room: RoomCells): RoomFacts {
    const { rules, scene } = this.#world;
    return {
      ambient: rules.ambientIn(room.zone),
      twentieths: this.#tallyOf(room).twentieths,
      scale: room.zone?.scale ?? scene.settings.roomScale,
      squareFeet: room.count * scene.settings.grid.feetPerCell ** 2,
    };
  }

  /** Whether its level has changed. */
  #paintRoom(room: RoomCells): boolean {
    if (!this.#plan.isStanding(room)) return false;
    const tally = this.#tallyOf(room);
    const { level } = this.#levelOf(this.#factsOf(room));
    if (level === tally.painted) return false;
    tally.painted = level;
    const { width } = this.#world;
    this.#plan.forEachRunOf(room, (y, x0, x1) => {
      for (let x = x0; x < x1; x++) this.#paintCell(y * width + x, level);
    });
    return true;
  }

  #paintCell(index: number, level: number): void {
    const { zones, rules } = this.#world;
    this.data[index] = zones.magic && hasDarkness(zones.magic[index]) ? rules.light.worst : level;
  }

  #describe(room: RoomCells): Room {
    const { box, middle: labelCell } = this.#plan.shapeOf(room);
    const facts = this.#factsOf(room);
    const { squareFeet, ambient, twentieths } = facts;
    return {
      ...this.#levelOf(facts),
      zone: room.zone,
      box,
      labelCell,
      squareFeet,
      ambient,
      power: twentieths / TWENTIETHS,
    };
  }
}
