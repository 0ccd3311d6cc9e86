// Changes to a scene's own pack, as forms make them. Each gives the settings to `configure`, so it is an edit like any other.

import {
  AMBIENTS,
  DEFAULT_RULES,
  DENSITIES,
  type Pack,
  plainWord,
  type Settings,
  type SettingsPatch,
} from '../scene/index.ts';
import { entryOf, type Fields, giversOf, isFields, PackFigures, packsOf, type ResolvedPack } from './pack.ts';
import { USUAL_SENSE_FEET } from './presets.ts';
import { rulesOf } from './rules-of.ts';
import { NAMED_VALUES } from './scale.ts';
import type { Figure, WholePack } from './schema.ts';

type Game = Required<Pick<Settings, 'rules' | 'packs'>>;

/** An id for something that a person has named, unlike any of those taken. */
export function freshId(name: string, taken: Iterable<string>): string {
  const used = new Set(taken);
  const stem =
    plainWord(name.normalize('NFC'))
      .replace(/[^\p{L}\d-]/gu, '')
      .replace(/^-+/, '')
      .slice(0, 50) || 'new';
  let id = stem;
  for (let number = 2; used.has(id) || id in Object.prototype; number++) id = `${stem}-${number}`;
  return id;
}

/** The pack that the scene plays by, if it is one of its own. */
export const ownPackOf = ({ packs, rules }: Settings): Pack | undefined => packs?.find(({ id }) => id === rules);

function playingByNew({ packs = [] }: Settings, wanted: string, fields: Omit<Pack, 'id'>): Game {
  const all = packsOf(packs);
  const names = Array.from(all.values(), ({ whole }) => whole.name);
  let name = wanted;
  for (let number = 2; names.includes(name); number++) name = `${wanted} ${number}`;
  const id = freshId(name, all.keys());
  return { rules: id, packs: [...packs, { id, name, ...fields }] };
}

/** A pack that plays like the scene's ruleset, with the GM's house rules for it. */
export function copyOfRules(settings: Settings): SettingsPatch {
  const own = ownPackOf(settings);
  const { id: _id, name: _name, ...fields } = own ?? { id: '', extends: settings.rules };
  const game = playingByNew(settings, `My ${rulesOf(settings).name.replace(/^My /, '').slice(0, 50)}`, fields);
  // The copy of a built-in ruleset extends it, and so inherits these.
  const along = (field: 'houseRules' | 'exactAmbient'): object | undefined => {
    const figures = own && entryOf<unknown>(settings[field], own.id);
    return figures === undefined ? undefined : { [field]: { ...settings[field], [game.rules]: figures } };
  };
  return { ...game, ...along('houseRules'), ...along('exactAmbient') };
}

/** One of the scene's packs as it plays by itself: the GM's figures for its house values become its own. */
export function withHouseRules(pack: Pack, { packs, houseRules }: Settings): Pack {
  const figures = new PackFigures(packsOf(packs).get(pack.id) as ResolvedPack, { houseRules });
  const written = (pack.houseValues ?? {}) as Record<string, Fields>;
  const changed = Object.entries(figures.pack.houseValues)
    .filter(([key, house]) => figures.of(key) !== house.default)
    .map(([key]) => [key, { ...entryOf(written, key), default: figures.of(key) }]);
  return changed.length > 0 ? { ...pack, houseValues: { ...written, ...Object.fromEntries(changed) } } : pack;
}

/** The least that a game needs: a cell is lit or it is not. */
export const blankRules = (settings: Settings): Game =>
  playingByNew(settings, 'My game', {
    light: { levels: [{ name: 'Dark' }, { name: 'Lit' }] },
    sight: { levels: [{ name: 'Not seen' }, { name: 'Seen' }] },
  });

/** Two people's games may share an id. One that comes to a scene replaces only a pack that also has its name. */
export function welcoming(settings: Settings, game: Game): Game {
  const [{ id, name, ...fields }] = game.packs;
  const earlier = settings.packs?.find((pack) => pack.id === id);
  // A name that Torchlit made up is no sign that two games are one.
  const isMadeUp =
    typeof name === 'string' && name.startsWith('My ') && JSON.stringify(earlier) !== JSON.stringify(game.packs[0]);
  if (!earlier || (earlier.name === name && !isMadeUp)) return game;
  const title = typeof name === 'string' ? name : id;
  const others = settings.packs?.filter((pack) => isMadeUp || pack.name !== title || pack.id !== freshId(title, []));
  return playingByNew({ ...settings, packs: others }, title, fields);
}

/** Takes the scene's pack away, with the figures that the scene has for it. */
export function withoutOwnPack(settings: Settings): SettingsPatch {
  const { rules, houseRules, exactAmbient } = settings;
  const less = <Value>(record: Record<string, Value> = {}): Record<string, Value> | null => {
    const entries = Object.entries(record).filter(([id]) => id !== rules);
    return entries.length > 0 ? Object.fromEntries(entries) : null;
  };
  const packs = settings.packs?.filter(({ id }) => id !== rules) ?? [];
  return {
    rules: ownPackOf(settings)?.extends ?? DEFAULT_RULES,
    packs: packs.length > 0 ? packs : null,
    houseRules: less(houseRules),
    exactAmbient: less(exactAmbient),
  };
}

/** A pack as it is written, with what differs between two forms of its whole. All else stays as its author had it. */
function patched(written: Fields, before: Fields, after: Fields, base: unknown): Fields {
  const fields = new Map(Object.entries(written));
  const fieldsOr = (value: unknown, other: unknown = {}): Fields => (isFields(value) ? value : fieldsOr(other));
  for (const key of new Set([...Object.keys(before), ...Object.keys(after)])) {
    const [was, now, inherited] = [before, after, fieldsOr(base)].map((each) => entryOf(each, key));
    if (JSON.stringify(was) === JSON.stringify(now)) continue;
    if (isFields(now)) fields.set(key, patched(fieldsOr(fields.get(key)), fieldsOr(was, inherited), now, inherited));
    else if (now === undefined && inherited === undefined) fields.delete(key);
    else fields.set(key, now ?? null);
  }
  return Object.fromEntries(fields);
}

export type ScaleName = 'light' | 'sight';

/** The scene's own pack with all that it inherits, to be read and changed as one document. */
export class PackDraft {
  readonly pack: WholePack;
  readonly #settings: Settings;
  readonly #resolved: ResolvedPack;
  readonly #figures: PackFigures;

  constructor(settings: Settings) {
    this.#settings = settings;
    this.#resolved = packsOf(settings.packs).get(settings.rules) as ResolvedPack;
    this.#figures = new PackFigures(this.#resolved, settings);
    this.pack = this.#resolved.whole;
  }

  /** The number that a figure of the pack stands for. */
  valueOf(figure: Figure, scale: ScaleName): number {
    return this.#figures.of(figure, this.#figures.scales[scale]);
  }

  /** Whether a row is new in this pack, and can so be removed. */
  adds(table: 'sources' | 'senses', id: string): boolean {
    return !Object.hasOwn((this.#resolved.base as WholePack)[table], id);
  }

  /** `change` works on a copy of `pack`. */
  changed(change: (pack: WholePack) => void): Pick<Game, 'packs'> {
    const after = structuredClone(this.pack);
    change(after);
    const { packs = [], rules } = this.#settings;
    return {
      packs: packs.map((pack) =>
        pack.id === rules ? (patched(pack, this.pack, after, this.#resolved.base) as Pack) : pack,
      ),
    };
  }

  /** With a sense that has a range in feet, or has none. The pack's own rows that give it follow. */
  ranging(id: string, ranged: boolean): Pick<Game, 'packs'> {
    const own = new Set(
      giversOf(ownPackOf(this.#settings) as Partial<WholePack>).flatMap(([place, gifts]) =>
        (entryOf(gifts, id) ?? null) === null ? [] : place,
      ),
    );
    return this.changed((pack) => {
      pack.senses[id].ranged = ranged;
      for (const [place, gifts] of giversOf(pack)) if (own.has(place)) gifts[id] = ranged ? USUAL_SENSE_FEET : true;
    });
  }

  /**
   * With a copy of a level after it, or without that level. Every figure goes on naming the level that it named, or its
   * neighbour if that has gone.
   */
  resized(name: ScaleName, index: number, way: 'add' | 'remove'): Pick<Game, 'packs'> {
    const step = way === 'add' ? 1 : -1;
    const moved = (value: number): number =>
      value > index || (value === index && index > 0 && step < 0) ? value + step : value;
    const figure = (given: Figure): Figure =>
      NAMED_VALUES.has(String(given)) ? given : moved(this.valueOf(given, name));
    const respaced = <Entry>(list: Entry[]): Entry[] =>
      step > 0 ? list.toSpliced(index, 0, structuredClone(list[index])) : list.toSpliced(index, 1);
    const move = (row: object | undefined, ...fields: string[]): void => {
      const figures = row as Record<string, Figure | Figure[] | undefined> | undefined;
      for (const field of fields) {
        const given = figures?.[field];
        if (figures && given !== undefined) figures[field] = Array.isArray(given) ? given.map(figure) : figure(given);
      }
    };

    return this.changed((pack) => {
      const { lighting, fog, cover, hiding } = pack;
      const senses = Object.values(pack.senses);
      // What ordinary eyes see would otherwise shift with the proportion of the two scales.
      if (!hasSpans(pack.light))
        pack.light.levels.forEach((level, value) => (level.sight = this.#figures.scales.plainSight(value)));
      if (name === 'light') {
        move(pack.ambient, ...AMBIENTS);
        if (lighting.model === 'bright-and-dim')
          for (const grades of [lighting, lighting.faded]) move(grades, 'bright', 'dim');
        for (const band of Object.values(pack.sources).flatMap(({ bands = [] }) => bands)) move(band, 'value');
        for (const sense of senses) {
          move(sense, 'failsInLight');
          if (Array.isArray(sense.sees)) sense.sees = respaced(sense.sees);
        }
        pack.light.levels = respaced(pack.light.levels);
      } else {
        for (const level of pack.light.levels) move(level, 'sight');
        if (fog.effect === 'at-best') move(fog, ...DENSITIES);
        for (const row of [...Object.values(cover?.walls ?? {}), cover?.creatures])
          move(row, 'low', 'high', 'sameSize', 'larger');
        for (const sense of senses) move(sense, 'sees', 'dazzled', 'inBlockingDarkness');
        for (const gear of Object.values(pack.gear)) move(gear, 'atBest');
        move(hiding, 'alwaysNoticedAt');
        if (Array.isArray(hiding.penalty)) hiding.penalty = respaced(hiding.penalty);
        pack.sight.levels = respaced(pack.sight.levels);
      }
      if (step > 0)
        pack[name].levels[index + 1] = {
          name: 'New level',
          ...(name === 'light' && { sight: pack.light.levels[index].sight }),
        };
      const isUsedIn = (whole: WholePack, key: string): boolean =>
        new RegExp(`[:,[]"${key}"(?!:)`, 'u').test(JSON.stringify(whole));
      for (const key of Object.keys(pack.houseValues))
        if (isUsedIn(this.pack, key) && !isUsedIn(pack, key)) delete pack.houseValues[key];
    });
  }
}

/** Whether some level stands for many values, as in a percentage. Such a scale cannot gain or lose one by `resized`. */
export const hasSpans = ({ levels }: WholePack[ScaleName]): boolean => levels.some(({ value }) => value !== undefined);
