import {
  cellBox,
  cellsAround,
  coneOf,
  cutBoxToCone,
  cutRunsToCone,
  EMPTY_BOX,
  intersection,
  isEmptyBox,
  Passage,
  RunList,
  union,
} from '../../geometry/index.ts';
import { type Box, spaceOf, type Writable } from '../../scene/index.ts';
import type { World } from '../world.ts';
import { partsWhere } from '../zones/footprint.ts';
import { swallows } from '../zones/zone-map.ts';
import type { Emitter } from './emitters.ts';

/** What can keep an emitter's light from a cell within its range. */
export type StoppedBy = 'quenched' | 'wall' | 'cone' | 'darkness' | 'shadow';

/** Finds the cells that an emitter's light gets to, whatever its strength there. */
export class Reach {
  /** After a call that found no cell: what stopped the last of them. */
  stoppedBy: StoppedBy = 'wall';

  readonly #world: World;
  readonly #box: Writable<Box> = { minX: 0, minY: 0, maxX: 0, maxY: 0 };
  readonly #unhindered = new RunList();
  readonly #inCone = new RunList();
  readonly #undarkened = new RunList();
  readonly #unshadowed = new RunList();
  readonly #passage = new Passage();

  constructor(world: World) {
    this.#world = world;
  }

  /** `area` is a part of the map. The result is valid until the next call. */
  within(emitter: Emitter, area: Box): RunList {
    const { zones, sweep } = this.#world;
    const { output, falloff, at } = emitter;
    const box = this.#box;
    box.minX = Math.max(area.minX, Math.ceil(at[0] - falloff.reach - 0.5));
    box.minY = Math.max(area.minY, Math.ceil(at[1] - falloff.reach - 0.5));
    box.maxX = Math.min(area.maxX, Math.floor(at[0] + falloff.reach + 0.5));
    box.maxY = Math.min(area.maxY, Math.floor(at[1] + falloff.reach + 0.5));

    this.stoppedBy = 'wall';
    // The usual light is kept short, so that the compiler takes it into its callers.
    const isUsual = !zones.magic && output.coneAngle === null && !output.throughWalls && !output.ownSpaceOnly;
    return isUsual ? sweep.reach(at, box, 'light', falloff.radius) : this.#unusual(emitter);
  }

  #unusual(emitter: Emitter): RunList {
    const [{ zones }, { output }, box] = [this.#world, emitter, this.#box];
    if (zones.quenches(emitter)) {
      this.stoppedBy = 'quenched';
      return this.#allOf(EMPTY_BOX);
    }

    const runs = output.ownSpaceOnly
      ? this.#allOf(intersection(box, this.#ownSpaceOf(emitter)))
      : this.#spread(emitter);
    if (!zones.magic || runs.end === 0) return runs;
    const undarkened = this.#cutToUndarkened(runs, emitter, zones.magic);
    return this.#world.rules.darknessStopsLight && undarkened.end > 0
      ? this.#cutToUnshadowed(undarkened, emitter, zones.magic)
      : undarkened;
  }

  #spread({ output, falloff, at, direction }: Emitter): RunList {
    const { zones, sweep } = this.#world;
    const cone = output.coneAngle === null ? null : coneOf(direction, output.coneAngle);
    const box = cone ? cutBoxToCone(this.#box, cone, at, falloff.radius) : this.#box;
    const runs = output.throughWalls ? this.#allOf(box) : sweep.reach(at, box, 'light', falloff.radius);
    if (!cone) return runs;
    if (runs.end > 0 || isEmptyBox(box)) this.stoppedBy = 'cone';
    cutRunsToCone(runs, cone, at, zones.cellUnder(at), this.#inCone);
    return this.#inCone;
  }

  #ownSpaceOf({ carrier, at }: Emitter): Box {
    return carrier ? spaceOf(carrier) : cellBox(...this.#world.zones.cellUnder(at));
  }

  #allOf({ minX, minY, maxX, maxY }: Box): RunList {
    this.#unhindered.clear();
    if (minX < maxX) for (let y = minY; y < maxY; y++) this.#unhindered.push(y, minX, maxX);
    return this.#unhindered;
  }

  /** Leaves out the cells that lie behind darkness which the emitter does not beat. */
  #cutToUnshadowed(runs: RunList, { at, output }: Emitter, magic: Uint8Array): RunList {
    const { zones, width } = this.#world;
    const between = union(runs.bounds(), cellsAround(at, 1));
    const isDark = (x: number, y: number): boolean => swallows(magic[y * width + x], output);
    const veils = zones
      .within(between)
      .filter(({ zone }) => zone.kind === 'darkness')
      .map(({ box }) => ({ box, parts: partsWhere(intersection(box, between), isDark) }));
    if (veils.length === 0) return runs;
    const [kept, passage] = [this.#unshadowed, this.#passage];
    const isLit = (x: number, y: number): boolean => {
      const meets = (box: Box): boolean => passage.through(box, at, x + 0.5 - at[0], y + 0.5 - at[1]);
      return !veils.some(({ box, parts }) => meets(box) && parts.some(meets));
    };
    this.stoppedBy = 'shadow';
    kept.clear();
    runs.forEach((y, x0, x1) => kept.pushWhere(y, x0, x1, isLit));
    return kept;
  }

  #cutToUndarkened(runs: RunList, { output }: Emitter, magic: Uint8Array): RunList {
    const { width } = this.#world;
    const isLit = (x: number, y: number): boolean => !swallows(magic[y * width + x], output);
    const kept = this.#undarkened;
    this.stoppedBy = 'darkness';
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
