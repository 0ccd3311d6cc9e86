import { type Creature, nameOf } from '../scene/index.ts';

export const capitalized = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);

/** A name as it stands in a sentence: "Brenna" and "the ogre" stay, and "fighter" becomes "the fighter". */
export const withArticle = (name: string): string => (/^(?!(the|an?) )\p{Ll}/u.test(name) ? `the ${name}` : name);

export const mentionOf = (creature: Creature): string => withArticle(nameOf(creature));

/** A creature at the start of a sentence. */
export const subjectOf = (creature: Creature): string => capitalized(mentionOf(creature));

export const rounded = (value: number): number => Number(value.toFixed(2));
