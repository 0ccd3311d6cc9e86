import { type CampaignData, type CampaignMap, nameOfMap, ownPart, sharedPart } from './campaign.ts';
import { batch, type Edit, isEmpty, onMap } from './edit.ts';
import { EditableScene, type NameCheck } from './editable-scene.ts';
import { checkShape, InputError } from './input-error.ts';
import { checkCount, LIMITS } from './limits.ts';
import { forgetAll, memoryOf } from './memory/memory.ts';
import { checkLinks, checkOnMap, copyScene, type Scene, unknownCreature } from './scene.ts';
import { type Creature, creatureSchema } from './schema/creature.ts';
import type { Settings } from './schema/settings.ts';
import { id as idSchema, name as nameSchema } from './schema/values.ts';
import { inFull, quote, unknownWord } from './words.ts';

const NOTHING = batch([]);

const hasTraveller = ({ creatures, lights }: Scene, id: string): boolean =>
  creatures.some((one) => one.id === id) || lights.some((one) => one.carriedBy && one.id === id);

export function checkMapCount(count: number): void {
  if (count > LIMITS.maps) throw new InputError(`The campaign has ${count} maps; the limit is ${LIMITS.maps}.`);
}

export function checkOneMapEach(maps: readonly CampaignMap[]): void {
  const homes = new Map<string, CampaignMap>();
  for (const map of maps) {
    for (const { id } of map.scene.creatures) {
      const other = homes.get(id);
      if (other)
        throw new InputError(`The creature ${quote(id)} is on two maps, ${quote(other.id)} and ${quote(map.id)}.`);
      homes.set(id, map);
    }
  }
}

/** Applies edits to a campaign in place. A refused edit throws an InputError and leaves all maps as they were. */
export class EditableCampaign implements CampaignData {
  #name: string | undefined;
  #maps: readonly CampaignMap[];
  readonly #checkNames: NameCheck;
  readonly #editables = new WeakMap<Scene, EditableScene>();
  readonly #listeners = new Set<(map: string, edit: Edit) => void>();
  /** By map, what the edit under way has done there. */
  #made = new Map<string, Edit[]>();

  /** Takes the scenes over. */
  constructor({ name, maps }: CampaignData, checkNames: NameCheck) {
    this.#name = name;
    this.#maps = maps;
    this.#checkNames = checkNames;
  }

  get name(): string | undefined {
    return this.#name;
  }

  /** In their order. Change them through `apply` alone. */
  get maps(): readonly CampaignMap[] {
    return this.#maps;
  }

  /** @internal */
  get creatures(): Creature[] {
    return this.#maps.flatMap(({ scene }) => scene.creatures);
  }

  map(id: string): CampaignMap {
    const map = this.#maps.find((one) => one.id === id);
    if (!map)
      throw new InputError(
        unknownWord(
          'map',
          String(id),
          this.#maps.map((one) => one.id),
        ),
      );
    return map;
  }

  /** The map that a creature is on. */
  mapOf(creatureId: string): CampaignMap | undefined {
    return this.#maps.find(({ scene }) => scene.creatures.some(({ id }) => id === creatureId));
  }

  /** @internal For looking things up and hearing of changes; never apply edits to it. */
  editable(map: string): EditableScene {
    const { scene } = this.map(map);
    const isAway = (id: string): boolean =>
      this.#maps.some((other) => other.scene !== scene && hasTraveller(other.scene, id));
    const isElsewhere = (id: string): boolean =>
      this.#maps.some((other) => other.scene !== scene && this.#hasMovable(other, id));
    const editable = this.#editables.get(scene) ?? new EditableScene(scene, this.#checkNames, { isAway, isElsewhere });
    this.#editables.set(scene, editable);
    return editable;
  }

  /** @internal After an edit, hears what it came to on each map that it changed. */
  subscribe(listener: (map: string, edit: Edit) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  /** Gives the edit that undoes this one. One that names no map is made where its item is, or else on the first. */
  apply(edit: Edit): Edit {
    const made = new Map<string, Edit[]>();
    this.#made = made;
    const inverse = this.#apply(edit);
    for (const [map, edits] of made) for (const listener of this.#listeners) listener(map, batch(edits));
    return inverse;
  }

  #apply(edit: Edit): Edit {
    if (edit.type === 'batch' && Array.isArray(edit.edits))
      return this.#inTurn(edit.edits, (inner) => this.#apply(inner));
    if (edit.type === 'add-map') return this.#addMap(edit.map, edit.scene, edit.index);
    if (edit.type === 'travel') return this.#travel(edit);
    const map = this.#homeOf(edit);
    switch (edit.type) {
      case 'remove-map':
        return this.#removeMap(map);
      case 'move-map':
        return this.#moveMap(map, edit.index);
      case 'rename':
        return this.#rename(edit.name);
      case 'configure':
        return this.#configure(map, edit);
      case 'remove': {
        const isGone = !edit.keepMemory && this.editable(map.id).partOf(edit.id) === 'creatures';
        if (!isGone) return this.#make(map.id, edit);
        const edits = [...this.#forgetting([edit.id], map), { ...edit, map: map.id }];
        return this.#inTurn(edits, (one) => this.#make(one.map as string, one));
      }
      default:
        return this.#change(map, edit);
    }
  }

  #hasMovable(map: CampaignMap, id: string): boolean {
    const part = this.editable(map.id).partOf(id);
    return part === 'creatures' || part === 'lights';
  }

  /** An edit of a creature or a light follows it, to whichever map it has gone since. */
  #homeOf(edit: Edit): CampaignMap {
    const named = this.map(edit.map ?? this.#maps[0].id);
    const id =
      edit.type === 'add'
        ? (edit.item as { carriedBy?: string } | undefined)?.carriedBy
        : 'id' in edit
          ? edit.id
          : undefined;
    if (
      id === undefined ||
      (edit.map !== undefined && (edit.type === 'remember' || this.editable(named.id).partOf(id)))
    )
      return named;
    const anywhere = (map: CampaignMap): unknown =>
      edit.map === undefined ? this.editable(map.id).partOf(id) : this.#hasMovable(map, id);
    return this.#maps.find(({ scene }) => hasTraveller(scene, id)) ?? this.#maps.find(anywhere) ?? named;
  }

  #travel({ id, map, cell, indexes = [] }: Extract<Edit, { type: 'travel' }>): Edit {
    const [from, to] = [this.mapOf(id), this.map(map)];
    if (!from) throw new InputError(unknownCreature(id, this));
    if (from === to) return this.#make(map, { type: 'update', id, set: { cell } });
    const { creatures, lights } = from.scene;
    const creature = this.editable(from.id).creature(id);
    const carried = lights.filter(({ carriedBy }) => carriedBy === id);
    const places = [creatures.indexOf(creature), ...carried.map((light) => lights.indexOf(light))];
    const arriving = checkShape(creatureSchema, { ...creature, cell }, quote(id));
    checkOnMap(arriving, to.scene.settings.grid);
    checkCount('creatures', to.scene.creatures.length + 1);
    checkCount('lights', to.scene.lights.length + carried.length);
    const unrename = this.#apply(batch([creature, ...carried].flatMap((item) => this.#makingWay(to, item.id))));
    this.#make(from.id, { type: 'remove', id, keepMemory: true });
    this.#make(map, { type: 'add', part: 'creatures', item: arriving, index: indexes.at(0) });
    carried.forEach((item, place) =>
      this.#make(map, { type: 'add', part: 'lights', item, index: indexes.at(place + 1) }),
    );
    return batch([{ type: 'travel', id, map: from.id, cell: creature.cell, from: map, indexes: places }, unrename]);
  }

  /** A sconce that has a traveller's id gives it up. The new one follows from the maps alone, as a journal is replayed. */
  #makingWay({ id: map }: CampaignMap, id: string): Edit[] {
    const there = this.editable(map);
    const part = there.partOf(id);
    if (!part) return [];
    if (part === 'creatures')
      throw new InputError(`The id ${quote(id)} is that of a light and of a creature. Give one another.`);
    let number = 2;
    const renamed = (): string => `${id.slice(0, 190)}-${number}`;
    while (there.partOf(renamed()) || this.#maps.some(({ scene }) => hasTraveller(scene, renamed()))) number++;
    return [
      { type: 'remove', id, map },
      { type: 'add', part, item: { ...there.get(part, id), id: renamed() }, map } as Edit,
    ];
  }

  #inTurn<Step>(steps: readonly Step[], make: (step: Step) => Edit): Edit {
    const inverses: Edit[] = [];
    try {
      for (const step of steps) inverses.push(make(step));
    } catch (error) {
      for (const inverse of inverses.reverse()) this.#apply(inverse);
      throw error;
    }
    return batch(inverses.reverse());
  }

  #make(map: string, edit: Edit): Edit {
    const inverse = this.editable(map).apply(edit);
    if (isEmpty(inverse)) return inverse;
    if (!this.#made.get(map)?.push(edit)) this.#made.set(map, [edit]);
    return onMap(map, inverse);
  }

  #change(map: CampaignMap, edit: Edit): Edit {
    const inverse = this.#make(map.id, edit);
    const fields = edit.type === 'add' ? edit.item : edit.type === 'update' ? edit.set : {};
    try {
      if ('link' in fields) checkLinks(this.#maps.flatMap(({ scene }) => scene.pins));
    } catch (error) {
      this.#apply(inverse);
      throw error;
    }
    return inverse;
  }

  #configure(map: CampaignMap, edit: Extract<Edit, { type: 'configure' }>): Edit {
    const inverse = this.#makeConfigure(map, edit);
    const set = sharedPart(edit.set);
    if (Object.keys(set).length === 0) return inverse;
    for (const other of this.#maps) {
      try {
        if (other !== map) this.#makeConfigure(other, { type: 'configure', set });
      } catch (error) {
        this.#apply(inverse);
        throw error instanceof InputError
          ? new InputError(`On the map ${quote(nameOfMap(other))}: ${error.message}`)
          : error;
      }
    }
    return inverse;
  }

  /** A change of the rules that takes a name away is no slip in the item that has that name. */
  #makeConfigure(map: CampaignMap, edit: Edit): Edit {
    try {
      return this.#make(map.id, edit);
    } catch (error) {
      const used =
        error instanceof InputError && /^(creatures|lights)\[\d+\][^:]*: unknown (\w+ "[^"]*")/.exec(error.message);
      throw used ? new InputError(`Some ${used[1]} still have the ${used[2]}. Take it from them first.`) : error;
    }
  }

  /** The edits after which no other map holds a memory of some creatures. */
  #forgetting(ids: readonly string[], home: CampaignMap): Edit[] {
    return this.#maps
      .filter((map) => map !== home)
      .flatMap((map) => ids.map((id) => onMap(map.id, forgetAll(memoryOf(map.scene), id))))
      .filter((edit) => !isEmpty(edit));
  }

  #addMap(id: string, from: Scene, index = Infinity): Edit {
    checkShape(idSchema, id, 'map');
    checkMapCount(this.#maps.length + 1);
    if (this.#maps.some((map) => map.id === id)) throw new InputError(`A map already has the id ${quote(id)}.`);
    const settings = { ...ownPart(from.settings), ...sharedPart(this.#maps[0].scene.settings) } as Settings;
    const scene = { ...copyScene(from), settings };
    const maps = this.#maps.toSpliced(index, 0, { id, scene });
    if (maps.reduce((cells, map) => cells + map.scene.terrain.length, 0) > LIMITS.campaignCells) {
      throw new InputError(`The campaign would have more cells than the limit of ${inFull(LIMITS.campaignCells)}.`);
    }
    this.#checkNames(scene);
    checkOneMapEach(maps);
    checkLinks(maps.flatMap((map) => map.scene.pins));
    this.#maps = maps;
    return { type: 'remove-map', map: id };
  }

  #removeMap(map: CampaignMap): Edit {
    if (this.#maps.length === 1) throw new InputError('A campaign needs at least one map.');
    const { id, scene } = map;
    const recall = this.#apply(
      batch(
        this.#forgetting(
          scene.creatures.map((creature) => creature.id),
          map,
        ),
      ),
    );
    const index = this.#maps.indexOf(map);
    this.#maps = this.#maps.toSpliced(index, 1);
    this.#made.delete(id);
    return batch([{ type: 'add-map', map: id, scene, index }, recall]);
  }

  #moveMap(map: CampaignMap, index: number): Edit {
    const before = this.#maps.indexOf(map);
    this.#maps = this.#maps.toSpliced(before, 1).toSpliced(Math.max(0, index), 0, map);
    return this.#maps[before] === map ? NOTHING : { type: 'move-map', map: map.id, index: before };
  }

  /** A lone scene has one name, which is its map's. */
  #rename(name: string | null): Edit {
    const before = this.#name;
    if (before === undefined && this.#maps.length === 1) return this.#apply({ type: 'configure', set: { name } });
    this.#name = checkShape(nameSchema.nullable(), name, 'name') ?? undefined;
    return before === this.#name ? NOTHING : { type: 'rename', name: before ?? null };
  }
}
