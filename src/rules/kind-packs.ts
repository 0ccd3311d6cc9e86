// A kind of creature may have a sense, a trait, a condition or gear that only a user's pack defines.
import { type Creature, InputError, type Pack, type Settings } from '../scene/index.ts';
import { checkNames } from './check-names.ts';
import type { CreatureKind } from './creature-kinds.ts';
import { BUILT_IN_PACKS } from './pack.ts';
import { PLAIN_SETTINGS } from './ruleset.ts';

function isKnownTo(packs: readonly Pack[], kind: CreatureKind): boolean {
  const creature: Creature = { ...kind, id: kind.name, cell: [0, 0] };
  try {
    checkNames({ settings: { ...PLAIN_SETTINGS, packs: [...packs] }, creatures: [creature] });
    return true;
  } catch (error) {
    if (error instanceof InputError) return false;
    throw error;
  }
}

/** Those of some packs that a kind cannot do without, with the ones that they extend. */
export function packsNeededBy(kind: CreatureKind, packs: readonly Pack[] = []): Pack[] {
  const fewer = packs.map((_, index) => packs.toSpliced(index, 1)).find((rest) => isKnownTo(rest, kind));
  return fewer ? packsNeededBy(kind, fewer) : [...packs];
}

/**
 * The packs that a scene must gain before it can have a kind from among the packs of `home`. One whose id is taken gets
 * another, so that no rule of the scene changes.
 */
export function packsLackedFor(kind: CreatureKind, home: readonly Pack[], { packs = [] }: Settings): Pack[] {
  if (isKnownTo(packs, kind)) return [];
  const needed = packsNeededBy(kind, home);
  const taken = new Set([...BUILT_IN_PACKS, ...packs].map(({ id }) => id));
  const ids = new Map<string | undefined, string>();
  for (const { id } of needed) {
    let fresh = id;
    for (let number = 2; taken.has(fresh); number++) fresh = `${id}-${number}`;
    taken.add(fresh);
    ids.set(id, fresh);
  }
  return needed.map((pack) => {
    // A pack that stands in for a built-in one extends that one, and not itself.
    const parent = pack.extends === pack.id ? undefined : ids.get(pack.extends);
    return { ...pack, id: ids.get(pack.id) as string, ...(parent && { extends: parent }) };
  });
}
