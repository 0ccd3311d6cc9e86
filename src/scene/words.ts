import { distance } from 'fastest-levenshtein';
import type { Point } from './space.ts';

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

export const inFull = (count: number): string => count.toLocaleString('en-US');

/** "1 wall", "1,200 walls". */
export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${inFull(count)} ${count === 1 ? one : many}`;

const MOST_LISTED = 16;

const lettersOf = (word: string): string => word.split('').sort().join('');

/** Whether a single letter is wrong, missing or extra, or two are swapped. */
export function isSlipFor(typed: string, word: string): boolean {
  const edits = distance(typed, word);
  return edits === 1 || (edits === 2 && lettersOf(typed) === lettersOf(word));
}

/** The edits between two words, where two swapped letters are one slip and a part of a name stands for the whole. */
function slipsBetween(typed: string, word: string): number {
  const edits = distance(typed, word);
  if (edits === 2 && isSlipFor(typed, word)) return 1;
  if (typed.length >= 3 && word.includes(typed)) return Math.min(edits, 1.5 + edits / 1000);
  return word.length >= 3 && typed.includes(word) ? 0.6 * edits : edits;
}

/** Says that a word does not exist, and which one was probably meant or, if none is near, which there are. */
export function unknownWord(what: string, typed: string, known: readonly string[]): string {
  const problem = `unknown ${what} ${quote(typed)}`;
  if (known.length === 0) return `${problem}; there are none`;
  const lowered = typed.slice(0, 60).toLowerCase();
  const slips = known.map((word) => slipsBetween(lowered, word.toLowerCase()));
  const fewest = slips.reduce((a, b) => Math.min(a, b));
  const isNear = fewest < 2 || fewest <= lowered.length / 2;
  if (isNear || known.length === 1 || known.length > MOST_LISTED) {
    return `${problem}; did you mean ${quote(known[slips.indexOf(fewest)])}?`;
  }
  return `${problem}; give one of ${known.map(quote).join(', ')}`;
}

/** As people type it, to two decimals. */
export const coordinatesOf = (point: Point): string => point.map((value) => Number(value.toFixed(2))).join(',');
