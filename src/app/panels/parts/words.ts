import type { Choice } from '../../ui/index.ts';

/** A stored word as people read it: `secret-door` is "Secret door". */
export const spoken = (word: string): string => word.charAt(0).toUpperCase() + word.slice(1).replaceAll('-', ' ');

export function choicesOf<Word extends string>(words: readonly Word[]): Choice<Word>[] {
  return words.map((value) => ({ value, label: spoken(value) }));
}

export const figure = (value: number): string => value.toLocaleString('en-US', { maximumFractionDigits: 2 });

/** Short enough for a field, and in a form that the field reads back. */
export const trimmed = (value: number): number => Number(value.toFixed(2));
