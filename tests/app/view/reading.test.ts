import { expect, test, vi } from 'vitest';
import { markShapes } from '../../../src/app/view/marks.ts';
import { followPointedCell, readCell } from '../../../src/app/view/reading.ts';
import { dropLostViewers } from '../../../src/app/view/viewers.ts';
import { OPEN_FLOOR, workbench } from '../support/workbench.ts';

const TWO_ROOMS = {
  ...OPEN_FLOOR,
  walls: [{ from: [6, 0], to: [6, 10] }],
  creatures: [
    { id: 'hero', cell: [2, 2] },
    { id: 'elf', cell: [2, 4], senses: { lowLight: true } },
    { id: 'spy', name: 'Vex', cell: [8, 2] },
  ],
  lights: [{ carriedBy: 'spy', source: 'candle' }],
};

test.each(
  ['5e', 'fullplate', 'chase', 'darker-dungeons'].flatMap((rules) => [
    [rules, 'hero'],
    [rules, 'elf'],
  ]),
)('under %s, the card tells nothing of a cell behind a wall from the %s', async (rules, id) => {
  const { editor, display } = workbench({ ...TWO_ROOMS, rules });
  expect((await readCell(editor, [9, 2])).reasons.join()).toContain('Vex');
  display.viewer.value = [id];
  const cells = [
    [9, 2],
    [10, 3],
    [11, 5],
  ];
  const read = () =>
    Promise.all(
      cells.map(async (cell) => {
        const { title, reasons, marks } = await readCell(editor, cell);
        return { title, reasons, shapes: markShapes(editor, { cell, marks }) };
      }),
    );
  const withSpy = await read();
  editor.edit({ type: 'remove', id: 'spy' });
  expect(await read()).toEqual(withSpy);
});

test('the card names the wall in the way, and the party sees what its best eyes do', async () => {
  const { editor, display } = workbench(TWO_ROOMS);
  display.viewer.value = ['hero'];
  expect((await readCell(editor, [9, 2])).reasons[0]).toContain('wall');
  display.viewer.value = ['hero', 'spy'];
  expect((await readCell(editor, [9, 2])).reasons[0]).toContain('candle');
});

test('a sweep of the pointer asks about its first cell and its last', async () => {
  const { editor, display } = workbench(TWO_ROOMS);
  const explain = vi.spyOn(display.ask, 'explain');
  const reading = followPointedCell(editor);
  for (let x = 0; x < 10; x++) editor.pointed.value = [x, 0];
  await vi.waitFor(() => expect(reading.value?.cell).toEqual([9, 0]));
  expect(explain).toHaveBeenCalledTimes(2);
});

test("deleting the viewer brings back the GM's view", () => {
  const { editor, display } = workbench(TWO_ROOMS);
  dropLostViewers(editor);
  display.viewer.value = ['hero'];
  editor.edit({ type: 'remove', id: 'hero' });
  expect(display.viewer.value).toBeNull();
});

test('the GM is shown the ray from a light, and the wall that stops it', async () => {
  const { editor } = workbench({ ...TWO_ROOMS, lights: [{ at: [7.5, 6.5] }] });
  expect(markShapes(editor, await readCell(editor, [4, 6]))).toMatchObject([
    { from: [expect.closeTo(6.95), 6.5], to: [expect.closeTo(5.05), 6.5], dashed: true },
    { from: [6, 0], to: [6, 10], tone: 'warning' },
  ]);
});
