import { type Creature, InputError, nameOf, quote } from '../scene/index.ts';

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A name as it stands in a sentence: "Brenna" and "the ogre" stay, and "fighter" becomes "the fighter". */
export const withArticle = (name: string): string => (/^(?!(the|an?) )\p{Ll}/u.test(name) ? `the ${name}` : name);

export const mentionOf = (creature: Creature): string => withArticle(nameOf(creature));

/** A creature at the start of a sentence. */
export const subjectOf = (creature: Creature): string => capitalized(mentionOf(creature));

/** So many of a row's things: "a torch", "3 torches", "2 jars of glowworms". */
export function amountOf(count: number, name: string): string {
  if (count === 1) return `${/^[aeiou]/i.test(name) ? 'an' : 'a'} ${name}`;
  const [head, ...rest] = name.split(' of ');
  const plural = /(s|x|z|ch|sh)$/i.test(head) ? `${head}es` : `${head.replace(/(?<=[^aeiou])y$/i, 'ie')}s`;
  return `${count} ${[plural, ...rest].join(' of ')}`;
}

/** The name of a row that gives none. */
export const nameFrom = (id: string): string => id.replaceAll('-', ' ');

/** A level of light as it stands in a sentence: "Dim" is "dim light". */
export const asLight = (level: string): string => `${level.toLowerCase().replace(/ light$/, '')} light`;

export const rounded = (value: number): number => Number(value.toFixed(2));

export const BLANK = /\{(\w+)\}/g;

/** A pack's sentence with words in its blanks. What goes in is never searched for blanks again. */
export const filled = (sentence: string, words: Readonly<Record<string, string | number>>): string =>
  capitalized(sentence.replace(BLANK, (blank, key: string) => String(Object.hasOwn(words, key) ? words[key] : blank)));

const MINUTE = 60;
export const HOUR = 60 * MINUTE;
const UNIT_SECONDS: Readonly<Record<string, number>> = { s: 1, m: MINUTE, h: HOUR };
const AMOUNT = /(\d+(?:\.\d+)?|\.\d+) ?(h(?:ours?|rs?)?|m(?:inutes?|ins?)?|s(?:econds?|ecs?)?) ?/gy;

/** Milliseconds are exact, so that many short advances add up to the same as one long one. */
export const toMilliseconds = (seconds: number): number => Math.round(seconds * 1000) / 1000;

/** The seconds in a time such as "45s", "90m", "1.5h" or "1 h 30 min". */
export function parseDuration(text: string): number {
  const typed = text.trim().toLowerCase().replace(/\s+/g, ' ');
  const amounts = [...typed.matchAll(AMOUNT)];
  const seconds = toMilliseconds(
    amounts.reduce((sum, [, count, unit]) => sum + Number(count) * UNIT_SECONDS[unit[0]], 0),
  );
  if (typed === '' || amounts.map(([whole]) => whole).join('') !== typed || !Number.isFinite(seconds)) {
    throw new InputError(`${quote(text)} is not a length of time. Give a number with s, m or h, as in 90m or 1h30m.`);
  }
  return seconds;
}

/** Seconds as people read them: "1 h 30 min", "6 s". */
export function formatDuration(seconds: number): string {
  const tenths = Math.round(seconds * 10);
  const parts = [
    [Math.floor(tenths / (10 * HOUR)), 'h'],
    [Math.floor(tenths / (10 * MINUTE)) % 60, 'min'],
    [(tenths % (10 * MINUTE)) / 10, 's'],
  ] as const;
  const shown = parts.filter(([count]) => count > 0).map(([count, unit]) => `${count} ${unit}`);
  return shown.join(' ') || '0 s';
}
