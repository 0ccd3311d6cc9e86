import { z } from 'zod';
import { LIMITS } from '../limits.ts';
import { roundCoordinate } from '../space.ts';
import { inFull, plainWord } from '../words.ts';

/** One of a fixed list of words, in any case. */
export function word<const Words extends readonly [string, ...string[]]>(words: Words): z.ZodType<Words[number]> {
  return z.preprocess((typed) => (typeof typed === 'string' ? plainWord(typed) : typed), z.enum(words));
}

/** A word whose list the rules hold: a ruleset, a source, a piece of gear. */
export const openWord = z.string().min(1).max(100).overwrite(plainWord);

export const id = z.string().min(1).max(200);
export const name = z.string().max(200);
export const color = z
  .string()
  .regex(/^#[0-9a-f]{6}$/i, 'must be a colour such as "#ffb347"')
  .toLowerCase();

const beyondLimit = `must be within the limit of ±${inFull(LIMITS.coordinate)} cells`;
export const coordinate = z
  .number()
  .min(-LIMITS.coordinate, beyondLimit)
  .max(LIMITS.coordinate, beyondLimit)
  .overwrite(roundCoordinate);
export const point = z.tuple([coordinate, coordinate]) as z.ZodType<readonly [x: number, y: number]>;

export const feet = z.number().min(0);
export const seconds = z.number().min(0);
export const spellLevel = z.int().min(0).max(9);

export const AMBIENTS = ['darkest', 'dark', 'dim', 'bright', 'brightest'] as const;
export type Ambient = (typeof AMBIENTS)[number];

/** A ruleset's id to the ambient light in that ruleset's own values. It replaces the word there and nowhere else. */
export const exactAmbient = z.record(z.string(), z.int().min(0).max(100));

export const SIZES = ['tiny', 'small', 'medium', 'large', 'huge', 'gargantuan'] as const;
/** Of a creature or a room. */
export type Size = (typeof SIZES)[number];
