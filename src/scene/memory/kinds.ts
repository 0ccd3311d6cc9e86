import { LINK_KINDS } from '../schema/pin.ts';
import { GROUND_KINDS } from '../schema/settings.ts';
import { type Ground, groundWith, groundWithout, isSameGround } from './ground.ts';

/** What a cell can be remembered to hold. Ground of no other kind is flagstone, which is not kept. */
export const KEPT_KINDS = [...GROUND_KINDS.filter((kind) => kind !== 'flagstone'), ...LINK_KINDS];
export type KeptKind = (typeof KEPT_KINDS)[number];

/** Where each kind lies, in whole cells. No entry is empty, and with none it is undefined. */
export type Kinds = Readonly<Partial<Record<KeptKind, Ground>>> | undefined;

const NOWHERE: Ground = [];

export function kindsFrom(groundOf: (kind: KeptKind) => Ground | undefined): Kinds {
  let kinds: Partial<Record<KeptKind, Ground>> | undefined;
  for (const kind of KEPT_KINDS) {
    const ground = groundOf(kind);
    if (ground?.length) (kinds ??= {})[kind] = ground;
  }
  return kinds;
}

export const mapKinds = (kinds: Kinds, change: (ground: Ground, kind: KeptKind) => Ground): Kinds =>
  kinds && kindsFrom((kind) => kinds[kind] && change(kinds[kind], kind));

export const isSameKinds = (a: Kinds, b: Kinds): boolean =>
  a === b || KEPT_KINDS.every((kind) => isSameGround(a?.[kind] ?? NOWHERE, b?.[kind] ?? NOWHERE));

/** The first stays the same object if nothing changes. */
function combined(a: Kinds, b: Kinds, combine: (a: Ground, b: Ground) => Ground): Kinds {
  if (!b) return a;
  const kinds = kindsFrom((kind) => combine(a?.[kind] ?? NOWHERE, b[kind] ?? NOWHERE));
  return isSameKinds(kinds, a) ? a : kinds;
}

export const kindsWith = (a: Kinds, b: Kinds): Kinds => combined(a, b, groundWith);
export const kindsWithout = (a: Kinds, b: Kinds): Kinds => a && combined(a, b, groundWithout);

/** A sheet's `kinds`, to be spread into it: one without any has no such field. */
export const kindsField = (kinds: Kinds): { kinds?: Kinds } => (kinds ? { kinds } : {});
