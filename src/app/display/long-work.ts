import { type ReadonlySignal, signal } from '@preact/signals';

/** `share` runs from 0 to 1, and is null for work that cannot tell. */
export type Work = { readonly state: 'running'; readonly share: number | null } | { readonly state: 'stopped' };

/** Work that is over sooner than this shows nothing. */
const SHOWN_AFTER_MS = 500;

/** Tells the user of a frame that is long in coming. */
export class LongWork {
  readonly #shown = signal<Work | null>(null);
  #share: number | null = null;
  #timer: ReturnType<typeof setTimeout> | undefined;

  get shown(): ReadonlySignal<Work | null> {
    return this.#shown;
  }

  get state(): Work['state'] | undefined {
    return this.#shown.peek()?.state;
  }

  begin(): void {
    this.end();
    this.#timer = setTimeout(() => (this.#shown.value = { state: 'running', share: this.#share }), SHOWN_AFTER_MS);
  }

  advance(share: number): void {
    this.#share = share;
    if (this.state === 'running') this.#shown.value = { state: 'running', share };
  }

  end(): void {
    clearTimeout(this.#timer);
    this.#share = null;
    this.#shown.value = null;
  }

  stop(): void {
    this.end();
    this.#shown.value = { state: 'stopped' };
  }
}
