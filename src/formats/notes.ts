import { counted } from './text.ts';

/** The sentences of a report, in the order in which they first came up. */
export class Notes {
  /** Null for a sentence that takes no count. */
  readonly #counts = new Map<string, number | null>();

  say(sentence: string): void {
    this.#counts.set(sentence, null);
  }

  /** Adds to the figure that starts a sentence. `counted` explains how to write the phrase. */
  count(phrase: string, more = 1): void {
    if (more > 0) this.#counts.set(phrase, (this.#counts.get(phrase) ?? 0) + more);
  }

  sentence(phrase: string): string {
    const count = this.#counts.get(phrase);
    return count ? counted(count, phrase) : phrase;
  }

  sentences(): string[] {
    return Array.from(this.#counts.keys(), (phrase) => this.sentence(phrase));
  }
}
