import { base64Pieces } from '../bytes.ts';

/** Text that is JSON already, in pieces. */
type Pieces = Iterable<string>;

export type JsonField = readonly [name: string, json: string | Pieces];

/** A list with a line for each entry, as a field of a file's outermost object. */
export function* listLines<Entry>(
  entries: Iterable<Entry>,
  write: (entry: Entry) => string = JSON.stringify,
): Generator<string> {
  let isEmpty = true;
  for (const entry of entries) {
    yield `${isEmpty ? '[' : ','}\n    ${write(entry)}`;
    isEmpty = false;
  }
  yield isEmpty ? '[]' : '\n  ]';
}

function* objectLines(fields: Iterable<JsonField>, after = '\n'): Generator<string> {
  let before = '{';
  for (const [name, json] of fields) {
    yield `${before}\n  "${name}": `;
    if (typeof json === 'string') yield json;
    else yield* json;
    before = ',';
  }
  yield `\n}${after}`;
}

/** A list of objects that each have a line for each field, as a field of a file's outermost object. */
export function* objectList(objects: Iterable<Iterable<JsonField>>): Generator<string> {
  let before = '[';
  for (const fields of objects) {
    yield `${before}\n    `;
    // JSON has no line break within a string.
    for (const piece of objectLines(fields, '')) yield piece.replaceAll('\n', '\n    ');
    before = ',';
  }
  yield '\n  ]';
}

const BATCH_CHARACTERS = 2 ** 20;

/** Joins pieces of text as UTF-8, without ever holding all of them as one string. */
function bytesOf(pieces: Iterable<string>): Uint8Array {
  const encoder = new TextEncoder();
  const batches: Uint8Array[] = [];
  let batch = '';
  for (const piece of pieces) {
    batch += piece;
    if (batch.length < BATCH_CHARACTERS) continue;
    batches.push(encoder.encode(batch));
    batch = '';
  }
  batches.push(encoder.encode(batch));
  const bytes = new Uint8Array(batches.reduce((sum, { length }) => sum + length, 0));
  let at = 0;
  for (const encoded of batches) {
    bytes.set(encoded, at);
    at += encoded.length;
  }
  return bytes;
}

/** The bytes of a file's outermost object, with a line for each field. */
export const writeJson = (fields: Iterable<JsonField>): Uint8Array => bytesOf(objectLines(fields));

/** The bytes as a JSON string of base64, in pieces. */
export function* quotedBase64(bytes: Uint8Array): Generator<string> {
  yield '"';
  yield* base64Pieces(bytes);
  yield '"';
}
