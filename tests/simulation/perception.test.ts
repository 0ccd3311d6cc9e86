import { expect, it } from 'vitest';
import { simulate } from '../support/maps.ts';

it.each([
  [
    [0, 3],
    [3, 3],
    [4, 3],
  ],
  [
    [5, 3],
    [3, 3],
    [2, 3],
  ],
  [
    [3, 0],
    [3, 3],
    [3, 4],
  ],
  [
    [3, 5],
    [3, 3],
    [3, 2],
  ],
])('a large creature at %j measures tremorsense from its nearest cell', (cell, near, far) => {
  const creatures = [
    { id: 'ankheg', cell, size: 'large', senses: { tremorsense: 10 } },
    { id: 'near', cell: near },
    { id: 'far', cell: far },
  ];
  const { creatures: perceived } = simulate({ grid: { width: 7, height: 7 }, creatures }).sight('ankheg');
  expect([...perceived]).toEqual([['near', 'sensed']]);
});

it('cover from a wall and from a creature do not add up', () => {
  const creatures = ['archer', 'guard', 'orc'].map((id, index) => ({ id, cell: [2 * index, 0] }));
  const walls = [{ kind: 'low', from: [4, 0], to: [4, 1] }];
  const simulation = simulate({ rules: 'chase', ambient: 'bright', terrain: ['.....'], walls, creatures });
  expect(simulation.sight('archer').creatures.get('orc')).toBe(2);
});

it('magesight, which is immune to being Blinded, is not dazzled within its range', () => {
  const creatures = [{ id: 'drow', cell: [0, 0], trait: 'superior-darkvision', senses: { magesight: 5 } }];
  const glare = { rules: 'darker-dungeons', ambient: 'brightest', options: { dazzling: true } };
  expect([...simulate({ ...glare, terrain: ['...'], creatures }).sight('drow').data]).toEqual([2, 2, 0]);
});

it('scent needs a line that is both open and within its range', () => {
  const found = [10, 12].map((scent) => {
    const creatures = [
      { id: 'hound', cell: [0, 0], senses: { scent } },
      { id: 'ogre', cell: [2, 0], size: 'large' },
    ];
    const walls = [{ from: [2, 0], to: [2, 0.875] }];
    return simulate({ terrain: ['....', '....'], walls, creatures })
      .sight('hound')
      .creatures.get('ogre');
  });
  expect(found).toEqual([undefined, 'sensed']);
});

it('round fog with a visibility hinders each cell as the line to that cell alone says', () => {
  const simulation = simulate({
    ambient: 'bright',
    grid: { width: 24, height: 24 },
    zones: [{ kind: 'fog', circle: { at: [12.5, 9.5], radius: 30 }, visibility: 40 }],
    creatures: [{ id: 'scout', cell: [10, 0] }],
  });
  const data = [...simulation.sight('scout').data];
  expect(data).toEqual(data.map((_, cell) => simulation.explain([cell % 24, Math.floor(cell / 24)], 'scout').sight));
  expect(new Set(data).size).toBe(3);
});
