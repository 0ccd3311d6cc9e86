import { signal } from '@preact/signals';
import {
  capitalized,
  type CreatureKind,
  KIND_FIELDS,
  MONSTERS,
  packsLackedFor,
  packsNeededBy,
  Ruleset,
  rulesOf,
} from '../../rules/index.ts';
import { batch, type Creature, type Edit, nameOf, type Pack } from '../../scene/index.ts';
import { figure, spoken } from '../../ui/index.ts';
import { Editor, keepsSecrets } from '../core/index.ts';
import { keptCreatures } from '../core/items/shelves.ts';

export interface ListedKind {
  readonly kind: CreatureKind;
  readonly group: 'Kept' | 'Ancestry' | 'Monster';
  /** The user's packs where it comes from. */
  readonly packs?: readonly Pack[];
}

/** What the Creature tool places. Until one is picked, that is the game's first ancestry. */
export const picked = signal<ListedKind | null>(null);

/** The GM's own kinds first, and then the game's. */
export const offersFor = (editor: Editor): ListedKind[] => [
  ...(keepsSecrets(editor)
    ? []
    : Array.from(keptCreatures.all.values(), ({ packs, ...kind }): ListedKind => ({ kind, group: 'Kept', packs }))),
  ...rulesOf(editor.scene.settings).ancestries.map(
    (kind): ListedKind => ({ kind, group: 'Ancestry', packs: editor.scene.settings.packs }),
  ),
  ...MONSTERS.map((kind): ListedKind => ({ kind, group: 'Monster' })),
];

/** The edit that gives the campaign the packs that it lacks for an offer's kind. */
export function providingFor({ scene: { settings } }: Editor, { kind, packs = [] }: ListedKind): Edit {
  const lacked = packsLackedFor(kind, packs, settings);
  return lacked.length > 0 ? { type: 'configure', set: { packs: [...(settings.packs ?? []), ...lacked] } } : batch([]);
}

/** Its senses in a line, or nothing for ordinary eyes. */
export function sensesOf({ trait, senses = {} }: Pick<Creature, 'trait' | 'senses'>, rules: Ruleset): string {
  const held = [...rules.senses.senses.values()]
    .filter(({ id }) => senses[id])
    .sort((a, b) => Number(a.ranged) - Number(b.ranged))
    .map(({ id, name }) => capitalized(name) + (senses[id] === true ? '' : ` ${figure(Number(senses[id]))} ft`));
  return [trait && spoken(trait), ...held].filter(Boolean).join(', ');
}

/** Its size, senses and Perception in a line. */
export function summaryOf(kind: CreatureKind, rules: Ruleset): string {
  const { size, conditions = [], perception } = kind;
  const parts = [
    spoken(size),
    sensesOf(kind, rules),
    ...conditions.map(spoken),
    perception !== undefined && `Perception ${perception}`,
  ];
  return parts.filter(Boolean).join(' · ');
}

/** Puts a kind on the shelf or, by `undefined`, takes it off, with a way back. */
export function keep({ notices, scene }: Editor, name: string, kind: CreatureKind | undefined): void {
  const packs = kind ? packsNeededBy(kind, scene.settings.packs) : [];
  const before = keptCreatures.all.get(name);
  keptCreatures.put(name, kind && { ...kind, ...(packs.length > 0 && { packs }) }, notices);
  const fate = kind ? `is kept for every campaign${before ? ', in place of the last one' : ''}` : 'is no longer kept';
  notices.show(`${name} ${fate}.`, { action: { label: 'Undo', run: () => keptCreatures.put(name, before, notices) } });
}

export function kindLike(creature: Creature): CreatureKind {
  const fields = Object.entries(creature).filter(([field]) => Object.hasOwn(KIND_FIELDS, field));
  return { ...Object.fromEntries(fields), size: creature.size, name: nameOf(creature).replace(/ \d+$/, '') };
}
