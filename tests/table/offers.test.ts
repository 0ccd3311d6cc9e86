import { describe, expect, test } from 'vitest';
import { copyScene } from '../../src/scene/index.ts';
import { noticesIn, tableOf } from './table.ts';

const party = (light = {}, { ann = {}, bob = {}, ...more } = {}) =>
  tableOf({
    terrain: ['....'],
    creatures: [
      { id: 'ann', name: 'Ann', cell: [1, 0], player: true, ...ann },
      { id: 'bob', name: 'Bob', cell: [2, 0], player: true, ...bob },
      { id: 'orc', name: 'Grull', cell: [0, 0] },
    ],
    lights: [{ id: 'light', carriedBy: 'ann', ...light }],
    ...more,
  });

const offer = (label) => ({ type: 'offer', label });
const useSpare = (ann) => ann.ask({ type: 'light', light: 0, label: ann.view.carried[0].label, action: 'use-spare' });

describe('spares', () => {
  test.each([
    [{ burnt: 3600 }, 'spare-torch', 'Light the next one (2 left)', 3600],
    [{ burnt: 3000, lit: false }, 'spare-torch', 'Light the next one (2 left)', 3600],
    [{ broken: true }, 'spare-torch', 'Light the next one (2 left)', 3600],
    [{ source: 'lantern', burnt: 21_000 }, 'oil-flask', 'Refill (2 left)', 21_600],
  ])('a light of %j is renewed by one %s', async (light, spare, label, secondsLeft) => {
    const table = party(light, { ann: { gear: [spare, spare] } });
    const ann = await table.sit('ann');
    expect(ann.view.carried[0].actions).toContainEqual({ id: 'use-spare', label });
    await useSpare(ann);
    expect([ann.view.carried, table.item('ann').gear]).toMatchObject([
      [{ burning: true, low: false, secondsLeft }],
      [spare],
    ]);
  });

  test.each([
    [{ burnt: 2999 }, ['spare-torch']],
    [{ burnt: 3600 }, ['oil-flask', 'spare-candle']],
    [{ source: 'lantern', broken: true }, ['oil-flask']],
  ])('a light of %j is not renewed from %j', async (light, gear) => {
    const table = party(light, { ann: { gear } });
    expect(noticesIn(await useSpare(await table.sit('ann')))).toEqual(['That cannot be done with this light.']);
    expect(table.item('ann').gear).toEqual(gear);
  });

  test('one takes the place of a dead light, or else burns beside the other, until none is left', async () => {
    const table = party({ burnt: 3600 }, { ann: { gear: ['spare-torch', 'spare-torch'] } });
    const ann = await table.sit('ann');
    await ann.ask(offer('Light a spare torch (2 left)'));
    expect(ann.view.carried).toMatchObject([{ burning: true }]);
    // A second press of the same button.
    expect(noticesIn(await ann.ask(offer('Light a spare torch (2 left)')))).toEqual(['That can no longer be done.']);
    await ann.ask(offer('Light a spare torch (1 left)'));
    expect(ann.view.carried).toMatchObject([{ burning: true }, { burning: true }]);
    expect([table.item('ann').gear, ann.view.offers]).toEqual([undefined, ['Drop the torch', 'Hand the torch to Bob']]);
  });
});

test('a light is handed over, dropped and picked up with the time that it has left', async () => {
  const table = party({ burnt: 600, name: 'Cursed brand' });
  const [ann, bob] = [await table.sit('ann'), await table.sit('bob')];
  await ann.ask(offer('Hand the torch to Bob'));
  expect([ann.view.carried, ann.view.offers, bob.view.carried]).toMatchObject([[], [], [{ secondsLeft: 3000 }]]);
  await bob.ask(offer('Drop the torch'));
  await bob.step(1, 0);
  expect([table.item('light').at, bob.view.offers]).toEqual([[2.5, 0.5], []]);
  await ann.step(1, 0);
  await ann.ask(offer('Pick up the torch'));
  expect(ann.view.carried).toMatchObject([{ burning: true, secondsLeft: 3000 }]);
});

test.each([
  ['torch', []],
  ['lantern', ['Hand the lantern to Bob']],
])('a %s that has run out is handed over only if it can be refilled', async (source, offers) => {
  expect((await party({ source, burnt: 99_999 }, { ambient: 'bright' }).sit('ann')).view.offers).toEqual(offers);
});

test('of two torches, the one that burns is handed over', async () => {
  const lights = [
    { id: 'cold', carriedBy: 'ann', lit: false },
    { id: 'lit', carriedBy: 'ann' },
  ];
  const table = party({}, { lights });
  await (await table.sit('ann')).ask(offer('Hand the torch to Bob'));
  expect(['cold', 'lit'].map((id) => table.item(id).carriedBy)).toEqual(['ann', 'bob']);
});

const lying = (more) => ({ ambient: 'bright', lights: [{ at: [1.5, 0.5], ...more }] });

test.each([
  ['Hand the torch to Bob', 'who is too far', { bob: { cell: [3, 0] } }],
  ['Hand the torch to Bob', 'who is invisible', { bob: { conditions: ['invisible'] } }],
  ['Hand the torch to Bob', 'who is hidden', { bob: { hidden: true } }],
  ['Hand the torch to Bob', 'behind a window', { walls: [{ kind: 'window', from: [2, 0], to: [2, 1] }] }],
  ['Hand the torch to Grull', 'who is no player', {}],
  ['Drop the Faerie Fire spell', 'which clings', { lights: [{ source: 'faerie-fire', carriedBy: 'ann' }] }],
  ['Pick up the torch', 'that is out', lying({ lit: false })],
  ['Pick up the torch', 'in the next cell', lying({ at: [2.5, 0.5] })],
  ['Pick up the brazier', 'which is a fixture', lying({ source: 'brazier' })],
])('"%s", %s, is neither offered nor done', async (label, _why, fields) => {
  const table = party({}, fields);
  const ann = await table.sit('ann');
  const before = copyScene(table.simulation.scene);
  expect(ann.view.offers.filter((one) => one.startsWith(label.slice(0, 4)) && !one.endsWith('to Bob'))).toEqual([]);
  expect(ann.view.offers).not.toContain(label);
  expect(noticesIn(await ann.ask(offer(label)))).toEqual(['That can no longer be done.']);
  expect(table.simulation.scene).toEqual(before);
});
