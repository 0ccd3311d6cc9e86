// Fitting maps that stood by themselves into a campaign.
import { packsBeside, passesNameCheck, rulesetsOf, rulesOf } from '../../rules/index.ts';
import {
  batch,
  type CampaignData,
  counted,
  type Creature,
  type Edit,
  idPrefix,
  nameOf,
  type Pack,
  PARTS,
  quote,
  type Scene,
  type Settings,
} from '../../scene/index.ts';

export interface Joining {
  readonly edit: Edit;
  /** The ids that the maps get. */
  readonly maps: string[];
  /** Where the campaign's rules take the place of the scene's, a sentence each. */
  readonly notes: string[];
}

/** Gives names that start alike and are not taken, and then counts them as taken. */
export function unusedName(taken: Set<string>, prefix: string): string {
  let number = 1;
  while (taken.has(prefix + number)) number++;
  taken.add(prefix + number);
  return prefix + number;
}

export const linksIn = ({ maps }: CampaignData): Set<string> =>
  new Set(maps.flatMap(({ scene }) => scene.pins.flatMap(({ link }) => link ?? [])));

/**
 * The scenes with new ids for the creatures, lights and links that the campaign has already. Any light may be picked up and
 * taken to another map, where an undo must know it from all others.
 */
function renamed(campaign: CampaignData, incoming: CampaignData): Scene[] {
  const scenes = incoming.maps.map(({ scene }) => scene);
  const theirs = new Set(
    campaign.maps.flatMap(({ scene }) => [...scene.creatures, ...scene.lights].map(({ id }) => id)),
  );
  const taken = new Set([
    ...theirs,
    ...scenes.flatMap((scene) => PARTS.flatMap((part) => scene[part].map(({ id }) => id))),
  ]);
  const numbers = { creatures: 0, lights: 0 };
  const idFor = (part: keyof typeof numbers, id: string): string => {
    let fresh = id;
    if (theirs.has(id)) while (taken.has(fresh)) fresh = idPrefix(part) + ++numbers[part];
    theirs.add(fresh);
    return fresh;
  };
  const creatureIds = new Map(
    scenes.flatMap(({ creatures }) => creatures).map(({ id }) => [id, idFor('creatures', id)]),
  );
  const [theirLinks, ownLinks] = [linksIn(campaign), linksIn(incoming)];
  const takenLinks = new Set([...theirLinks, ...ownLinks]);
  const links = new Map(
    Array.from(ownLinks, (link) => [link, theirLinks.has(link) ? unusedName(takenLinks, 'link-') : link]),
  );
  return scenes.map((scene) => {
    const memory = [...(scene.memory ?? [])].flatMap(([id, sheets]) =>
      creatureIds.has(id) ? [[creatureIds.get(id) as string, sheets] as const] : [],
    );
    return {
      ...scene,
      creatures: scene.creatures.map((creature) => ({ ...creature, id: creatureIds.get(creature.id) as string })),
      lights: scene.lights.map((light) => ({
        ...light,
        id: idFor('lights', light.id),
        ...(light.carriedBy && { carriedBy: creatureIds.get(light.carriedBy) }),
      })),
      pins: scene.pins.map((pin) => (pin.link === undefined ? pin : { ...pin, link: links.get(pin.link) })),
      memory: memory.length > 0 ? new Map(memory) : undefined,
    };
  });
}

/** A campaign from a file, in which two maps may each have a light of one id, as a `History` needs it. */
export function withDistinctLights(campaign: CampaignData): CampaignData {
  const { name, maps } = campaign;
  if (maps.length === 1) return campaign;
  return { name, maps: renamed({ maps: [] }, campaign).map((scene, index) => ({ id: maps[index].id, scene })) };
}

/** A map's own copy of a character is left out, and its other characters stand by until the GM takes them in. */
function withoutParty(scene: Scene, party: readonly Creature[], notes: string[]): Scene {
  const names = new Set(party.map((one) => nameOf(one).trim().toLowerCase()));
  const theirs = party.length > 0 ? scene.creatures.filter(({ player }) => player) : [];
  const doubles = new Set(theirs.filter((one) => names.has(nameOf(one).trim().toLowerCase())).map(({ id }) => id));
  if (doubles.size > 0)
    notes.push(
      `${counted(doubles.size, 'character')} that the party has already ${doubles.size > 1 ? 'were' : 'was'} left out.`,
    );
  if (theirs.length > doubles.size)
    notes.push(`The map's own characters are not in the party. Tick "Player character" to take one in.`);
  const standingBy = ({ player: _player, ...creature }: Creature): Creature => creature;
  return {
    ...scene,
    creatures: scene.creatures
      .filter(({ id }) => !doubles.has(id))
      .map((one) => (theirs.includes(one) ? standingBy(one) : one)),
    lights: scene.lights.filter(({ carriedBy = '' }) => !doubles.has(carriedBy)),
  };
}

const differ = (one: unknown, other: unknown): boolean => JSON.stringify(one) !== JSON.stringify(other);

/** The maps' packs, less those whose ids the campaign has. Those come too, under other ids, if the maps need them. */
function packsGained(ours: Settings, { maps }: CampaignData, notes: string[]): Pack[] {
  const { packs: own = [] } = ours;
  const { packs: theirs = [], sources } = maps[0].scene.settings;
  const foreign = theirs.filter((pack) => own.every((known) => differ(known, pack)));
  const ids = new Set(rulesetsOf(ours).map(({ id }) => id));
  const fresh = foreign.filter(({ id }) => !ids.has(id));
  if (fresh.length === foreign.length) return fresh;
  const settings = { ...ours, sources, packs: [...own, ...fresh] };
  if (!maps.every(({ scene }) => passesNameCheck({ ...scene, settings }))) return packsBeside(own, foreign);
  for (const { id } of foreign)
    if (ids.has(id)) notes.push(`The campaign's own ruleset ${quote(id)} is kept, not the map's.`);
  return fresh;
}

/** By the maps' id for each source that they bring, the id that it gets. A change to a built-in one is a house rule, and stays out. */
function sourcesGained(ours: Settings, theirs: Settings, notes: string[]): Map<string, string> {
  const [known, ofMaps] = [rulesOf(ours).sources, rulesOf(theirs).sources];
  const taken = new Set([...known.ids, ...ofMaps.ids]);
  const ids = new Map<string, string>();
  for (const [id, source] of Object.entries(theirs.sources ?? {})) {
    if (!known.has(id)) ids.set(id, id);
    else if (!differ(ours.sources?.[id], source)) continue;
    else if (ofMaps.get(id).group === 'Custom') ids.set(id, unusedName(taken, `${id}-`));
    else notes.push(`The source ${quote(id)} shines as the campaign has it, not as the map had it.`);
  }
  return ids;
}

export function joining(campaign: CampaignData, incoming: CampaignData): Joining {
  const [ours, theirs] = [campaign, incoming].map(({ maps }) => maps[0].scene.settings);
  const notes: string[] = [];
  const newPacks = packsGained(ours, incoming, notes);
  const packs = newPacks.length > 0 ? { packs: [...(ours.packs ?? []), ...newPacks] } : {};
  const rules = rulesOf({ ...ours, ...packs });
  const sourceIds = sourcesGained({ ...ours, ...packs }, theirs, notes);
  const newSources = Array.from(sourceIds, ([id, fresh]) => [fresh, theirs.sources?.[id]]);
  const relit = (scene: Scene): Scene => ({
    ...scene,
    lights: scene.lights.map((light) => ({ ...light, source: sourceIds.get(light.source) ?? light.source })),
  });
  if (theirs.rules !== ours.rules)
    notes.push(`The map was made for ${rulesOf(theirs).name}, and is now under ${rules.name}.`);
  if (theirs.houseRules && differ(theirs.houseRules, ours.houseRules))
    notes.push("The campaign's house rules hold, not the map's.");

  const set: Partial<Settings> = {
    ...packs,
    ...(newSources.length > 0 && { sources: { ...ours.sources, ...Object.fromEntries(newSources) } }),
  };
  const taken = new Set(campaign.maps.map(({ id }) => id));
  const party = campaign.maps.flatMap(({ scene }) => scene.creatures.filter(({ player }) => player));
  const maps = incoming.maps.map(({ id, scene }) => ({ id, scene: withoutParty(relit(scene), party, notes) }));
  const added = renamed(campaign, { maps }).map(
    (scene) => ({ type: 'add-map', map: unusedName(taken, ''), scene }) as const,
  );
  const edit = batch([{ type: 'configure', set, map: campaign.maps[0].id }, ...added]);
  return { edit, maps: added.map(({ map }) => map), notes: [...new Set(notes)] };
}
