const withText = <Item>(item: Item): [string, Item] => [JSON.stringify(item), item];

const byText = <Item>(entries: [string, Item][]): Item[] =>
  entries.sort(([a], [b]) => (a < b ? -1 : Number(a > b))).map(([, item]) => item);

/** Sorts by content, so that a list tells nothing of the scene's order. The items must have their fields in one order. */
export const sorted = <Item>(items: readonly Item[]): Item[] => byText(items.map(withText));

export const sortedBy = <Item>(items: readonly Item[], contentOf: (item: Item) => unknown): Item[] =>
  byText(items.map((item) => [JSON.stringify(contentOf(item)), item]));

/** The same without repeats, which would tell who saw what. */
export const distinct = <Item>(items: readonly Item[]): Item[] => byText([...new Map(items.map(withText))]);
