// What comes from another campaign may name a sense, a source or the like that only a user's pack there defines.
import { InputError, type NameCheck, type Pack, type Settings } from '../scene/index.ts';
import { checkNames } from './check-names.ts';
import type { CreatureKind } from './creature-kinds.ts';
import { BUILT_IN_PACKS } from './pack.ts';
import { PLAIN_SETTINGS } from './rules-of.ts';

export function passesNameCheck(scene: Parameters<NameCheck>[0]): boolean {
  try {
    checkNames(scene);
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

const isKnownTo = (packs: readonly Pack[], kind: CreatureKind): boolean =>
  passesNameCheck({
    settings: { ...PLAIN_SETTINGS, packs: [...packs] },
    creatures: [{ ...kind, id: kind.name, cell: [0, 0] }],
  });

/** Those of some packs that a kind cannot do without, with the ones that they extend. */
export function packsNeededBy(kind: CreatureKind, packs: readonly Pack[] = []): Pack[] {
  const fewer = packs.map((_, index) => packs.toSpliced(index, 1)).find((rest) => isKnownTo(rest, kind));
  return fewer ? packsNeededBy(kind, fewer) : [...packs];
}

/** The packs that a scene must gain before it can have a kind from among the packs of `home`. */
export const packsLackedFor = (kind: CreatureKind, home: readonly Pack[], { packs = [] }: Settings): Pack[] =>
  isKnownTo(packs, kind) ? [] : packsBeside(packs, packsNeededBy(kind, home));

/** Foreign packs as they can stand beside a scene's own. One whose id is taken gets another, so that no ruleset changes. */
export function packsBeside(packs: readonly Pack[], foreign: readonly Pack[]): Pack[] {
  const taken = new Set([...BUILT_IN_PACKS, ...packs].map(({ id }) => id));
  const ids = new Map<string | undefined, string>();
  for (const { id } of foreign) {
    let fresh = id;
    for (let number = 2; taken.has(fresh); number++) fresh = `${id}-${number}`;
    taken.add(fresh);
    ids.set(id, fresh);
  }
  return foreign.map((pack) => {
    // A pack that stands in for a built-in one extends that one, and not itself.
    const parent = pack.extends === pack.id ? undefined : ids.get(pack.extends);
    return { ...pack, id: ids.get(pack.id) as string, ...(parent && { extends: parent }) };
  });
}
