import { describe, expect, it } from 'vitest';
import { checkNames } from '../../src/rules/index.ts';
import { batch, EditableScene, History, InputError, isEmpty } from '../../src/scene/index.ts';
import { simulate } from '../support/maps.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { randomEdit, randomScene } from '../support/random-scene.ts';

const cellar = () =>
  new EditableScene(
    simulate({
      terrain: ['#...', '...#'],
      creatures: [{ id: 'scout', cell: [1, 1] }],
      lights: [
        { id: 'held', carriedBy: 'scout' },
        { id: 'sconce', at: [2, 0] },
      ],
    }).scene,
    checkNames,
  );

it('the inverse of any edit restores the scene exactly, order and all', () => {
  for (const seed of seeds(100)) {
    const random = randomFrom(seed);
    const editable = new EditableScene(randomScene(random, '5e'), checkNames);
    const steps = random.some(20, 20, () => ({
      before: structuredClone(editable.scene),
      inverse: editable.apply(randomEdit(random, editable.scene)),
    }));
    for (const { before, inverse } of steps.reverse()) {
      editable.apply(inverse);
      expect(editable.scene, `seed ${seed}`).toEqual(before);
    }
  }
}, 60_000);

it('cropping keeps all in its place, and its inverse brings back the rock', () => {
  const editable = cellar();
  const before = structuredClone(editable.scene);
  const inverse = editable.apply({ type: 'resize', margins: { left: -1, top: 0, right: -1, bottom: 1 }, solid: true });
  expect([...editable.scene.terrain]).toEqual([0, 0, 0, 0, 1, 1]);
  expect([editable.creature('scout').cell, editable.get('lights', 'sconce').at]).toEqual([
    [0, 1],
    [1, 0],
  ]);
  editable.apply(inverse);
  expect(editable.scene).toEqual(before);
});

it('removes what a creature carries along with it', () => {
  const editable = cellar();
  editable.apply({ type: 'remove', id: 'scout' });
  expect(editable.scene.lights.map(({ id }) => id)).toEqual(['sconce']);
});

it('rounds positions to 1/256 cell', () => {
  const editable = cellar();
  editable.apply({ type: 'update', id: 'sconce', set: { at: [0.1, -0.001] } });
  expect(editable.get('lights', 'sconce').at).toEqual([26 / 256, 0]);
});

it('shows by an empty inverse that nothing changed', () => {
  const editable = cellar();
  expect(isEmpty(editable.apply({ type: 'update', id: 'scout', set: { cell: [1, 1] } }))).toBe(true);
  expect(isEmpty(editable.apply({ type: 'paint', runs: [[0, -3, 1]], solid: true }))).toBe(true);
});

it.each([
  [{ type: 'update', id: 'scout', set: { senses: { drakvision: 60 } } }, /"drakvision"; did you mean "darkvision"/],
  [
    { type: 'update', id: 'scout', set: { size: 'lrage' } },
    /"scout".size: unknown value "lrage"; did you mean "large"/,
  ],
  [{ type: 'update', id: 'scout', set: { size: 'large' } }, /does not fit on the 4 × 2 map/],
  [{ type: 'update', id: 'scout', set: { id: 'spy' } }, /cannot be changed/],
  [{ type: 'update', id: 'sconce', set: { bright: -5 } }, /bright: must be at least 0, not -5/],
  [{ type: 'update', id: 'sconce', set: { at: [20_000, 0] } }, /limit of ±16,384 cells/],
  [{ type: 'update', id: 'sconce', set: { carriedBy: 'scout' } }, /either "at" or "carriedBy"/],
  [{ type: 'update', id: 'held', set: { carriedBy: 'scuot' } }, /did you mean "scout"/],
  [{ type: 'update', id: 'ghost', set: {} }, /Nothing in the scene has the id "ghost"/],
  [{ type: 'add', part: 'lights', item: { id: 'scout', at: [0, 0] } }, /already in use/],
  [{ type: 'add', part: 'light', item: { at: [0, 0] } }, /did you mean "lights"/],
  [{ type: 'configure', set: { grid: { width: 9 } } }, /"resize"/],
  [{ type: 'configure', set: { rules: '5f' } }, /did you mean "5e"/],
  [{ type: 'resize', margins: { left: 0, top: 0, right: 9000, bottom: 0 } }, /limit is 8,192 cells a side/],
  [{ type: 'resize', margins: { left: -2, top: 0, right: 0, bottom: 0 } }, /"scout" at -1,1 does not fit/],
  [{ type: 'update', id: 'scout', cell: [1, 1] }, /set: is missing/],
  [{ type: 'configure', rules: 'chase' }, /set: is missing/],
  [{ type: 'add', part: 'lights' }, /item: is missing/],
  [{ type: 'paint', runs: [[0, 0, 1]] }, /solid: is missing/],
  [{ type: 'batch' }, /edits: is missing/],
  [{ type: 'updte' }, /did you mean "update"/],
])('refuses %j and takes back the rest of its batch', (edit, message) => {
  const editable = cellar();
  const before = structuredClone(editable.scene);
  const apply = () => editable.apply(batch([{ type: 'paint', runs: [[0, 0, 4]], solid: true }, edit]));
  expect(apply).toThrow(InputError);
  expect(apply).toThrow(message);
  expect(editable.scene).toEqual(before);
});

describe('history', () => {
  const dragged = () => {
    const editable = cellar();
    const history = new History((edit) => editable.apply(edit));
    for (const x of [1, 2, 3]) history.extend({ type: 'update', id: 'sconce', set: { at: [x, 1] } });
    return { history, place: () => editable.get('lights', 'sconce').at };
  };

  it('undoes and redoes a whole gesture', () => {
    const { history, place } = dragged();
    history.commit();
    history.undo();
    expect([place(), history.canUndo, history.canRedo]).toEqual([[2, 0], false, true]);
    history.redo();
    expect([place(), history.canUndo, history.canRedo]).toEqual([[3, 1], true, false]);
  });

  it('forgets a cancelled gesture', () => {
    const { history, place } = dragged();
    history.cancel();
    expect([place(), history.canUndo, history.canRedo]).toEqual([[2, 0], false, false]);
  });

  it('keeps redo through a gesture that changes nothing, and drops it for one that does', () => {
    const { history } = dragged();
    history.undo();
    history.extend({ type: 'update', id: 'sconce', set: { at: [2, 0] } });
    history.commit();
    expect(history.canRedo).toBe(true);
    history.extend({ type: 'remove', id: 'sconce' });
    history.commit();
    expect(history.canRedo).toBe(false);
  });
});
