// How well guards would perceive a creature at each place. Its lights go with it, so each place has a light map of its own.
import { forEachCell, grown, Obstacles, overlaps } from '../geometry/index.ts';
import { isBetter, isHidingFrom, stepsOf } from '../rules/index.ts';
import { type Box, type Creature, type Light, middleOf, type Point, type Scene, spaceOf } from '../scene/index.ts';
import type { Emitter } from './light/emitters.ts';
import { forEachExposedPlace } from './sight/hiding-places.ts';
import { Observer } from './sight/observer.ts';
import { SightCanvas } from './sight/sight-map.ts';
import { Simulation } from './simulation.ts';
import { World } from './world.ts';

/** A look at all of a guard's view costs about as much as putting the hider in this share of its places. */
const SHARE_WORTH_A_LOOK = 0.01;

/**
 * The plain way is to put the hider in each place and ask each guard. Most places are instead judged many at a time, by one
 * look of the guard's at a light map that is right for them all. A place is the index of the hider's top left cell.
 */
export class HiderExposure {
  /** By place, the steps of sight above the worst of the guard who perceives it best. Being sensed counts 1. */
  readonly data: Uint8Array;
  readonly #simulation: Simulation;
  readonly #scene: Scene;
  readonly #hider: Creature;
  readonly #lights: readonly Light[];
  #roomNumbers: Int32Array | undefined;
  /** The scene without the hider's lights. */
  #unlit: { readonly world: World; readonly canvas: SightCanvas } | undefined;

  constructor(scene: Scene, id: string) {
    const simulation = (this.#simulation = new Simulation(scene));
    this.#scene = scene;
    this.#hider = simulation.creature(id);
    this.#lights = scene.lights.filter((light) => light.carriedBy === id && simulation.rules.sources.isBurning(light));
    this.data = new Uint8Array(scene.terrain.length);
  }

  addGuard(id: string, onProgress?: (share: number) => void): void {
    const [simulation, hider] = [this.#simulation, this.#hider];
    const { rules } = simulation;
    const guard = simulation.creature(id);
    // A lurker gives cover once it is noticed, which may hang on where this one stands.
    const mayUncover =
      rules.countsCover &&
      !isHidingFrom(hider, guard) &&
      this.#scene.creatures.some((other) => other !== guard && !other.hidden && isHidingFrom(other, guard));
    const isOutlined = hider.conditions?.length && this.#lights.some((light) => rules.outputOf(light)?.outlinesCarrier);
    const isOneByOne = mayUncover || isOutlined;
    if (!isOneByOne && this.#lights.length === 0) {
      return simulation.forEachExposedPlace(id, hider, (place, steps) => this.#raise(place, steps));
    }
    const clear = stepsOf(rules.sight, rules.sight.best);
    const places = simulation.placesInReach(id, hider).filter((place) => this.data[place] < clear);
    const left = isOneByOne ? places : rules.roomLevel ? this.#byRooms(guard, places) : this.#alongLines(guard, places);
    left.forEach((place, done) => {
      onProgress?.(done / left.length);
      this.#putAt(place);
      this.#raise(place, simulation.exposureTo(id, hider.id));
    });
  }

  /** A light gives the same from anywhere in a room. Gives the places that are left. */
  #byRooms(guard: Creature, places: readonly number[]): number[] {
    const { zones, width } = this.#withoutLights.world;
    const rooms = (this.#roomNumbers ??= this.#simulation.roomNumbers());
    const alike = new Map<number, number[]>();
    const left: number[] = [];
    // Magic may put the light out.
    const keyOf = (cell: number): number => rooms[cell] * 256 + (zones.magic?.[cell] ?? 0);
    for (const place of places) {
      const key = keyOf(place);
      let isInOne = true;
      forEachCell(this.#spaceAt(place), width, (cell) => (isInOne &&= keyOf(cell) === key));
      if (!isInOne) left.push(place);
      else if (!alike.get(key)?.push(place)) alike.set(key, [place]);
    }
    const isWorthALook = (group: number[]): boolean => group.length > 1 + SHARE_WORTH_A_LOOK * places.length;
    for (const group of [...alike.values()].filter(isWorthALook)) {
      const wanted = new Set(group);
      this.#putAt(group[0]);
      this.#simulation.forEachExposedPlace(guard.id, this.#hider, (place, steps) => {
        if (wanted.has(place)) this.#raise(place, steps);
      });
    }
    return [left, ...[...alike.values()].filter((group) => !isWorthALook(group))].flat();
  }

  /**
   * Mostly a light matters only on its carrier's own cells, so places that share no cell go on one map. Gives those where it
   * may do more: lift a darkness on the way, or change what the guard's eyes can do.
   */
  #alongLines(guard: Creature, places: readonly number[]): number[] {
    const { world, canvas } = this.#withoutLights;
    const { rules, width, bounds, zones } = world;
    const observer = new Observer(world, guard);
    const { data: light, emitters } = observer.map;
    const own = this.#lights.flatMap((one) => emitters.make(one) ?? []);
    const darkness = zones.within(bounds).filter(({ zone }) => zone.kind === 'darkness');
    const touchy = own.flatMap(({ output, falloff }) =>
      [
        ...(output.pierces > 0 ? darkness.map(({ box }) => box) : []),
        ...(rules.heedsOwnLight(guard) ? [spaceOf(guard)] : []),
      ].map((box) => grown(box, Math.ceil(falloff.reach) + 1)),
    );
    const side = this.#spaceAt(0).maxX;
    const apart = Array.from({ length: side * side }, (): number[] => []);
    const left: number[] = [];
    for (const place of places) {
      const space = this.#spaceAt(place);
      if (touchy.some((box) => overlaps(box, space))) left.push(place);
      else apart[(space.minY % side) * side + (space.minX % side)].push(place);
    }

    const [unlit, ambient] = [light.slice(), observer.map.ambientOver(bounds)];
    const shine = ({ light: source, output, falloff, direction }: Emitter, carrier: Creature): void => {
      const at = middleOf(carrier);
      const runs = world.reach.within({ light: source, at, output, falloff, direction, carrier }, spaceOf(carrier));
      falloff.forEachStretch(runs, at, (y, x0, x1, band) => {
        for (let cell = y * width + x0; cell < y * width + x1; cell++) {
          const value = rules.combine(
            typeof ambient === 'number' ? ambient : ambient[cell],
            output.bands[band].strength,
          );
          if (isBetter(rules.light, value, light[cell])) light[cell] = value;
        }
      });
    };
    const { id, size } = this.#hider;
    for (const group of apart.filter(({ length }) => length > 0)) {
      const wanted = new Uint8Array(light.length);
      for (const place of group) {
        wanted[place] = 1;
        for (const emitter of own) shine(emitter, { id, size, cell: this.#cellOf(place) });
      }
      forEachExposedPlace(observer, this.#hider, canvas, (place, steps) => this.#raise(place, steps), wanted);
      light.set(unlit);
    }
    return left;
  }

  get #withoutLights(): { readonly world: World; readonly canvas: SightCanvas } {
    if (this.#unlit) return this.#unlit;
    const lights = this.#scene.lights.filter((light) => !this.#lights.includes(light));
    const world = new World(new Obstacles({ ...this.#scene, lights }));
    world.light(this.#spaceAt(0));
    return (this.#unlit = { world, canvas: new SightCanvas(world) });
  }

  #raise(place: number, steps: number): void {
    this.data[place] = Math.max(this.data[place], steps);
  }

  #putAt(place: number): void {
    this.#simulation.apply({ type: 'update', id: this.#hider.id, set: { cell: this.#cellOf(place), hidden: null } });
  }

  #cellOf(place: number): Point {
    const { width } = this.#scene.settings.grid;
    return [place % width, Math.floor(place / width)];
  }

  #spaceAt(place: number): Box {
    return spaceOf({ cell: this.#cellOf(place), size: this.#hider.size });
  }
}
