// Maps with a character for each cell: typed ones, and those of Moving AI.
import { checkSize, counted, createScene, inFull, InputError, LIMITS, quote, type Scene } from '../../scene/index.ts';
import { LINE_FEED, RETURN, SPACE, textOf } from '../bytes.ts';
import type { TextReader } from '../opened.ts';

/** Beyond the largest map by enough for a header, blank lines, and marks between the cells. */
const MOST_LINES = 2 * LIMITS.side;
const LONGEST_LINE = 8 * LIMITS.side;

const tooLarge = (what: string): InputError =>
  new InputError(`${what}; the limit is ${inFull(LIMITS.side)} cells a side.`);

/** A text map's lines, without the empty ones at the end. They are measured before any is decoded. */
export function linesOf(bytes: Uint8Array): string[] {
  let end = bytes.length;
  while (bytes[end - 1] === LINE_FEED || bytes[end - 1] === RETURN || bytes[end - 1] === SPACE) end--;
  const lines: Uint8Array[] = [];
  for (let start = 0, at = 0; start < end; start = at) {
    const stop = Math.min(end, start + LONGEST_LINE);
    while (at < stop && bytes[at] !== LINE_FEED && bytes[at] !== RETURN) at++;
    if (at - start === LONGEST_LINE)
      throw tooLarge(`Line ${lines.length + 1} is over ${inFull(LONGEST_LINE)} characters long`);
    if (lines.push(bytes.subarray(start, at)) > MOST_LINES)
      throw tooLarge(`The file has over ${inFull(MOST_LINES)} lines`);
    at += bytes[at] === RETURN && bytes[at + 1] === LINE_FEED ? 2 : 1;
  }
  return lines.map(textOf);
}

export interface MapSymbols {
  readonly solid: string;
  readonly floor: string;
}

/** Fills the terrain from a character for each cell. The first row is on line `firstLine` of the file. */
function readRows(scene: Scene, rows: readonly string[], firstLine: number, legend: MapSymbols): void {
  const { width } = scene.settings.grid;
  const cellOf = new Int8Array(2 ** 16).fill(-1);
  for (const character of legend.floor) cellOf[character.charCodeAt(0)] = 0;
  for (const character of legend.solid) cellOf[character.charCodeAt(0)] = 1;
  const { terrain } = scene;
  rows.forEach((row, y) => {
    for (let x = 0; x < row.length; x++) {
      const cell = cellOf[row.charCodeAt(x)];
      if (cell < 0) {
        const known = `solid (${legend.solid}) nor floor (${legend.floor})`;
        throw new InputError(`Line ${firstLine + y}, cell ${x + 1}: ${quote(row[x])} is neither ${known}.`);
      }
      terrain[y * width + x] = cell;
    }
    if (row.length !== width) {
      throw new InputError(
        `Line ${firstLine + y} has ${counted(row.length, 'cell')}, but the map is ${inFull(width)} wide.`,
      );
    }
  });
}

/** Cells with a blank between each two, as people type a map to make it look square. */
const SPACED = /^\S(\s\S)*$/;

/** A row without what pasting adds: an indent, or a word processor's ellipsis. */
const bare = (line: string): string => line.trim().replaceAll('…', '...');

export const textMapReader: TextReader = {
  format: 'text',
  // A line of mostly these marks is enough, so that a stray character is named and the file is not called foreign.
  recognises: (start) =>
    start.split(/[\r\n]+/).some((line) => {
      const marks = bare(line).replace(/\s/g, '');
      return 2 * marks.replace(/[^#.]/g, '').length > marks.length;
    }),
  read(bytes) {
    const lines = linesOf(bytes).map(bare);
    const first = lines.findIndex(Boolean);
    let rows = lines.slice(first, lines.findLastIndex(Boolean) + 1);
    if (rows.every((row) => SPACED.test(row))) rows = rows.map((row) => row.replace(/\s/g, ''));
    checkSize(rows[0].length, rows.length);
    const scene = createScene({ grid: { width: rows[0].length, height: rows.length } });
    readRows(scene, rows, first + 1, { solid: '#', floor: '.' });
    return { scene };
  },
};

const LEGEND = { solid: '@OT', floor: '.GSW' };

const GUESSES: [marks: RegExp, note: string][] = [
  [/T/, 'Trees were taken as solid.'],
  [/[SW]/, 'Swamp and water became plain floor.'],
];

function sideOf(header: readonly string[], name: string): number {
  const index = header.findIndex((line) => line.toLowerCase().startsWith(name));
  if (index < 0) throw new InputError(`The header gives no ${name}.`);
  const figure = header[index].slice(name.length).trim();
  if (/^\d+$/.test(figure)) return Number(figure);
  throw new InputError(`Line ${index + 1}: the ${name} must be a whole number, not ${quote(figure)}.`);
}

export const movingAiReader: TextReader = {
  format: 'movingai',
  recognises: (start) => /^\s*type\s+\w+\s+(height|width)\b/i.test(start),
  read(bytes) {
    const lines = linesOf(bytes).map((line) => line.trim());
    const headerLines = lines.findIndex((line) => /^map$/i.test(line)) + 1;
    if (headerLines === 0) throw new InputError('The header does not end with the line "map".');
    const header = lines.slice(0, headerLines);
    const [width, height] = [sideOf(header, 'width'), sideOf(header, 'height')];
    checkSize(width, height);
    const rows = lines.slice(headerLines).map((row) => row.toUpperCase());
    while (rows.at(-1) === '') rows.pop();
    if (rows.length !== height) {
      throw new InputError(
        `The header says ${counted(height, 'row')}, but ${counted(rows.length, 'follows', 'follow')} it.`,
      );
    }
    const scene = createScene({ grid: { width, height } });
    readRows(scene, rows, headerLines + 1, LEGEND);
    return { scene, notes: GUESSES.flatMap(([marks, note]) => (rows.some((row) => marks.test(row)) ? [note] : [])) };
  },
};
