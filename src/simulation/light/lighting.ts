import type { Box, Change, Creature } from '../../scene/index.ts';
import { BoxQueue } from '../box-queue.ts';
import type { World } from '../world.ts';
import { RadiantMap } from './radiant-map.ts';
import { RoomMap } from '../rooms/room-map.ts';

/** The light maps of one world: the ordinary one, and one for keen eyes once such a creature has looked. */
export class Lighting {
  /** Where the ordinary map has changed. */
  readonly changed: BoxQueue;
  readonly #world: World;
  #ordinary: RadiantMap | RoomMap | undefined;
  #keen: RadiantMap | undefined;

  constructor(world: World) {
    this.#world = world;
    this.changed = new BoxQueue(world.bounds);
    this.changed.add(world.bounds);
  }

  follow(change: Change): void {
    this.#world.zones.follow(change);
    this.#ordinary?.follow(change);
    this.#keen?.follow(change);
  }

  /** The map, up to date, as a creature has it, or as ordinary eyes do. Only `wanted` need be lit. */
  map(creature?: Creature, wanted: Box = this.#world.bounds): RadiantMap | RoomMap {
    const world = this.#world;
    const { lighting } = world.rules;
    for (const footprint of world.zones.refresh()) {
      this.#ordinary?.followZone(footprint);
      this.#keen?.followZone(footprint);
    }
    if (creature && lighting.model === 'radiant' && lighting.hasKeenEyes(creature, world.scene.settings)) {
      this.#keen ??= new RadiantMap(world, lighting, true);
      this.#keen.refresh(wanted);
      return this.#keen;
    }
    this.#ordinary ??=
      lighting.model === 'rooms' ? new RoomMap(world, lighting) : new RadiantMap(world, lighting, false);
    for (const box of this.#ordinary.refresh(wanted)) this.changed.add(box);
    return this.#ordinary;
  }
}
