import type { Scale } from '../ruleset.ts';

/** A scale with a word for each value, counting up from 0 at the worst. */
export function wordScale(words: readonly string[]): Scale {
  return { worst: 0, best: words.length - 1, legend: words.map((_, value) => value), label: (value) => words[value] };
}
