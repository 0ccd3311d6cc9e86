import { InputError, quote } from '../../scene/index.ts';
import { holdsAt, roughTextOf } from '../text.ts';

const code = (character: string): number => character.charCodeAt(0);
export const [OPEN_LIST, CLOSE_LIST, OPEN_OBJECT, CLOSE_OBJECT, QUOTE, BACKSLASH] = Array.from('[]{}"\\', code);
const [COMMA, COLON, MINUS, PLUS, POINT, ZERO, NINE, SPACE] = Array.from(',:-+.09 ', code);
const [TAB, LINE_FEED, RETURN, SMALL_E, CAPITAL_E] = Array.from('\t\n\reE', code);

const DEEPEST = 200;

/** Where a JSON value lies in a file, and how much it holds. */
export interface Span {
  readonly start: number;
  readonly end: number;
  /** Of a list or an object. */
  readonly entries: number;
  /** The entries of its entries. */
  readonly innerEntries: number;
  /** At any depth. */
  readonly values: number;
}

/**
 * Checks JSON and measures it without building it. `JSON.parse` would fill the memory before a limit could be checked,
 * and does not say in every engine where a fault lies.
 */
export class Scanner {
  at: number;
  readonly #bytes: Uint8Array;
  #depth = 0;
  #innerEntries = 0;
  #values = 0;

  constructor(bytes: Uint8Array, at: number) {
    this.#bytes = bytes;
    this.at = at;
  }

  /** Passes blanks, and gives the next byte. */
  peek(): number {
    const bytes = this.#bytes;
    let at = this.at;
    for (; at < bytes.length; at++) {
      const byte = bytes[at];
      if (byte > SPACE || (byte !== SPACE && byte !== LINE_FEED && byte !== RETURN && byte !== TAB)) {
        this.at = at;
        return byte;
      }
    }
    this.at = at;
    return -1;
  }

  /** Passes one value. */
  span(): Span {
    this.peek();
    const start = this.at;
    this.#innerEntries = 0;
    this.#values = 0;
    const entries = this.#value();
    return { start, end: this.at, entries, innerEntries: this.#innerEntries, values: this.#values };
  }

  /** Passes the opening bracket, and tells whether an entry follows. */
  enter(closer: number): boolean {
    this.at++;
    if (this.peek() !== closer) return true;
    this.at++;
    return false;
  }

  /** Passes what ends an entry, and tells whether another follows. */
  next(closer: number): boolean {
    const byte = this.peek();
    if (byte !== COMMA && byte !== closer) this.fail(`"," or "${String.fromCharCode(closer)}"`);
    this.at++;
    return byte === COMMA;
  }

  /** Passes a field's name and colon, and gives where the name ends. */
  name(): number {
    if (this.peek() !== QUOTE) this.fail('a name in double quotes');
    this.#string();
    const end = this.at;
    if (this.peek() !== COLON) this.fail('":"');
    this.at++;
    return end;
  }

  fail(expected: string): never {
    if (this.at >= this.#bytes.length) throw new InputError(`The file is cut off: it ends at ${this.place()}.`);
    if (holdsAt(this.#bytes, this.at, '//') || holdsAt(this.#bytes, this.at, '/*')) {
      throw new InputError(`There is a comment at ${this.place()}, and JSON allows none.`);
    }
    const found = /^(\w+|.)/su.exec(roughTextOf(this.#bytes.subarray(this.at, this.at + 20)))?.[0] ?? '';
    throw new InputError(`The JSON is broken at ${this.place()}: expected ${expected}, found ${quote(found)}.`);
  }

  place(): string {
    const bytes = this.#bytes;
    let line = 1;
    let column = 1;
    for (let at = 0; at < this.at; at++) {
      if (bytes[at] === LINE_FEED || (bytes[at] === RETURN && bytes[at + 1] !== LINE_FEED)) {
        line++;
        column = 1;
      } else if (bytes[at] >> 6 !== 0b10) column++; // The later bytes of a character take no column.
    }
    return `line ${line}, column ${column}`;
  }

  /** Gives its number of entries. */
  #value(): number {
    const byte = this.peek();
    this.#values++;
    if (byte === OPEN_LIST) return this.#entries(CLOSE_LIST);
    if (byte === OPEN_OBJECT) return this.#entries(CLOSE_OBJECT);
    if (byte === QUOTE) this.#string();
    else if (byte === MINUS || (byte >= ZERO && byte <= NINE)) this.#number();
    else if (!(this.#word('false') || this.#word('true') || this.#word('null'))) this.fail('a value');
    return 0;
  }

  #entries(closer: number): number {
    if (++this.#depth > DEEPEST) throw new InputError(`The JSON is nested over ${DEEPEST} deep at ${this.place()}.`);
    let entries = 0;
    for (let more = this.enter(closer); more; more = this.next(closer)) {
      if (closer === CLOSE_OBJECT) this.name();
      this.#value();
      entries++;
    }
    if (--this.#depth === 1) this.#innerEntries += entries;
    return entries;
  }

  #word(word: string): boolean {
    if (!holdsAt(this.#bytes, this.at, word)) return false;
    this.at += word.length;
    return true;
  }

  #string(): void {
    const bytes = this.#bytes;
    for (let at = this.at + 1; ; at++) {
      const byte = at < bytes.length ? bytes[at] : -1;
      if (byte > QUOTE && byte !== BACKSLASH) continue;
      this.at = at;
      if (byte === QUOTE) break;
      if (byte < SPACE) this.fail('a closing quote');
      if (byte === BACKSLASH) at = this.#escape();
    }
    this.at++;
  }

  /** Gives where its letter is. */
  #escape(): number {
    const letter = String.fromCharCode(this.#bytes[++this.at]);
    const isSound =
      letter === 'u'
        ? /^[\da-f]{4}$/i.test(String.fromCharCode(...this.#bytes.subarray(this.at + 1, this.at + 5)))
        : '"\\/bfnrt'.includes(letter);
    if (!isSound) this.fail('an escape after the backslash (a backslash itself is written twice)');
    return this.at;
  }

  #number(): void {
    const bytes = this.#bytes;
    if (bytes[this.at] === MINUS) this.at++;
    if (bytes[this.at] === ZERO) this.at++;
    else this.#digits();
    if (bytes[this.at] === POINT) {
      this.at++;
      this.#digits();
    }
    if (bytes[this.at] === SMALL_E || bytes[this.at] === CAPITAL_E) {
      this.at++;
      if (bytes[this.at] === MINUS || bytes[this.at] === PLUS) this.at++;
      this.#digits();
    }
  }

  #digits(): void {
    const bytes = this.#bytes;
    let at = this.at;
    while (bytes[at] >= ZERO && bytes[at] <= NINE) at++;
    if (at === this.at) this.fail('a digit');
    this.at = at;
  }
}
