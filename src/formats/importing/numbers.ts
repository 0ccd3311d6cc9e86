import { z } from 'zod';

/** Some exporters store what a form gave them: numbers as text, and "" for none. */
function fromForm(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  if (!value.trim()) return null;
  return Number.isFinite(Number(value)) ? Number(value) : value;
}

/** A schema for a number that also takes it as text. */
export const loosely = <Output>(schema: z.ZodType<Output>): z.ZodType<Output> => z.preprocess(fromForm, schema);

/** The same for a number that may be missing, null or "". */
export const maybe = <Output>(schema: z.ZodType<Output>): z.ZodOptional<z.ZodType<Output | null>> =>
  loosely(schema.nullable()).optional();

export const number = loosely(z.number());
export const positive = loosely(z.number().gt(0));
