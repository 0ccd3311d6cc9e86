/** The value of a field whose items do not agree. */
export const MIXED = Symbol('mixed');
export type Mixed = typeof MIXED;

/** The value that all the items have, or MIXED. */
export function common<Item, Value>(items: readonly Item[], valueOf: (item: Item) => Value): Value | Mixed {
  const first = valueOf(items[0]);
  return items.every((item) => valueOf(item) === first) ? first : MIXED;
}
