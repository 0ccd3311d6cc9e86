import { tableOf } from './table.ts';

export const DOOR = { from: [2, 0], to: [2, 1] };
export const opening = { type: 'door', ...DOOR, open: true };

/** A lit corridor with a door, and below it a second one that is cut off. */
export const corridors = (door = {}, more = {}) =>
  tableOf({
    terrain: ['......', '######', '......'],
    ambient: 'bright',
    walls: [{ id: 'door', kind: 'door', ...DOOR, ...door }],
    creatures: [
      { id: 'ann', cell: [1, 0], player: true },
      { id: 'bob', cell: [0, 2], player: true },
      { id: 'orc', cell: [5, 0], name: 'Grull' },
    ],
    ...more,
  });
