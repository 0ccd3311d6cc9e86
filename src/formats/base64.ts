import { InputError } from '../scene/index.ts';

/** Whole groups of four characters and of three bytes, so that pieces can be converted one by one. */
const PIECE = 12 * 1024;

export function fromBase64(text: string, place: string): Uint8Array {
  const digits = text.replace(/^data:[^,]{0,100},|\s+/g, '');
  const bytes = new Uint8Array(Math.ceil((digits.length * 3) / 4));
  let length = 0;
  try {
    for (let at = 0; at < digits.length; at += PIECE) {
      const piece = atob(digits.slice(at, at + PIECE));
      for (let index = 0; index < piece.length; index++) bytes[length++] = piece.charCodeAt(index);
    }
  } catch {
    throw new InputError(`${place}: is damaged; it is not base64`);
  }
  return bytes.subarray(0, length);
}

/** The bytes as a JSON string of base64, in pieces. */
export function* quotedBase64(bytes: Uint8Array): Generator<string> {
  yield '"';
  for (let at = 0; at < bytes.length; at += PIECE) {
    yield btoa(Reflect.apply(String.fromCharCode, null, bytes.subarray(at, at + PIECE)));
  }
  yield '"';
}
