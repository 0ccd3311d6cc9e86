import { z } from 'zod';
import {
  changeMemory,
  checkShape,
  InputError,
  inMapOrder,
  type Scene,
  sheetSchema,
  unknownCreature,
} from '../../scene/index.ts';

export const memoryEntrySchema = z.strictObject({ of: z.string(), ...sheetSchema.shape });

/** Adds the entries of a file's `memory` to a scene that has its creatures. */
export function readMemory(scene: Scene, entries: Iterable<unknown>): void {
  const ids = new Set(scene.creatures.map(({ id }) => id));
  let index = 0;
  for (const entry of entries) {
    const place = `memory[${index++}]`;
    const { of, ...sheet } = checkShape(memoryEntrySchema, entry, place);
    if (!ids.has(of)) throw new InputError(`${place}.of: ${unknownCreature(of, scene)}`);
    changeMemory(scene, of, [sheet], []);
  }
}

/** The JSON of each entry: creature by creature, and row by row. */
export function* memoryEntries({ creatures, memory }: Scene): Generator<string> {
  for (const { id } of creatures) {
    for (const { at, ground, walls } of inMapOrder(memory?.get(id)?.values() ?? [])) {
      yield JSON.stringify({ of: id, at, ground, walls });
    }
  }
}
