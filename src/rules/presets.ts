import { type Creature, DEFAULT_SOURCE } from '../scene/index.ts';

/** Four rulesets that differ as much as any do, for a comparison that names none. */
export const USUAL_RIVALS: readonly string[] = ['5e', 'fullplate', 'chase', 'darker-dungeons'];

/** The sources that tools and generated maps use, by what they need of one. */
export const USUAL_SOURCES = { plain: DEFAULT_SOURCE, hooded: 'lantern', small: 'candle', fire: 'campfire' } as const;

/** The range with which a sense starts. */
export const USUAL_SENSE_FEET = 60;

/** Who enters a generated map. */
export const PARTY: readonly Omit<Creature, 'cell'>[] = [
  { id: 'fighter', name: 'Fighter', face: 'fighter', size: 'medium', color: '#4f9dff' },
  { id: 'ranger', name: 'Ranger', face: 'ranger', size: 'medium', trait: 'darkvision', color: '#4cc38a' },
  { id: 'rogue', name: 'Rogue', face: 'rogue', size: 'small', color: '#f2c14e' },
  { id: 'wizard', name: 'Wizard', face: 'wizard', size: 'medium', color: '#b58cff' },
];

/** Who looks around a map that is timed. */
export const SCOUT: Pick<Creature, 'size' | 'senses'> = { size: 'medium', senses: { darkvision: 60 } };
