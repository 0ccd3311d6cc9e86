import { beforeEach, expect, onTestFinished, test, vi } from 'vitest';
import { keep, kindLike, offersFor, picked } from '../../src/app/creatures/kinds.ts';
import { OPEN_FLOOR, workbench } from './support/workbench.ts';

beforeEach(() => {
  const items = new Map();
  const localStorage = { getItem: (key) => items.get(key), setItem: (key, text) => items.set(key, text) };
  vi.stubGlobal('window', { localStorage });
  onTestFinished(() => void vi.unstubAllGlobals());
});

const HEAT = { heatSight: { name: 'heat sight', sees: 'best' } };
const [PARENT, UNUSED] = [
  { id: 'old', extends: '5e', ambient: { dim: 0 } },
  { id: 'unused', extends: 'pf2e' },
];
const HOME = { id: 'home', extends: 'old', senses: HEAT };

/** Keeps a viper of one campaign, and places it in another. */
function placed(home, away?) {
  const viper = { name: 'Viper', cell: [0, 0], senses: { heatSight: 30 } };
  const { editor } = workbench({ ...OPEN_FLOOR, packs: home, creatures: [viper] });
  keep(editor, 'Viper', kindLike(editor.scene.creatures[0]));
  const bench = workbench({ ...OPEN_FLOOR, packs: away });
  picked.value = offersFor(bench.editor)[0];
  bench.use('creature');
  bench.click([1.5, 1.5]);
  bench.click([9.5, 8.5]);
  const { data } = bench.display.simulation.sight(bench.editor.scene.creatures[0].id);
  expect([data[12 + 7], data[12 + 8], bench.editor.scene.settings.rules]).toEqual([2, 0, '5e']);
  return bench.editor;
}

test('a kept creature brings the packs that it needs, once, and undo takes them away', () => {
  const editor = placed([PARENT, UNUSED, HOME]);
  expect(editor.scene.settings.packs).toEqual([PARENT, HOME]);
  editor.undo();
  editor.undo();
  expect([editor.scene.settings.packs, editor.scene.creatures]).toEqual([undefined, []]);
});

test("it leaves the campaign's own packs and the built-in ones as they are", () => {
  const other = { id: 'old', extends: 'chase' };
  expect(placed([PARENT, HOME], [other]).scene.settings.packs).toEqual([
    other,
    { ...PARENT, id: 'old-2' },
    { ...HOME, extends: 'old-2' },
  ]);
  expect(placed([{ id: '5e', extends: '5e', senses: HEAT }]).scene.settings.packs).toEqual([
    { id: '5e-2', extends: '5e', senses: HEAT },
  ]);
});

test('an ancestry joins the party unasked, but not one that is also a monster', () => {
  const { editor, use, click } = workbench({ grid: { width: 4, height: 1 }, rules: 'pf2e' });
  use('creature');
  for (const [x, name] of ['Leshy', 'Goblin', 'Orc'].entries()) {
    picked.value = offersFor(editor).find(({ kind, group }) => group === 'Ancestry' && kind.name === name);
    click([x + 0.5, 0.5]);
  }
  expect(editor.scene.creatures.map(({ player = false }) => player)).toEqual([true, false, false]);
});
