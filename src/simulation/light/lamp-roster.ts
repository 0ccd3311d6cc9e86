import { type Box, type Creature, type Light, middleOf, type Scene, type Writable } from '../../scene/index.ts';
import type { Beacon, LampKind } from './lamp.ts';
import type { LampMaker } from './lamp-maker.ts';

/** Lamps are sorted into bands of 16 rows. The cells that one band lights then stay in the processor's cache. */
const BAND_SHIFT = 4;

// The fields of one lamp in `#records`.
const X = 0;
const Y = 1;
const KIND = 2;
const LIGHT = 3;
const FIELDS = 4;

/** The scene's lamps as they were when it was made, in flat records from the top of the map down. */
export class LampRoster {
  readonly lights: Light[];
  readonly creatures: Creature[];
  readonly #carriers: Map<string | undefined, Creature>;
  readonly #kinds: LampKind[] = [];
  /** Single precision holds any position exactly: 15 bits of cells and 8 of steps. */
  readonly #records: Float32Array;
  /** For each band, the number of records before it. */
  readonly #starts: Int32Array;
  readonly #lastBand: number;
  #reach = 0;

  constructor(scene: Scene, maker: LampMaker) {
    this.lights = scene.lights.slice();
    this.creatures = [...scene.creatures];
    this.#carriers = new Map(scene.creatures.map((creature) => [creature.id, creature]));
    this.#lastBand = (scene.settings.grid.height - 1) >> BAND_SHIFT;
    this.#starts = new Int32Array(this.#lastBand + 2);
    this.#records = this.#sorted(this.#gathered(maker));
  }

  /** Visits the lamps near enough to a box to reach it, and perhaps some more. One object stands for each in turn. */
  forEachIn(box: Box, visit: (lamp: Beacon) => void): void {
    const records = this.#records;
    if (records.length === 0) return;
    const reach = this.#reach;
    const at: [x: number, y: number] = [0.5, 0.5];
    const { radiance, falloff } = this.#kinds[0];
    const lamp: Writable<Beacon> = { radiance, falloff, at, direction: 0, carrier: undefined };
    const end = this.#starts[this.#bandOf(box.maxY + reach) + 1] * FIELDS;
    for (let i = this.#starts[this.#bandOf(box.minY - reach)] * FIELDS; i < end; i += FIELDS) {
      at[0] = records[i + X];
      at[1] = records[i + Y];
      if (at[0] + reach < box.minX || at[0] - reach > box.maxX) continue;
      const kind = this.#kinds[records[i + KIND] | 0];
      if (kind.radiance !== lamp.radiance) {
        lamp.radiance = kind.radiance;
        lamp.falloff = kind.falloff;
      }
      // The lights lie all over memory, so one is read only when its lamp needs more than the record holds.
      if (kind.radiance.coneAngle !== null || kind.radiance.ownSpaceOnly) {
        const light = this.lights[records[i + LIGHT] | 0];
        lamp.direction = light.cone?.direction ?? 0;
        lamp.carrier = this.#carriers.get(light.carriedBy);
      }
      visit(lamp);
    }
  }

  #bandOf(y: number): number {
    return Math.max(0, Math.min(this.#lastBand, (y | 0) >> BAND_SHIFT));
  }

  #gathered(maker: LampMaker): Float32Array {
    const { lights } = this;
    const records = new Float32Array(lights.length * FIELDS);
    let end = 0;
    let lastKind: LampKind | undefined;
    for (let index = 0; index < lights.length; index++) {
      const light = lights[index];
      const kind = maker.kindOf(light);
      if (!kind) continue;
      if (kind !== lastKind) {
        this.#kinds.push(kind);
        this.#reach = Math.max(this.#reach, kind.falloff.reach);
        lastKind = kind;
      }
      const at = light.at ?? middleOf(this.#carriers.get(light.carriedBy) as Creature);
      records[end + X] = at[0];
      records[end + Y] = at[1];
      records[end + KIND] = this.#kinds.length - 1;
      records[end + LIGHT] = index;
      end += FIELDS;
    }
    return records.subarray(0, end);
  }

  /** A counting sort by band. */
  #sorted(records: Float32Array): Float32Array {
    const starts = this.#starts;
    for (let i = 0; i < records.length; i += FIELDS) starts[this.#bandOf(records[i + Y]) + 1]++;
    for (let band = 1; band < starts.length; band++) starts[band] += starts[band - 1];
    const sorted = new Float32Array(records.length);
    const next = starts.slice();
    for (let i = 0; i < records.length; i += FIELDS) {
      const at = next[this.#bandOf(records[i + Y])]++ * FIELDS;
      sorted[at + X] = records[i + X];
      sorted[at + Y] = records[i + Y];
      sorted[at + KIND] = records[i + KIND];
      sorted[at + LIGHT] = records[i + LIGHT];
    }
    return sorted;
  }
}
