import { SpatialIndex } from '../../geometry/index.ts';
import {
  type Box,
  type Change,
  type Creature,
  type Light,
  middleOf,
  type Point,
  type Scene,
} from '../../scene/index.ts';

interface Placed {
  readonly light: Light;
  readonly at: Point;
}

export const standsIn = ({ at: [x, y] }: Placed, box: Box): boolean =>
  x >= box.minX && x <= box.maxX && y >= box.minY && y <= box.maxY;

/** Null leaves the light out. */
type Place<T> = (light: Light, at: Point, carrier: Creature | undefined) => T | null;

/** The scene's lights, each made into whatever a light map needs, and kept where it or its carrier is. */
export class PlacedLights<T extends Placed> {
  readonly #place: Place<T>;
  readonly #creatures: Map<string, Creature>;
  readonly #carried = new Map<string, Set<Light>>();
  readonly #index: SpatialIndex<T>;
  readonly #placed = new Map<string, T>();

  constructor(scene: Pick<Scene, 'lights' | 'creatures'>, place: Place<T>, boxOf: (placed: T) => Box) {
    this.#place = place;
    this.#creatures = new Map(scene.creatures.map((creature) => [creature.id, creature]));
    this.#index = new SpatialIndex(() => this.all(), boxOf);
    for (const light of scene.lights) {
      this.#handOver(light);
      const placed = this.#placeLight(light);
      if (placed) this.#placed.set(light.id, placed);
    }
  }

  all(): Iterable<T> {
    return this.#placed.values();
  }

  near(box: Box): T[] {
    return this.#index.search(box);
  }

  /** Calls `touch` with the old and the new form of each light that the change moved or altered. */
  follow(change: Change, touch: (before: T | undefined, after: T | undefined) => void): void {
    if (change.part === 'lights') {
      const { before, after } = change;
      if (before?.carriedBy !== undefined) this.#carried.get(before.carriedBy)?.delete(before);
      if (after) this.#handOver(after);
      this.#replace((before ?? (after as Light)).id, after, touch);
    } else if (change.part === 'creatures') {
      const { before, after } = change;
      if (before) this.#creatures.delete(before.id);
      if (!after) return;
      this.#creatures.set(after.id, after);
      for (const light of this.#carried.get(after.id) ?? []) this.#replace(light.id, light, touch);
    }
  }

  #handOver(light: Light): void {
    if (light.carriedBy === undefined) return;
    this.#carried.set(light.carriedBy, (this.#carried.get(light.carriedBy) ?? new Set<Light>()).add(light));
  }

  #placeLight(light: Light): T | null {
    if (light.at) return this.#place(light, light.at, undefined);
    const carrier = this.#creatures.get(light.carriedBy as string) as Creature;
    return this.#place(light, middleOf(carrier), carrier);
  }

  #replace(id: string, light: Light | undefined, touch: (before: T | undefined, after: T | undefined) => void): void {
    const before = this.#placed.get(id);
    const after = (light && this.#placeLight(light)) ?? undefined;
    if (after) this.#placed.set(id, after);
    else this.#placed.delete(id);
    this.#index.replace(before, after);
    touch(before, after);
  }
}
