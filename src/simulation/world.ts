import { type Obstacles, SpatialIndex, Sweep, union } from '../geometry/index.ts';
import { currentRulesOf, rankOf, type Ruleset } from '../rules/index.ts';
import { boundsOf, type Box, type Change, type Creature, type Scene, spaceOf } from '../scene/index.ts';
import { BoxQueue } from './box-queue.ts';
import { Emitters } from './light/emitters.ts';
import type { LightChange, LightMap } from './light/light-map.ts';
import { LineMap } from './light/line-map.ts';
import { Reach } from './light/reach.ts';
import { RoomMap } from './light/room-map.ts';
import { LightShapes } from './light/shapes.ts';
import { ZoneMap } from './zones/zone-map.ts';

const MOST_LOGGED = 256;

/** Where cells may look otherwise, the part of that in which they may be seen otherwise, and the mark from which to ask next. */
export interface LightChanges {
  readonly boxes: readonly Box[];
  readonly sight: readonly Box[];
  readonly mark: number;
}

/** The creatures that can give cover. */
interface Crowd {
  readonly index: SpatialIndex<Creature>;
  readonly largestRank: number;
}

/** What every map of one scene is worked out from. It lasts until the scene's size or rules change. */
export class World {
  readonly scene: Scene;
  readonly obstacles: Obstacles;
  readonly rules: Ruleset;
  readonly bounds: Box;
  readonly width: number;
  readonly sweep: Sweep;
  readonly zones: ZoneMap;
  readonly reach: Reach;
  readonly shapes = new LightShapes(this);
  /** Where the ordinary light has changed. */
  readonly changed: BoxQueue;
  /** The ordinary light, and that of keen eyes once such a creature has looked. */
  readonly #maps = new Map<boolean, LightMap>();
  readonly #hasKeenEyes = new WeakMap<Creature, boolean>();
  /** The latest changes of either. */
  #log: LightChange[] = [];
  #logged = 0;
  #crowd: Crowd | undefined;

  constructor(obstacles: Obstacles) {
    this.scene = obstacles.scene;
    this.obstacles = obstacles;
    this.rules = currentRulesOf(this.scene.settings);
    this.bounds = boundsOf(this.scene);
    this.width = this.scene.settings.grid.width;
    this.sweep = new Sweep(obstacles);
    this.zones = new ZoneMap(obstacles, this.sweep, this.rules);
    this.reach = new Reach(this);
    this.changed = new BoxQueue(this.bounds);
    this.changed.add(this.bounds);
  }

  get crowd(): Crowd {
    if (this.#crowd) return this.#crowd;
    // One that the GM hides must not give itself away by the cover that it gives.
    const shown = this.scene.creatures.filter(({ hidden }) => !hidden);
    const largestRank = shown.reduce((most, one) => Math.max(most, rankOf(one)), 0);
    this.#crowd = { index: new SpatialIndex(() => shown, spaceOf), largestRank };
    return this.#crowd;
  }

  follow(change: Change): void {
    if (change.part === 'creatures') this.#crowd = undefined;
    this.zones.follow(change);
    this.shapes.follow(change);
    for (const map of this.#maps.values()) map.follow(change);
  }

  /** The light as a creature has it, or as ordinary eyes do, up to date at least in `wanted`. */
  light(wanted = this.bounds, creature?: Creature): LightMap {
    for (const footprint of this.zones.refresh()) for (const map of this.#maps.values()) map.followZone(footprint);
    const isKeen = creature !== undefined && this.#isKeen(creature);
    let map = this.#maps.get(isKeen);
    if (!map) {
      const { roomLevel } = this.rules;
      const emitters = new Emitters(this, isKeen);
      map = roomLevel ? new RoomMap(this, emitters, roomLevel) : new LineMap(this, emitters);
      this.#maps.set(isKeen, map);
    }
    for (const change of map.refresh(wanted)) {
      if (!isKeen) this.changed.add(change.box);
      this.#logged++;
      if (this.#log.push(change) > 2 * MOST_LOGGED) this.#log = this.#log.slice(-MOST_LOGGED);
    }
    return map;
  }

  lightChangesSince(mark = Number.NEGATIVE_INFINITY): LightChanges {
    const { bounds } = this;
    const [boxes, sight, count] = [new BoxQueue(bounds), new BoxQueue(bounds), this.#logged - mark];
    const changes =
      count > this.#log.length ? [{ box: bounds, sight: bounds }] : this.#log.slice(this.#log.length - count);
    for (const change of changes) {
      boxes.add(union(change.box, change.sight));
      sight.add(change.sight);
    }
    return { boxes: boxes.take(), sight: sight.take(), mark: this.#logged };
  }

  #isKeen(creature: Creature): boolean {
    const isKeen = this.#hasKeenEyes.get(creature) ?? this.rules.keenEyesOf(creature) !== null;
    this.#hasKeenEyes.set(creature, isKeen);
    return isKeen;
  }
}
