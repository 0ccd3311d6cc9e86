import { closest } from 'fastest-levenshtein';

/** The spelling that a scene stores for a word as people type it: `Secret Door` is `secret-door`. */
export const plainWord = (typed: string): string =>
  typed
    .trim()
    .toLowerCase()
    .replace(/[\s_]+/g, '-');

/** Quotes users' text for a message: short, and with control characters spelt out. */
export function quote(text: string): string {
  const short = text.length > 60 ? `${text.slice(0, 60)}…` : text;
  return JSON.stringify(short).replace(/\p{Cc}/gu, '?');
}

/** Says that a word does not exist, and which one was probably meant. */
export function unknownWord(what: string, typed: string, known: readonly string[]): string {
  const problem = `unknown ${what} ${quote(typed)}`;
  if (known.length === 0) return `${problem}; there are none`;
  const lowered = known.map((word) => word.toLowerCase());
  const nearest = known[lowered.indexOf(closest(typed.slice(0, 60).toLowerCase(), lowered))];
  return `${problem}; did you mean ${quote(nearest)}?`;
}
