import { checkSize, createScene } from '../../scene/index.ts';
import type { TextReader } from '../opened.ts';
import { linesOf, readRows } from './lines.ts';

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
