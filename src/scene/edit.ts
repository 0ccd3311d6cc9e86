import { InputError } from './input-error.ts';
import type { Sheet } from './memory/sheet.ts';
import type { GroundEdit } from './painted-ground.ts';
import type { Items, Part, Picture, Scene } from './scene.ts';
import { pinSchema } from './schema/pin.ts';
import { wallSchema } from './schema/wall.ts';
import { zoneSchema } from './schema/zone.ts';
import type { Grid, Settings } from './schema/settings.ts';
import type { Box, Point, Run } from './space.ts';

/** Fields to replace. `null` removes one, which brings back its default. */
export type Patch<T> = { readonly [Field in keyof T]?: T[Field] | null };

export type ItemPatch = { [P in Part]: Patch<Omit<Items[P], 'id'>> }[Part];
export type SettingsPatch = Patch<Omit<Settings, 'grid'>> & { readonly grid?: Patch<Omit<Grid, 'width' | 'height'>> };

/** Cells to add to each side of the map; negative numbers crop it. */
export interface Margins {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
}

type SceneEdit =
  | { [P in Part]: { type: 'add'; part: P; item: Partial<Items[P]>; index?: number } }[Part]
  | { type: 'update'; id: string; set: ItemPatch }
  /** With `keepMemory`, a creature leaves for another map, and what it remembers of this one waits for it. */
  | { type: 'remove'; id: string; keepMemory?: boolean }
  | { type: 'paint'; runs: readonly Run[]; solid: boolean }
  | GroundEdit
  | { type: 'configure'; set: SettingsPatch }
  | { type: 'picture'; picture: Picture | null }
  | { type: 'resize'; margins: Margins; solid?: boolean }
  | { type: 'remember'; id: string; gain: readonly Sheet[]; lose: readonly Sheet[] };

type CampaignEdit =
  /** A creature goes to another map with what it carries. An inverse has `from`, and their places in the map's lists. */
  | { type: 'travel'; id: string; map: string; cell: Point; from?: string; indexes?: readonly number[] }
  | { type: 'add-map'; map: string; scene: Scene; index?: number }
  | { type: 'remove-map'; map: string }
  | { type: 'move-map'; map: string; index: number }
  | { type: 'rename'; name: string | null };

/**
 * The only way in which a scene or a campaign changes. Edits are plain data, and applying one gives its inverse. In a
 * campaign, `map` says where.
 */
export type Edit =
  ((SceneEdit | CampaignEdit) & { map?: string }) | { type: 'batch'; edits: readonly Edit[]; map?: undefined };

export type ItemChange = { [P in Part]: { part: P; before?: Items[P]; after?: Items[P] } }[Part];

/**
 * What an edit did, for those who keep something derived from the scene. After `everything`, they start again.
 * Nothing is derived from memory, so a change of it is not told.
 */
export type Change =
  | ItemChange
  | { part: 'terrain'; box: Box }
  | { part: 'ground'; box: Box }
  | { part: 'settings'; before: Settings; after: Settings }
  | { part: 'picture' }
  | { part: 'everything' };

export const batch = (edits: readonly Edit[]): Edit => ({ type: 'batch', edits });

/** The edits within any batches, in order. */
export const flattened = (edit: Edit): Edit[] => (edit.type === 'batch' ? edit.edits.flatMap(flattened) : [edit]);

/** The edit as made on one map of a campaign. Any part of it that names its own map keeps that. */
export const onMap = (map: string, edit: Edit): Edit =>
  edit.type === 'batch' ? batch(edit.edits.map((inner) => onMap(map, inner))) : { ...edit, map: edit.map ?? map };

/** Whether an inverse shows that its edit changed nothing. */
export const isEmpty = (edit: Edit): boolean => edit.type === 'batch' && edit.edits.every(isEmpty);

/** A drag sets the same fields again and again, and only the first inverse is needed to undo it all. */
export function isUndoneBy(earlier: Edit | undefined, later: Edit): boolean {
  if (earlier?.type === 'batch' && later.type === 'batch') {
    return (
      earlier.edits.length === later.edits.length && later.edits.every((edit, i) => isUndoneBy(earlier.edits[i], edit))
    );
  }
  if (earlier?.type !== 'update' || later.type !== 'update' || earlier.id !== later.id || earlier.map !== later.map)
    return false;
  return Object.keys(later.set).every((field) => field in earlier.set);
}

const itemIn = (edit: Edit): string | undefined =>
  edit.type === 'add' ? edit.item.id : 'id' in edit ? edit.id : undefined;

/** The fields of things that stay on their map, whose ids mean nothing on another. */
const STAYING = new Set([wallSchema, zoneSchema, pinSchema].flatMap(({ shape }) => Object.keys(shape)));

const keyOfItem = (edit: Edit, id = itemIn(edit)): string => `item ${edit.map} ${id}`;

/** What an edit that is no batch changes: fields, an item, or a part of the scene. A light's place and carrier are one. */
function changedBy(edit: Edit): string[] {
  if (edit.type === 'add' || edit.type === 'remove') return [keyOfItem(edit)];
  if (edit.type === 'remember') return [`memory ${edit.map} ${edit.id}`];
  if (edit.type === 'configure') return Object.keys(edit.set).map((field) => `.${field}`);
  if (edit.type === 'update')
    return Object.keys(edit.set).map(
      (field) => `.${field === 'at' ? 'carriedBy' : field} ${STAYING.has(field) ? keyOfItem(edit) : edit.id}`,
    );
  if (edit.type === 'travel') return ['maps', `place ${edit.id}`, `arrival ${edit.from}`];
  return [edit.type.endsWith('-map') ? 'maps' : `${edit.type} ${edit.map}`];
}

const carrierIn = (edit: Edit): string | undefined =>
  ((edit.type === 'add' ? edit.item : 'set' in edit ? edit.set : {}) as { carriedBy?: string }).carriedBy;

/** What an edit counts on to be where it was. One that another author has moved since would not be. */
function placesFor(edit: Edit): string[] {
  if (edit.type === 'remove-map') return [`arrival ${edit.map}`];
  if (edit.type === 'travel' || edit.type === 'remove') return [`place ${edit.id}`];
  if (edit.type !== 'update') return [];
  return 'cell' in edit.set ? [`place ${edit.id}`] : [`place ${carrierIn(edit)}`];
}

/** Whether two edits of one campaign can both be made, in either order, to the same effect. */
export function areIndependent(one: Edit, other: Edit): boolean {
  const isApart = (these: Edit[], those: Edit[]): boolean => {
    const changed = new Set(these.flatMap(changedBy));
    const needed = (edit: Edit): string[] => [
      ...changedBy(edit),
      'maps',
      `resize ${edit.map}`,
      keyOfItem(edit),
      keyOfItem(edit, carrierIn(edit)),
    ];
    return !those.flatMap(needed).some((thing) => changed.has(thing));
  };
  return isApart(flattened(one), flattened(other)) && isApart(flattened(other), flattened(one));
}

/**
 * A picture that is aligned again takes the map's items with it. What others have done there since would be left behind, and
 * their memory would uncover other parts of the picture.
 */
function checkAlignment(edits: readonly Edit[], others: readonly Edit[]): void {
  const isAligned = ({ type, map }: Edit): boolean =>
    type === 'picture' && edits.some((edit) => edit.type === 'update' && edit.map === map);
  if (edits.filter(isAligned).some(({ map }) => others.some((other) => other.map === map)))
    throw new InputError('Others have played on this map since then. Align the picture again instead.');
}

/** An edit without the fields and items that others have changed, and the names of those for whom it lost any. */
export function sparing(
  whole: Edit,
  others: readonly (readonly [name: string, edits: readonly Edit[]])[],
): { edit: Edit; spared: string[] } {
  if (others.length === 0) return { edit: whole, spared: [] };
  checkAlignment(
    flattened(whole),
    others.flatMap(([, edits]) => edits),
  );
  const owners = new Map(others.flatMap(([name, edits]) => edits.flatMap(changedBy).map((thing) => [thing, name])));
  const spared = new Set<string>();
  const isFree = (thing: string): boolean => {
    const owner = owners.get(thing);
    if (owner !== undefined) spared.add(owner);
    return owner === undefined;
  };
  const edits = flattened(whole).flatMap((edit): Edit[] => {
    if (![keyOfItem(edit), ...placesFor(edit)].every(isFree)) return [];
    if (!('set' in edit)) return [edit];
    const things = changedBy(edit);
    return [{ ...edit, set: Object.fromEntries(Object.entries(edit.set).filter((_, i) => isFree(things[i]))) }];
  });
  return { edit: batch(edits), spared: [...spared] };
}
