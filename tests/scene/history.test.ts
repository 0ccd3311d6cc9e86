import { expect, test } from 'vitest';
import { parseScene } from '../../src/formats/index.ts';
import { parseCampaign } from '../../src/index.ts';
import { batch, EditableScene, History, MOST_STEPS, areIndependent } from '../../src/scene/index.ts';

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
const ANN = { id: 'ann', name: 'Ann' };
const REMEMBER = { type: 'remember', id: 'ann', gain: [{ at: [0, 0], ground: [[0, 8, 0, 8]], walls: [] }], lose: [] };

test("undo and redo pass over another author's edits", () => {
  const { history, own, places } = start();
  own(move('orc', 4));
  history.admit(move('ann', 1), ANN);
  expect([history.undo(), places(), history.canUndo]).toEqual([[], [1, 0], false]);
  history.admit(move('ann', 2), ANN);
  expect([history.redo(), places()]).toEqual([[], [2, 4]]);
});

test('a field that another author has since set stays, and the rest of the step is undone', () => {
  const { history, own, places } = start();
  own(batch([move('ann', 1), move('orc', 4)]));
  history.admit(move('ann', 2), ANN);
  expect([history.undo(), places()]).toEqual([['Ann'], [2, 0]]);
  history.redo();
  expect(places()).toEqual([2, 4]);
});

test("a lasting edit outlasts the undoing of another author's earlier step", () => {
  const { history, own, scene } = start();
  own(REMEMBER);
  history.amend(history.admit(move('ann', 2), ANN), () => REMEMBER);
  history.undo();
  expect(scene.memory.size).toBe(1);
});

test('an item that another author has removed is left out of an undo', () => {
  const { history, own, places } = start();
  own(batch([move('ann', 1), move('orc', 4)]));
  history.admit({ type: 'remove', id: 'orc' }, ANN);
  expect([history.undo(), places()]).toEqual([['Ann'], [0]]);
});

test('the oldest steps go when there are too many', () => {
  const { history, own, places } = start();
  own(move('orc', 4));
  for (let step = 0; step < MOST_STEPS; step++) own(move('ann', 1 + (step % 2)));
  while (history.canUndo) history.undo();
  expect(places()).toEqual([0, 4]);
});

test.each([
  [move('ann', 1), move('orc', 1), true],
  [move('ann', 1), { type: 'update', id: 'ann', set: { name: 'Ann' } }, true],
  [move('ann', 1), { type: 'paint', runs: [], solid: true }, true],
  [move('ann', 1), move('ann', 2), false],
  [move('ann', 1), { type: 'remove', id: 'ann' }, false],
  [{ type: 'add', part: 'lights', item: { id: 'torch', carriedBy: 'ann' } }, { type: 'remove', id: 'ann' }, false],
  [move('ann', 1), { type: 'resize', margins: {} }, false],
])('%j and %j are independent: %s', (one, other, expected) => {
  expect([areIndependent(one, other), areIndependent(other, one)]).toEqual([expected, expected]);
});

test("an edit made after another author's is undone to theirs", () => {
  const { history, own, places } = start();
  history.admit(move('ann', 2), ANN);
  own(move('ann', 3));
  expect([history.undo(), places()]).toEqual([[], [2, 0]]);
});

test('an undo that another author has made impossible is refused, and works once the way is clear', () => {
  const { history, own, scene } = start();
  own({ type: 'resize', margins: { left: 0, top: 0, right: 2, bottom: 0 } });
  history.admit(move('ann', 6), ANN);
  expect(() => history.undo()).toThrow(/does not fit/);
  history.admit(move('ann', 4), ANN);
  history.undo();
  expect(scene.settings.grid.width).toBe(5);
});

test('an amendment is undone with its own step, and comes to nothing after that step is undone', () => {
  const { history, own, scene } = start();
  own(move('ann', 1));
  const step = history.latest;
  const sequel = (edit) => history.amend(step, edit);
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

test("a light that a player has handed on stays with its new carrier when the GM's gift is undone", () => {
  const creatures = ['a', 'b'].map((id, x) => ({ id, cell: [x, 0] }));
  const campaign = parseCampaign({
    format: 'torchlit',
    version: 1,
    terrain: ['..'],
    creatures,
    lights: [{ id: 'l', at: [1, 1] }],
  });
  const history = new History((edit) => campaign.apply(edit));
  history.extend({ type: 'update', id: 'l', set: { at: null, carriedBy: 'a' } });
  history.commit();
  history.admit({ type: 'update', id: 'l', set: { carriedBy: 'b' } }, { id: 'a', name: 'Ann' });
  expect([history.undo(), campaign.maps[0].scene.lights[0].carriedBy]).toEqual([['Ann'], 'b']);
});

test('a light that was handed to a character stays on the floor when the placing of that one is undone', () => {
  const { history, own, scene } = start();
  const lights = () => scene.lights.map(({ id, at, carriedBy }) => `${id} ${at?.join() ?? carriedBy}`).sort();
  own({ type: 'add', part: 'lights', item: { id: 'lamp', carriedBy: 'ann' } });
  own(
    batch([
      { type: 'add', part: 'creatures', item: { id: 'bob', cell: [1, 0] } },
      { type: 'add', part: 'lights', item: { id: 'own', carriedBy: 'bob' } },
    ]),
  );
  history.admit({ type: 'update', id: 'lamp', set: { carriedBy: 'bob' } }, ANN);
  history.undo();
  expect([scene.creatures.length, lights()]).toEqual([2, ['lamp 1.5,0.5']]);
  history.admit({ type: 'update', id: 'lamp', set: { burnt: 60 } }, ANN);
  history.redo();
  expect(scene.lights.find(({ id }) => id === 'lamp').burnt).toBe(60);
  expect(lights()).toEqual(['lamp bob', 'own bob']);
  history.undo();
  expect(lights()).toEqual(['lamp 1.5,0.5']);
});
