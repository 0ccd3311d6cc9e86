import { sourceEntry } from '../rules/index.ts';
import { plainWord, type Settings } from '../scene/index.ts';

/** A source's id, from the way that someone typed it. Throws if the scene knows no such source. */
export const checkSource = (typed: string, settings: Settings): string => sourceEntry(plainWord(typed), settings).id;
