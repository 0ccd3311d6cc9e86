import { z } from 'zod';
import { quote, unknownWord } from './words.ts';

/** A fault in what the user gave us. Its message is short, names the cause and the place, and is shown as it is. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

type RawIssue = z.core.$ZodRawIssue;

const TYPE_NAMES: Record<string, string> = {
  string: 'text',
  number: 'a number',
  int: 'a whole number',
  boolean: 'true or false',
  array: 'a list',
  tuple: 'a list',
  object: 'an object',
  record: 'an object',
};

function show(input: unknown): string {
  if (typeof input === 'string') return quote(input);
  if (Array.isArray(input)) return 'a list';
  return typeof input === 'object' && input !== null ? 'an object' : String(input);
}

function describeBound(issue: RawIssue, comparison: string, bound: number | bigint): string {
  const figure = bound.toLocaleString('en-US');
  if (issue.input === '' && bound === 1) return 'must not be empty';
  if (typeof issue.input === 'string') return `must have ${comparison} ${figure} characters`;
  if (Array.isArray(issue.input)) return `must have ${comparison} ${figure} entries`;
  return `must be ${comparison} ${figure}, not ${show(issue.input)}`;
}

function hasField(schema: unknown, field: string): boolean {
  const inner = schema instanceof z.ZodOptional ? schema.unwrap() : schema;
  return inner instanceof z.ZodObject && Object.hasOwn(inner.shape, field);
}

/** A field that is spelt right may stand one level too high, as `width` does beside `grid`. */
function describeField(field: string, { shape }: z.ZodObject): string {
  const fields = Object.keys(shape);
  const owner = fields.find((name) => hasField(shape[name], field));
  return owner
    ? `unknown field ${quote(field)}; it belongs under ${quote(owner)}`
    : unknownWord('field', field, fields);
}

function describe(issue: RawIssue): string | undefined {
  switch (issue.code) {
    case 'unrecognized_keys':
      return describeField(issue.keys[0], issue.inst as z.ZodObject);
    case 'invalid_value': {
      const words = issue.values.map(String);
      if (issue.input === undefined) return `is missing; give one of ${words.join(', ')}`;
      if (typeof issue.input === 'string' && typeof issue.values[0] === 'string') {
        return unknownWord('value', issue.input, words);
      }
      return `must be one of ${words.join(', ')}, not ${show(issue.input)}`;
    }
    case 'invalid_type':
      if (issue.input === undefined) return 'is missing';
      return `must be ${TYPE_NAMES[issue.expected] ?? issue.expected}, not ${show(issue.input)}`;
    case 'too_small':
      return describeBound(issue, issue.inclusive === false ? 'more than' : 'at least', issue.minimum);
    case 'too_big':
      return describeBound(issue, issue.inclusive === false ? 'less than' : 'at most', issue.maximum);
    default:
      return undefined;
  }
}

function placeOf(root: string, path: readonly PropertyKey[]): string {
  const steps = path.map((key) => {
    if (typeof key === 'number') return `[${key}]`;
    return /^[\w-]{1,60}$/.test(String(key)) ? `.${String(key)}` : `[${quote(String(key))}]`;
  });
  return (root + steps.join('')).replace(/^\./, '');
}

/** Gives the value with its defaults filled in, or throws an error that names the place, starting from `root`. */
export function checkShape<Schema extends z.ZodType>(schema: Schema, input: unknown, root = ''): z.output<Schema> {
  const result = schema.safeParse(input, { error: describe });
  if (result.success) return result.data;
  // A misspelt field also makes the right one go missing, and the misspelling is the cause.
  const { issues } = result.error;
  const issue = issues.find(({ code }) => code === 'unrecognized_keys') ?? issues[0];
  const place = placeOf(root, issue.path);
  throw new InputError(place ? `${place}: ${issue.message}` : issue.message);
}
