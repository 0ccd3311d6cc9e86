import fc from 'fast-check';
import { expect, test } from 'vitest';
import { copyScene } from '../../../src/scene/index.ts';
import { pointerAt, workbench } from '../support/workbench.ts';

const START = {
  terrain: ['##########', '#....#...#', '#....#...#', '#........#', '#....#####', '#....#####', '##########'],
  walls: [
    { from: [5, 3], to: [5, 4], kind: 'door' },
    { from: [1, 3], to: [4, 3] },
    { from: [4, 3], to: [3, 6] },
  ],
  creatures: [
    { id: 'hero', cell: [2, 1] },
    { cell: [7, 1], size: 'large' },
  ],
  lights: [{ carriedBy: 'hero', source: 'bullseye-lantern' }, { at: [2.5, 4.5] }],
  zones: [
    { kind: 'fog', rect: [1, 4, 3, 2] },
    { kind: 'darkness', circle: { at: [7, 3], radius: 10 } },
  ],
};

const TOOLS = [
  'select',
  'select',
  'select',
  'room',
  'paint',
  'wall',
  'wall',
  'door',
  'light',
  'creature',
  'zone',
  'ruler',
  'erase',
];
const halves = (max) => fc.integer({ min: -1, max: 2 * max + 1 }).map((value) => value / 2);
const gesture = fc.record({
  tool: fc.constantFrom(...TOOLS),
  points: fc.array(fc.tuple(halves(10), halves(7)), { minLength: 1, maxLength: 4 }),
  keys: fc.record({ shift: fc.boolean(), free: fc.boolean() }),
  escape: fc.constantFrom(false, false, false, true),
});

test('each gesture is one undo step, Escape leaves no trace, and the worker keeps the same scene', () => {
  let steps = 0;
  fc.assert(
    fc.property(fc.array(gesture, { minLength: 10, maxLength: 30 }), (gestures) => {
      const { editor, display, runner, use } = workbench(START);
      const states = [copyScene(editor.scene)];
      for (const { tool, points, keys, escape } of gestures) {
        if (tool !== editor.tool.value) use(tool);
        const before = copyScene(editor.scene);
        runner.move(pointerAt(points[0], keys));
        runner.press(pointerAt(points[0], keys));
        for (const at of points) runner.move(pointerAt(at, keys));
        if (escape) runner.finish();
        runner.release(pointerAt(points.at(-1), keys));
        const after = copyScene(editor.scene);
        expect(escape && JSON.stringify(after) !== JSON.stringify(before), 'Escape left a change').toBe(false);
        if (JSON.stringify(after) !== JSON.stringify(before)) states.push(after);
        expect(display.simulation.scene).toEqual(after);
      }
      expect(editor.notices.shown.value.filter(({ kind }) => kind === 'error')).toEqual([]);
      for (const state of states.toReversed().slice(1)) {
        editor.undo();
        expect(editor.scene).toEqual(state);
      }
      expect(editor.canUndo.value).toBe(false);
      for (const state of states.slice(1)) {
        editor.redo();
        expect(editor.scene).toEqual(state);
      }
      expect(display.simulation.scene).toEqual(editor.scene);
      steps += states.length - 1;
    }),
    { seed: 4, numRuns: 60 },
  );
  expect(steps).toBeGreaterThan(200);
});
