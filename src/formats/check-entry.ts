import { z } from 'zod';
import { checkShape } from '../scene/index.ts';

const compiled = new WeakMap<z.ZodType, z.ZodType>();

/** `checkShape` for the entries of long lists. A page whose policy forbids compiling code says so with `jitless`. */
export function checkEntry<Schema extends z.ZodType>(schema: Schema, entry: unknown, place: string): z.output<Schema> {
  let fast = compiled.get(schema);
  if (!fast) {
    fast = z.config().jitless ? schema : z.compile(schema);
    compiled.set(schema, fast);
  }
  return checkShape(fast as Schema, entry, place);
}
