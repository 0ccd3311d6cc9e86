import { cellsAround, intersection, isEmptyBox } from '../../geometry/index.ts';
import type { Radiance, RadiantLighting } from '../../rules/index.ts';
import { type Creature, type Light, type Point, spaceOf } from '../../scene/index.ts';
import type { Lamp } from '../results.ts';
import type { World } from '../world.ts';
import { Falloff } from './falloff.ts';

export interface PaintedLamp extends Lamp {
  readonly falloff: Falloff;
}

interface Kind {
  readonly radiance: Radiance;
  readonly falloff: Falloff;
}

const MOST_SHARED_FALLOFFS = 256;

/** Whether a light is nothing but its source in some place, as most are. */
function isPlain(light: Light): boolean {
  for (const field in light) {
    if (field !== 'id' && field !== 'source' && field !== 'at' && field !== 'carriedBy') return false;
  }
  return true;
}

/** Turns lights into lamps, asking the ruleset once for all plain lights of a source. */
export class LampMaker {
  readonly #world: World;
  readonly #lighting: RadiantLighting;
  readonly #keenEyes: boolean;
  readonly #plainKinds = new Map<string, Kind | null>();
  readonly #falloffs = new Map<string, Falloff>();

  constructor(world: World, lighting: RadiantLighting, keenEyes: boolean) {
    this.#world = world;
    this.#lighting = lighting;
    this.#keenEyes = keenEyes;
  }

  /** Null for a light that is out or cannot reach the map. */
  make(light: Light, at: Point, carrier: Creature | undefined): PaintedLamp | null {
    const kind = isPlain(light) ? this.#plainKindOf(light) : this.#kindOf(light);
    if (!kind) return null;
    const { radiance, falloff } = kind;
    let reach = cellsAround(at, Math.max(falloff.reach, 0.5));
    if (radiance.ownSpaceOnly) reach = carrier ? spaceOf(carrier) : cellsAround(at, 0.5);
    const box = intersection(reach, this.#world.bounds);
    return isEmptyBox(box) ? null : { light, at, radiance, box, falloff };
  }

  #plainKindOf(light: Light): Kind | null {
    let kind = this.#plainKinds.get(light.source);
    if (kind === undefined) {
      kind = this.#kindOf(light);
      this.#plainKinds.set(light.source, kind);
    }
    return kind;
  }

  #kindOf(light: Light): Kind | null {
    const { settings } = this.#world.scene;
    const radiance = this.#lighting.radiance(light, settings, this.#keenEyes);
    if (!radiance || radiance.bands.length === 0) return null;
    const bands = radiance.ownSpaceOnly ? [{ feet: Infinity, strength: radiance.bands[0].strength }] : radiance.bands;
    const key = bands.map(({ feet, strength }) => `${feet} ${strength}`).join();
    const shared = this.#falloffs.size < MOST_SHARED_FALLOFFS;
    const falloff = this.#falloffs.get(key) ?? new Falloff(bands, settings.grid, shared);
    if (shared) this.#falloffs.set(key, falloff);
    return { radiance, falloff };
  }
}
