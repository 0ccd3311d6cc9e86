// `JSON.parse` decides what is JSON, and jsonc-parser says where a fault lies. Neither is given a whole file, which
// would fill the memory before a limit could be checked, so files are cut into pieces by their brackets and commas.
// A streaming parser could do that too, but would take seven times as long to refuse a file.
import { printParseErrorCode, visit } from 'jsonc-parser';
import { InputError, quote } from '../../scene/index.ts';
import { codesOf, LINE_FEED, RETURN, roughTextOf, SPACE } from '../bytes.ts';

export const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT, QUOTE, BACKSLASH, COMMA, COLON] = codesOf('[]{}"\\,:');

export const PIECE_BYTES = 2 ** 18;
const LONG_TEXT_BYTES = 2 ** 24;
const DEEPEST = 200;

/** Where a value lies in a file, up to the mark that follows it, and how much it holds. */
export interface JsonSpan {
  readonly start: number;
  readonly end: number;
  /** Of a list or an object. */
  readonly entries: number;
  /** The entries of its entries. */
  readonly innerEntries: number;
  /** At any depth. */
  readonly values: number;
}

/** Hears where a piece may end and the next may start, and the brackets, and perhaps the quote, that are open there. */
type OnCut = (end: number, next: number, open: string) => void;

export function afterBlanks(bytes: Uint8Array, at: number): number {
  while (bytes[at] <= SPACE) at++;
  return at;
}

export function placeOf(bytes: Uint8Array, end: number): string {
  let [line, column] = [1, 1];
  for (let at = 0; at < end; at++) {
    if (bytes[at] === LINE_FEED || (bytes[at] === RETURN && bytes[at + 1] !== LINE_FEED)) {
      line++;
      column = 1;
    } else if (bytes[at] >> 6 !== 0b10) column++; // The later bytes of a character take no column.
  }
  return `line ${line}, column ${column}`;
}

const brackets = new Uint8Array(DEEPEST + 1);
const openAt = (depth: number): string => roughTextOf(brackets.subarray(0, depth));

/** Measures the value at a place. It takes the JSON to be sound, and gives some span if it is not. */
export function spanAt(bytes: Uint8Array, from: number, onCut?: OnCut): JsonSpan {
  const start = afterBlanks(bytes, from);
  const span = { start, end: start, entries: 0, innerEntries: 0, values: 1 };
  let at = start;
  let lastCut = start;
  let depth = 0;
  for (; at < bytes.length; at++) {
    const byte = bytes[at];
    if (byte === QUOTE) {
      const text = at + 1;
      for (at = text; at < bytes.length && bytes[at] !== QUOTE && bytes[at] >= SPACE; at++) {
        if (bytes[at] === BACKSLASH) at++;
      }
      // A picture can be most of the file, and has nothing more to be checked.
      if (at - text > LONG_TEXT_BYTES && !bytes.subarray(text, at).includes(BACKSLASH)) {
        onCut?.(text, at, `${openAt(depth)}"`);
      }
      continue;
    }
    if (byte === OPEN_LIST || byte === OPEN_OBJECT) {
      if (depth > DEEPEST) throw new InputError(`The JSON is nested over ${DEEPEST} deep at ${placeOf(bytes, at)}.`);
      brackets[depth++] = byte;
      const first = bytes[afterBlanks(bytes, at + 1)];
      if (first === CLOSE_LIST || first === CLOSE_OBJECT) continue;
    } else if (byte === CLOSE_LIST || byte === CLOSE_OBJECT) {
      if (depth-- === 0) break;
      continue;
    } else if (depth === 0 && (byte === COMMA || byte === COLON)) break;
    else if (byte !== COMMA) continue;
    else if (onCut && at - lastCut > PIECE_BYTES) onCut(at, (lastCut = at), openAt(depth));
    span.values++;
    if (depth === 1) span.entries++;
    if (depth === 2) span.innerEntries++;
  }
  span.end = at;
  return span;
}

const BAD_ESCAPE = 'the text has a backslash that starts no escape (a backslash itself is written twice)';
const TOKEN_FAULTS: Record<string, string> = {
  InvalidCharacter: 'the text has a tab or another control character',
  InvalidEscapeCharacter: BAD_ESCAPE,
  InvalidUnicode: BAD_ESCAPE,
  UnexpectedEndOfNumber: 'the number lacks a digit',
  UnexpectedEndOfString: 'the text has no closing quote',
};

/** Throws for the first fault of a text, in which the file's bytes from `start` come after `before` characters. */
function throwFault(bytes: Uint8Array, start: number, text: string, before: number): void {
  const closers: string[] = [];
  let expected = 'a value';
  const expectEntry = (): void => {
    expected = closers.at(-1) === '}' ? 'a name in double quotes' : 'a value';
  };
  const expectEnd = (): void => {
    expected = closers.length > 0 ? `"," or "${closers.at(-1)}"` : 'the end of the file';
  };
  const enter = (closer: string) => (): void => {
    closers.push(closer);
    expectEntry();
  };
  const leave = (): void => {
    closers.pop();
    expectEnd();
  };
  const offsetOf = (index: number): number => start + new TextEncoder().encode(text.slice(before, index)).length;
  visit(text, {
    onObjectBegin: enter('}'),
    onArrayBegin: enter(']'),
    onObjectEnd: leave,
    onArrayEnd: leave,
    onLiteralValue: expectEnd,
    onObjectProperty: () => (expected = '":"'),
    onSeparator: (mark) => (mark === ':' ? (expected = 'a value') : expectEntry()),
    onComment(index) {
      throw new InputError(`There is a comment at ${placeOf(bytes, offsetOf(index))}, and JSON allows none.`);
    },
    onError(code, index, length) {
      const fault = TOKEN_FAULTS[printParseErrorCode(code)];
      if (offsetOf(fault ? index + length : index) >= bytes.length) {
        throw new InputError(`The file is cut off: it ends at ${placeOf(bytes, bytes.length)}.`);
      }
      const found = quote(/^(\w+|.)/su.exec(text.slice(index, index + 20))?.[0] ?? '');
      const cause = fault ?? `expected ${expected}, found ${found}`;
      throw new InputError(`The JSON is broken at ${placeOf(bytes, offsetOf(index))}: ${cause}.`);
    },
  });
}

/** What stands in for the rest of the file: one more entry, or the end of a text, and the closing brackets. */
function endingOf(open: string): string {
  const entry = { '[': ',0', '{': ',"":0' }[open.slice(-1)] ?? '';
  return (
    entry +
    Array.from(open, (mark) => ({ '[': ']', '{': '}' })[mark] ?? mark)
      .reverse()
      .join('')
  );
}

/** Throws for the first fault in a file. Each piece is parsed inside the brackets that are open around it. */
export function checkJson(bytes: Uint8Array): void {
  let [start, before] = [0, ''];
  const check: OnCut = (end, next, open) => {
    const text = before + roughTextOf(bytes.subarray(start, end));
    try {
      JSON.parse(text + endingOf(open));
    } catch (error) {
      throwFault(bytes, start, text + roughTextOf(bytes.subarray(end, end + 1)), before.length);
      throw error;
    }
    start = next;
    before = open.replaceAll('{', '{"":') + (open.endsWith('"') ? '' : '0');
  };
  spanAt(bytes, 0, check);
  check(bytes.length, bytes.length, '');
}

/** For a file that people type, where `JSON.parse` would keep the last of two like names without a word. */
export function checkNoFieldTwice(text: string): void {
  const open: Set<string>[] = [];
  visit(text, {
    onObjectBegin: () => void open.push(new Set()),
    onObjectEnd: () => void open.pop(),
    onObjectProperty(name, _offset, _length, line, column) {
      const names = open[open.length - 1];
      if (names.has(name))
        throw new InputError(`The field ${quote(name)} is given twice: line ${line + 1}, column ${column + 1}.`);
      names.add(name);
    },
  });
}
