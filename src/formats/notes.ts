import { counted } from '../scene/index.ts';

const FORMS = /\{(?:([^|}]*)\|)?([^}]*)\}/g;

/** The sentences of a report, in the order in which they first came up. */
export class Notes {
  /** Null for a sentence that takes no count. */
  readonly #counts = new Map<string, number | null>();

  say(sentence: string): void {
    this.#counts.set(sentence, null);
  }

  /** Adds to the figure that starts a sentence. In the phrase, `{s}` marks a plural ending and `{is|are}` gives both forms. */
  count(phrase: string, more = 1): void {
    if (more > 0) this.#counts.set(phrase, (this.#counts.get(phrase) ?? 0) + more);
  }

  sentence(phrase: string): string {
    const count = this.#counts.get(phrase);
    return count ? counted(count, phrase.replace(FORMS, '$1'), phrase.replace(FORMS, '$2')) : phrase;
  }

  sentences(): string[] {
    return Array.from(this.#counts.keys(), (phrase) => this.sentence(phrase));
  }
}
