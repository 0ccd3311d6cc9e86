import { expect, test } from 'vitest';
import { chartOf, withFigures } from '../../bench/record.mjs';
import { judge, targetTable } from '../../bench/targets.mjs';

const race = (cold, peer) => ({ cold, peer, times: new Map(Object.entries({ Torchlit: cold, rival: peer })) });

test('a target is judged if its groups ran, and the worst growth stands for its group', () => {
  const growths = [
    { name: 'cones, cold', growth: 1.1 },
    { name: 'fog, sight', growth: 3 },
  ];
  const { rows } = targetTable(judge({ cave: race(10, 99), pillars: race(10, 50), play: { growths } }));
  expect(rows).toEqual([
    ['cold pillars: fastest peer / ours', '5×', '≥ 5×', 'met'],
    ['cold cave: fastest peer / ours', '9.9×', '≥ 10×', 'MISSED'],
    ['play, worst growth: fog, sight', '3×', '≤ 2×', 'MISSED'],
  ]);
});

test('recording replaces the figures between the markers, and nothing else', () => {
  const page = 'Before\n<!-- figures -->\nstale\n<!-- /figures -->\nAfter\n';
  const tables = [{ title: 'Cold', head: ['ms', 'cave'], rows: [['Torchlit', '7']] }];
  const recorded = withFigures(page, 'A machine', tables);
  expect(recorded).toMatch(
    /^Before\n<!-- figures -->\n\nA machine\.[^]*\| Torchlit \| 7 \|\n\n<!-- \/figures -->\nAfter\n$/,
  );
  expect(recorded).not.toContain('stale');
  expect(withFigures(recorded, 'A machine', tables)).toBe(recorded);
  expect(() => withFigures('No markers', '', tables)).toThrow(/needs the lines/);
});

test("the chart's bars are in proportion to the times", () => {
  const widths = [...chartOf({ cave: race(10, 100) }).matchAll(/<rect x.* width="(\d+)"/g)].map(([, width]) => width);
  expect(widths).toEqual(['40', '400']);
});
