import { expect, test } from 'vitest';
import { copyScene, GROUND_KINDS, isSolid, spaceOf } from '../../src/scene/index.ts';
import { BANK, bankIn, Simulation } from '../../src/simulation/index.ts';
import { playerView } from '../../src/table/index.ts';
import { isClear } from '../support/oracle.mjs';
import { cellsOf, randomWall } from '../support/random-map.ts';
import { distanceToSegment } from './polygons.ts';
import { sceneOf } from './table.ts';
import { COUNT, isSeen, lightAt, stages, viewOf } from './stages.ts';

const bytesOf = (view) => JSON.stringify(view, (_, value) => (value instanceof Uint8Array ? [...value] : value));

const anySenses = (random) => ({
  ...random.maybe(0.2, { blindsight: 15 }),
  ...random.maybe(0.2, { ghostsight: 15 }),
  ...random.maybe(0.2, { tremorsense: 20 }),
});

/** Each change gets a copy of the scene, and says whether it found something to change. */
function expectNoLeak(cases, change) {
  const leaks = [];
  let telling = 0;
  for (const { seed, random, scene, view } of cases) {
    const changed = copyScene(scene);
    if (!change(changed, random, view)) continue;
    if (bytesOf(viewOf(changed)) !== bytesOf(view)) leaks.push(seed);
    if (view.walls.length > 0) telling++;
  }
  expect(leaks).toEqual([]);
  expect(telling).toBeGreaterThan(cases.length / 5);
}

test('names, ids, order and locks do not show', () => {
  expectNoLeak(stages(COUNT, anySenses), (scene) => {
    const renamed = (items, more) => items.toReversed().map((item) => ({ ...item, id: `x${item.id}`, ...more }));
    const [me, ...others] = scene.creatures;
    scene.creatures = [...renamed(others, { name: 'Spy', trueForm: 'Dragon' }), me];
    scene.lights = renamed(scene.lights, { name: 'Trap' });
    scene.walls = renamed(scene.walls, { locked: true });
    scene.settings = { ...scene.settings, name: 'The traitor is the cook' };
    return true;
  });
});

test('how walls are split, turned round, or made secret doors does not show', () => {
  expectNoLeak(stages(COUNT, anySenses), (scene, random) => {
    scene.walls = scene.walls.flatMap((wall) => {
      const share = random.pick([0.25, 0.5, 0.75]);
      const joint = wall.from.map((start, axis) => start + (wall.to[axis] - start) * share);
      if (!joint.every((at) => Number.isInteger(at * 256))) return [wall];
      const secret = wall.kind === 'wall' ? { kind: 'secret-door', open: false } : {};
      const second = wall.oneWay ? { from: joint } : { from: wall.to, to: joint };
      return [
        { ...wall, to: joint, ...secret },
        { ...wall, ...second, id: `${wall.id}b` },
      ];
    });
    return scene.walls.length > 0;
  });
});

test('the order of a party does not show, nor do secret doors to any of its eyes', () => {
  for (const { scene } of stages(60, anySenses)) {
    const { width, height } = scene.settings.grid;
    const [me, ...others] = scene.creatures;
    const fits = me.cell[0] < width - 1 && me.cell[1] < height - 1;
    const creatures = [{ ...me, size: fits ? 'large' : 'medium' }, ...others];
    const walls = scene.walls.map((wall) =>
      wall.kind === 'wall' ? { ...wall, kind: 'secret-door', open: false } : wall,
    );
    const ids = creatures.map(({ id }) => id);
    const first = playerView(new Simulation({ ...scene, creatures }), ids);
    const second = playerView(new Simulation({ ...scene, creatures, walls: walls.toReversed() }), ids.toReversed());
    expect(bytesOf(second)).toBe(bytesOf(first));
  }
});

test('secret doors along rock faces do not show', () => {
  expectNoLeak(stages(COUNT, anySenses), (scene) => {
    const rock = cellsOf(scene).filter(([x, y]) => isSolid(scene, x, y));
    const door = ([x, y], i) => ({
      id: `s${i}`,
      kind: 'secret-door',
      from: [x, y],
      to: i % 2 ? [x + 1, y] : [x, y + 1],
    });
    scene.walls.push(...rock.map(door));
    return rock.length > 0;
  });
});

test('hidden, invisible and unseen creatures do not show', () => {
  expectNoLeak(stages(COUNT), (scene, random, view) => {
    const cells = cellsOf(scene).filter(([x, y]) => !isSolid(scene, x, y));
    const added = random.some(4, 4, (i) => {
      const cell = random.pick(cells);
      const unseen = isSeen(view, ...cell) ? random.pick([{ hidden: true }, { conditions: ['invisible'] }]) : {};
      return { id: `new${i}`, cell, size: 'medium', player: true, name: 'Ghost', ...unseen };
    });
    scene.creatures.unshift(...added);
    return true;
  });
});

test('nothing shows of a sealed vault', () => {
  const cases = stages(COUNT, (random) => random.maybe(0.3, { blindsight: 30 })).flatMap((one) => {
    const { scene, random } = one;
    const { width, height } = scene.settings.grid;
    const seal = spaceOf(scene.creatures[0]).maxX + random.int(0, 8) / 4;
    const first = Math.floor(seal) + 1;
    if (first >= width) return [];
    scene.walls.push({ id: 'seal', kind: 'wall', from: [seal, -9], to: [seal, height + 9] });
    return [{ ...one, view: viewOf(scene) }];
  });
  expectNoLeak(cases, (scene, random) => {
    const { grid } = scene.settings;
    const seal = scene.walls.at(-1).from[0];
    const inside = ([x, y]) => [Math.max(x, seal), y];
    const cells = cellsOf(scene).filter(([x]) => x > seal);
    for (const [x, y] of cells) scene.terrain[y * grid.width + x] = Number(random.chance(0.2));
    for (let i = 0; i < 6; i++) {
      const wall = randomWall(random, grid);
      const [from, to] = [inside(wall.from), inside(wall.to)];
      if (from[0] > seal || to[0] > seal) scene.walls.push({ ...wall, id: `new${i}`, from, to });
    }
    const [x, y] = random.pick(cells);
    scene.lights.push(lightAt(random, 'vault-light', [x + 0.5, y + 0.5]));
    scene.creatures.push({ id: 'guard', cell: [x, y], size: 'tiny' });
    scene.zones.push({ id: 'mist', kind: random.pick(['fog', 'darkness', 'antimagic']), rect: [x, y, 2, 2] });
    return true;
  });
});

test('nothing shows of the dark beyond a lantern, although it is in line of sight', () => {
  const cases = stages(COUNT).flatMap((one) => {
    const { scene } = one;
    scene.settings = { ...scene.settings, rules: '5e', ambient: 'darkest' };
    scene.lights = [{ id: 'lantern', source: 'lantern', carriedBy: 'me', bright: 5, dim: 10 }];
    return [{ ...one, view: viewOf(scene) }];
  });
  expectNoLeak(cases, (scene, random) => {
    const { grid } = scene.settings;
    const eye = scene.creatures[0].cell.map((at) => at + 0.5);
    // Three cells of light, one of fringe, and the way from a cell's centre to its corner.
    const isFar = ({ from, to }) => distanceToSegment(from, to, eye) > 5.2;
    const far = cellsOf(scene).filter(([x, y]) => Math.hypot(x + 0.5 - eye[0], y + 0.5 - eye[1]) > 6);
    for (const [x, y] of far) scene.terrain[y * grid.width + x] = Number(random.chance(0.2));
    const added = random.some(9, 9, (i) => ({ ...randomWall(random, grid), id: `new${i}` }));
    scene.walls = [...scene.walls.filter((wall) => !isFar(wall)), ...added.filter(isFar)];
    return far.length > 0;
  });
});

test('ground, fog and areas do not show in cells that are not seen', () => {
  expectNoLeak(stages(COUNT), (scene, random, view) => {
    const { width } = scene.settings.grid;
    const unseen = cellsOf(scene).filter((cell) => !isSeen(view, ...cell));
    scene.ground = new Uint8Array(scene.terrain.length);
    for (const [x, y] of unseen) scene.ground[y * width + x] = random.int(1, GROUND_KINDS.length);
    if (unseen.length === 0 || scene.settings.rules !== '5e') return true;
    scene.zones.push({ id: 'haze', kind: 'fog', density: 'thin', rect: [...random.pick(unseen), 1, 1] });
    scene.zones.push({ id: 'nook', kind: 'area', ambient: 'darkest', rect: [...random.pick(unseen), 1, 1] });
    return true;
  });
});

test('heavy fog and magical darkness show only where they border a seen cell with no wall between', () => {
  let faces = 0;
  for (const { seed, random, scene } of stages(COUNT)) {
    scene.settings = { ...scene.settings, rules: '5e' };
    const eye = scene.creatures[0].cell.map((at) => at + 0.5);
    const before = viewOf(scene);
    const unseen = cellsOf(scene).filter(
      (cell) =>
        !isSolid(scene, ...cell) && !isSeen(before, ...cell) && String(cell) !== String(scene.creatures[0].cell),
    );
    const hasFace = ([x, y]) =>
      [-1, 1]
        .flatMap((way) => [
          [way, 0],
          [0, way],
        ])
        .some(
          ([dx, dy]) =>
            isSeen(before, x + dx, y + dy) &&
            isClear(scene, eye, [x + 0.5 + (dx * 127) / 256, y + 0.5 + (dy * 127) / 256], 'sight'),
        );
    for (const cell of unseen.length > 0 ? random.some(3, 3, () => random.pick(unseen)) : []) {
      const zone = { id: 'bank', kind: random.pick(['fog', 'darkness']), rect: [...cell, 1, 1] };
      const after = viewOf({
        ...scene,
        zones: [...scene.zones, zone.kind === 'fog' ? { ...zone, density: 'heavy' } : zone],
      });
      // It may hide other cells, or put out a light.
      if (
        bytesOf([after.area, after.sight, after.light, after.lights, after.flames]) !==
        bytesOf([before.area, before.sight, before.light, before.lights, before.flames])
      )
        continue;
      if (bytesOf(after) === bytesOf(before)) continue;
      expect(hasFace(cell), `seed ${seed}, ${cell}`).toBe(true);
      faces++;
    }
  }
  expect(faces).toBeGreaterThan(20);
});

test('nothing shows of how far a bank goes on, or of what is in it', () => {
  const viewWith = (kind, width, more = {}) =>
    viewOf(
      sceneOf({
        grid: { width: 12, height: 3 },
        ambient: 'bright',
        creatures: [{ id: 'me', cell: [0, 1] }],
        zones: [{ kind, rect: [4, 0, width, 3], ...(kind === 'fog' && { density: 'heavy' }) }],
        ...more,
      }),
    );
  const inside = { ground: Array(3).fill('....~~~~~~~~'), pins: [{ kind: 'stairs', cell: [4, 1] }] };
  for (const kind of ['fog', 'darkness'] as const) {
    expect(Array.from(viewWith(kind, 1).look.subarray(0, 4), bankIn)).toEqual([0, 0, 0, BANK[kind]]);
    expect(bytesOf(viewWith(kind, 8, inside))).toBe(bytesOf(viewWith(kind, 1)));
  }
  const walls = [{ from: [4, 0], to: [4, 3] }];
  expect(bytesOf(viewWith('fog', 1, { walls }))).toBe(bytesOf(viewWith('fog', 1, { walls, zones: [] })));
});

test('darkness that anti-magic suppresses has no face', () => {
  const viewWith = (...kinds) =>
    viewOf(
      sceneOf({
        terrain: ['............'],
        creatures: [{ id: 'me', cell: [0, 0] }],
        lights: [{ source: 'candle', carriedBy: 'me' }],
        zones: kinds.map((kind) => ({ kind, rect: [3, 0, 5, 1] })),
      }),
    );
  expect(bytesOf(viewWith('antimagic', 'darkness'))).toBe(bytesOf(viewWith('antimagic')));
  expect(bytesOf(viewWith('darkness'))).not.toBe(bytesOf(viewWith()));
});

test('a light that darkness stops tells neither how deep that is, nor of a secret door behind it', () => {
  const viewWith = (cell, rect, walls = []) =>
    viewOf(
      sceneOf({
        rules: 'pf2e',
        grid: { width: 14, height: 14 },
        creatures: [{ id: 'me', cell }],
        lights: [{ source: 'torch', carriedBy: 'me' }],
        zones: [{ kind: 'darkness', spellLevel: 4, rect }],
        walls,
      }),
    );
  expect(bytesOf(viewWith([1, 6], [4, 5, 4, 3]))).toBe(bytesOf(viewWith([1, 6], [4, 5, 2, 3])));
  const wall = (from, to, kind = 'wall') => ({ from: [10, from], to: [10, to], kind });
  const [plain, secret] = [[wall(8, 12)], [wall(8, 9), wall(9, 10, 'secret-door'), wall(10, 12)]];
  expect(bytesOf(viewWith([1, 7], [6, 6, 2, 3], secret))).toBe(bytesOf(viewWith([1, 7], [6, 6, 2, 3], plain)));
});

test('a character in heavy fog knows that, and neither its extent nor who else is in it', () => {
  const viewWith = (rect, others = []) =>
    viewOf(
      sceneOf({
        grid: { width: 9, height: 3 },
        ambient: 'bright',
        creatures: [{ id: 'me', cell: [1, 1] }, ...others],
        zones: [{ kind: 'fog', density: 'heavy', rect }],
      }),
    );
  expect([viewWith([0, 0, 3, 3]), viewWith([2, 0, 3, 3])].map(({ creatures }) => creatures[0].inFog)).toEqual([
    true,
    undefined,
  ]);
  expect(bytesOf(viewWith([0, 0, 9, 3], [{ cell: [2, 1] }]))).toBe(bytesOf(viewWith([0, 0, 3, 3])));
});

test('senses that need no sight find neither ground nor light', () => {
  const cases = stages(COUNT).map((one) => {
    one.scene.creatures[0] = { ...one.scene.creatures[0], conditions: ['blinded'], senses: { blindsight: 30 } };
    return { ...one, view: viewOf(one.scene) };
  });
  expectNoLeak(cases, (scene) => {
    scene.ground = new Uint8Array(scene.terrain.length).fill(3);
    scene.lights = [];
    return true;
  });
});

test("an unseen carrier's light is never a shape, and does not show at all where it changes no value", () => {
  const tally = { raises: 0, changesNothing: 0 };
  for (const { seed, random, scene, view } of stages(COUNT)) {
    const cell = random.pick(cellsOf(scene).filter((one) => !isSolid(scene, ...one)));
    const unseen = isSeen(view, ...cell)
      ? random.pick([{ hidden: true }, { conditions: ['invisible'] }])
      : { hidden: true };
    const light = {
      id: 'secret',
      source: 'torch',
      carriedBy: 'spy',
      color: '#fedcba',
      bright: random.int(0, 5),
      dim: 5,
    };
    const spy = { id: 'spy', cell, size: 'tiny', ...unseen };
    const other = viewOf({ ...scene, creatures: [...scene.creatures, spy], lights: [...scene.lights, light] });
    expect(
      other.lights.map(({ color }) => color),
      `seed ${seed}`,
    ).not.toContain(light.color);
    const isSame = bytesOf([other.area, other.light, other.sight]) === bytesOf([view.area, view.light, view.sight]);
    tally[isSame ? 'changesNothing' : 'raises']++;
    expect(bytesOf(other) === bytesOf(view), `seed ${seed}`).toBe(isSame);
  }
  expect(Math.min(tally.raises, tally.changesNothing)).toBeGreaterThan(20);
});

test('a light from round a corner does not tell where the walls that shape it stand', () => {
  const viewWith = (distance) => {
    // A screen in the side passage, as wide as it must be there to cast the same shadow.
    const screen = { from: [4.5, 8.5 - distance], to: [4.5 + distance / 16, 8.5 - distance] };
    return viewOf(
      sceneOf({
        terrain: ['.........', '.........', '.........', ...Array(6).fill('####.####')],
        ambient: 'dim',
        creatures: [{ id: 'me', cell: [0, 2] }],
        walls: distance ? [screen] : [],
        lights: [{ at: [4.5, 8.5], bright: 50 }],
      }),
    );
  };
  expect(viewWith(2).lights).toMatchObject([{ at: [4.5, 8.5] }]);
  expect(bytesOf(viewWith(4))).toBe(bytesOf(viewWith(2)));
  expect(viewWith(0).lights).not.toEqual(viewWith(2).lights);
});

test('a change in plain sight does show', () => {
  const cases = stages(60).filter(({ view }) => view.creatures.length > 1);
  for (const { scene, view } of cases) {
    expect(bytesOf(viewOf({ ...scene, creatures: scene.creatures.slice(0, 1) }))).not.toBe(bytesOf(view));
  }
  expect(cases.length).toBeGreaterThan(5);
});
