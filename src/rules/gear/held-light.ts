import { type Creature, type Light, middleOf, type Patch, type Point, type Scene } from '../../scene/index.ts';
import { rulesetOf } from '../registry.ts';
import type { Handling } from '../ruleset.ts';
import type { Source } from '../sources/catalogue.ts';
import { labelOf, sourceOf } from '../sources/form.ts';
import { isBurning, timeLeft } from '../sources/listing.ts';
import { capitalized, mentionOf, withArticle } from '../wording.ts';
import type { Outcome } from './action.ts';

export type LightPatch = Patch<Omit<Light, 'id'>>;

/** A light with all that its actions need to know of it. */
export interface HeldLight {
  readonly light: Light;
  readonly scene: Scene;
  readonly source: Source;
  readonly handling: Handling | undefined;
  readonly burning: boolean;
  readonly left: number | null;
  readonly place: Point;
  /** The fields that leave it lying at its place. */
  readonly released: LightPatch;
  /** Gives the outcome of setting these fields; the sentence starts with the light, and `predicate` goes on. */
  readonly change: (set: LightPatch, predicate: string, preamble?: string) => Outcome;
}

/** A light at the start of a sentence: "The torch", "Brenna's torch". */
export function lightSubject(light: Light, scene: Scene, carrier: Creature | undefined): string {
  const label = labelOf(light, scene.settings);
  if (light.name) return capitalized(withArticle(label));
  return capitalized(`${carrier ? `${mentionOf(carrier)}'s` : 'the'} ${label}`);
}

export function hold(light: Light, scene: Scene): HeldLight {
  const { settings } = scene;
  const source = sourceOf(light.source, settings);
  const carrier = scene.creatures.find(({ id }) => id === light.carriedBy);
  const place = carrier ? middleOf(carrier) : light.at!;
  return {
    light,
    scene,
    source,
    handling: rulesetOf(settings.rules).sources.handling?.get(source.kind),
    burning: isBurning(light, settings),
    left: timeLeft(light, settings),
    place,
    released: { at: place, carriedBy: null },
    change: (set, predicate, preamble = '') => ({
      edit: { type: 'update', id: light.id, set },
      message: `${preamble}${lightSubject(light, scene, carrier)} ${predicate}.`,
    }),
  };
}
