// Bytes as text, as base64 and as deflated data.
import { Decompress } from 'fflate';
import { checkFileSize, InputError } from '../scene/index.ts';

const decoder = new TextDecoder('utf-8', { fatal: true });

export const NOT_UTF8 = 'The file is not UTF-8 text. Save it again with the encoding UTF-8.';

export function textOf(bytes: Uint8Array): string {
  try {
    return decoder.decode(bytes);
  } catch {
    throw new InputError(NOT_UTF8);
  }
}

/** For a stretch of a file that may end within a character, or not be text at all. */
export const roughTextOf = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

export const codesOf = (characters: string): number[] => Array.from(characters, (mark) => mark.charCodeAt(0));

export const [LINE_FEED, RETURN, SPACE] = codesOf('\n\r ');

export function holdsAt(bytes: Uint8Array, at: number, signature: string): boolean {
  for (let index = 0; index < signature.length; index++) {
    if (bytes[at + index] !== signature.charCodeAt(index)) return false;
  }
  return true;
}

export const fileNameOf = (path: string): string =>
  path.slice(Math.max(path.lastIndexOf('/'), path.lastIndexOf('\\')) + 1);

/** A file's name without its folders and the extensions that maps have. */
export const stemOf = (path: string): string =>
  fileNameOf(path).replace(/(\.(torchlit|foundry|json|dd2vtt|df2vtt|uvtt|tmj|tsv|csv|map|txt)){1,3}$/i, '');

/** Whole groups of four characters and of three bytes, so that pieces can be converted one by one. */
const BASE64_PIECE = 12 * 1024;

export function fromBase64(text: string, place: string): Uint8Array {
  const digits = text.replace(/^data:[^,]{0,100},|\s+/g, '');
  const bytes = new Uint8Array(Math.ceil((digits.length * 3) / 4));
  let length = 0;
  try {
    for (let at = 0; at < digits.length; at += BASE64_PIECE) {
      const piece = atob(digits.slice(at, at + BASE64_PIECE));
      for (let index = 0; index < piece.length; index++) bytes[length++] = piece.charCodeAt(index);
    }
  } catch {
    throw new InputError(`${place}: is damaged; it is not base64`);
  }
  return bytes.subarray(0, length);
}

export function* base64Pieces(bytes: Uint8Array): Generator<string> {
  for (let at = 0; at < bytes.length; at += BASE64_PIECE) {
    yield btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + BASE64_PIECE)));
  }
}

/** Deflate makes at most this many bytes of one. */
export const BEST_RATIO = 1032;

/** Small, so that one step cannot make more than a few megabytes. */
const STEP = 8192;

/**
 * Unpacks zlib or gzip data piece by piece, until `take` returns false or the data ends. Nothing is allocated on the
 * word of a header. Gives false if the data is damaged.
 */
export function inflate(packed: Uint8Array, take: (piece: Uint8Array) => boolean): boolean {
  let wanted = true;
  const stream = new Decompress((piece) => {
    wanted &&= take(piece);
  });
  try {
    for (let at = 0; wanted && at < packed.length; at += STEP) {
      stream.push(packed.subarray(at, at + STEP), at + STEP >= packed.length);
    }
    return true;
  } catch {
    return false;
  }
}

const BYTE_ORDER_MARK = '\xef\xbb\xbf';

/** Text copied from a chat may come inside a code fence. The fence's line goes too, as a blank one can be a row of rock. */
function withoutFence(bytes: Uint8Array): Uint8Array {
  const fence = /^\s*```\w* *\r?\n?/.exec(roughTextOf(bytes.subarray(0, 100)));
  if (!fence) return bytes;
  const inside = bytes.subarray(fence[0].length);
  const closing = inside.lastIndexOf('`'.charCodeAt(0)) - 2;
  return holdsAt(inside, closing, '```') ? inside.subarray(0, closing) : inside;
}

/** A file without its byte order mark, and without a code fence around it. */
export function contentOf(file: Uint8Array): Uint8Array {
  checkFileSize(file.length);
  return withoutFence(file.subarray(holdsAt(file, 0, BYTE_ORDER_MARK) ? BYTE_ORDER_MARK.length : 0));
}
