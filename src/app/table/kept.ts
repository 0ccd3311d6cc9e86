import type { z } from 'zod';
import { readMessage } from '../../table/index.ts';

/** A value that outlasts a reload. Where the browser refuses storage, it lasts as long as the page. */
export class Kept<Value> {
  readonly #storage: 'localStorage' | 'sessionStorage';
  readonly #key: string;
  readonly #schema: z.ZodType<Value>;
  #latest: Value | null = null;

  constructor(storage: 'localStorage' | 'sessionStorage', name: string, schema: z.ZodType<Value>) {
    this.#storage = storage;
    this.#key = `torchlit-table:${name}`;
    this.#schema = schema;
  }

  read(): Value | null {
    try {
      return readMessage(this.#schema, window[this.#storage].getItem(this.#key) ?? '') ?? this.#latest;
    } catch {
      return this.#latest;
    }
  }

  write(value: Value): void {
    this.#latest = value;
    try {
      window[this.#storage].setItem(this.#key, JSON.stringify(value));
    } catch {
      // `#latest` holds it.
    }
  }
}
