// What a light is and how long it burns. Its own fields beat the scene's `sources`, which beat the pack's row.
import {
  type CustomSource,
  FIRE_SIZES,
  type FireSize,
  InputError,
  type Light,
  type Patch,
  type Settings,
  unknownWord,
} from '../scene/index.ts';
import type { LightValues } from './lighting.ts';
import { entryOf, type PackFigures } from './pack.ts';
import { USUAL_SOURCES } from './presets.ts';
import { rescaled } from './scale.ts';
import type { WholePack } from './schema.ts';
import { formatDuration, nameFrom, parseDuration } from './wording.ts';

const GROUPS = {
  carried: 'Carried',
  fires: 'Fires and fixtures',
  spells: 'Spells',
  'magic-items': 'Magic items',
} as const;

export interface Source extends Omit<WholePack['sources'][string], 'group' | 'duration'> {
  /** As it stands in a sentence. */
  readonly name: string;
  readonly group: (typeof GROUPS)[keyof typeof GROUPS] | 'Custom';
  readonly color: string;
  readonly bright: number;
  readonly dim: number;
  /** In seconds, or Infinity. */
  readonly duration: number;
  /** The common source of which it is a variety, or else its own id. */
  readonly kind: string;
  /** What the scene says of it: all of a custom source, or the GM's changes to a pack's. */
  readonly changes: CustomSource;
}

/** What a light is, whether it burns or not. */
export interface LightKind {
  /** As it stands in a sentence: "torch", "Daylight spell". */
  readonly label: string;
  /** As `#rrggbb`. */
  readonly color: string;
  readonly magical: boolean;
  readonly spellLevel: number;
  /** Its carrier cannot hide from sight by a condition that ends in an outline. */
  readonly outlinesCarrier: boolean;
}

const FLAME = '#ffb45e';
const FEET_OF_ONE_POWER = 20;
const LOW_SECONDS = 600;

/** A source that was made for one model of light still needs feet in the others. */
function feetOf({ bright, dim, radius, power = 1 }: LightValues): { bright: number; dim: number } {
  const guess = radius ?? FEET_OF_ONE_POWER * Math.sqrt(Math.max(power, 0));
  const missing = bright === undefined && dim === undefined ? guess : 0;
  return { bright: bright ?? missing, dim: dim ?? missing };
}

const stepsAboveMedium = (size: FireSize): number => FIRE_SIZES.indexOf(size) - FIRE_SIZES.indexOf('medium');

/** Each size above medium adds 30 feet, and each one below halves the radius. */
export function radiusAtSize(mediumRadius: number, size: FireSize): number {
  const steps = stepsAboveMedium(size);
  return steps > 0 ? mediumRadius + 30 * steps : mediumRadius * 2 ** steps;
}

/** A unit of fuel lasts a medium fire an hour. Each size above halves that, and each one below adds an hour. */
function hoursPerUnit(size: FireSize): number {
  const steps = stepsAboveMedium(size);
  return steps > 0 ? 2 ** -steps : 1 - steps;
}

/** Whether nobody has put it out. It may still have run out, which depends on the ruleset. */
export const isKindled = (light: Light): boolean => light.lit !== false && !light.broken;

/** The sources of one scene under one ruleset. */
export class Sources {
  readonly #packs: readonly PackFigures[];
  readonly #own: NonNullable<Settings['sources']>;
  /** Each is compiled when it is first asked for, as a scene uses few. */
  readonly #compiled = new Map<string, Source>();

  /** What the first pack lacks is borrowed from the others. */
  constructor(packs: readonly PackFigures[], own: Settings['sources'] = {}) {
    this.#packs = packs;
    this.#own = own;
  }

  get ids(): string[] {
    return [...new Set([...this.#packs.map(({ pack }) => pack.sources), this.#own].flatMap(Object.keys))];
  }

  has(id: string): boolean {
    return Object.hasOwn(this.#own, id) || this.#packs.some(({ pack }) => Object.hasOwn(pack.sources, id));
  }

  get(id: string): Source {
    let source = this.#compiled.get(id);
    if (!source) this.#compiled.set(id, (source = this.#compile(id)));
    return source;
  }

  kindOf(light: Light): LightKind {
    const source = this.get(light.source);
    const { changes } = source;
    const spellLevel = light.spellLevel ?? changes.spellLevel;
    const magical = light.magical ?? changes.magical ?? source.magical ?? spellLevel !== undefined;
    return {
      label: light.name || changes.name || source.name,
      color: light.color ?? changes.color ?? source.color,
      magical,
      spellLevel: magical ? (spellLevel ?? source.spellLevel ?? 0) : 0,
      outlinesCarrier: source.outlinesCarrier === true,
    };
  }

  /** A source without a hood behaves as one whose hood is up. */
  hoodOf(light: Light): NonNullable<Light['hood']> {
    if (!light.hood) return 'up';
    const { hooded, darkWhenHooded } = this.get(light.source);
    if (!hooded) return 'up';
    return darkWhenHooded && light.hood === 'down' ? 'shut' : light.hood;
  }

  /** The seconds for which a light burns when fresh, or null if it never runs out. */
  fullTime(light: Light): number | null {
    const { changes, duration, mediumRadius, fuel } = this.get(light.source);
    if (light.endless ?? (light.duration === undefined && changes.endless)) return null;
    const usual = (changes.duration ?? duration) * (mediumRadius && light.size ? hoursPerUnit(light.size) : 1);
    const seconds = (light.duration ?? usual) * (fuel === 'units' ? (light.fuel ?? 1) : 1);
    return seconds === Infinity ? null : seconds;
  }

  /** The seconds for which a light can still burn, or null if it never runs out. */
  timeLeft(light: Light): number | null {
    if (light.broken) return 0;
    const full = this.fullTime(light);
    return full === null ? null : Math.max(0, full - (light.burnt ?? 0));
  }

  isBurning(light: Light): boolean {
    return isKindled(light) && this.timeLeft(light) !== 0;
  }

  /** Whether it can pass from hand to hand, which a spell or a fixture cannot. */
  isPortable(light: Light): boolean {
    const { group, outlinesCarrier } = this.get(light.source);
    return (group === GROUPS.carried || group === GROUPS['magic-items']) && !outlinesCarrier;
  }

  /** Whether it has run out, and is not of a kind that oil refills. */
  isUsedUp(light: Light): boolean {
    return this.timeLeft(light) === 0 && this.get(light.source).fuel !== 'oil';
  }

  /** Whether it burns and is near its end: in its last ten minutes, or the last sixth of a short life. */
  isLow(light: Light): boolean {
    const [left, full] = [this.timeLeft(light), this.fullTime(light)];
    return this.isBurning(light) && left !== null && full !== null && left <= Math.min(LOW_SECONDS, full / 6);
  }

  /** The fields that leave a light this long to burn. What it holds when it is full stays as it is. */
  withTimeLeft(light: Light, seconds: number): Patch<Light> {
    const isEndless = this.fullTime(light) === null;
    const full = this.fullTime({ ...light, endless: false });
    if (full === null) throw new InputError('It never runs out. Give it a time under "Lasts" first.');
    const burning = { broken: null, ...(isEndless && { endless: false }) };
    if (seconds <= full) return { ...burning, burnt: full - seconds || null };
    if (this.get(light.source).fuel !== 'units' || full === 0) {
      throw new InputError(`It holds ${formatDuration(full)} at most. "Lasts" changes that.`);
    }
    const perUnit = full / (light.fuel ?? 1);
    const fuel = Math.ceil(seconds / perUnit);
    return { ...burning, fuel, burnt: fuel * perUnit - seconds || null };
  }

  #compile(id: string): Source {
    if (!this.has(id)) throw new InputError(unknownWord('source', id, this.ids));
    const plain = { name: nameFrom(id), color: FLAME, kind: id, changes: entryOf(this.#own, id) ?? {} };
    const home = this.#packs.find(({ pack }) => Object.hasOwn(pack.sources, id));
    const [own] = this.#packs;
    if (!home) {
      // Its hood works as that of the game's lantern does.
      const { darkWhenHooded } = entryOf(own.pack.sources, USUAL_SOURCES.hooded) ?? {};
      return { ...plain, ...feetOf(plain.changes), group: 'Custom', duration: Infinity, hooded: true, darkWhenHooded };
    }
    const row = home.pack.sources[id];
    const bands = row.bands?.map(({ feet, value }) => ({
      feet,
      value: rescaled(value, home.scales.light, own.scales.light),
    }));
    return {
      ...plain,
      ...(row.spellLevel !== undefined && { magical: true }),
      ...row,
      ...(bands ? { bands, bright: bands[0].feet, dim: bands[bands.length - 1].feet - bands[0].feet } : feetOf(row)),
      group: GROUPS[row.group ?? 'carried'],
      duration: row.duration ? parseDuration(row.duration) * home.of(row.durationTimes ?? 1) : Infinity,
    };
  }
}
