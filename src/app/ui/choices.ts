export interface Choice<Value extends string> {
  readonly value: Value;
  readonly label: string;
}

/** A stored word as people read it: `secret-door` is "Secret door". */
export const spoken = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).replaceAll('-', ' ');

export function choicesOf<Word extends string>(words: readonly Word[]): Choice<Word>[] {
  return words.map((value) => ({ value, label: spoken(value) }));
}
