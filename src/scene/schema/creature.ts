import { z } from 'zod';
import type { Box, Point } from '../space.ts';
import { color, feet, id, name, openWord, SIZES, type Size, seconds, word } from './values.ts';

export const senseSchema = z.union([feet, z.boolean()], 'must be a number of feet, or true or false');

/** The icons that a token can show in place of a portrait. */
export const FACES = [
  'adventurer',
  'fighter',
  'barbarian',
  'ranger',
  'rogue',
  'wizard',
  'cleric',
  'druid',
  'bard',
  'monk',
  'dwarf',
  'elf',
  'commoner',
  'guard',
  'noble',
  'bandit',
  'cultist',
  'monster',
  'goblin',
  'orc',
  'ogre',
  'troll',
  'giant',
  'minotaur',
  'lizardfolk',
  'skeleton',
  'zombie',
  'ghost',
  'vampire',
  'lich',
  'fiend',
  'angel',
  'fey',
  'dragon',
  'golem',
  'elemental',
  'ooze',
  'mimic',
  'plant',
  'wolf',
  'bear',
  'horse',
  'rat',
  'bat',
  'bird',
  'snake',
  'spider',
  'insect',
] as const;
export type Face = (typeof FACES)[number];

const score = z.int().min(-100).max(1000);

export const DEFAULT_PERCEPTION = 10;

export const creatureSchema = z.strictObject({
  id,
  name: name.optional(),
  /** The top left of the cells that it fills. */
  cell: z.tuple([z.int(), z.int()]) as z.ZodType<Point>,
  size: word(SIZES).default('medium'),
  /** The senses that it was born with, which each ruleset reads in its own way. */
  trait: openWord.optional(),
  /** By the id that the rules give a sense: its range in feet, or true for one that has none. */
  senses: z.record(z.string(), senseSchema).optional(),
  conditions: z.array(openWord).optional(),
  /** What a creature in disguise really is. */
  trueForm: name.optional(),
  gear: z.array(openWord).optional(),
  /** Seconds for which what it has drunk still works. */
  potionLeft: seconds.optional(),
  /** A surface or liquid, in any word; creatures feel each other through the same one, but never through `air`. */
  touching: openWord.optional(),
  /** The total that was rolled. A creature is hiding while it has one. */
  stealth: score.optional(),
  /** What a hider's total is held against. */
  perception: score.optional(),
  /** For the GM's eyes only: no creature perceives it. */
  hidden: z.boolean().optional(),
  /** A player's character. */
  player: z.boolean().optional(),
  /** The players know its name. That of a player's character they always know. */
  introduced: z.boolean().optional(),
  /** Its place in the party's file, from 1 for the leader. */
  marchOrder: z.int().min(1).optional(),
  color: color.optional(),
  /** Whoever sees the creature sees this, so it is never guessed from a name that may be secret. */
  face: word(FACES).optional(),
  portrait: z
    .string()
    .max(200_000)
    .regex(/^data:image\/(png|jpeg|webp);base64,[\w+/]+=*$/, 'must be a PNG, JPEG or WebP data URL')
    .optional(),
});

export type Creature = Readonly<z.output<typeof creatureSchema>>;

const CELLS_A_SIDE: Record<Size, number> = { tiny: 1, small: 1, medium: 1, large: 2, huge: 3, gargantuan: 4 };

export function spaceOf({ cell: [x, y], size }: Pick<Creature, 'cell' | 'size'>): Box {
  return { minX: x, minY: y, maxX: x + CELLS_A_SIDE[size], maxY: y + CELLS_A_SIDE[size] };
}

export function middleOf({ cell: [x, y], size }: Pick<Creature, 'cell' | 'size'>): Point {
  return [x + CELLS_A_SIDE[size] / 2, y + CELLS_A_SIDE[size] / 2];
}

export const nameOf = (creature: Creature): string => creature.name || creature.id;
