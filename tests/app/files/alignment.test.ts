import { expect, test } from 'vitest';
import { alignmentEdit, layoutOf, squaresOfBox, squaresOfRect } from '../../../src/app/files/picture/alignment.ts';
import { checkNames } from '../../../src/rules/index.ts';
import { boundsOf, copyScene, EditableScene, History } from '../../../src/scene/index.ts';
import { Simulation } from '../../../src/simulation/index.ts';
import { Atlas, recall, reveal, wallsOfSheets } from '../../../src/table/index.ts';
import { sceneWith, terrainRows } from '../../formats/helpers.ts';
import { randomFrom, seeds } from '../../support/random.ts';

const FILE = { type: 'png', bytes: new Uint8Array(1), width: 300, height: 200 };
const SQUARES = { size: 100, x: 0, y: 0 };

function aligned(scene, squares = SQUARES, carries = true) {
  const before = copyScene(scene);
  const editable = new EditableScene(scene, checkNames);
  const undo = editable.apply(alignmentEdit(scene, FILE, squares, carries));
  const after = copyScene(scene);
  editable.apply(undo);
  expect(scene).toEqual(before);
  return after;
}

test('a shaky box gives the exact grid of a picture that is a whole number of squares', () => {
  for (const seed of seeds(200)) {
    const { int } = randomFrom(seed);
    const [size, columns, rows, across, down] = [int(50, 140), int(12, 50), int(12, 50), int(3, 5), int(2, 5)];
    const [left, top] = [int(3, 6), int(3, 6)];
    const near = (line) => (line + int(-4, 4) / 100) * size;
    const box = { minX: near(left), minY: near(top), maxX: near(left + across), maxY: near(top + down) };
    expect(squaresOfBox({ width: columns * size, height: rows * size }, box, across)).toEqual({ size, x: 0, y: 0 });
  }
});

test('a picture with a margin keeps the grid that was drawn', () => {
  const picture = { width: 1040, height: 745 };
  const squares = squaresOfBox(picture, { minX: 125, minY: 110, maxX: 275, maxY: 210 }, 3);
  expect(squares).toEqual({ size: 50, x: 25, y: 10 });
  expect(layoutOf(picture, squares)).toEqual({ rect: [0.5, 0.8, 20.8, 14.9], width: 22, height: 16 });
});

test('a flat box is measured by its width', () => {
  expect(squaresOfBox({ width: 997, height: 701 }, { minX: 30, minY: 20, maxX: 180, maxY: 22 }, 3).size).toBe(50);
});

test('an empty map takes the size of the picture, and its rock is cleared', () => {
  for (const terrain of [['#'], Array(5).fill('#####'), Array(5).fill('.....')]) {
    expect(terrainRows(aligned(sceneWith({ terrain })))).toEqual(['...', '...']);
  }
});

test('nothing that is drawn is cropped', () => {
  expect(terrainRows(aligned(sceneWith({ terrain: ['####.'] })))).toEqual(['####.', '.....']);
  const peopled = sceneWith({
    grid: { width: 9, height: 9 },
    creatures: [{ cell: [5, 0] }],
    lights: [{ at: [1, 3.5] }],
  });
  expect(aligned(peopled).settings.grid).toMatchObject({ width: 6, height: 4 });
});

test('aligning again to the same grid leaves the picture where it is', () => {
  for (const rect of [
    [4.25, 2, 3, 2],
    [-0.5, -1.25, 3, 2],
  ]) {
    const scene = { ...sceneWith({ grid: { width: 9, height: 9 } }), picture: { ...FILE, rect } };
    expect(aligned(scene, squaresOfRect(FILE, rect)).picture.rect).toEqual(rect);
  }
});

const traced = (fields, rect = [0, 0, 3, 2]) => ({ ...sceneWith(fields), picture: { ...FILE, rect } });

test('aligning again keeps each traced point on its pixel and on the map, for any two grids', () => {
  for (const seed of seeds(100)) {
    const { int } = randomFrom(seed);
    const [first, second] = [0, 1].map(() => ({ size: int(200, 900) / 10, x: int(0, 99), y: int(0, 99) }));
    const { rect, width, height } = layoutOf(FILE, first);
    const pixel = [int(10, 290), int(10, 190)];
    const cellOf = ([x, y, across, down]) => [x + (pixel[0] * across) / 300, y + (pixel[1] * down) / 200];
    const at = cellOf(rect);
    const zones = [
      { kind: 'fog', polygons: [{ points: [at, [0, 0], [1, 0]] }] },
      { kind: 'fog', rect: [...at, 1, 1] },
    ];
    const creatures = [{ cell: [width - 2, height - 2], size: 'large' }];
    const after = aligned(
      traced({ grid: { width, height }, walls: [{ from: at, to: [0, 0] }], lights: [{ at }], zones, creatures }, rect),
      second,
    );
    const [x, y] = cellOf(after.picture.rect);
    for (const point of [
      after.walls[0].from,
      after.lights[0].at,
      after.zones[0].polygons[0].points[0],
      after.zones[1].rect,
    ]) {
      expect(Math.hypot(point[0] - x, point[1] - y) * second.size, `seed ${seed}`).toBeLessThan(0.5);
    }
    expect(Math.min(x, y, after.settings.grid.width - x, after.settings.grid.height - y)).toBeGreaterThan(0);
  }
});

test('after a crop, aligning again leaves walls from edge to edge on the map', () => {
  for (const seed of seeds(200)) {
    const { int } = randomFrom(seed);
    const [first, second] = [0, 1].map(() => ({ size: int(200, 400) / 10, x: int(0, 99), y: int(0, 99) }));
    const { rect, ...whole } = layoutOf(FILE, first);
    const [left, top] = [int(0, 2), int(0, 2)];
    const grid = { width: whole.width - left - int(0, 2), height: whole.height - top - int(0, 2) };
    const walls = [{ from: [0, 0], to: [grid.width, grid.height] }];
    const after = aligned(traced({ grid, walls }, [rect[0] - left, rect[1] - top, rect[2], rect[3]]), second);
    const [{ from, to }, { width, height }] = [after.walls[0], after.settings.grid];
    expect(Math.min(...from, width - to[0], height - to[1]), `seed ${seed}`).toBeGreaterThanOrEqual(0);
  }
});

test('rock, ground, creatures and what was explored go with the picture', () => {
  const simulation = new Simulation(traced({ terrain: ['#..', '..#'], creatures: [{ id: 'a', cell: [1, 1] }] }));
  simulation.apply({ type: 'ground', runs: [[0, 2, 3]], kind: 'water' });
  simulation.apply(reveal(simulation.obstacles, ['a'], { minX: 0, minY: 0, maxX: 3, maxY: 2 }));
  const after = aligned(simulation.scene, { size: 50, x: 0, y: 0 });
  expect(terrainRows(after)).toEqual(['##....', '##....', '....##', '....##']);
  expect([...after.ground.keys()].filter((cell) => after.ground[cell])).toEqual([4, 5, 10, 11]);
  expect(after.creatures[0].cell).toEqual([3, 3]);

  const seenAnew = new Simulation({ ...copyScene(after), memory: undefined });
  seenAnew.apply(reveal(seenAnew.obstacles, ['a'], boundsOf(after)));
  expect(after.memory).toEqual(seenAnew.scene.memory);
});

test('aligning again keeps what was explored on its pixels and uncovers no other, for any two grids', () => {
  for (const seed of seeds(40)) {
    const { int } = randomFrom(seed);
    const [first, second] = [0, 1].map(() => ({ size: int(70, 200) / 10, x: int(0, 99), y: int(0, 99) }));
    const { rect, ...grid } = layoutOf(FILE, first);
    const box = { minX: int(1, 4), minY: int(1, 3), maxX: grid.width - int(1, 4), maxY: grid.height - int(1, 3) };
    const door = { from: [box.minX + 1, 5], to: [box.maxX - 1, 5], kind: 'door' };
    const simulation = new Simulation(traced({ grid, walls: [door], creatures: [{ id: 'a', cell: [5, 5] }] }, rect));
    simulation.apply(reveal(simulation.obstacles, ['a'], box));
    const after = aligned(simulation.scene, second);
    const sheets = recall(after, ['a']);
    const [atlas, now] = [new Atlas(sheets), after.picture.rect];
    for (let probe = 0; probe < 300; probe++) {
      const point = [int(0, grid.width * 100) / 100, int(0, grid.height * 100) / 100];
      const [x, y] = point.map((cells, axis) => now[axis] + ((cells - rect[axis]) * now[axis + 2]) / rect[axis + 2]);
      const inside = Math.min(point[0] - box.minX, box.maxX - point[0], point[1] - box.minY, box.maxY - point[1]);
      const speck = second.size / first.size / 8;
      if (inside >= 0 && inside <= speck) continue;
      expect(atlas.holds(x, y), `seed ${seed}`).toBe(inside > 0);
    }
    const remembered = wallsOfSheets(sheets);
    expect(
      remembered.map(({ kind }) => kind),
      `seed ${seed}`,
    ).toEqual(['door']);
    for (const end of ['from', 'to'])
      for (const axis of [0, 1]) expect(remembered[0][end][axis]).toBeCloseTo(after.walls[0][end][axis], 1);
  }
});

test('the picture can also be moved under walls that stay', () => {
  const scene = traced({ grid: { width: 3, height: 2 }, walls: [{ from: [1, 1], to: [2, 1] }] });
  const { walls, picture } = aligned(scene, { size: 50, x: 0, y: 0 }, false);
  expect([walls, picture.rect]).toEqual([scene.walls, [0, 0, 6, 4]]);
});

test('an alignment is not undone under what a player has explored since, which would then reach behind a door', () => {
  const door = { from: [1, 0], to: [1, 2], kind: 'door' };
  const simulation = new Simulation(
    traced({ terrain: ['...', '...'], walls: [door], creatures: [{ id: 'a', cell: [0, 0] }] }),
  );
  const [history, ann] = [new History((edit) => simulation.apply(edit)), { id: 'ann', name: 'Ann' }];
  history.extend(alignmentEdit(simulation.scene, FILE, { size: 50, x: 0, y: 0 }));
  history.commit();
  history.admit(reveal(simulation.obstacles, ['a'], { minX: 0, minY: 0, maxX: 2, maxY: 4 }), ann);
  const played = copyScene(simulation.scene);
  expect(() => history.undo()).toThrow(/Align the picture again/);
  expect(simulation.scene).toEqual(played);

  history.undo(ann);
  history.undo();
  expect(simulation.scene.walls).toMatchObject([door]);
});
