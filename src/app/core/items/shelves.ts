// What the GM keeps for every campaign. It lies in this browser, apart from any scene.
import { signal } from '@preact/signals';
import { z } from 'zod';
import { type CreatureKind, KIND_FIELDS } from '../../../rules/index.ts';
import { creatureSchema, type CustomSource, customSourceSchema, type Pack, packSchema } from '../../../scene/index.ts';
import { Kept } from '../../../ui/kept.ts';
import { Notices } from '../prompts.ts';

/** Things by a key. Storage is read at each use, as another tab may have changed it. */
class Shelf<Thing> {
  readonly #kept: Kept<[string, unknown][]>;
  readonly #schema: z.ZodType<Thing>;
  readonly #written = signal<[string, unknown][]>([]);

  constructor(name: string, schema: z.ZodType<Thing>) {
    this.#kept = new Kept('localStorage', name, z.array(z.tuple([z.string(), z.unknown()])));
    this.#schema = schema;
  }

  /** A component that reads it follows its changes. What a newer Torchlit has stored is passed over, and stays. */
  get all(): Map<string, Thing> {
    const written = this.#written.value;
    const checked = (this.#kept.read() ?? written).map(
      ([key, thing]) => [key, this.#schema.safeParse(thing).data] as const,
    );
    return new Map(checked.filter((entry): entry is [string, Thing] => entry[1] !== undefined));
  }

  /** `undefined` takes a thing off the shelf. */
  put(key: string, thing: Thing | undefined, notices: Notices): void {
    const others = (this.#kept.read() ?? []).filter(([other]) => other !== key);
    const entries: [string, unknown][] = thing === undefined ? others : [...others, [key, thing]];
    const isStored = this.#kept.write(entries);
    this.#written.value = entries;
    if (!isStored)
      notices.show('The browser has no room for this, so it is kept only until you close the page.', { kind: 'error' });
  }
}

/** A kind with the user's packs that define its senses and the like. */
type KeptCreature = CreatureKind & { readonly packs?: readonly Pack[] };

/** By name. */
export const keptCreatures = new Shelf<KeptCreature>(
  'kept-creatures',
  creatureSchema.pick(KIND_FIELDS).extend({ name: z.string(), packs: z.array(packSchema).optional() }),
);

/** By the id that a scene gives them. */
export const keptSources = new Shelf<CustomSource>('kept-sources', customSourceSchema);
