import { expect, test } from 'vitest';
import { parseScene } from '../../src/formats/index.ts';
import { batch, EditableScene, History } from '../../src/scene/index.ts';

function start() {
  const creatures = ['ann', 'orc'].map((id) => ({ id, cell: [0, 0] }));
  const editable = new EditableScene(
    parseScene({ format: 'torchlit', version: 1, terrain: ['.....'], creatures }),
    () => {},
  );
  const history = new History((edit) => editable.apply(edit));
  return {
    history,
    scene: editable.scene,
    places: () => editable.scene.creatures.map(({ cell }) => cell[0]),
    own: (edit) => {
      history.extend(edit);
      history.commit();
    },
  };
}

const move = (id, x) => ({ type: 'update', id, set: { cell: [x, 0] } });
const REMEMBER = { type: 'remember', id: 'ann', gain: [{ at: [0, 0], ground: [[0, 8, 0, 8]], walls: [] }], lose: [] };

test("undo and redo pass over another author's edits", () => {
  const { history, own, places } = start();
  own(move('orc', 4));
  history.admit(move('ann', 1), 'Ann');
  expect([history.undo(), places(), history.canUndo]).toEqual([[], [1, 0], false]);
  history.admit(move('ann', 2), 'Ann');
  expect([history.redo(), places()]).toEqual([[], [2, 4]]);
});

test('a field that another author has since set stays, with what it explored, and the rest of the step is undone', () => {
  const { history, own, places, scene } = start();
  own(batch([move('ann', 1), move('orc', 4), REMEMBER]));
  history.admit(move('ann', 2), 'Ann');
  expect([history.undo(), places(), scene.memory.size]).toEqual([['Ann'], [2, 0], 1]);
  history.redo();
  expect(places()).toEqual([2, 4]);
});

test('what a step showed a creature stays once another author has walked it, unless the step only revealed', () => {
  for (const [step, remembering] of [
    [batch([move('orc', 4), REMEMBER]), 1],
    [REMEMBER, undefined],
  ]) {
    const { history, own, places, scene } = start();
    own(step);
    history.admit(move('ann', 2), 'Ann');
    history.undo();
    expect([places(), scene.memory?.size]).toEqual([[2, 0], remembering]);
  }
});

test("an edit made after another author's is undone to theirs", () => {
  const { history, own, places } = start();
  history.admit(move('ann', 2), 'Ann');
  own(move('ann', 3));
  expect([history.undo(), places()]).toEqual([[], [2, 0]]);
});

test('an undo that another author has made impossible is refused, and works once the way is clear', () => {
  const { history, own, scene } = start();
  own({ type: 'resize', margins: { left: 0, top: 0, right: 2, bottom: 0 } });
  history.admit(move('ann', 6), 'Ann');
  expect(() => history.undo()).toThrow(/does not fit/);
  history.admit(move('ann', 4), 'Ann');
  history.undo();
  expect(scene.settings.grid.width).toBe(5);
});

test('a sequel is undone with its own step, and comes to nothing after that step is undone', () => {
  const { history, own, scene } = start();
  own(move('ann', 1));
  const sequel = history.sequel();
  own(move('orc', 4));
  sequel(REMEMBER);
  history.undo();
  expect(scene.memory.size).toBe(1);
  history.undo();
  expect(scene.memory).toBeUndefined();
  sequel(REMEMBER);
  expect(scene.memory).toBeUndefined();
  history.redo();
  expect(scene.memory.size).toBe(1);
});
