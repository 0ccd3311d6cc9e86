import { expect, test } from 'vitest';
import { coversOf, Labels } from '../../src/render/marks/labels.ts';

/** Where the name of a token in cell 1,1 hangs from, at 30 pixels to a cell, among the shapes of overlays. */
function placesAmong(...shapes) {
  const places = [];
  const sketch = { pixel: ([x, y]) => [30 * x, 30 * y], text: (_words, at) => places.push(at) };
  const { handles, labels: others } = coversOf(shapes, 30);
  const labels = new Labels(sketch, [...handles, ...others]);
  labels.addBeside('Brenna', { minX: 1, minY: 1, maxX: 2, maxY: 2 });
  return places;
}

const handle = (...at) => ({ type: 'door-handle', at, pixels: 7 });
const label = (text, ...at) => ({ type: 'label', at, text });

test("a name goes over its token where a door's handle is under it, and is left out between two", () => {
  expect(placesAmong(handle(4, 2.4))).toEqual([[1.5, 2]]);
  expect(placesAmong(handle(1.5, 2.4))).toEqual([[1.5, 1]]);
  expect(placesAmong(handle(1.5, 2.4), handle(2, 0.6))).toEqual([]);
});

test("a name gives way to a tool's label", () => {
  expect(placesAmong(label('30 ft', 5, 3))).toEqual([[1.5, 2]]);
  expect(placesAmong(label('30 ft', 2, 3))).toEqual([[1.5, 1]]);
  expect(placesAmong(label('Brenna', 1.5, 1.3))).toEqual([]);
});

test("tools' labels at one place stand one over another", () => {
  const { labels } = coversOf([label('End', 4, 4), label('Noticed', 4, 4), label('Start', 9, 4)], 30);
  const [end, noticed, start] = labels.map(({ pixels }) => pixels);
  expect(noticed.maxY).toBeLessThan(end.minY);
  expect(start.maxY).toBe(end.maxY);
});
