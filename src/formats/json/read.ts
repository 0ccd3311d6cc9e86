// JSON that stays in the file until a reader asks for it, so that a limit is refused before the memory is spent.
import { z } from 'zod';
import { checkShape, inFull, InputError, quote } from '../../scene/index.ts';
import { textOf } from '../bytes.ts';
import {
  afterBlanks,
  BACKSLASH,
  checkJson,
  CLOSE_OBJECT,
  COLON,
  COMMA,
  OPEN_LIST,
  OPEN_OBJECT,
  PIECE_BYTES,
  placeOf,
  QUOTE,
  type JsonSpan,
  spanAt,
} from './syntax.ts';

/** What may be built in one piece: far more than any setting or item takes, and little enough to fit in memory. */
const MOST_VALUES = 300_000;
const MOST_BYTES = 2 ** 24;

const MOST_FIELDS = 1000;

interface JsonSource {
  readonly bytes: Uint8Array;
  /** Hears of each stretch of the file that has been built. */
  readonly onRead?: (bytes: number) => void;
}

const fits = ({ start, end, values }: JsonSpan): boolean => values <= MOST_VALUES && end - start <= MOST_BYTES;

const tooLarge = (place: string): InputError =>
  new InputError(`${place}: is too large; the limit is ${inFull(MOST_VALUES)} values or ${MOST_BYTES / 2 ** 20} MiB`);

function build({ bytes, onRead }: JsonSource, start: number, end: number, asList = false): unknown {
  onRead?.(end - start);
  const json = bytes.subarray(start, end);
  const text = textOf(json);
  // A picture can be most of the file, and parsing would copy it a second time.
  if (!asList && json.length > MOST_BYTES && json[0] === QUOTE && !json.includes(BACKSLASH)) {
    return text.slice(1, text.lastIndexOf('"'));
  }
  try {
    return JSON.parse(asList ? `[${text}]` : text);
  } catch (error) {
    checkJson(bytes);
    throw error;
  }
}

/** A list in a file. Its length is known at once, and its entries are built a few at a time. */
export class JsonList implements Iterable<unknown> {
  readonly length: number;
  /** The entries of its entries. */
  readonly innerLength: number;
  readonly #source: JsonSource;
  readonly #start: number;
  readonly #place: string;

  constructor(source: JsonSource, span: JsonSpan, place: string) {
    this.length = span.entries;
    this.innerLength = span.innerEntries;
    this.#source = source;
    this.#start = span.start;
    this.#place = place;
  }

  get startsWithText(): boolean {
    const { bytes } = this.#source;
    return bytes[afterBlanks(bytes, this.#start + 1)] === QUOTE;
  }

  *[Symbol.iterator](): Generator {
    for (const batch of this.batches()) yield* batch;
  }

  /** An entry that is itself a very long list comes as a `JsonList`. */
  *batches(): Generator<unknown[]> {
    const source = this.#source;
    let [start, end] = [this.#start + 1, this.#start];
    const flush = (): unknown[] => build(source, start, Math.max(start, end), true) as unknown[];
    for (let index = 0; index < this.length; index++) {
      const span = spanAt(source.bytes, end + 1);
      if (span.end - start > PIECE_BYTES) {
        yield flush();
        start = span.start;
      }
      end = span.end;
      if (fits(span)) continue;
      if (source.bytes[span.start] !== OPEN_LIST) throw tooLarge(`${this.#place}[${index}]`);
      yield [new JsonList(source, span, `${this.#place}[${index}]`)];
      start = end + 1;
    }
    yield flush();
  }

  /** For a list of objects that are themselves too large to build whole. */
  *objects(): Generator<JsonObject> {
    const { bytes } = this.#source;
    for (let index = 0, end = this.#start; index < this.length; index++) {
      const [start, place] = [afterBlanks(bytes, end + 1), `${this.#place}[${index}]`];
      if (bytes[start] !== OPEN_OBJECT) throw new InputError(`${place}: must be an object`);
      const object = new JsonObject(this.#source, start, place);
      yield object;
      end = afterBlanks(bytes, object.end);
    }
  }
}

/** Marks a field of a schema that `JsonObject.read` leaves in the file as a `JsonList`. */
export const longList = z.custom<JsonList>((value) => value instanceof JsonList || Array.isArray(value), {
  error: ({ input }) => (input === undefined ? 'is missing' : 'must be a list'),
});

/** Marks a field that may be as long as the file. */
export const longText = z.string();

/** What a field may come to, under its options, defaults and unions. */
function choicesOf(schema: unknown): unknown[] {
  if (schema instanceof z.ZodUnion) return schema.options.flatMap(choicesOf);
  const wrappers = [z.ZodOptional, z.ZodNullable, z.ZodDefault, z.ZodPrefault, z.ZodCatch];
  return wrappers.some((wrapper) => schema instanceof wrapper)
    ? choicesOf((schema as z.ZodOptional).unwrap())
    : [schema];
}

/** An object in a file. Only the fields that a reader asks for are built. */
export class JsonObject {
  readonly place: string;
  readonly end: number;
  readonly #source: JsonSource;
  readonly #fields = new Map<string, JsonSpan>();

  constructor(source: JsonSource, start: number, place: string) {
    this.place = place;
    this.#source = source;
    const { bytes } = source;
    let end = afterBlanks(bytes, start + 1);
    for (let at = start, more = bytes[end] !== CLOSE_OBJECT; more; at = end, more = bytes[end] === COMMA) {
      const name = spanAt(bytes, at + 1);
      if (bytes[name.start] !== QUOTE || bytes[name.end] !== COLON) checkJson(bytes);
      const span = spanAt(bytes, name.end + 1);
      this.#add(name, span);
      end = span.end;
    }
    if (bytes[end] !== CLOSE_OBJECT) checkJson(bytes);
    this.end = end + 1;
  }

  #add({ start, end }: JsonSpan, value: JsonSpan): void {
    const here = (): string => placeOf(this.#source.bytes, end + 1);
    if (this.#fields.size === MOST_FIELDS || end - start > MOST_BYTES) {
      throw new InputError(`An object has more fields, or longer names, than any map does: ${here()}.`);
    }
    const name = build(this.#source, start, end) as string;
    if (this.#fields.has(name)) throw new InputError(`The field ${quote(name)} is given twice: ${here()}.`);
    this.#fields.set(name, value);
  }

  has(name: string): boolean {
    return this.#fields.has(name);
  }

  /** The fields that the schema names, checked against it. A strict schema also hears of the others. */
  read<Schema extends z.ZodObject>(schema: Schema): z.output<Schema> {
    return checkShape(schema, this.#gather(schema, { values: 0 }), this.place);
  }

  #gather({ shape }: z.ZodObject, built: { values: number }): object {
    const source = this.#source;
    const valueOf = (name: string, span: JsonSpan): unknown => {
      if (!Object.hasOwn(shape, name)) return null;
      const place = this.place ? `${this.place}.${name}` : name;
      const choices = choicesOf(shape[name]);
      const first = source.bytes[span.start];
      if (first === OPEN_LIST && choices.includes(longList)) return new JsonList(source, span, place);
      if (first === QUOTE && choices.includes(longText)) return build(source, span.start, span.end);
      if (fits({ ...span, values: built.values + span.values })) {
        built.values += span.values;
        return build(source, span.start, span.end);
      }
      const inner = choices.find((choice) => choice instanceof z.ZodObject);
      if (first !== OPEN_OBJECT || !inner) throw tooLarge(place);
      return new JsonObject(source, span.start, place).#gather(inner, built);
    };
    return Object.fromEntries(Array.from(this.#fields, ([name, span]) => [name, valueOf(name, span)]));
  }
}

/**
 * Gives null for a file that holds something other than an object. Checking a large file takes seconds, which a refusal
 * should not wait for, so that is left to `finishJson`.
 */
export function openJson(bytes: Uint8Array, onRead?: JsonSource['onRead']): JsonObject | null {
  if (bytes.length <= MOST_BYTES) checkJson(bytes);
  const start = afterBlanks(bytes, 0);
  return bytes[start] === OPEN_OBJECT ? new JsonObject({ bytes, onRead }, start, '') : null;
}

export function finishJson(bytes: Uint8Array): void {
  if (bytes.length > MOST_BYTES) checkJson(bytes);
}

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

/** Checks each entry of a list as it is reached, so that the first fault ends the work. */
export function* entriesOf<Schema extends z.ZodType>(
  list: Iterable<unknown> | null | undefined,
  schema: Schema,
  place: string,
): Generator<[entry: z.output<Schema>, place: string]> {
  let index = 0;
  for (const entry of list ?? []) {
    const here = `${place}[${index++}]`;
    yield [checkEntry(schema, entry, here), here];
  }
}

/** Some exporters store what a form gave them: numbers as text, and "" for none. */
function fromForm(value: unknown): unknown {
  if (typeof value !== 'string') return value;
  if (!value.trim()) return null;
  return Number.isFinite(Number(value)) ? Number(value) : value;
}

/** A schema for a number that also takes it as text. */
const loosely = <Output>(schema: z.ZodType<Output>): z.ZodType<Output> => z.preprocess(fromForm, schema);

/** The same for a number that may be missing, null or "". */
export const maybe = <Output>(schema: z.ZodType<Output>): z.ZodOptional<z.ZodType<Output | null>> =>
  loosely(schema.nullable()).optional();

export const number = loosely(z.number());
export const positive = loosely(z.number().gt(0));
