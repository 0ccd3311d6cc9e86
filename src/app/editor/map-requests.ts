import { signal } from '@preact/signals';
import type { Box, Point } from '../../scene/index.ts';

export interface MapRequest {
  readonly shape: 'point' | 'box';
  readonly hint: string;
  readonly answer: (box: Box | null) => void;
}

/** Questions that the user answers on the map, one at a time. Each gives null if the user backs out. */
export class MapRequests {
  readonly pending = signal<MapRequest | null>(null);

  /** Asks for one click, and gives its place in cells, unsnapped. */
  async point(hint: string): Promise<Point | null> {
    const box = await this.#ask('point', hint);
    return box && [box.minX, box.minY];
  }

  /** Asks for a dragged box. */
  box(hint: string): Promise<Box | null> {
    return this.#ask('box', hint);
  }

  withdraw(): void {
    this.pending.peek()?.answer(null);
  }

  #ask(shape: MapRequest['shape'], hint: string): Promise<Box | null> {
    this.withdraw();
    return new Promise((resolve) => {
      const answer = (box: Box | null): void => {
        this.pending.value = null;
        resolve(box);
      };
      this.pending.value = { shape, hint, answer };
    });
  }
}
