import { expect, test } from 'vitest';
import { Knowledge, reveal, TILE_CELLS, TileLedger } from '../../src/table/index.ts';
import { tableOf } from './table.ts';

const me = { id: 'me', cell: [0, 0], player: true };
const knowledgeOf = (table) => new Knowledge(table.viewOf('me'));
const holds = (boxes, x, y) => boxes.some((box) => box.minX < x && x < box.maxX && box.minY < y && y < box.maxY);

test('a tile of the picture is ordered with the far side of a cut cell taken out, and again only when more is known', async () => {
  const walls = [{ id: 'slant', kind: 'door', from: [0, 5], to: [5, 0] }];
  const table = tableOf({ grid: { width: 12, height: 8 }, ambient: 'bright', walls, creatures: [me] });
  const ledger = new TileLedger({ minX: 0, minY: 0, maxX: 12, maxY: 8 }, 100);
  const orders = () => ledger.ordersFor(knowledgeOf(table));
  const [first, ...others] = orders();
  expect([first.at, others]).toEqual([[0, 0], []]);
  const isCut = (x, y) => holds(first.unknown, x, y);
  for (let x = 0.01; x < TILE_CELLS; x += 0.1) {
    for (let y = 0.013; y < TILE_CELLS; y += 0.1) {
      // Within two specks of the wall, the near side may be cut too.
      expect(isCut(x, y) ? x + y > 4.75 : x + y < 5, `${x},${y}`).toBe(true);
    }
  }
  await (await table.sit('me')).step(1, 0);
  expect(orders()).toEqual([]);
  table.simulation.apply({ type: 'update', id: 'slant', set: { open: true } });
  expect(orders().map(({ at }) => at)).toEqual([
    [0, 0],
    [8, 0],
  ]);
});

test('a tile has colour only where the screen has been shown colour, and comes again when light brings more', () => {
  const table = tableOf({
    terrain: ['........'],
    creatures: [{ ...me, senses: { darkvision: 20 } }],
    lights: [{ id: 'glow', carriedBy: 'me', bright: 5, dim: 0 }],
  });
  const { simulation } = table;
  simulation.apply(reveal(simulation.obstacles, ['me'], { minX: 6, minY: 0, maxX: 7, maxY: 1 }));
  const ledger = new TileLedger({ minX: 0, minY: 0, maxX: 8, maxY: 1 }, 100);
  const rowOf = ({ unknown, grey }) =>
    Array.from({ length: 8 }, (_, x) => (holds(unknown, x + 0.5, 0.5) ? '.' : holds(grey, x + 0.5, 0.5) ? 'g' : 'o'));
  const ordered = (bright) => {
    simulation.apply({ type: 'update', id: 'glow', set: { bright } });
    return ledger.ordersFor(knowledgeOf(table)).map((order) => rowOf(order).join(''));
  };
  expect([5, 5, 15, 5].map(ordered)).toEqual([['ooggg.g.'], [], ['oooog.g.'], []]);
});

test("tiles are as fine on a large picture as on a small one, and coarser once a screen's canvas would be too large", () => {
  const table = tableOf({ grid: { width: 200, height: 1 }, creatures: [me], lights: [{ carriedBy: 'me' }] });
  const ledger = new TileLedger({ minX: 0, minY: 0, maxX: 200, maxY: 1 }, 100);
  ledger.ordersFor(knowledgeOf(table));
  expect(ledger.pixelsPerCell).toBe(100);
  table.simulation.apply({ type: 'configure', set: { ambient: 'bright' } });
  ledger.ordersFor(knowledgeOf(table));
  expect(ledger.pixelsPerCell).toBe(20);
});
