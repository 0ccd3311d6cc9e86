/** The values that a map holds. They may count up or down, and `worst` always means unlit or unseen. */
export interface Scale {
  readonly worst: number;
  readonly best: number;
  /** The values that a legend lists, from worst to best. */
  readonly legend: readonly number[];
  /** In the ruleset's words: "Dim", "60%", "Obscured 2". */
  label(value: number): string;
}

/** A scale with a word for each value, counting up from 0 at the worst. */
export function wordScale(words: readonly string[]): Scale {
  return { worst: 0, best: words.length - 1, legend: words.map((_, value) => value), label: (value) => words[value] };
}

/** 1 where a higher value is a better one, and else -1. */
export const upwardOf = ({ best, worst }: Scale): number => Math.sign(best - worst);

/** How many steps a value lies above the worst. */
export const stepsOf = ({ worst }: Scale, value: number): number => Math.abs(value - worst);

export const valueAtStep = (scale: Scale, steps: number): number => scale.worst + upwardOf(scale) * steps;

/** A value's place on its scale, from 0 at the worst to 1 at the best. */
export const gradeOf = (scale: Scale, value: number): number => stepsOf(scale, value) / stepsOf(scale, scale.best);

export const isBetter = (scale: Scale, value: number, than: number): boolean =>
  stepsOf(scale, value) > stepsOf(scale, than);

export const isAtLeast = (scale: Scale, value: number, level: number): boolean => !isBetter(scale, level, value);
