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
import { packsOf } from './pack.ts';
import { Ruleset } from './ruleset.ts';
import type { Sources } from './sources.ts';

const compiled = new WeakMap<Settings, { readonly from: string; readonly byId: Map<string, Ruleset> }>();

/** Every look asks for these, and new settings would be compiled anew. */
const unnamed = new WeakMap<Sources, { readonly of: Settings; readonly settings: Settings }>();

/** The settings that are compiled in. A ruleset reads the others as it needs them. */
const compiledFrom = ({ packs, sources, houseRules }: Settings): string => JSON.stringify([packs, sources, houseRules]);

/** The ruleset that a scene plays by, or another of those that it could. `place` says where the id stood. */
export function rulesOf(settings: Settings, id = settings.rules, place = 'rules'): Ruleset {
  let rules = compiled.get(settings)?.byId.get(id);
  if (rules) return rules;
  const packs = packsOf(settings.packs);
  const pack = packs.get(id);
  if (!pack) throw new InputError(`${place}: ${unknownWord('ruleset', id, [...packs.keys()])}`);
  rules = new Ruleset(
    pack,
    [...packs.values()].filter((other) => other !== pack),
    settings,
  );
  if (!compiled.has(settings)) compiled.set(settings, { from: compiledFrom(settings), byId: new Map() });
  compiled.get(settings)?.byId.set(id, rules);
  return rules;
}

/** `rulesOf` for settings that a program may have changed in place since they were read. */
export function currentRulesOf(settings: Settings): Ruleset {
  if (compiled.has(settings) && compiled.get(settings)?.from !== compiledFrom(settings)) compiled.delete(settings);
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
  const kept = unnamed.get(known);
  if (kept?.of === settings) return kept.settings;
  const sources = Object.entries(settings.sources).map(([id, source]) => [
    id,
    { ...source, name: known.get(id).group === 'Custom' ? 'light' : undefined },
  ]);
  const made = { ...settings, sources: Object.fromEntries(sources) };
  unnamed.set(known, { of: settings, settings: made });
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
