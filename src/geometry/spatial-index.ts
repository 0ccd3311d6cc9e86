import RBush from 'rbush';
import type { Box } from '../scene/index.ts';

interface Entry<Item> extends Box {
  readonly item: Item;
}

/** An rbush over items that are replaced whole. It is built by the first search, as many scenes never need it. */
export class SpatialIndex<Item> {
  readonly #items: () => Iterable<Item>;
  readonly #boxOf: (item: Item) => Box;
  #tree: RBush<Entry<Item>> | undefined;

  /** `items` gives the items as they are now; `boxOf` must give the same box for an item as long as it is held. */
  constructor(items: () => Iterable<Item>, boxOf: (item: Item) => Box) {
    this.#items = items;
    this.#boxOf = boxOf;
  }

  /** The items whose boxes meet this one, if only along an edge. */
  search(box: Box): Item[] {
    this.#tree ??= new RBush<Entry<Item>>(16).load(Array.from(this.#items(), (item) => this.#entry(item)));
    return this.#tree.search(box).map(({ item }) => item);
  }

  /** Call after the items have changed. */
  replace(before: Item | undefined, after: Item | undefined): void {
    if (before) this.#tree?.remove(this.#entry(before), (a, b) => a.item === b.item);
    if (after) this.#tree?.insert(this.#entry(after));
  }

  reset(): void {
    this.#tree = undefined;
  }

  #entry(item: Item): Entry<Item> {
    const { minX, minY, maxX, maxY } = this.#boxOf(item);
    return { minX, minY, maxX, maxY, item };
  }
}
