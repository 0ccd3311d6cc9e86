import { describe, expect, test } from 'vitest';
import { auditScene } from '../../src/analysis/index.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { flipped, lightRows, openJson } from './helpers.ts';

const open = (fields, [width, height] = [6, 2]) =>
  openJson({ width: width * 100, height: height * 100, grid: 100, padding: 0, ...fields });
const rowsOf = (fields, size) => lightRows(open(fields, size).scene);
const lamp = (x, y, config = {}, rotation = 0) => ({ x, y, rotation, config: { bright: 50, ...config } });

describe('a light on a wall', () => {
  const walls = [{ c: [300, 0, 300, 200] }];

  test.each([
    [360, 0, '222222'],
    [180, 90, '222000'],
    [180, 270, '000222'],
    [180, 100, '222000'],
    [180, 0, '222222'],
    [300, 90, '222200'],
  ])('with the angle %i and the rotation %i lights %s', (angle, rotation, row) => {
    expect(rowsOf({ walls, lights: [lamp(300, 100, { angle }, rotation)] })[1]).toBe(row);
  });

  test('shines into every room that meets there', () => {
    const crossed = [...walls, { c: [0, 100, 300, 100] }, { c: [600, 100, 300, 100], door: 1 }];
    const opened = open({ walls: crossed, lights: [lamp(300, 100)] });
    expect(lightRows(opened.scene)).toEqual(['222222', '222222']);
    expect(opened.notes).toContain('3 lights were added, so that a light on a wall shines on both sides.');
  });

  test('keeps to its side if it is a pixel off', () => {
    expect(rowsOf({ walls, lights: [lamp(299, 100)] })).toEqual(['222000', '222000']);
  });

  test('lights what it would without that wall, at any slant', () => {
    for (const seed of seeds(200)) {
      const { int } = randomFrom(seed);
      const [x, y, dx, dy] = [int(100, 700), int(100, 700), int(-9, 9) * 20, int(1, 9) * 20];
      const beyond = int(0, 4);
      const slanting = [{ c: [x - 3 * dx, y - 3 * dy, x + beyond * dx, y + beyond * dy] }];
      expect(rowsOf({ walls: slanting, lights: [lamp(x, y, { bright: 100 })] }, [8, 8]).join(''), `seed ${seed}`).toBe(
        '2'.repeat(64),
      );
    }
  });

  test('is not called redundant for the side that another light covers', () => {
    const { scene } = open({ walls, lights: [lamp(300, 100, { bright: 5 }), lamp(550, 100)] });
    expect(auditScene(scene).filter(({ kind }) => kind === 'redundant-light')).toEqual([]);
  });

  test('darkens both sides if it is darkness', () => {
    const lights = [lamp(300, 100, { bright: 5, negative: true })];
    expect(rowsOf({ walls, lights, globalLight: true })).toEqual(['220022', '220022']);
  });
});

test.each([
  [{ bright: 5, dim: 10 }, 1, '221000'],
  [{ dim: 10 }, 1, '111000'],
  [{ bright: 5, dim: 10 }, 3, '222210'],
])("a token's light %j starts at the edge of its %i cells", (light, side, row) => {
  expect(rowsOf({ tokens: [{ x: 0, y: 0, width: side, height: side, light }] }, [6, 3])[side >> 1]).toBe(row);
});

test.each([
  [0, '220202'],
  [1, '220202'],
  [2, '222202'],
  [30, '222202'],
  [31, '222222'],
])('a light of priority %i beats darkness of a lower one: %s', (priority, row) => {
  const dark = (x, own) => lamp(x, 50, { bright: 1, negative: true, priority: own });
  expect(rowsOf({ lights: [dark(450, 30), dark(250, 1), lamp(50, 50, { priority })] }, [6, 1])).toEqual([row]);
});

describe('a token by a wall', () => {
  const light = { bright: 5, dim: 15 };

  test('is moved onto the grid on its own side', () => {
    const { scene } = open({ walls: [{ c: [540, 0, 540, 100] }], tokens: [{ x: 470, y: 0, light }] }, [10, 1]);
    expect([scene.creatures[0].cell, scene.lights.length, lightRows(scene)]).toEqual([[4, 0], 1, ['0112200000']]);
  });

  test.each([{}, { light: 0, sight: 0 }, { light: 0, move: 0 }])('never passes a wall of %j, at any slant', (kind) => {
    for (const seed of seeds(100)) {
      const { int } = randomFrom(seed);
      const [x, y, dx, dy, side] = [int(350, 450), int(350, 450), int(-9, 9), int(1, 9), int(1, 3)];
      const middle = [x + int(-40, 40), y + int(-40, 40)];
      const offset = ([across, down]) => dx * (down - y) - dy * (across - x);
      if (Math.abs(offset(middle)) < 10) continue;
      const walls = [{ c: [x - 400 * dx, y - 400 * dy, x + 400 * dx, y + 400 * dy], ...kind }];
      const tokens = [{ x: middle[0] - 50 * side, y: middle[1] - 50 * side, width: side, height: side }];
      const [{ cell }] = open({ walls, tokens }, [8, 8]).scene.creatures;
      expect(offset(cell.map((at) => 100 * at + 50 * side)) * offset(middle), `seed ${seed}`).toBeGreaterThanOrEqual(0);
    }
  });

  test('with no cell on its side is named, and its light stays there', () => {
    const walls = [510, 540].map((x) => ({ c: [x, -500, x, 500] }));
    const { scene, notes } = open({ walls, tokens: [{ x: 475, y: 0, name: 'Imp', light }] }, [10, 1]);
    expect(lightRows(scene)).toEqual(['0000000000']);
    expect(notes).toContain('1 token ("Imp") had no cell on its side of a wall, and will stand beyond it.');
  });

  const astride = (wall, token = {}) =>
    open(
      {
        walls: [{ c: [500, 0, 500, 200], ...wall }],
        tokens: [{ x: 400, y: 0, width: 2, height: 2, light: { bright: 5, dim: 10 }, ...token }],
      },
      [10, 2],
    );

  test('lights both sides from on the wall, and carries the light of one', () => {
    const opened = astride({});
    expect(lightRows(opened.scene)).toEqual(['0012222100', '0012222100']);
    expect(opened.notes).toContain('1 light of a token in a wall will stay behind when the token moves.');
    expect(flipped(opened, 'Leave those lights out').lights).toMatchObject([{ carriedBy: 'creature-1' }]);
  });

  test('shines its cone where it faces', () => {
    const cone = (rotation) => lightRows(astride({}, { rotation, light: { bright: 5, angle: 180 } }).scene)[0];
    expect([cone(90), cone(270)]).toEqual(['0002200000', '0000022000']);
  });

  test('needs no second light in an open door', () => {
    const { scene } = astride({ door: 1, ds: 1 });
    expect([scene.lights.length, lightRows(scene)[0]]).toEqual([1, '0012222100']);
  });
});

describe('heights', () => {
  const lampAt = (more, config = {}) => ({ ...lamp(50, 50, { bright: 5, ...config }), ...more });
  const range = (rangeBottom, rangeTop) => ({ flags: { levels: { rangeBottom, rangeTop } } });

  test.each([
    [range(10, 19), '000'],
    [range('10', null), '000'],
    [{ elevation: 10, ...range(undefined, 19) }, '000'],
    [range(null, -1), '000'],
    [range(-10, 0), '000'],
    [range(-10, 9), '220'],
    [range(0, 0), '220'],
    [range(null, null), '220'],
  ])('a light of %j gives the ground floor %s', (heights, row) => {
    const opened = open({ lights: [lampAt(heights)] }, [3, 1]);
    expect(lightRows(opened.scene)).toEqual([row]);
    expect(opened.notes.some((note) => note.includes('on a floor above or below'))).toBe(row === '000');
  });

  test('a light upstairs can be lit on this floor', () => {
    const opened = open({ lights: [lampAt(range(10, 19))] }, [3, 1]);
    expect(lightRows(flipped(opened, 'Light them on this floor'))).toEqual(['220']);
  });

  test.each([10, -10])('a light that only has the elevation %i shines, and is reported', (elevation) => {
    const opened = open({ lights: [lampAt({ elevation })] }, [3, 1]);
    expect(opened.notes).toContain('1 light overhead or under the floor will shine as if on the floor.');
    expect([opened.scene, flipped(opened, 'Put them out')].map((scene) => lightRows(scene)[0])).toEqual(['220', '000']);
  });

  test('darkness upstairs leaves the ground floor lit', () => {
    const opened = open({ globalLight: true, lights: [lampAt(range(10, 19), { negative: true })] }, [3, 1]);
    expect(lightRows(opened.scene)).toEqual(['222']);
    expect(lightRows(flipped(opened, 'Darken this floor with them'))).toEqual(['002']);
  });

  test.each([
    [range(0, 20), [1, 1, 0]],
    [range(0, 10), [1, 0, 0]],
    [range(null, 15), [1, 1, 0]],
    [{ elevation: 10, ...range(undefined, 29) }, [0, 1, 1]],
    [{ elevation: 10, flags: { 'wall-height': { advancedLighting: true } } }, [0, 1, 0]],
  ])('of three floors, a light of %j is on %j', (heights, counts) => {
    const sceneLevels = [0, 10, 20].map((bottom) => [bottom, bottom + 10, `floor ${bottom}`]);
    const file = { width: 300, height: 100, padding: 0, flags: { levels: { sceneLevels } }, lights: [lampAt(heights)] };
    expect(sceneLevels.map(([, , level]) => openJson(file, { level }).scene.lights.length)).toEqual(counts);
  });

  test('a token under the floor is named, hidden and gives no light', () => {
    const opened = open({ tokens: [{ x: 0, y: 0, name: 'Mole', elevation: -10, light: { bright: 5 } }] }, [3, 1]);
    expect([opened.scene.creatures[0].hidden, lightRows(opened.scene)]).toEqual([true, ['000']]);
    expect(opened.notes).toContainEqual(expect.stringMatching(/^1 token \("Mole"\) under the floor.* hidden/));
    expect(flipped(opened, 'Show them on this floor').creatures[0].hidden).toBeUndefined();
  });
});

describe('regions', () => {
  const adjust = (mode, modifier, more = {}) => ({ type: 'adjustDarknessLevel', system: { mode, modifier }, ...more });
  const strip = (x, width) => ({ type: 'rectangle', x: x * 100, y: 0, width: width * 100, height: 100 });
  const cave = (more = {}) => ({ name: 'cave', shapes: [strip(3, 3)], behaviors: [adjust(0, 1)], ...more });
  const sky = (darknessLevel = 0) => ({ darknessLevel, globalLight: { enabled: true, darkness: { max: 0.8 } } });
  const withRegions = (regions, level = 0, size = [6, 1]) => open({ environment: sky(level), regions }, size);

  test.each([
    [0, adjust(0, 0.6), '222111'],
    [0.4, adjust(2, 0.5), '222111'],
    [0.4, adjust(2, 0.7), '222000'],
    [1, adjust(1, 0.4), '000111'],
    [1, adjust(1, 0.6), '000222'],
    [0, adjust(0, 1, { disabled: true }), '222222'],
  ])('at darkness %f, %j gives %s', (level, behaviour, row) => {
    expect(lightRows(withRegions([cave({ behaviors: [behaviour] })], level).scene)).toEqual([row]);
  });

  test('of two, the less dark holds, whichever comes first', () => {
    const skylight = cave({ shapes: [strip(4, 1)], behaviors: [adjust(0, 0)] });
    expect(lightRows(withRegions([skylight, cave()]).scene)).toEqual(['222020']);
  });

  test('a light still shines in one, and it can be darkened with the map or switched on', () => {
    const lights = [lamp(550, 50, { bright: 5 })];
    expect(rowsOf({ environment: sky(), regions: [cave()], lights }, [6, 1])).toEqual(['222022']);
    expect(lightRows(flipped(withRegions([cave({ behaviors: [adjust(0, 0.6)] })]), 'Make the map dark'))).toEqual([
      '000000',
    ]);
    expect(lightRows(flipped(withRegions([cave({ hidden: true })]), 'Switch the regions on'))).toEqual(['222000']);
  });

  test('one on another level is not on this one', () => {
    const fields = { environment: sky(), levels: [{ _id: 'a' }, { _id: 'b' }], regions: [cave({ levels: ['b'] })] };
    expect(open(fields).scene.zones).toEqual([]);
  });

  const middle = { x: 250, y: 250 };
  const token = { type: 'token', x: 200, y: 200, width: 1, height: 1 };
  test.each([
    [[{ type: 'polygon', points: [0, 0, 320, 0, 0, 320] }], '###.. ##... #.... ..... .....'],
    [[{ type: 'circle', ...middle, radius: 120 }], '..... ..#.. .###. ..#.. .....'],
    [[{ type: 'ellipse', ...middle, radiusX: 220, radiusY: 60, rotation: 90 }], '..#.. ..#.. ..#.. ..#.. ..#..'],
    [[{ type: 'rectangle', x: 100, y: 200, width: 300, height: 100, rotation: 90 }], '..... ..#.. ..#.. ..#.. .....'],
    [
      [{ type: 'rectangle', x: 100, y: 200, width: 300, height: 100, rotation: 90, anchorX: 0, anchorY: 0 }],
      '..... ..... #.... #.... #....',
    ],
    [[{ type: 'line', x: 0, y: 50, length: 300, width: 100 }], '###.. ..... ..... ..... .....'],
    [
      [{ type: 'cone', x: 250, y: 0, radius: 300, angle: 90, rotation: 90, curvature: 'flat' }],
      '..#.. .###. ##### ..... .....',
    ],
    [[{ type: 'cone', x: 250, y: 0, radius: 300, angle: 90, rotation: 90 }], '..#.. .###. .###. ..... .....'],
    [[{ type: 'ring', ...middle, radius: 120, innerWidth: 40, outerWidth: 40 }], '..... .###. .#.#. .###. .....'],
    [[{ type: 'emanation', base: token, radius: 60 }], '..... ..#.. .###. ..#.. .....'],
    [
      [
        {
          type: 'grid',
          offsets: [
            { i: 0, j: 2 },
            { i: 1, j: 0 },
            { i: 0, j: 1 },
          ],
        },
      ],
      '.##.. #.... ..... ..... .....',
    ],
    [[strip(0, 5), { ...strip(1, 3), hole: true }, strip(2, 1)], '#.#.# ..... ..... ..... .....'],
  ])('%j holds %s', (shapes, cells) => {
    const { scene } = withRegions([cave({ shapes })], 0, [5, 5]);
    expect(lightRows(scene).join(' ').replaceAll('0', '#').replaceAll('2', '.')).toBe(cells);
    expect(scene.zones).toHaveLength(1);
  });

  test.each([
    [{}, '1 region ("cave") became an area that only lights will light.'],
    [{ shapes: [{ type: 'star' }] }, '("cave") could not be read, and will be lit like what lies around.'],
    [{ elevation: { bottom: 10 } }, 'this floor, which will be lit like the rest of the map.'],
    [{ restriction: { enabled: true } }, 'behind those walls too'],
    [{ attachment: { token: 'a' } }, 'will stay behind'],
    [{ behaviors: [{ type: 'teleportToken' }] }, 'a creature that enters stays put'],
    [{ behaviors: [{ type: 'modifyMovementCost' }] }, 'will be plain floor'],
    [{ behaviors: [{ type: 'defineSurface' }] }, 'will stop no light'],
    [{ behaviors: [{ type: 'applyActiveEffect' }] }, 'nobody who enters is blinded'],
    [{ behaviors: [{ type: 'executeMacro' }] }, 'entering changes no light'],
    [{ name: '$& {s} @' }, '1 region ("$& {s} @") became'],
  ])('the report tells the effect of %j', (more, words) => {
    expect(withRegions([cave(more)]).notes).toContainEqual(expect.stringContaining(words));
  });
});

describe('a darkness source', () => {
  const DAY = { globalLight: true };
  const dark = (x, y, config, rotation = 0) => lamp(x, y, { negative: true, ...config }, rotation);

  test.each([
    [90, 270, ['22222', '22202', '22000', '22202', '22222']],
    [90, 0, ['22222', '22222', '22022', '20002', '22022']],
    [180, 180, ['22022', '20002', '00000', '22222', '22222']],
    [270, 90, ['22022', '20002', '00022', '20002', '22022']],
  ])('with the angle %i and the rotation %i darkens its cone alone', (angle, rotation, rows) => {
    expect(rowsOf({ ...DAY, lights: [dark(250, 250, { bright: 10, angle }, rotation)] }, [5, 5])).toEqual(rows);
  });

  test.each([
    ['a wall stops a cone', 50, { angle: 170 }, true, '000222'],
    ['also one from off the map', -150, { angle: 170 }, true, '000222'],
    ['a cone on a wall keeps to the side that it faces', 300, { angle: 170 }, true, '222000'],
    ['a cone may ignore walls', 150, { angle: 170 }, false, '200000'],
    ['so may a circle', 250, { bright: 5 }, false, '200022'],
    ['a cone may face away from the map', 750, { angle: 90 }, true, '222222'],
  ])('%s', (_, x, config, walls, row) => {
    const lights = [{ ...dark(x, 50, config, 270), walls }];
    expect(rowsOf({ ...DAY, walls: [{ c: [300, -100, 300, 200] }], lights }, [6, 1])).toEqual([row]);
  });

  test('darkens what the same cone of light would light, among any walls', () => {
    for (const seed of seeds(60)) {
      const { int } = randomFrom(seed);
      const walls = Array.from({ length: 4 }, () => ({ c: Array.from({ length: 4 }, () => int(0, 1200)) }));
      const [x, y, config, rotation] = [int(0, 1200), int(0, 1200), { bright: 30, angle: int(90, 350) }, int(0, 359)];
      const lit = rowsOf({ walls, lights: [lamp(x, y, config, rotation)] }, [12, 12]).join('');
      const darkened = rowsOf({ ...DAY, walls, lights: [dark(x, y, config, rotation)] }, [12, 12]).join('');
      const odd = Array.from(lit, (_, cell) => cell).filter((cell) => lit[cell] === darkened[cell]);
      // A light also holds the cell of its tip, and the shape is a hair larger than its cone.
      const isOnEdge = (cell: number) => {
        const [dx, dy] = [(cell % 12) + 0.5 - x / 100, Math.floor(cell / 12) + 0.5 - y / 100];
        const turn = Math.abs((((Math.atan2(dy, dx) * 180) / Math.PI - rotation + 810) % 360) - 180);
        const aside = (Math.hypot(dx, dy) * Math.abs(turn - config.angle / 2) * Math.PI) / 180;
        return Math.max(Math.abs(dx), Math.abs(dy)) <= 0.5 || Math.min(aside, Math.abs(Math.hypot(dx, dy) - 6)) < 0.05;
      };
      expect(
        odd.filter((cell) => !isOnEdge(cell)),
        `seed ${seed}`,
      ).toEqual([]);
    }
  });
});

test('a grid in metres that has no distance has cells of 5 ft, and says so', () => {
  const { scene, notes } = open({ grid: { units: 'm', distance: null }, lights: [lamp(50, 50, { bright: 3 })] });
  expect([scene.settings.grid.feetPerCell, lightRows(scene)[0]]).toEqual([5, '222000']);
  expect(notes).toContain('The grid has no distance; a cell was taken as 5 ft.');
});
