import {
  cellBox,
  coneOf,
  cutBoxToCone,
  cutRunsToCone,
  EMPTY_BOX,
  intersection,
  isEmptyBox,
  RunList,
  type Sweep,
} from '../../geometry/index.ts';
import { type Box, spaceOf, type Writable } from '../../scene/index.ts';
import { quenches, swallows } from '../zones/magic.ts';
import type { ZoneMap } from '../zones/zone-map.ts';
import type { Beacon } from './lamp.ts';

/** What can keep a lamp's light from a cell within its range, */
export type Hurdle = 'quenched' | 'wall' | 'cone' | 'darkness';

interface Surroundings {
  readonly width: number;
  readonly sweep: Sweep;
  readonly zones: ZoneMap;
}

/** Finds the cells that a lamp's light gets to, whatever its strength there. */
export class LampReach {
  /** After a call that found no cell: what stopped the last of them. */
  hurdle: Hurdle = 'wall';

  readonly #world: Surroundings;
  readonly #box: Writable<Box> = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  readonly #unhindered = new RunList();
  readonly #inCone = new RunList();
  readonly #undarkened = new RunList();

  constructor(world: Surroundings) {
    this.#world = world;
  }

  /** `area` is a part of the map. The result is valid until the next call. */
  within(lamp: Beacon, area: Box): RunList {
    const { zones } = this.#world;
    const { radiance, falloff, at } = lamp;
    const box = this.#box;
    box.minX = Math.max(area.minX, Math.ceil(at[0] - falloff.reach - 0.5));
    box.minY = Math.max(area.minY, Math.ceil(at[1] - falloff.reach - 0.5));
    box.maxX = Math.min(area.maxX, Math.floor(at[0] + falloff.reach + 0.5));
    box.maxY = Math.min(area.maxY, Math.floor(at[1] + falloff.reach + 0.5));

    if (zones.magic && quenches(zones.magicUnder(at), radiance)) {
      this.hurdle = 'quenched';
      return this.#allOf(EMPTY_BOX);
    }

    this.hurdle = 'wall';
    const runs = radiance.ownSpaceOnly ? this.#allOf(intersection(box, this.#ownSpaceOf(lamp))) : this.#spread(lamp);
    return zones.magic && runs.end > 0 ? this.#cutToUndarkened(runs, lamp, zones.magic) : runs;
  }

  #spread({ radiance, falloff, at, direction }: Beacon): RunList {
    const { zones, sweep } = this.#world;
    const cone = radiance.coneAngle === null ? null : coneOf(direction, radiance.coneAngle);
    const box = cone ? cutBoxToCone(this.#box, cone, at, falloff.radius) : this.#box;
    const runs = radiance.throughWalls ? this.#allOf(box) : sweep.reach(at, box, 'light', falloff.radius);
    if (!cone) return runs;
    if (runs.end > 0 || isEmptyBox(box)) this.hurdle = 'cone';
    cutRunsToCone(runs, cone, at, zones.cellUnder(at), this.#inCone);
    return this.#inCone;
  }

  #ownSpaceOf({ carrier, at }: Beacon): Box {
    return carrier ? spaceOf(carrier) : cellBox(...this.#world.zones.cellUnder(at));
  }

  #allOf({ minX, minY, maxX, maxY }: Box): RunList {
    this.#unhindered.clear();
    if (minX < maxX) for (let y = minY; y < maxY; y++) this.#unhindered.push(y, minX, maxX);
    return this.#unhindered;
  }

  #cutToUndarkened(runs: RunList, { radiance }: Beacon, magic: Uint8Array): RunList {
    const { width } = this.#world;
    const isLit = (x: number, y: number): boolean => !swallows(magic[y * width + x], radiance);
    const kept = this.#undarkened;
    this.hurdle = 'darkness';
    kept.clear();
    const { data, end } = runs;
    for (let i = 0; i < end; i += 3) {
      let anyMagic = 0;
      for (let x = data[i + 1]; x < data[i + 2]; x++) anyMagic |= magic[data[i] * width + x];
      if (anyMagic) kept.pushWhere(data[i], data[i + 1], data[i + 2], isLit);
      else kept.push(data[i], data[i + 1], data[i + 2]);
    }
    return kept;
  }
}
