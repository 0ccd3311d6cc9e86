import { areaOf, boxOfWall, boxWithPoint, grown, intersection, overlaps } from '../../geometry/index.ts';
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
import type { Beacon, Lamp } from './lamp.ts';
import { LampMaker } from './lamp-maker.ts';
import { LampRoster } from './lamp-roster.ts';
import type { LightMap } from './light-map.ts';
import { PlacedLights, standsIn } from './placed-lights.ts';
import { UnlitTiles } from './unlit-tiles.ts';

/** Light that spreads along lines. A stale box is cleared, and each lamp that reaches it is painted into it again. */
export class RadiantMap implements LightMap {
  readonly data: Uint8Array;
  readonly lighting: RadiantLighting;

  readonly #world: World;
  readonly #canvas: Canvas;
  readonly #maker: LampMaker;
  readonly #ambient: Ambient;
  readonly #unlit: UnlitTiles;
  readonly #stale: BoxQueue;
  /** A roster is far quicker to make than an index, and serves until the first edit or search. */
  #lights: LampRoster | PlacedLights<Lamp>;
  /** A new map needs no clearing. */
  #isBlank = true;

  constructor(world: World, lighting: RadiantLighting, keenEyes: boolean) {
    this.#world = world;
    this.lighting = lighting;
    this.data = new Uint8Array(world.scene.terrain.length);
    this.#canvas = canvasOf(this.data, world.width);
    this.#ambient = new Ambient(world, lighting);
    this.#maker = new LampMaker(world, lighting, keenEyes);
    this.#lights = new LampRoster(world.scene, this.#maker);
    this.#unlit = new UnlitTiles(world.bounds);
    this.#stale = new BoxQueue(world.bounds);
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

  refresh(wanted: Box): Box[] {
    const isAllStale = this.#stale.isWholeMap;
    const stale = this.#stale.take();
    if (isAllStale) this.#unlit.reset();
    else for (const box of stale) this.#relight(box);
    const unlit = this.#unlit.take(wanted);
    for (const box of unlit) this.#relight(box);
    return unlit.length > 0 ? [...stale, ...unlit] : stale;
  }

  isLit(part: Box): boolean {
    return !this.#unlit.anyIn(part);
  }

  /** Takes over whole rows that another copy of the same scene has lit. */
  adopt(firstRow: number, rows: Uint8Array): Box {
    const { width, bounds } = this.#world;
    const box = { ...bounds, minY: firstRow, maxY: firstRow + rows.length / width };
    this.data.set(rows, firstRow * width);
    this.#isBlank = false;
    this.#unlit.strikeOff(box);
    return box;
  }

  /** The lamps that could reach a cell of the box. */
  lampsIn(box: Box): Lamp[] {
    const isWholeMap = areaOf(intersection(box, this.#world.bounds)) === this.data.length;
    return (isWholeMap ? [...this.#lamps.all()] : this.#lamps.near(box)).filter((lamp) => overlaps(lamp.box, box));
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

  get #lamps(): PlacedLights<Lamp> {
    if (this.#lights instanceof LampRoster) {
      this.#lights = new PlacedLights(this.#lights, (...placing) => this.#maker.make(...placing), linesOf);
    }
    return this.#lights;
  }

  #relight(box: Box): void {
    if (!this.#isBlank) fillBox(this.data, this.#world.width, box, 0);
    this.#isBlank = false;
    let strongest = 0;
    const paint = (lamp: Beacon): void => {
      lamp.falloff.paint(this.#world.reach.within(lamp, box), lamp.at, this.#canvas);
      strongest = Math.max(strongest, lamp.falloff.strongest);
    };
    if (this.#lights instanceof LampRoster) this.#lights.forEachIn(box, paint);
    else this.lampsIn(box).forEach(paint);
    this.#ambient.addTo(this.data, box, strongest);
  }
}

/** A lamp off the map is also affected by the walls between it and the map. */
const linesOf = ({ at, box }: Lamp): Box => boxWithPoint(box, at[0], at[1]);
