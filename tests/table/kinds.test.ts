import { expect, test } from 'vitest';
import { parseScene, writeScene } from '../../src/formats/index.ts';
import { litFrame } from '../../src/render/cells/index.ts';
import { waysIn } from '../../src/render/pin-shapes.ts';
import { conceal, recall, reveal } from '../../src/table/index.ts';
import { sceneOf, tableOf } from './table.ts';

const ME = { id: 'me', cell: [0, 0], player: true, senses: { darkvision: 10 } };

/** A passage with a pool and stairs at its start, which its walker sees and then leaves behind. */
const passage = (more = {}) => ({
  grid: { width: 12, height: 1 },
  ground: ['.~..........'],
  pins: [{ id: 'down', kind: 'stairs', cell: [2, 0] }],
  creatures: [ME],
  ...more,
});

async function walked(fields) {
  const table = tableOf(fields);
  const me = await table.sit('me');
  for (let steps = 0; steps < 8; steps++) await me.step(1, 0);
  return { table, me };
}
const kindsOf = ({ simulation }) => recall(simulation.scene, ['me'])[0]?.kinds;
const KNOWN = { water: [[0, 8, 8, 16]], stairs: [[0, 8, 16, 24]] };

test('ground and stairs are remembered, drawn and saved', async () => {
  const { table, me } = await walked(passage());
  expect([kindsOf(table), me.view.ways]).toEqual([KNOWN, []]);
  expect(waysIn(me.view)).toMatchObject([{ icon: 'stairs', at: [2.5, 0.5], tone: 'muted' }]);
  const { grounds } = litFrame(me.view, { minX: -4, minY: -4, maxX: 16, maxY: 4 }, 30).lighting.relief;
  expect(grounds.map(({ kind }) => kind)).toEqual(['water']);
  const saved = parseScene(JSON.parse(new TextDecoder().decode(writeScene(table.simulation.scene))));
  expect(recall(saved, ['me'])[0].kinds).toEqual(KNOWN);
});

test('what changes behind its back reaches no screen until a character sees it', async () => {
  const { table, me } = await walked(passage());
  const count = me.updates.length;
  await table.edit({ type: 'ground', runs: [[0, 0, 2]], kind: null });
  await table.edit({ type: 'ground', runs: [[0, 3, 4]], kind: 'pit' });
  await table.edit({ type: 'update', id: 'down', set: { secret: true } });
  expect([me.updates.length, kindsOf(table)]).toEqual([count, KNOWN]);
  for (let steps = 0; steps < 7; steps++) await me.step(-1, 0);
  expect([kindsOf(table), me.view.memory[0].kinds]).toEqual(Array(2).fill({ pit: [[0, 8, 24, 32]] }));
});

test('a sense that needs no sight neither learns ground nor makes a character forget it', async () => {
  const { table, me } = await walked(passage({ creatures: [{ ...ME, senses: { darkvision: 10, blindsight: 10 } }] }));
  await table.edit({ type: 'update', id: 'me', set: { conditions: ['blinded'] } });
  await table.edit({ type: 'ground', runs: [[0, 3, 4]], kind: 'pit' });
  for (let steps = 0; steps < 7; steps++) await me.step(-1, 0);
  expect([table.item('me').cell, kindsOf(table)]).toEqual([[1, 0], KNOWN]);
});

test('the GM reveals and hides them with their cells, but never secret stairs', () => {
  const pins = [...passage().pins, { kind: 'ladder', cell: [3, 0], secret: true }];
  const table = tableOf(passage({ pins }));
  const { simulation } = table;
  simulation.apply(reveal(simulation.obstacles, ['me'], { minX: 0, minY: 0, maxX: 6, maxY: 1 }));
  expect(kindsOf(table)).toEqual(KNOWN);
  simulation.apply(conceal(simulation.scene, ['me'], { minX: 0, minY: 0, maxX: 2, maxY: 1 }));
  expect(kindsOf(table)).toEqual({ stairs: KNOWN.stairs });
});

test('a file with an unknown kind in its memory is refused by name', () => {
  const memory = [{ of: 'me', at: [0, 0], ground: [], walls: [], kinds: { lava: KNOWN.water } }];
  expect(() => sceneOf(passage({ memory }))).toThrow(/memory\[0\].*lava/);
});

test('the kind of rock is sent only to a screen that sees or remembers some', async () => {
  const [masonry, rough] = await Promise.all(
    ['masonry', 'rough'].map((rock) => tableOf(passage({ rock, terrain: ['......#.....'] })).sit('me')),
  );
  expect(JSON.stringify(rough.updates)).toBe(JSON.stringify(masonry.updates));
  for (const way of [1, -1]) {
    for (let steps = 0; steps < 5; steps++) await rough.step(way, 0);
    expect([rough.view.walls.length > 0, rough.view.rock]).toEqual([way > 0, 'rough']);
  }
});
