import { cellBox, coneOf, inCone, intersection, RunList } from '../../geometry/index.ts';
import type { Box } from '../../scene/index.ts';
import type { Lamp } from '../results.ts';
import type { World } from '../world.ts';
import { isMagic, quenches, swallows } from '../zones/magic.ts';

/** What can keep a lamp's light from a cell within its range, in the order in which they are tried. */
export type Hurdle = 'quenched' | 'wall' | 'cone' | 'darkness';

/** Finds the cells that a lamp's light gets to, whatever its strength there. */
export class LampReach {
  /** After a call that found no cell: what stopped the last of them. */
  hurdle: Hurdle = 'wall';

  readonly #world: World;
  readonly #unhindered = new RunList();
  readonly #inCone = new RunList();
  readonly #undarkened = new RunList();

  constructor(world: World) {
    this.#world = world;
  }

  /** Valid until the next call. */
  within(lamp: Lamp, area: Box): RunList {
    const { zones, sweep, width } = this.#world;
    const { radiance, at } = lamp;
    let box = area === this.#world.bounds ? lamp.box : intersection(lamp.box, area);
    const { magic } = zones;

    this.hurdle = 'quenched';
    this.#unhindered.clear();
    if (magic && quenches(zones.magicUnder(at), radiance)) return this.#unhindered;

    this.hurdle = 'wall';
    // Which cell holds a light on a cell's edge depends on the rock there, so it is settled here and not in its box.
    if (radiance.ownSpaceOnly && lamp.light.at) box = intersection(box, cellBox(...zones.cellUnder(at)));
    let runs = radiance.throughWalls || radiance.ownSpaceOnly ? this.#allOf(box) : sweep.reach(at, box, 'light');

    if (radiance.coneAngle !== null && !radiance.ownSpaceOnly && runs.end > 0) {
      this.hurdle = 'cone';
      const cone = coneOf(lamp.light.cone?.direction ?? 0, radiance.coneAngle);
      const [ownX, ownY] = zones.cellUnder(at);
      runs = keep(
        runs,
        this.#inCone,
        (x, y) => inCone(cone, x + 0.5 - at[0], y + 0.5 - at[1]) || (x === ownX && y === ownY),
      );
    }

    if (magic && runs.end > 0 && zones.within(box).some(({ zone }) => isMagic(zone))) {
      this.hurdle = 'darkness';
      runs = keep(runs, this.#undarkened, (x, y) => !swallows(magic[y * width + x], radiance));
    }
    return runs;
  }

  #allOf({ minX, minY, maxX, maxY }: Box): RunList {
    if (minX < maxX) for (let y = minY; y < maxY; y++) this.#unhindered.push(y, minX, maxX);
    return this.#unhindered;
  }
}

function keep(runs: RunList, kept: RunList, passes: (x: number, y: number) => boolean): RunList {
  kept.clear();
  runs.forEach((y, x0, x1) => kept.pushWhere(y, x0, x1, passes));
  return kept;
}
