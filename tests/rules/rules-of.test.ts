import { expect, test } from 'vitest';
import { rulesOf } from '../../src/rules/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { editableOf, sceneOf } from './support.ts';

const packs = [{ id: 'mine', extends: 'fullplate' }];

function staysAfter(set) {
  const editable = editableOf('mine', { packs });
  const before = rulesOf(editable.scene.settings, 'mine');
  editable.apply({ type: 'configure', set });
  return rulesOf(editable.scene.settings, 'mine') === before;
}

test.each([{ clock: 6 }, { name: 'Crypt' }, { rock: 'trees' }, { rules: 'chase' }, { grid: { distance: '5-5-5' } }])(
  'a ruleset is not compiled anew for %o',
  (set) => expect(staysAfter(set)).toBe(true),
);

test.each([
  { packs: [{ id: 'mine', extends: '5e' }] },
  { sources: { torch: { dim: 5 } } },
  { houseRules: { fullplate: { darkvision: 30 } } },
  { ambient: 'dim' },
  { exactAmbient: { fullplate: 30 } },
  { roomScale: 'huge' },
  { options: { dazzling: true } },
  { grid: { feetPerCell: 10 } },
])('it is for %o', (set) => expect(staysAfter(set)).toBe(false));

test('settings that a program changes in place leave those of a like scene alone', () => {
  const [one, other] = [0, 1].map(() => sceneOf('5e', { exactAmbient: { '5e': 1 } }));
  rulesOf(one.settings);
  one.settings.exactAmbient['5e'] = 2;
  expect([other, one].map((scene) => new Simulation(scene).light().data[0])).toEqual([1, 2]);
});

test('a setting that a program replaces counts at once', () => {
  const { settings } = sceneOf('5e');
  const ambient = () => rulesOf(settings).ambientIn(null);
  const before = ambient();
  settings.ambient = 'bright';
  const byWord = ambient();
  settings.exactAmbient = { '5e': 1 };
  expect([before, byWord, ambient()]).toEqual([0, 2, 1]);
});
