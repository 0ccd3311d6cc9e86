import { cellBox, coneOf, inCone, intersection, RunList, type Sweep } from '../../geometry/index.ts';
import { type Box, spaceOf } from '../../scene/index.ts';
import type { Writable } from '../writable.ts';
import { isMagic, quenches, swallows } from '../zones/magic.ts';
import type { ZoneMap } from '../zones/zone-map.ts';
import type { Beacon } from './lamp.ts';

/** What can keep a lamp's light from a cell within its range, in the order in which they are tried. */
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
    const { zones, sweep } = this.#world;
    const { radiance, falloff, at } = lamp;
    const box = this.#box;
    box.minX = Math.max(area.minX, Math.ceil(at[0] - falloff.reach - 0.5));
    box.minY = Math.max(area.minY, Math.ceil(at[1] - falloff.reach - 0.5));
    box.maxX = Math.min(area.maxX, Math.floor(at[0] + falloff.reach + 0.5));
    box.maxY = Math.min(area.maxY, Math.floor(at[1] + falloff.reach + 0.5));

    this.hurdle = 'quenched';
    this.#unhindered.clear();
    if (zones.magic && quenches(zones.magicUnder(at), radiance)) return this.#unhindered;

    this.hurdle = 'wall';
    let runs: RunList;
    if (radiance.ownSpaceOnly) runs = this.#allOf(intersection(box, this.#ownSpaceOf(lamp)));
    else runs = radiance.throughWalls ? this.#allOf(box) : sweep.reach(at, box, 'light', falloff.radius);

    if (radiance.coneAngle !== null && !radiance.ownSpaceOnly && runs.end > 0)
      runs = this.#cutToCone(runs, lamp, radiance.coneAngle);
    return zones.magic && runs.end > 0 ? this.#cutToUndarkened(runs, lamp, zones.magic) : runs;
  }

  #ownSpaceOf({ carrier, at }: Beacon): Box {
    return carrier ? spaceOf(carrier) : cellBox(...this.#world.zones.cellUnder(at));
  }

  #allOf({ minX, minY, maxX, maxY }: Box): RunList {
    if (minX < maxX) for (let y = minY; y < maxY; y++) this.#unhindered.push(y, minX, maxX);
    return this.#unhindered;
  }

  #cutToCone(runs: RunList, { direction, at }: Beacon, angle: number): RunList {
    this.hurdle = 'cone';
    const cone = coneOf(direction, angle);
    const [ownX, ownY] = this.#world.zones.cellUnder(at);
    return keep(
      runs,
      this.#inCone,
      (x, y) => inCone(cone, x + 0.5 - at[0], y + 0.5 - at[1]) || (x === ownX && y === ownY),
    );
  }

  #cutToUndarkened(runs: RunList, { radiance }: Beacon, magic: Uint8Array): RunList {
    const { zones, width } = this.#world;
    if (!zones.within(this.#box).some(({ zone }) => isMagic(zone))) return runs;
    this.hurdle = 'darkness';
    return keep(runs, this.#undarkened, (x, y) => !swallows(magic[y * width + x], radiance));
  }
}

function keep(runs: RunList, kept: RunList, passes: (x: number, y: number) => boolean): RunList {
  kept.clear();
  runs.forEach((y, x0, x1) => kept.pushWhere(y, x0, x1, passes));
  return kept;
}
