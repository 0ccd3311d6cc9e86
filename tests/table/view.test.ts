import { describe, expect, test } from 'vitest';
import { parseScene } from '../../src/formats/index.ts';
import { shadingIn, Simulation } from '../../src/simulation/index.ts';
import { MANNER, playerView } from '../../src/table/index.ts';
import { areaOfRing, isInside } from './polygons.ts';

function simulationOf(terrain, { me = {}, creatures = [], ...rest } = {}) {
  const cast = [{ id: 'me', cell: [0, 0], ...me }, ...creatures];
  return new Simulation(parseScene({ format: 'torchlit', version: 1, terrain, creatures: cast, ...rest }));
}

const viewOf = (terrain, scene, ids = ['me']) => playerView(simulationOf(terrain, scene), ids);

function picture({ area, manner }) {
  const width = area.maxX - area.minX;
  const text = Array.from(manner, (known) => ({ [MANNER.colour]: 'o', [MANNER.grey]: 'g' })[known] ?? '.').join('');
  return Array.from({ length: area.maxY - area.minY }, (_, y) => text.slice(y * width, (y + 1) * width));
}

const wallsOf = ({ walls }) => walls.map(({ from, to, kind, open }) => `${open ? 'open ' : ''}${kind} ${from} ${to}`);
const shows = ({ outlines }, point) => outlines.some((ring) => isInside(ring, point));
const groundOf = ({ outlines }) => outlines.reduce((sum, ring) => sum + areaOfRing(ring), 0);
const across = (x, more = {}) => ({ from: [x, -5], to: [x, 9], ...more });
const CORRIDOR = ['........'];
const ambient = 'bright';

describe('the cells', () => {
  test('are those that are seen, grey where only darkvision sees, in a tight area', () => {
    const view = viewOf(['.........', '#########'], {
      me: { senses: { darkvision: 10 } },
      lights: [{ at: [6.5, 0.5], bright: 0, dim: 5 }],
    });
    expect(view.area).toEqual({ minX: 0, minY: 0, maxX: 8, maxY: 1 });
    expect(picture(view)).toEqual(['ggg..ooo']);
    expect([...view.light]).toEqual([0, 0, 0, 0, 0, 1, 1, 1]);
    expect(wallsOf(view)).toEqual(['wall 0,1 3,1', 'wall 5,1 8,1']);
    expect(groundOf(view)).toBe(6);
  });

  test('of a party are the best that any member sees', () => {
    const scene = {
      me: { senses: { darkvision: 10 } },
      creatures: [{ id: 'pal', cell: [3, 0], senses: { truesight: 5 } }],
    };
    const view = viewOf(CORRIDOR, scene, ['me', 'pal']);
    expect(picture(view)).toEqual(['ggooo']);
    expect([...view.sight]).toEqual([1, 1, 2, 2, 2]);
    expect(viewOf(CORRIDOR, scene, ['pal', 'me', 'pal'])).toEqual(view);
  });

  test('take the colour of the strongest lamp, and no other colour is listed', () => {
    const lamp = (x, color, bright, dim) => ({ at: [x, 0.5], color, bright, dim });
    const lights = [lamp(0.5, '#ff0000', 5, 10), lamp(4.5, '#0000ff', 5, 0), lamp(7.5, '#00ff00', 50, 0)];
    const { tint, tints } = viewOf(CORRIDOR, { lights, walls: [across(6)] });
    expect(tints).toEqual(['#ffffff', '#ff0000', '#0000ff']);
    expect([...tint]).toEqual([1, 1, 1, 2, 2, 2]);
  });

  test('keep their tint as far as keen eyes see the light', () => {
    const scene = { rules: 'chase', me: { senses: { lowLight: true } }, lights: [{ carriedBy: 'me' }] };
    expect([...viewOf(['.'.repeat(14)], scene).tint]).toEqual(Array(10).fill(1));
  });
});

describe('the drawing', () => {
  test.each([3.3, 3.5, 3.7])('reaches a wall at %d and stops there', (x) => {
    const view = viewOf(CORRIDOR, { ambient, walls: [across(x)] });
    const at = Math.round(x * 256) / 256;
    expect(view.outlines).toEqual([[at, 0, at, 1, 0, 1, 0, 0]]);
    expect(wallsOf(view)).toEqual([`wall ${at},0 ${at},1`]);
  });

  test('fills the corners of a room that lies off the grid', () => {
    const corners = [
      [0.75, 0.75],
      [3.25, 0.75],
      [3.25, 3.25],
      [0.75, 3.25],
    ];
    const walls = corners.map((from, i) => ({ from, to: corners[(i + 1) % 4] }));
    const view = viewOf(Array(4).fill('....'), { ambient, walls, me: { cell: [1, 1] } });
    expect(groundOf(view)).toBe(2.5 * 2.5);
    expect(view.walls).toHaveLength(4);
  });

  test('has a straight edge at a shadow', () => {
    const view = viewOf(Array(6).fill('......'), { ambient, walls: [{ from: [2, 1], to: [2, 6] }] });
    for (const x of [2.5, 3.2, 4.1, 5.5]) {
      const edge = 0.5 + (x - 0.5) / 3;
      expect([shows(view, [x, edge - 0.02]), shows(view, [x, edge + 0.02])]).toEqual([true, false]);
    }
  });

  test('does not spill from a seen cell to the dark side of its wall', () => {
    const scene = { walls: [{ from: [3, 1], to: [8, 1] }], lights: [{ at: [6.5, 0.5], bright: 15, dim: 0 }] };
    expect(groundOf(viewOf(Array(3).fill('........'), scene))).toBe(5);
  });

  test('of a large creature is what any of its cells sees', () => {
    const scene = { ambient, walls: [{ from: [3, -1], to: [3, 1] }] };
    const seesBehind = (size) => shows(viewOf(Array(2).fill('......'), { ...scene, me: { size } }), [5.5, 0.9]);
    expect([seesBehind('medium'), seesBehind('large')]).toEqual([false, true]);
  });

  test('leaves out a wall in the dark beyond the light', () => {
    const view = viewOf(CORRIDOR, { lights: [{ carriedBy: 'me', bright: 10, dim: 0 }], walls: [across(3.75)] });
    expect([groundOf(view), view.walls]).toEqual([3, []]);
  });
});

describe('the walls', () => {
  test('that can be seen through are listed, with no lock or id', () => {
    const walls = [
      across(1, { kind: 'window' }),
      across(2, { kind: 'secret-door', open: true }),
      across(3, { kind: 'door', locked: true }),
      across(4),
    ];
    expect(viewOf(CORRIDOR, { ambient, walls }).walls).toEqual([
      { from: [1, 0], to: [1, 1], kind: 'window', open: false },
      { from: [2, 0], to: [2, 1], kind: 'door', open: true },
      { from: [3, 0], to: [3, 1], kind: 'door', open: false },
    ]);
  });

  test.each([
    ['in a rock face', ['...', '...', '#.#', '#.#'], ['...', '...', '###', '###']],
    ['at the end of a passage', ['#.#', '#.#', '#.#', '...'], ['#.#', '#.#', '###', '###']],
  ])('hide a secret door %s', (_, withPassage, without) => {
    const walls = [{ from: [1, 2], to: [2, 2], kind: 'secret-door' }];
    for (const lighting of [{ ambient }, { lights: [{ at: [1.5, 0.5], bright: 5, dim: 0 }] }]) {
      const scene = { me: { cell: [1, 0] }, ...lighting };
      const view = viewOf(withPassage, { ...scene, walls });
      expect(view).toEqual(viewOf(without, scene));
      expect(view.walls.some(({ from, to }) => from[1] === 2 && to[1] === 2)).toBe(true);
    }
  });

  test('do not tell whether a curtain hangs over rock or over a passage', () => {
    const scene = { ambient, walls: [across(2, { kind: 'curtain' })] };
    expect(viewOf(['..#'], scene)).toEqual(viewOf(['...'], scene));
  });
});

describe('the senses', () => {
  const creatures = [{ id: 'rat', cell: [3, 0] }];

  test('a blind character has its own token and nothing else', () => {
    const view = viewOf(CORRIDOR, { me: { conditions: ['blinded'] }, lights: [{ carriedBy: 'me' }], creatures });
    expect(view.creatures).toMatchObject([{ cell: [0, 0], own: true }]);
    expect([view.manner.length, view.outlines, view.walls, view.flames]).toEqual([0, [], [], []]);
  });

  test('tremorsense gives a marker alone', () => {
    const view = viewOf(CORRIDOR, { me: { senses: { tremorsense: 30 } }, walls: [across(2)], creatures });
    expect([view.markers, view.creatures.length, view.walls]).toEqual([[[3.5, 0.5]], 1, []]);
  });

  test('blindsight passes a curtain, stops at a window, and finds no light', () => {
    const scene = {
      me: { senses: { blindsight: 30 }, conditions: ['blinded'] },
      walls: [across(1, { kind: 'curtain' }), across(3.75, { kind: 'window' })],
    };
    const view = viewOf(CORRIDOR, scene);
    expect(groundOf(view)).toBe(3.75);
    expect(viewOf(CORRIDOR, { ...scene, lights: [{ at: [2.5, 0.5] }] })).toEqual(view);
  });

  test('blindsight shows no colour, but takes none from the eyes', () => {
    const scene = { me: { senses: { blindsight: 20 } }, lights: [{ at: [0.5, 0.5], bright: 5, dim: 0 }] };
    expect(picture(viewOf(CORRIDOR, scene))).toEqual(['ooggg']);
    expect(picture(viewOf(CORRIDOR, { ...scene, me: { ...scene.me, conditions: ['blinded'] } }))).toEqual(['ggggg']);
  });

  test('a view leaves the scene as it was', () => {
    const simulation = simulationOf(CORRIDOR, { me: { senses: { blindsight: 10 } } });
    const before = structuredClone(simulation.scene);
    expect(picture(playerView(simulation, ['me']))).toEqual(['ggg']);
    expect(simulation.scene).toEqual(before);
  });

  test('ghostsight shows the ground and the walls behind a wall', () => {
    const view = viewOf(['..#.....'], { ambient, me: { senses: { ghostsight: 20 } }, walls: [across(4)] });
    expect(picture(view)).toEqual(['oo.oo']);
    expect(groundOf(view)).toBe(4);
    expect(wallsOf(view)).toEqual(['wall 2,0 2,1', 'wall 3,0 3,1', 'wall 4,0 4,1']);
  });
});

describe('the creatures and flames', () => {
  const creatures = [
    { id: 'a', cell: [1, 0], name: 'Pip', player: true },
    { id: 'b', cell: [2, 0], name: 'Assassin' },
    { id: 'c', cell: [3, 0], name: 'Chest', conditions: ['transformed'], trueForm: 'Mimic' },
    { id: 'd', cell: [4, 0], hidden: true },
    { id: 'e', cell: [5, 0], player: true },
  ];
  const namesFor = (senses) =>
    viewOf(CORRIDOR, { ambient, me: { name: 'Wren', senses }, creatures }).creatures.map(({ name }) => name);

  test('only characters have names, and only truesight finds a true form', () => {
    expect(namesFor({})).toEqual(['Wren', 'Pip', null, null, null]);
    expect(namesFor({ truesight: 60 })).toEqual(['Wren', 'Pip', null, 'Mimic', null]);
  });

  test('a flame shows where it is in view, unless its carrier is not', () => {
    const lights = [{ carriedBy: 'b' }, { carriedBy: 'd' }, { at: [6, 0.5] }, { at: [7, 0.5] }];
    const { flames } = viewOf(CORRIDOR, { ambient, creatures, lights, walls: [across(7)] });
    expect(flames.map(({ at }) => at)).toEqual([
      [2.5, 0.5],
      [6, 0.5],
    ]);
  });
});

test('where darkness casts a shadow, the shape of a light ends in it', () => {
  const zones = [{ kind: 'darkness', rect: [2, 0, 1, 1] }];
  const me = { senses: { darkvision: 60 } };
  const [pf2e, fullplate] = ['pf2e', 'fullplate'].map((rules) =>
    viewOf(['.'.repeat(8)], { rules, zones, me, lights: [{ at: [0.5, 0.5] }] }),
  );
  expect([...pf2e.look].map(shadingIn)).toEqual([0, 0, 2, 0, 0, 0, 0, 0]);
  expect(pf2e.lights[0].depths[1] / 16).toBeLessThanOrEqual(2.5);
  expect([pf2e.lights[0].depths[1] > 16, fullplate.lights[0].depths[1]]).toEqual([true, -1]);
});
