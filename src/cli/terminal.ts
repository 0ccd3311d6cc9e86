import { once } from 'node:events';

/** Replaces what would let users' text drive a terminal or reorder its line: control and direction characters. */
export const harmless = (text: string): string => text.replace(/[\p{Cc}\u2028-\u202e\u2066-\u2069]/gu, '\ufffd');

/** JSON that is safe in a terminal too. `JSON.stringify` leaves the second block of control characters as they are. */
export const toJson = (value: unknown): string =>
  JSON.stringify(value).replace(/[\u007f-\u009f]/g, (control) => `\\u00${control.charCodeAt(0).toString(16)}`);

/** Writes a line to standard error, which keeps standard output for results. */
export function note(line: string): void {
  process.stderr.write(`${harmless(line)}\n`);
}

/** Writes to standard output no faster than it is read. */
export async function print(chunks: Iterable<string>): Promise<void> {
  for (const chunk of chunks) {
    if (!process.stdout.write(chunk)) await once(process.stdout, 'drain');
  }
}

/** For lines that hold colours. Users' text in them must be `harmless` already. */
export const printDrawing = (lines: readonly string[]): Promise<void> => print(lines.map((line) => `${line}\n`));

export const printLines = (lines: readonly string[]): Promise<void> => printDrawing(lines.map(harmless));

export const printJson = (value: unknown): Promise<void> => print([`${toJson(value)}\n`]);
