export const figure = (value) => value.toLocaleString('en-US', { maximumSignificantDigits: 3 });

/** A table is `{ title, head, rows }`, its cells being text. The first column is set left, and the others right. */
export function printTable({ title, head, rows }) {
  const widths = head.map((_, column) => Math.max(...[head, ...rows].map((row) => row[column].length)));
  const padded = (cell, column) => (column === 0 ? cell.padEnd(widths[0]) : cell.padStart(widths[column]));
  console.log(`\n${title}`);
  for (const row of [head, ...rows]) console.log(`  ${row.map(padded).join('   ')}`.trimEnd());
}

export function markdownOf({ title, head, rows }) {
  const lines = [head, head.map((_, column) => (column === 0 ? '---' : '--:')), ...rows];
  return `### ${title}\n\n${lines.map((line) => `| ${line.map((cell) => cell.replaceAll('|', '\\|')).join(' | ')} |`).join('\n')}`;
}

/** Says what is being timed, to someone who is waiting for it. */
export function announce(what) {
  if (process.stderr.isTTY) process.stderr.write(`\x1b[K${what}…\r`);
}
