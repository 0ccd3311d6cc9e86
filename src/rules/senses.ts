// A pack's senses, conditions and gear, compiled, and which of them a creature has.
import type { Creature } from '../scene/index.ts';
import { entryOf, type PackFigures } from './pack.ts';
import { rescaled, type Scale, stepsOf, valueAtStep, valuesOf } from './scale.ts';
import type { Figure, WholePack } from './schema.ts';
import { capitalized, nameFrom, parseDuration } from './wording.ts';

export interface Sense {
  readonly id: string;
  /** As it stands in a sentence. */
  readonly name: string;
  /** A creature has so many feet of it. Otherwise it is a quality of the eyes, which it has or lacks. */
  readonly ranged: boolean;
  readonly works: NonNullable<WholePack['senses'][string]['works']>;
  /** By light value, the sight value that it gives. */
  readonly sees: readonly number[] | undefined;
  readonly grey: boolean;
  readonly says: string | undefined;
  readonly lifts: readonly string[];
  readonly foiledBy: readonly string[];
  readonly dazzled: number | undefined;
  /** The best sight that it gives along a line that meets blocking darkness, if that does not stop it. */
  readonly inBlockingDarkness: number | undefined;
  /** The least light in which its owner must not stand. */
  readonly failsInLight: number | undefined;
  /** The ruleset's own game has it. */
  readonly isOwn: boolean;
}

/** A sense as one creature has it. `feet` may be Infinity. */
export interface HeldSense extends Sense {
  readonly feet: number;
}

/** By sense, the feet that something gives. */
type Ranges = ReadonlyMap<string, number>;

export type Condition = WholePack['conditions'][string] & { readonly id: string; readonly name: string };

/** Something that a creature's `gear` can list. Worn things work while they are listed, and potions once drunk. */
export interface Gear extends Omit<WholePack['gear'][string], 'senses' | 'lasts' | 'atBest'> {
  readonly id: string;
  readonly name: string;
  readonly ranges: Ranges;
  /** For a potion, in seconds. */
  readonly lasts: number | undefined;
  readonly atBest: number | undefined;
  readonly isOwn: boolean;
}

type RowTable = 'senses' | 'traits' | 'conditions' | 'gear';

/**
 * Compiles the rows of the first pack. Whatever the other packs of the scene have and it lacks is borrowed from them, so
 * that a change of ruleset leaves every name valid.
 */
function rowsOf<Name extends RowTable, Row>(
  table: Name,
  packs: readonly PackFigures[],
  compile: (row: WholePack[Name][string], id: string, home: PackFigures) => Row,
): Map<string, Row> {
  const rows = new Map<string, Row>();
  for (const home of packs) {
    for (const [id, row] of Object.entries(home.pack[table])) if (!rows.has(id)) rows.set(id, compile(row, id, home));
  }
  return rows;
}

/** Rounds up, so that a sense which fails in the faintest light never comes to fail in the dark. */
const atLeastAsBright = (value: number, from: Scale, to: Scale): number =>
  valueAtStep(to, Math.ceil((stepsOf(from, value) * stepsOf(to, to.best)) / stepsOf(from, from.best)));

const rangesOf = (home: PackFigures, senses: WholePack['potions']['senses'] = {}): Ranges =>
  new Map(Object.entries(senses).map(([id, feet = 0]) => [id, feet === true ? Infinity : home.of(feet)]));

/** All that bears on what one creature makes of another, under the first of a scene's packs. */
export class Senses {
  readonly senses: ReadonlyMap<string, Sense>;
  readonly traits: ReadonlyMap<string, Ranges>;
  readonly conditions: ReadonlyMap<string, Condition>;
  readonly gear: ReadonlyMap<string, Gear>;
  /** What any potion gives while it lasts. */
  readonly potion: Ranges;

  constructor(packs: readonly PackFigures[]) {
    const { light, sight } = packs[0].scales;
    const isOwn = (table: 'senses' | 'gear', id: string): boolean =>
      packs[0].named[table].has(id) && !entryOf<{ isGuest?: boolean }>(packs[0].pack[table], id)?.isGuest;
    // A borrowed row counts in its own pack's scales.
    const sightOf = (figure: Figure | undefined, home: PackFigures): number | undefined =>
      figure === undefined ? undefined : rescaled(home.of(figure, home.scales.sight), home.scales.sight, sight);
    const tableOf = (sees: Figure | Figure[], home: PackFigures): number[] =>
      Array.from(valuesOf(light), (_, value) =>
        Number(sightOf(Array.isArray(sees) ? sees[rescaled(value, light, home.scales.light)] : sees, home)),
      );

    this.senses = rowsOf('senses', packs, (row, id, home) => ({
      id,
      name: row.name ?? nameFrom(id),
      ranged: row.ranged ?? true,
      works: row.works ?? 'by-sight',
      sees: row.sees === undefined ? undefined : tableOf(row.sees, home),
      grey: row.grey ?? false,
      says: row.says,
      lifts: row.lifts ?? [],
      foiledBy: row.foiledBy ?? [],
      dazzled: sightOf(row.dazzled, home),
      inBlockingDarkness: sightOf(row.inBlockingDarkness, home),
      failsInLight:
        row.failsInLight === undefined
          ? undefined
          : atLeastAsBright(home.of(row.failsInLight, home.scales.light), home.scales.light, light),
      isOwn: isOwn('senses', id),
    }));
    this.traits = rowsOf('traits', packs, ({ senses }, _, home) => rangesOf(home, senses));
    this.conditions = rowsOf('conditions', packs, (row, id) => ({ id, name: nameFrom(id), ...row }));
    this.gear = rowsOf('gear', packs, ({ senses, lasts, atBest, ...row }, id, home) => ({
      id,
      name: capitalized(nameFrom(id)),
      ...row,
      ranges: rangesOf(home, senses),
      lasts: lasts === undefined ? undefined : parseDuration(lasts),
      atBest: sightOf(atBest, home),
      isOwn: isOwn('gear', id),
    }));
    this.potion = rangesOf(packs[0], packs[0].pack.potions.senses);
  }

  wornBy({ gear = [] }: Creature): Gear[] {
    return [...this.gear.values()].filter(({ id, lasts }) => lasts === undefined && gear.includes(id));
  }

  /** Each at the longest range that the creature has it, by birth, spell, gear or potion. */
  heldBy(creature: Creature): HeldSense[] {
    const gifts = [
      this.traits.get(creature.trait ?? ''),
      creature.potionLeft ? this.potion : undefined,
      ...this.wornBy(creature).map(({ ranges }) => ranges),
    ];
    const held: HeldSense[] = [];
    for (const sense of this.senses.values()) {
      const given = creature.senses?.[sense.id];
      const own = given === true ? Infinity : Number(given ?? 0);
      const feet = gifts.reduce((most, ranges) => Math.max(most, ranges?.get(sense.id) ?? 0), own);
      if (feet > 0) held.push({ ...sense, feet: sense.ranged ? feet : Infinity });
    }
    return held;
  }

  conditionsOf({ conditions = [] }: Creature): Condition[] {
    return conditions.length === 0 ? [] : [...this.conditions.values()].filter(({ id }) => conditions.includes(id));
  }
}
