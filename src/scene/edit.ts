import type { Sheet } from './memory/sheet.ts';
import type { Items, Part, Picture } from './scene.ts';
import type { Grid, Settings } from './schema/settings.ts';
import type { Box, Run } from './space.ts';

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

/** The only way in which a scene changes. Edits are plain data, and applying one gives its inverse. */
export type Edit =
  | { [P in Part]: { type: 'add'; part: P; item: Partial<Items[P]>; index?: number } }[Part]
  | { type: 'update'; id: string; set: ItemPatch }
  | { type: 'remove'; id: string }
  | { type: 'paint'; runs: readonly Run[]; solid: boolean }
  | { type: 'configure'; set: SettingsPatch }
  | { type: 'picture'; picture: Picture | null }
  | { type: 'resize'; margins: Margins; solid?: boolean }
  | { type: 'remember'; id: string; gain: readonly Sheet[]; lose: readonly Sheet[] }
  | { type: 'batch'; edits: readonly Edit[] };

export type ItemChange = { [P in Part]: { part: P; before?: Items[P]; after?: Items[P] } }[Part];

/**
 * What an edit did, for those who keep something derived from the scene. After `everything`, they start again.
 * Nothing is derived from memory, so a change of it is not told.
 */
export type Change =
  | ItemChange
  | { part: 'terrain'; box: Box }
  | { part: 'settings'; before: Settings; after: Settings }
  | { part: 'picture' }
  | { part: 'everything' };

export const batch = (edits: readonly Edit[]): Edit => ({ type: 'batch', edits });

/** The edits within any batches, in order. */
export const flattened = (edit: Edit): Edit[] => (edit.type === 'batch' ? edit.edits.flatMap(flattened) : [edit]);

/** Whether an inverse shows that its edit changed nothing. */
export const isEmpty = (edit: Edit): boolean => edit.type === 'batch' && edit.edits.every(isEmpty);
