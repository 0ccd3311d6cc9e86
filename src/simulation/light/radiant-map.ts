import { boxOfWall, grown, overlaps } from '../../geometry/index.ts';
import type { RadiantLighting } from '../../rules/index.ts';
import type { Box, Change } from '../../scene/index.ts';
import { BoxQueue } from '../box-queue.ts';
import { fillBox } from '../cell-bytes.ts';
import type { Flame } from '../results.ts';
import type { World } from '../world.ts';
import type { Footprint } from '../zones/footprint.ts';
import { isMagic } from '../zones/magic.ts';
import { Ambient } from './ambient.ts';
import { type Canvas, canvasOf } from './falloff.ts';
import { LampMaker, type PaintedLamp } from './lamp-maker.ts';
import { LampReach } from './lamp-reach.ts';
import type { LightMap } from './light-map.ts';
import { PlacedLights, standsIn } from './placed-lights.ts';

/** Light that spreads along lines. A stale box is cleared, and each lamp that reaches it is painted into it again. */
export class RadiantMap implements LightMap {
  readonly data: Uint8Array;
  readonly lighting: RadiantLighting;
  readonly reach: LampReach;

  readonly #world: World;
  readonly #canvas: Canvas;
  readonly #lamps: PlacedLights<PaintedLamp>;
  readonly #ambient: Ambient;
  readonly #stale: BoxQueue;

  constructor(world: World, lighting: RadiantLighting, keenEyes: boolean) {
    this.#world = world;
    this.lighting = lighting;
    this.data = new Uint8Array(world.scene.terrain.length);
    this.#canvas = canvasOf(this.data, world.width);
    this.reach = new LampReach(world);
    this.#ambient = new Ambient(world, lighting);
    const maker = new LampMaker(world, lighting, keenEyes);
    this.#lamps = new PlacedLights(world.scene, (light, at, carrier) => maker.make(light, at, carrier), linesOf);
    this.#stale = new BoxQueue(world.bounds);
    this.#stale.add(world.bounds);
  }

  follow(change: Change): void {
    if (change.part === 'terrain') {
      this.#followObstacle(change.box);
    } else if (change.part === 'walls') {
      for (const wall of [change.before, change.after]) if (wall) this.#followObstacle(boxOfWall(wall));
    } else {
      this.#lamps.follow(change, (before, after) => {
        if (before) this.#stale.add(before.box);
        if (after) this.#stale.add(after.box);
      });
    }
  }

  followZone({ zone, box }: Footprint): void {
    if (zone.kind === 'fog' || this.#stale.isWholeMap) return;
    this.#stale.add(box);
    if (!isMagic(zone)) return;
    for (const lamp of this.#lamps.near(box)) if (standsIn(lamp, box)) this.#stale.add(lamp.box);
  }

  refresh(): Box[] {
    const boxes = this.#stale.take();
    for (const box of boxes) this.#relight(box);
    return boxes;
  }

  /** The lamps that could reach a cell of the box. */
  lampsIn(box: Box): PaintedLamp[] {
    return this.#lamps.near(box).filter((lamp) => overlaps(lamp.box, box));
  }

  flamesIn(box: Box): Flame[] {
    return this.#lamps
      .near(grown(box, 1))
      .filter((lamp) => standsIn(lamp, box))
      .map(({ light, at, radiance }) => ({ light, at, glow: radiance }));
  }

  #followObstacle(obstacle: Box): void {
    if (this.#stale.isWholeMap) return;
    for (const { at, box } of this.#lamps.near(obstacle)) {
      // An obstacle wholly to one side of a lamp cannot shade what is nearer to the lamp than itself.
      this.#stale.add({
        minX: obstacle.minX > at[0] ? Math.max(box.minX, Math.floor(obstacle.minX)) : box.minX,
        minY: obstacle.minY > at[1] ? Math.max(box.minY, Math.floor(obstacle.minY)) : box.minY,
        maxX: obstacle.maxX < at[0] ? Math.min(box.maxX, Math.ceil(obstacle.maxX)) : box.maxX,
        maxY: obstacle.maxY < at[1] ? Math.min(box.maxY, Math.ceil(obstacle.maxY)) : box.maxY,
      });
    }
  }

  #relight(box: Box): void {
    fillBox(this.data, this.#world.width, box, 0);
    let strongest = 0;
    for (const lamp of box === this.#world.bounds ? this.#lamps.all() : this.lampsIn(box)) {
      lamp.falloff.paint(this.reach.within(lamp, box), lamp.at, this.#canvas);
      strongest = Math.max(strongest, lamp.radiance.bands[0].strength);
    }
    this.#ambient.addTo(this.data, box, strongest);
  }
}

/** Holds every line from a lamp to a cell that it could reach, also when the lamp is off the map. */
function linesOf({ at: [x, y], box }: PaintedLamp): Box {
  return {
    minX: Math.min(box.minX, x),
    minY: Math.min(box.minY, y),
    maxX: Math.max(box.maxX, x),
    maxY: Math.max(box.maxY, y),
  };
}
