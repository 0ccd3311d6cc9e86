import { cellsAround, intersection, isEmptyBox } from '../../geometry/index.ts';
import type { RadiantLighting } from '../../rules/index.ts';
import { type Creature, type Light, type Point, spaceOf } from '../../scene/index.ts';
import type { World } from '../world.ts';
import { Falloff } from './falloff.ts';
import type { Lamp, LampKind } from './lamp.ts';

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
  readonly #plainKinds = new Map<string, LampKind | null>();
  readonly #falloffs = new Map<string, Falloff>();
  #lastSource = '';
  #lastKind: LampKind | null = null;

  constructor(world: World, lighting: RadiantLighting, keenEyes: boolean) {
    this.#world = world;
    this.#lighting = lighting;
    this.#keenEyes = keenEyes;
  }

  /** Null for a light that is out or gives nothing. */
  kindOf(light: Light): LampKind | null {
    return isPlain(light) ? this.#plainKindOf(light) : this.#askRules(light);
  }

  /** Null for a light that is out or cannot reach the map. */
  make(light: Light, at: Point, carrier: Creature | undefined): Lamp | null {
    const kind = this.kindOf(light);
    if (!kind) return null;
    // Half a cell at least, so that the box holds the light's own cell.
    let cells = cellsAround(at, Math.max(kind.falloff.reach, 0.5));
    if (kind.radiance.ownSpaceOnly) cells = carrier ? spaceOf(carrier) : cellsAround(at, 0.5);
    const box = intersection(cells, this.#world.bounds);
    const { radiance, falloff } = kind;
    return isEmptyBox(box)
      ? null
      : { radiance, falloff, at, direction: light.cone?.direction ?? 0, carrier, light, box };
  }

  #plainKindOf(light: Light): LampKind | null {
    // Like lights mostly come in a row.
    if (light.source === this.#lastSource) return this.#lastKind;
    let kind = this.#plainKinds.get(light.source);
    if (kind === undefined) {
      kind = this.#askRules(light);
      this.#plainKinds.set(light.source, kind);
    }
    this.#lastSource = light.source;
    this.#lastKind = kind;
    return kind;
  }

  #askRules(light: Light): LampKind | null {
    const { settings } = this.#world.scene;
    const radiance = this.#lighting.radiance(light, settings, this.#keenEyes);
    if (!radiance || radiance.bands.length === 0) return null;
    const acrossLargestSpace = 4 * settings.grid.feetPerCell;
    const bands = radiance.ownSpaceOnly
      ? [{ feet: acrossLargestSpace, strength: radiance.bands[0].strength }]
      : radiance.bands;
    const key = bands.map(({ feet, strength }) => `${feet} ${strength}`).join();
    const shared = this.#falloffs.size < MOST_SHARED_FALLOFFS;
    const falloff = this.#falloffs.get(key) ?? new Falloff(bands, settings.grid, shared);
    if (shared) this.#falloffs.set(key, falloff);
    return { radiance, falloff };
  }
}
