import { idPrefix } from './references.ts';
import { PARTS, type Part, type Scene } from './scene.ts';

export interface Place {
  readonly part: Part;
  index: number;
}

/** Finds items by id. A stored index is only a hint, so that removing one item does not renumber all later ones. */
export class Directory {
  readonly #scene: Scene;
  readonly #places = new Map<string, Place>();
  readonly #lastNumber: Record<Part, number> = { walls: 0, lights: 0, zones: 0, creatures: 0 };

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
