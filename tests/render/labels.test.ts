import { expect, test } from 'vitest';
import { Labels } from '../../src/render/marks/labels.ts';

/** Where the name of a token in cell 1,1 hangs from, at 30 pixels to a cell, among door handles. */
function placesAmong(...handles) {
  const places = [];
  const sketch = { pixel: ([x, y]) => [30 * x, 30 * y], text: (_words, at) => places.push(at) };
  const labels = new Labels(
    sketch,
    handles.map((at) => ({ at, pixels: 7 })),
  );
  labels.addBeside('Brenna', { minX: 1, minY: 1, maxX: 2, maxY: 2 });
  return places;
}

test("a name goes over its token where a door's handle is under it, and is left out between two", () => {
  expect(placesAmong([4, 2.4])).toEqual([[1.5, 2]]);
  expect(placesAmong([1.5, 2.4])).toEqual([[1.5, 1]]);
  expect(placesAmong([1.5, 2.4], [2, 0.6])).toEqual([]);
});
