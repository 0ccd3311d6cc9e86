import { z } from 'zod';
import { checkShape, InputError, quote } from '../../scene/index.ts';
import { inFull, textOf } from '../text.ts';
import { BACKSLASH, CLOSE_LIST, CLOSE_OBJECT, OPEN_LIST, OPEN_OBJECT, QUOTE, Scanner, type Span } from './scanner.ts';

/** What may be built in one piece: enough for a polyline of as many walls as a scene can hold. */
const MOST_VALUES = 3_100_000;
const MOST_FIELDS = 1000;
const BATCH_BYTES = 2 ** 18;

interface Source {
  readonly bytes: Uint8Array;
  /** Hears of each stretch of the file that has been built. */
  readonly onRead: (bytes: number) => void;
}

const tooLarge = (place: string, values: number): InputError =>
  new InputError(`${place}: holds ${inFull(values)} values; the limit is ${inFull(MOST_VALUES)}`);

function build({ bytes, onRead }: Source, { start, end, values }: Span, place: string): unknown {
  if (values > MOST_VALUES) throw tooLarge(place, values);
  onRead(end - start);
  const json = bytes.subarray(start, end);
  // A picture can be most of the file, and parsing would copy it a second time.
  const isPlainText = json[0] === QUOTE && !json.includes(BACKSLASH);
  return isPlainText ? textOf(json.subarray(1, -1)) : JSON.parse(textOf(json));
}

/** A list in a file. Its length is known at once, and its entries are built a few at a time. */
export class JsonList implements Iterable<unknown> {
  readonly length: number;
  /** The entries of its entries. */
  readonly innerLength: number;
  readonly #source: Source;
  readonly #start: number;
  readonly #place: string;

  constructor(source: Source, span: Span, place: string) {
    this.length = span.entries;
    this.innerLength = span.innerEntries;
    this.#source = source;
    this.#start = span.start;
    this.#place = place;
  }

  *[Symbol.iterator](): Generator {
    for (const batch of this.batches()) yield* batch;
  }

  *batches(): Generator<unknown[]> {
    const { bytes, onRead } = this.#source;
    const scanner = new Scanner(bytes, this.#start);
    let start = -1;
    for (let more = scanner.enter(CLOSE_LIST), index = 0; more; index++) {
      const span = scanner.span();
      more = scanner.next(CLOSE_LIST);
      if (span.values > MOST_VALUES) throw tooLarge(`${this.#place}[${index}]`, span.values);
      if (start < 0) start = span.start;
      if (more && span.end - start < BATCH_BYTES) continue;
      onRead(span.end - start);
      yield JSON.parse(`[${textOf(bytes.subarray(start, span.end))}]`);
      start = -1;
    }
  }

  /** For a list of objects that are themselves too large to build whole. */
  *objects(): Generator<JsonObject> {
    const scanner = new Scanner(this.#source.bytes, this.#start);
    for (let more = scanner.enter(CLOSE_LIST), index = 0; more; more = scanner.next(CLOSE_LIST)) {
      const place = `${this.#place}[${index++}]`;
      if (scanner.peek() !== OPEN_OBJECT) throw new InputError(`${place}: must be an object`);
      yield new JsonObject(this.#source, scanner, place);
    }
  }
}

/** Marks a field of a schema that `JsonObject.read` leaves in the file as a `JsonList`. */
export const longList = z.custom<JsonList>((value) => value instanceof JsonList || Array.isArray(value), {
  error: ({ input }) => (input === undefined ? 'is missing' : 'must be a list'),
});

function isLongList(schema: z.core.$ZodType): boolean {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  if (def.type === 'union') return def.options.some(isLongList);
  return 'innerType' in def ? isLongList(def.innerType) : schema === longList;
}

/** An object in a file. Only the fields that a reader asks for are built. */
export class JsonObject {
  readonly place: string;
  readonly #source: Source;
  readonly #fields = new Map<string, Span>();

  constructor(source: Source, scanner: Scanner, place: string) {
    this.place = place;
    this.#source = source;
    for (let more = scanner.enter(CLOSE_OBJECT); more; more = scanner.next(CLOSE_OBJECT)) {
      const start = scanner.at;
      const name: string = JSON.parse(textOf(source.bytes.subarray(start, scanner.name())));
      if (this.#fields.has(name)) throw new InputError(`The field ${quote(name)} is given twice: ${scanner.place()}.`);
      if (this.#fields.size === MOST_FIELDS) {
        throw new InputError(`An object has over ${inFull(MOST_FIELDS)} fields at ${scanner.place()}.`);
      }
      this.#fields.set(name, scanner.span());
    }
  }

  has(name: string): boolean {
    return this.#fields.has(name);
  }

  /** The fields that the schema names, checked against it. A strict schema also hears of the others. */
  read<Schema extends z.ZodObject>(schema: Schema): z.output<Schema> {
    const fields = [...this.#fields].map(([name, span]) => {
      if (!Object.hasOwn(schema.shape, name)) return [name, null];
      const place = this.place ? `${this.place}.${name}` : name;
      const staysInFile = this.#source.bytes[span.start] === OPEN_LIST && isLongList(schema.shape[name]);
      return [name, staysInFile ? new JsonList(this.#source, span, place) : build(this.#source, span, place)];
    });
    return checkShape(schema, Object.fromEntries(fields), this.place);
  }
}

/** Checks a whole file of JSON. Gives null for one that is sound, but holds something other than an object. */
export function openJson(bytes: Uint8Array, onRead: Source['onRead']): JsonObject | null {
  const scanner = new Scanner(bytes, 0);
  const root = scanner.peek() === OPEN_OBJECT ? new JsonObject({ bytes, onRead }, scanner, '') : null;
  if (!root) scanner.span();
  if (scanner.peek() >= 0) scanner.fail('the end of the file');
  return root;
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
    yield [checkShape(schema, entry, here), here];
  }
}
