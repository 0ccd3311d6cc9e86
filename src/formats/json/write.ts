/** Text that is JSON already, in pieces. */
export type Pieces = Iterable<string>;

/** A list with a line for each entry, as a field of a file's outermost object. */
export function* listLines<Entry>(entries: Iterable<Entry>, write: (entry: Entry) => string): Generator<string> {
  let isEmpty = true;
  for (const entry of entries) {
    yield `${isEmpty ? '[' : ','}\n    ${write(entry)}`;
    isEmpty = false;
  }
  yield isEmpty ? '[]' : '\n  ]';
}

/** A file's outermost object, with a line for each field. */
export function* objectLines(fields: Iterable<readonly [name: string, json: string | Pieces]>): Generator<string> {
  let before = '{';
  for (const [name, json] of fields) {
    yield `${before}\n  "${name}": `;
    if (typeof json === 'string') yield json;
    else yield* json;
    before = ',';
  }
  yield '\n}\n';
}
