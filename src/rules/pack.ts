// Finds the packs of a scene, and gives each what it inherits.
import {
  checkPackSize,
  checkShape,
  InputError,
  isSlipFor,
  LIMITS,
  type Pack,
  packSchema,
  quote,
  type Settings,
  unknownWord,
} from '../scene/index.ts';
import { NAMED_VALUES, type Scale, type Scales, scalesOf } from './scale.ts';
import { checkPack, type Figure, type PackScales, type WholePack } from './schema.ts';
import revisedFifthEdition from './packs/5e-2024.json' with { type: 'json' };
import fifthEdition from './packs/5e.json' with { type: 'json' };
import chase from './packs/chase.json' with { type: 'json' };
import common from './packs/common.json' with { type: 'json' };
import darkerDungeons from './packs/darker-dungeons.json' with { type: 'json' };
import fullplate from './packs/fullplate.json' with { type: 'json' };
import pathfinder from './packs/pf2e.json' with { type: 'json' };
import shadowdark from './packs/shadowdark.json' with { type: 'json' };

export const BUILT_IN_PACKS: readonly Pack[] = [
  fifthEdition,
  fullplate,
  chase,
  darkerDungeons,
  revisedFifthEdition,
  pathfinder,
  shadowdark,
];

/** What a pack that extends no other starts from. */
export const COMMON_ROWS: object = common;

export interface ResolvedPack {
  readonly whole: WholePack;
  /** What it is laid over. */
  readonly base: object;
  /** Its id, then those of the packs that it extends. */
  readonly lineage: readonly string[];
  /** The ids that it or one of those has a row for. */
  readonly named: Readonly<Record<'sources' | 'senses' | 'gear', ReadonlySet<string>>>;
  readonly scales: PackScales;
}

export type Fields = Record<string, unknown>;

/** The keys are users' words, and "constructor" must not find a function. */
export const entryOf = <Entry>(record: Readonly<Record<string, Entry>> | undefined, key: string): Entry | undefined =>
  record && Object.hasOwn(record, key) ? record[key] : undefined;

const DEEPEST = 8;
export const isFields = (value: unknown): value is Fields =>
  typeof value === 'object' && !!value && !Array.isArray(value);

/** A JSON merge patch (RFC 7386): objects merge, `null` removes, and anything else replaces. */
function merged(base: unknown, patch: unknown, depth = 0): unknown {
  if (!isFields(patch) || depth > DEEPEST) return patch;
  // One model's figures mean nothing to another.
  const isKept = isFields(base) && (patch.model ?? base.model) === base.model;
  const fields = new Map(isKept ? Object.entries(base) : []);
  for (const [field, value] of Object.entries(patch)) {
    // A field that there was none of to remove keeps its name, so that a misspelt one is refused.
    if (value !== null) fields.set(field, merged(fields.get(field), value, depth + 1));
    else if (!fields.delete(field)) fields.set(field, undefined);
  }
  return Object.fromEntries(fields);
}

/** A source that is given new bright or dim feet loses the inherited figures that would have overruled them. */
function sourcesOf({ sources }: Pack, base: object): Fields {
  if (!isFields(sources)) return {};
  const inherited = (base as { sources?: Record<string, Fields> }).sources;
  const rows = Object.entries(sources).map(([id, row]) => {
    if (!isFields(row) || (row.bright === undefined && row.dim === undefined)) return [id, row];
    const overruling = ['radius', 'percent', 'power'].filter((field) => entryOf(inherited, id)?.[field] !== undefined);
    const isInFeet = ['radius', 'percent', 'power'].every((field) => !(field in row));
    return [id, isInFeet ? { ...row, ...Object.fromEntries(overruling.map((field) => [field, null])) } : row];
  });
  return { sources: Object.fromEntries(rows) };
}

/** A misspelt id would make a new row, and leave the one that was meant as it is. A new one may say so with a `name`. */
function checkSlips(pack: Pack, base: object, place: string): void {
  const slip = Object.keys(pack).find((field) => !pack.extends && isSlipFor(field.toLowerCase(), 'extends'));
  if (slip) throw fault(place, '', unknownWord('field', slip, ['extends']));
  for (const table of ['sources', 'senses'] as const) {
    const known = Object.keys((base as Fields)[table] ?? {});
    for (const [id, row] of isFields(pack[table]) ? Object.entries(pack[table]).slice(0, LIMITS.packRows) : []) {
      const isNamed = isFields(row) && row.name !== undefined;
      const meant = !isNamed && !known.includes(id) && known.find((other) => other.length > 3 && isSlipFor(id, other));
      if (meant) throw fault(place, table, `${unknownWord('row', id, [meant])} A new one needs a "name".`);
    }
  }
}

/** The rows of a pack that give senses, each with its place. */
export const giversOf = ({
  ancestries,
  traits,
  gear,
  potions,
}: Partial<WholePack>): [place: string, senses: Fields][] =>
  [
    ...(ancestries ?? []).map((row, index) => [`ancestries[${index}]`, row] as const),
    ...Object.entries(traits ?? {}).map(([id, row]) => [`traits.${id}`, row] as const),
    ...Object.entries(gear ?? {}).map(([id, row]) => [`gear.${id}`, row] as const),
    ['potions', potions] as const,
  ].flatMap(([place, row]) => (row?.senses ? [[place, row.senses]] : []));

/** Only what the pack itself gives is held to this, so that it may change a sense which inherited rows give. */
function checkRanges(pack: Pack, { senses }: WholePack, place: string): void {
  for (const [giver, gifts] of giversOf(pack as Partial<WholePack>)) {
    for (const [id, given] of Object.entries(gifts)) {
      if (given === null) continue;
      const [field, ranged] = [`${giver}.senses.${id}`, senses[id].ranged ?? true];
      if (!ranged && given !== true) {
        throw fault(place, field, `must be true, not ${JSON.stringify(given)}, as that sense has no range`);
      }
      if (ranged && given === true && giver.startsWith('ancestries')) {
        throw fault(place, field, 'must be a number of feet, not true; a "trait" can give it without limit');
      }
    }
  }
}

function resolved(pack: Pack, parent: ResolvedPack | undefined, check: (whole: unknown) => WholePack): ResolvedPack {
  const base = parent?.whole ?? common;
  const whole = check(merged(base, { name: pack.id, ...pack, ...sourcesOf(pack, base) }));
  const { light, sight } = whole;
  const namedIn = (table: keyof ResolvedPack['named']): Set<string> =>
    new Set([...(parent?.named[table] ?? []), ...Object.keys(pack[table] ?? {})]);
  return {
    whole,
    base,
    lineage: [pack.id, ...(parent?.lineage ?? [])],
    named: { sources: namedIn('sources'), senses: namedIn('senses'), gear: namedIn('gear') },
    scales: {
      light: { ...light, levels: light.levels.map(({ means: _means, ...level }) => level) },
      sight: {
        ...sight,
        levels: sight.levels.map(({ says: _says, saysInTheDark: _dark, saysOfOwnCell: _own, effects, ...level }) =>
          (level.tellsPlayer?.includes('{effects}') ?? true) && effects ? { ...level, effects } : level,
        ),
      },
    },
  };
}

// The tests check the built-in packs, so that no start of the program need do so.
const BUILT_IN = new Map<string, ResolvedPack>();
for (const pack of BUILT_IN_PACKS) {
  const parent = BUILT_IN.get(pack.extends ?? '');
  BUILT_IN.set(
    pack.id,
    resolved(pack, parent, (whole) => whole as WholePack),
  );
}

type PlaceOf = (index: number) => string;
const inScene: PlaceOf = (index) => `packs[${index}]`;
const fault = (place: string, field: string, message: string): InputError =>
  new InputError(`${[place, field].filter(Boolean).join('.') || 'The pack'}: ${message}`);

function textOf(pack: Pack, place: string): string {
  let text: string;
  try {
    text = JSON.stringify(pack);
  } catch {
    throw fault(place, '', 'is nested too deeply');
  }
  checkPackSize(text.length, place || 'The pack');
  return text;
}

function resolveAll(packs: readonly Pack[], placeOf: PlaceOf): Map<string, ResolvedPack> {
  const ids = packs.map(({ id }) => id);
  const done: ResolvedPack[] = [];
  const resolve = (index: number, heirs: readonly string[]): ResolvedPack => {
    const [pack, place] = [packs[index], placeOf(index)];
    if (ids.indexOf(pack.id) !== index) throw fault(place, 'id', `${quote(pack.id)} is used twice`);
    const line = [...heirs, pack.id];
    const from = pack.extends;
    let parent = BUILT_IN.get(from ?? '');
    // A pack that stands in for a built-in one may extend that one.
    if (from !== undefined && !(parent && (from === pack.id || !ids.includes(from)))) {
      if (line.includes(from))
        throw fault(place, 'extends', `goes round in a loop: ${[...line, from].join(', ').replace(/\p{Cc}/gu, '?')}`);
      if (!ids.includes(from))
        throw fault(place, 'extends', unknownWord('ruleset', from, [...BUILT_IN.keys(), ...ids]));
      parent = resolve(ids.indexOf(from), line);
    }
    checkSlips(pack, parent?.whole ?? common, place);
    done[index] ??= resolved(pack, parent, (whole) => JSON.parse(JSON.stringify(checkPack(whole, place))));
    checkRanges(pack, done[index].whole, place);
    return done[index];
  };
  return new Map([...BUILT_IN, ...ids.map((id, index) => [id, resolve(index, [])] as const)]);
}

export const textOfPacks = (packs: readonly Pack[] = [], placeOf = inScene): string =>
  `[${packs.map((pack, index) => textOf(pack, placeOf(index))).join()}]`;

/** Each change of a setting copies the packs, and checking them again would take far longer than comparing them. */
let last = { text: '', packs: BUILT_IN };

/** By id, the built-in packs and then a scene's own, which replace any of the same id. A broken one throws. */
export function packsOf(own: readonly Pack[] = [], placeOf = inScene): ReadonlyMap<string, ResolvedPack> {
  if (own.length === 0) return BUILT_IN;
  const text = textOfPacks(own, placeOf);
  if (text !== last.text) last = { text, packs: resolveAll(JSON.parse(text), placeOf) };
  return last.packs;
}

/** The settings that put a scene with these packs under one more, which comes from a file of its own. */
export function playingBy(json: unknown, others: readonly Pack[] = []): { rules: string; packs: Pack[] } {
  if (!isFields(json)) throw new InputError('A rule pack is a JSON object with an "id".');
  const pack = checkShape(packSchema, json);
  const packs = [pack, ...others.filter(({ id }) => id !== pack.id)];
  packsOf(packs, (index) => (index === 0 ? '' : inScene(index)));
  return { rules: pack.id, packs };
}

/** A pack as one scene has it, with the GM's figures for its house values. */
export class PackFigures {
  readonly pack: WholePack;
  readonly named: ResolvedPack['named'];
  readonly scales: Scales;
  readonly houseValues: readonly HouseValue[];
  readonly #house = new Map<string, number>();

  constructor({ whole, lineage, named, scales }: ResolvedPack, { houseRules = {} }: Pick<Settings, 'houseRules'>) {
    this.pack = whole;
    this.named = named;
    this.scales = scalesOf(scales);
    const values = Object.entries(whole.houseValues).map(([key, house]) => {
      const given = lineage.map((id) => entryOf(houseRules, id)?.[key] ?? NaN);
      const fits = (figure: number): boolean => figure >= house.min && figure <= house.max;
      this.#house.set(key, given.find(fits) ?? house.default);
      return { key, ...house, default: given.slice(1).find(fits) ?? house.default };
    });
    const isCommon = ({ key }: HouseValue): number => Number(key in common.houseValues);
    this.houseValues = values.sort((a, b) => isCommon(a) - isCommon(b));
  }

  /** A number or a house value; on a scale, also one of its named values. */
  of(figure: Figure, scale?: Scale): number {
    return typeof figure === 'number' ? figure : (this.#house.get(figure) ?? NAMED_VALUES.get(figure)!(scale!));
  }
}

/** A figure that a ruleset's text leaves open. The GM's own is a whole number in `settings.houseRules[ruleset][key]`. */
export interface HouseValue {
  readonly key: string;
  readonly label: string;
  readonly default: number;
  readonly min: number;
  readonly max: number;
  readonly unit: string;
}
