import { z } from 'zod';
import { batch, type Change, type Edit, isEmpty, type Margins, type SettingsPatch } from './edit.ts';
import { checkShape, InputError } from './input-error.ts';
import { checkCount } from './limits.ts';
import { changeMemory, forgetAll, memoryOf } from './memory/memory.ts';
import { checkSheets } from './memory/sheet.ts';
import { paintGround } from './painted-ground.ts';
import { resized } from './resize.ts';
import {
  checkOnMap,
  idPrefix,
  type Item,
  ITEM_SCHEMAS,
  type Items,
  itemsOf,
  type Part,
  PARTS,
  type Scene,
  unknownCreature,
} from './scene.ts';
import type { Creature } from './schema/creature.ts';
import type { Light } from './schema/light.ts';
import type { Pin } from './schema/pin.ts';
import { groundKindSchema, settingsSchema } from './schema/settings.ts';
import type { Run } from './space.ts';
import { boxOfRuns, paintTerrain } from './terrain.ts';
import { quote, unknownWord } from './words.ts';

/** Throws if the settings, or the items given with them, use a name that the rules do not know. */
export type NameCheck = (scene: Pick<Scene, 'settings'> & Partial<Pick<Scene, Part>>) => void;

const EDIT_TYPES = [
  'add',
  'update',
  'remove',
  'paint',
  'ground',
  'configure',
  'picture',
  'resize',
  'remember',
  'batch',
];
const NOTHING = batch([]);
const runsSchema = z.array(z.tuple([z.int(), z.int(), z.int()]));

const marginsSchema = z.strictObject({ left: z.int(), top: z.int(), right: z.int(), bottom: z.int() });

/** An edit from plain JavaScript may lack a field that its type requires. */
function given<Value>(value: Value, field: string): Value {
  if (value === undefined || value === null) throw new InputError(`${field}: is missing from the edit`);
  return value;
}

/** What a map of a campaign knows of the ids on the others. */
interface OtherMaps {
  /** It is that of a creature there, or of a light that one carries. */
  isAway(id: string): boolean;
  /** It is that of any creature or light there. */
  isElsewhere(id: string): boolean;
}

const NO_OTHER_MAPS: OtherMaps = { isAway: () => false, isElsewhere: () => false };

/** Applies edits to a scene in place. A refused edit throws an InputError and leaves the scene as it was. */
export class EditableScene {
  readonly scene: Scene;
  readonly #checkNames: NameCheck;
  readonly #listeners = new Set<(change: Change) => void>();
  readonly otherMaps: OtherMaps;
  #directory: Directory | undefined;

  constructor(scene: Scene, checkNames: NameCheck, otherMaps = NO_OTHER_MAPS) {
    this.scene = scene;
    this.#checkNames = checkNames;
    this.otherMaps = otherMaps;
  }

  /** Calls the listener after each change, until the returned function is called. */
  subscribe(listener: (change: Change) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  partOf(id: string): Part | undefined {
    return this.#ids.find(id)?.part;
  }

  get<P extends Part>(part: P, id: string): Items[P] | undefined {
    const place = this.#ids.find(id);
    return place?.part === part ? itemsOf(this.scene, part)[place.index] : undefined;
  }

  creature(id: string): Creature {
    const creature = this.get('creatures', id);
    if (!creature) throw new InputError(unknownCreature(id, this.scene));
    return creature;
  }

  /** Give an added item its id from here when the edit will also be applied to another copy of the scene. */
  freshId(part: Part): string {
    let id = this.#ids.freshId(part);
    while ((part === 'creatures' || part === 'lights') && this.otherMaps.isElsewhere(id)) id = this.#ids.freshId(part);
    return id;
  }

  /** Gives the edit that undoes this one. */
  apply(edit: Edit): Edit {
    switch (edit.type) {
      case 'add':
        return this.#add(edit.part, given(edit.item, 'item'), edit.index);
      case 'update':
        return this.#update(edit.id, given(edit.set, 'set'));
      case 'remove':
        return this.#remove(edit.id, edit.keepMemory);
      case 'paint':
        return this.#paint(checkShape(runsSchema, edit.runs, 'runs'), given(edit.solid, 'solid'));
      case 'ground': {
        const kind = checkShape(groundKindSchema.nullable(), edit.kind, 'kind');
        const undo = paintGround(this.scene, { ...edit, kind, runs: checkShape(runsSchema, edit.runs, 'runs') });
        if (undo.length > 0) this.#announce({ part: 'ground', box: boxOfRuns(undo.flatMap(({ runs }) => runs)) });
        return batch(undo);
      }
      case 'configure':
        return this.#configure(given(edit.set, 'set'));
      case 'picture': {
        const { picture } = this.scene;
        this.scene.picture = edit.picture;
        this.#announce({ part: 'picture' });
        return { type: 'picture', picture };
      }
      case 'resize':
        return this.#resize(checkShape(marginsSchema, edit.margins, 'margins'), edit.solid ?? false);
      case 'remember': {
        const [gain, lose] = [checkSheets(edit.gain, 'gain'), checkSheets(edit.lose, 'lose')];
        if (!this.get('creatures', edit.id) && !this.otherMaps.isAway(edit.id)) this.creature(edit.id);
        return changeMemory(this.scene, edit.id, gain, lose);
      }
      case 'batch':
        return this.#applyAll(given(edit.edits, 'edits'));
      default:
        throw new InputError(unknownWord('edit', String((edit as { type: unknown }).type), EDIT_TYPES));
    }
  }

  // Built on first use: a scene that is lit once and never edited needs no index.
  get #ids(): Directory {
    this.#directory ??= new Directory(this.scene);
    return this.#directory;
  }

  #announce(change: Change): void {
    for (const listener of this.#listeners) listener(change);
  }

  #locate(id: string): Place {
    const place = this.#ids.find(id);
    if (!place) throw new InputError(`Nothing in the scene has the id ${quote(String(id))}.`);
    return place;
  }

  #check(part: Part, fields: object, id: string): Item {
    const item = checkShape(ITEM_SCHEMAS[part], fields, quote(id));
    if (part === 'creatures' || part === 'pins') checkOnMap(item as Creature | Pin, this.scene.settings.grid);
    const { carriedBy } = item as Light;
    if (carriedBy !== undefined) this.creature(carriedBy);
    this.#checkNames({ settings: this.scene.settings, [part]: [item] });
    return item;
  }

  #add(part: Part, fields: Partial<Item>, index = Infinity): Edit {
    if (!PARTS.includes(part)) throw new InputError(unknownWord('part', String(part), PARTS));
    const items = itemsOf(this.scene, part);
    checkCount(part, items.length + 1);
    const id = fields.id ?? this.freshId(part);
    if (this.#ids.find(id) || (part === 'creatures' && this.otherMaps.isAway(id)))
      throw new InputError(`The id ${quote(id)} is already in use.`);
    const after = this.#check(part, patched({ id }, { ...fields, id }), id);
    const place = { part, index: Math.max(0, Math.min(Math.trunc(index) || 0, items.length)) };
    items.splice(place.index, 0, after);
    this.#ids.enter(id, place);
    this.#announce({ part, after } as Change);
    return { type: 'remove', id };
  }

  #update(id: string, set: object): Edit {
    const { part, index } = this.#locate(id);
    const items = itemsOf(this.scene, part);
    const before = items[index];
    const after = this.#check(part, patched(before, set), id);
    if (after.id !== id) throw new InputError(`The id of ${quote(id)} cannot be changed.`);
    const undo = undoPatch(before, after, Object.keys(set));
    if (!undo) return NOTHING;
    items[index] = after;
    this.#announce({ part, before, after } as Change);
    return { type: 'update', id, set: undo };
  }

  #remove(id: string, keepMemory = false): Edit {
    const { part } = this.#locate(id);
    // What a creature carries and remembers goes with it.
    const carried = part === 'creatures' ? this.scene.lights.filter((light) => light.carriedBy === id) : [];
    const belongings = carried.map((light) => this.#remove(light.id)).reverse();
    const recall = keepMemory || part !== 'creatures' ? NOTHING : this.apply(forgetAll(memoryOf(this.scene), id));
    if (!isEmpty(recall)) belongings.push(recall);
    const { index } = this.#locate(id);
    const [before] = itemsOf(this.scene, part).splice(index, 1);
    this.#ids.forget(id);
    this.#announce({ part, before } as Change);
    const restore = { type: 'add', part, item: before, index } as Edit;
    return belongings.length === 0 ? restore : batch([restore, ...belongings]);
  }

  #paint(runs: readonly Run[], solid: boolean): Edit {
    const changed = paintTerrain(this.scene, runs, solid);
    if (changed.length === 0) return NOTHING;
    this.#announce({ part: 'terrain', box: boxOfRuns(changed) });
    return { type: 'paint', runs: changed, solid: !solid };
  }

  #configure(set: SettingsPatch): Edit {
    const before = this.scene.settings;
    const grid = patched(before.grid, set.grid ?? {});
    const after = checkShape(settingsSchema, { ...patched(before, set), grid });
    if (undoPatch(before.grid, after.grid, ['width', 'height'])) {
      throw new InputError('Only a "resize" edit changes the size of the map.');
    }
    this.#checkNames({ ...this.scene, settings: after });
    const undo = undoPatch(before, after, Object.keys(set));
    if (!undo) return NOTHING;
    this.scene.settings = after;
    this.#announce({ part: 'settings', before, after });
    return { type: 'configure', set: undo };
  }

  #resize(margins: Margins, solid: boolean): Edit {
    const { left, top, right, bottom } = margins;
    if (!(left || top || right || bottom)) return NOTHING;
    const { scene, lost, lostGround } = resized(this.scene, margins, solid);
    Object.assign(this.scene, scene);
    this.#announce({ part: 'everything' });
    return batch([
      { type: 'resize', margins: { left: -left, top: -top, right: -right, bottom: -bottom } },
      { type: 'paint', runs: lost, solid: true },
      ...lostGround,
    ]);
  }

  #applyAll(edits: readonly Edit[]): Edit {
    const inverses: Edit[] = [];
    try {
      for (const edit of edits) inverses.push(this.apply(edit));
    } catch (error) {
      for (const inverse of inverses.reverse()) this.apply(inverse);
      throw error;
    }
    return batch(inverses.reverse());
  }
}

interface Place {
  readonly part: Part;
  index: number;
}

/** Finds items by id. A stored index is only a hint, so that removing one item does not renumber all later ones. */
class Directory {
  readonly #scene: Scene;
  readonly #places = new Map<string, Place>();
  readonly #lastNumber: Record<Part, number> = { walls: 0, lights: 0, zones: 0, creatures: 0, pins: 0 };

  constructor(scene: Scene) {
    this.#scene = scene;
    for (const part of PARTS) scene[part].forEach(({ id }, index) => this.#places.set(id, { part, index }));
  }

  find(id: string): Place | undefined {
    const place = this.#places.get(id);
    if (!place) return undefined;
    const items = this.#scene[place.part];
    // The item has moved by no more than the number of removals and insertions since the hint was right.
    for (let drift = 0; items[place.index]?.id !== id; drift++) {
      if (items[place.index - drift]?.id === id) place.index -= drift;
      else if (items[place.index + drift]?.id === id) place.index += drift;
    }
    return place;
  }

  enter(id: string, place: Place): void {
    this.#places.set(id, place);
  }

  forget(id: string): void {
    this.#places.delete(id);
  }

  /** An id that no item has, and that this directory has not given out before. */
  freshId(part: Part): string {
    for (;;) {
      const id = idPrefix(part) + ++this.#lastNumber[part];
      if (!this.#places.has(id)) return id;
    }
  }
}

type Fields = Record<string, unknown>;

/** The fields of `target` under those of `patch`, less the ones that the patch removes. */
function patched(target: object, patch: object): Fields {
  const result: Fields = { ...target, ...patch };
  for (const [field, value] of Object.entries(patch)) {
    if (value === null || value === undefined) delete result[field];
  }
  return result;
}

/** The patch that turns `after` back into `before`, or null when they agree on all of `fields`. */
function undoPatch(before: object, after: object, fields: readonly string[]): Fields | null {
  const [old, fresh] = [before as Fields, after as Fields];
  const changed = fields.filter((field) => JSON.stringify(old[field]) !== JSON.stringify(fresh[field]));
  return changed.length === 0 ? null : Object.fromEntries(changed.map((field) => [field, old[field] ?? null]));
}
