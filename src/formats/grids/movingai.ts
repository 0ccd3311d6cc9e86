import { checkSize, counted, createScene, InputError, quote } from '../../scene/index.ts';
import type { TextReader } from '../opened.ts';
import { linesOf, readRows } from './lines.ts';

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
