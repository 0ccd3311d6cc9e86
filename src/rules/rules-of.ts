// From a scene's settings to its rulesets, each compiled once.
import {
  createScene,
  DEFAULT_RULES,
  InputError,
  type Light,
  type Scene,
  type Settings,
  unknownWord,
} from '../scene/index.ts';
import { packsOf, textOfPacks } from './pack.ts';
import { Ruleset, type RuleSettings } from './ruleset.ts';
import type { Sources } from './sources.ts';

/** The rulesets of all settings that agree in what bears on the rules. */
interface Compiled {
  /** A copy, as a program may change any one of those settings in place. */
  readonly settings: RuleSettings;
  readonly byId: Map<string, Ruleset>;
}

/** Enough for the maps of a campaign, which differ in little but their ambient light. */
const MOST_KEPT = 32;
const byText = new Map<string, Compiled>();
const bySettings = new WeakMap<Settings, { readonly was: Settings; readonly compiled: Compiled }>();

/** Every look asks for these. */
const unnamed = new WeakMap<Settings, { readonly from: Sources; readonly settings: Settings }>();

/** Whether a program has left settings as they were. A change inside their larger tables takes `currentRulesOf` to find. */
const isAsItWas = (now: Settings, was: Settings): boolean =>
  now.ambient === was.ambient &&
  now.roomScale === was.roomScale &&
  now.options?.dazzling === was.options?.dazzling &&
  now.grid.feetPerCell === was.grid.feetPerCell &&
  now.packs === was.packs &&
  now.sources === was.sources &&
  now.houseRules === was.houseRules &&
  (now.exactAmbient === was.exactAmbient || JSON.stringify(now.exactAmbient) === JSON.stringify(was.exactAmbient));

function compiledFor(all: Settings): Compiled {
  const known = bySettings.get(all);
  if (known && isAsItWas(all, known.was)) return known.compiled;
  const { packs, sources, houseRules, ambient, exactAmbient, roomScale, options } = all;
  const grid = { feetPerCell: all.grid.feetPerCell };
  const settings: RuleSettings = { sources, houseRules, ambient, exactAmbient, roomScale, options, grid };
  const text = textOfPacks(packs) + JSON.stringify(settings);
  const compiled = byText.get(text) ?? { settings: JSON.parse(JSON.stringify(settings)), byId: new Map() };
  byText.delete(text);
  if (byText.set(text, compiled).size > MOST_KEPT) byText.delete(byText.keys().next().value as string);
  bySettings.set(all, { was: { ...all, ...compiled.settings, grid: { ...all.grid }, sources, houseRules }, compiled });
  return compiled;
}

/** The ruleset that a scene plays by, or another of those that it could. `place` says where the id stood. */
export function rulesOf(settings: Settings, id = settings.rules, place = 'rules'): Ruleset {
  const compiled = compiledFor(settings);
  let rules = compiled.byId.get(id);
  if (rules) return rules;
  const packs = packsOf(settings.packs);
  const pack = packs.get(id);
  if (!pack) throw new InputError(`${place}: ${unknownWord('ruleset', id, [...packs.keys()])}`);
  rules = new Ruleset(
    pack,
    [...packs.values()].filter((other) => other !== pack),
    compiled.settings,
  );
  compiled.byId.set(id, rules);
  return rules;
}

/** `rulesOf` for settings that a program may have changed in place since they were read. */
export function currentRulesOf(settings: Settings): Ruleset {
  bySettings.delete(settings);
  return rulesOf(settings);
}

/** The built-in rulesets and then the scene's own. */
export const rulesetsOf = (settings: Settings): Ruleset[] =>
  Array.from(packsOf(settings.packs).keys(), (id) => rulesOf(settings, id));

/** A map of floor, measured as its ruleset's game measures one. */
export function newScene(settings: Parameters<typeof createScene>[0]): Scene {
  const scene = createScene(settings);
  const { rules, packs, grid } = scene.settings;
  const distance = packsOf(packs).get(rules)?.whole.distance ?? grid.distance;
  return { ...scene, settings: { ...scene.settings, grid: { ...grid, distance } } };
}

/** A light as players may be told of it. The GM's own name for it may be a secret. */
export const unnamedLight = ({ name: _name, ...light }: Light): Light => light;

/** The same for the scene's sources. */
export function unnamedSources(settings: Settings): Settings {
  if (!settings.sources) return settings;
  const known = rulesOf(settings).sources;
  const kept = unnamed.get(settings);
  if (kept?.from === known) return kept.settings;
  const sources = Object.entries(settings.sources).map(([id, source]) => [
    id,
    { ...source, name: known.get(id).group === 'Custom' ? 'light' : undefined },
  ]);
  const made = { ...settings, sources: Object.fromEntries(sources) };
  unnamed.set(settings, { from: known, settings: made });
  return made;
}

export const PLAIN_SETTINGS: Settings = {
  rules: DEFAULT_RULES,
  ambient: 'darkest',
  grid: { width: 1, height: 1, feetPerCell: 5, distance: 'euclidean' },
};

/** The built-in rulesets, with no house rules. */
export const RULESETS: readonly Ruleset[] = rulesetsOf(PLAIN_SETTINGS);

export const rulesetOf = (id: string): Ruleset => rulesOf(PLAIN_SETTINGS, id);
