import { describe, expect, test } from 'vitest';
import { openFile, writeScene } from '../../src/formats/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { flipped, lightRows, openJson, sample, withoutIds } from './helpers.ts';

const crypt = () => openFile(sample('crypt.foundry.json'));
const open = (fields, options = {}) => openJson({ width: 400, height: 300, grid: 100, padding: 0, ...fields }, options);
const c = [200, 0, 200, 300];

describe('a current scene', () => {
  test('loses its padding, and shifts only its picture', () => {
    const { scene, wantedPicture } = crypt();
    expect(scene.settings).toMatchObject({
      name: "Crypte d'Éloi",
      ambient: 'darkest',
      grid: { width: 8, height: 4, feetPerCell: 5 },
    });
    expect(wantedPicture).toEqual({ path: 'maps/old crypt.webp', rect: [-0.25, 0.5, 8, 4] });
  });

  test('keeps what each wall means', () => {
    expect(withoutIds(crypt().scene.walls)).toEqual([
      { from: [4, 0], to: [4, 1], kind: 'wall' },
      { from: [4, 1], to: [4, 2], kind: 'door', open: true },
      { from: [4, 2], to: [4, 3], kind: 'secret-door', locked: true },
      { from: [4, 3], to: [4, 4], kind: 'window' },
      { from: [7, 0], to: [7, 1], kind: 'wall', light: 'limited', sight: 'limited' },
      { from: [7, 2], to: [7, 3], kind: 'curtain', sight: 'none', oneWay: 'left' },
    ]);
  });

  test('has its lights, darkness and tokens in feet', () => {
    const { lights, zones, creatures } = crypt().scene;
    expect(lights).toMatchObject([
      { at: [1.5, 1.5], bright: 10, dim: 10, color: '#ff9900' },
      { at: [5.5, 0.5], bright: 10, dim: 0, cone: { direction: 0, angle: 90 }, throughWalls: true },
      { at: [5.5, 3.5], lit: false },
      { carriedBy: creatures[0].id, bright: 0, dim: 7.5 },
    ]);
    expect(zones).toMatchObject([{ kind: 'darkness', circle: { at: [0.5, 3.5], radius: 5 } }]);
    expect(creatures).toMatchObject([{ name: 'Scout', cell: [5, 2], senses: { darkvision: 60, tremorsense: 10 } }]);
  });

  test('tells what was guessed and left out', () => {
    const opened = crypt();
    expect(opened.notes).toContain('1 tile was left out, so the picture will neither show it nor be covered there.');
    expect(opened.notes).toEqual(expect.arrayContaining(opened.guesses.map(({ note }) => note)));
    expect(flipped(opened, 'Make them solid').walls[3]).toMatchObject({ light: 'solid', sight: 'solid' });
    expect(flipped(opened, 'Leave the darkness out').zones).toEqual([]);
  });
});

describe('other versions', () => {
  test.each([
    [{ sense: 0, move: 1 }, { kind: 'window' }],
    [{ sense: 1, move: 0 }, { kind: 'curtain' }],
    [
      { sense: 2, move: 1 },
      { kind: 'wall', light: 'limited', sight: 'limited' },
    ],
    [{ sense: '1', move: '1', door: '1', ds: '' }, { kind: 'door' }],
    [{ sight: 0, light: 0, move: 0 }, { kind: 'archway' }],
    [{ sight: 40, light: 40 }, { kind: 'wall' }],
    [
      { sight: 0, light: 0, door: 1, dir: 2 },
      { kind: 'door', light: 'none', sight: 'none', oneWay: 'right' },
    ],
  ])('reads the wall %j', (codes, wall) => {
    expect(withoutIds(open({ walls: [{ c, ...codes }] }).scene.walls)).toEqual([{ from: [2, 0], to: [2, 3], ...wall }]);
  });

  test('keeps one of a limited wall that is listed twice', () => {
    const walls = [
      { c, sense: 2 },
      { c, sense: 2 },
    ];
    expect(open({ walls }).scene.walls).toHaveLength(1);
  });

  test("takes Foundry's own defaults for what a scene leaves out", () => {
    const { scene } = openJson({ width: 400, height: 300, walls: [{ c: [100, 100, 200, 100] }] });
    expect(scene.settings.grid).toMatchObject({ width: 4, height: 3, feetPerCell: 5 });
    expect(withoutIds(scene.walls)).toEqual([{ from: [0, 0], to: [1, 0], kind: 'wall' }]);
  });

  test('points a cone of rotation 0 down', () => {
    const lights = [{ x: 150, y: 150, dim: 10, bright: 0, angle: 30, rotation: 0, tintColor: '' }];
    expect(lightRows(open({ lights }).scene)).toEqual(['0000', '0100', '0100']);
  });

  test.each([{ dim: -10 }, { config: { dim: 10, luminosity: -0.5 } }])('reads %j as darkness', (fields) => {
    expect(open({ lights: [{ x: 50, y: 50, ...fields }] }).scene.zones).toMatchObject([{ circle: { radius: 10 } }]);
  });

  test('leaves hidden darkness out, and can put it back', () => {
    const opened = open({ lights: [{ x: 50, y: 50, hidden: true, config: { dim: 10, negative: true } }] });
    expect(opened.scene.zones).toEqual([]);
    expect(flipped(opened, 'Switch them on').zones).toHaveLength(1);
  });

  test('puts out a light that waits for night', () => {
    const opened = open({ darkness: 0.2, lights: [{ x: 50, y: 50, dim: 10, darknessThreshold: 0.5 }] });
    expect(opened.scene.lights[0].lit).toBe(false);
    expect(flipped(opened, 'Light them').lights[0].lit).toBeUndefined();
  });

  test.each([
    [{ darkness: 0 }, 'darkest'],
    [{ globalLight: true, darkness: 1, globalLightThreshold: null }, 'dim'],
    [{ globalLight: true, darkness: 0.6, globalLightThreshold: 0.5 }, 'darkest'],
    [{ globalLight: true, darkness: 0.4 }, 'bright'],
    [{ tokenVision: false, darkness: 1 }, 'bright'],
    [{ environment: { globalLight: { enabled: true, bright: false } } }, 'bright'],
    [{ environment: { darknessLevel: 0.5, globalLight: { enabled: true, bright: false } } }, 'dim'],
    [{ environment: { darknessLevel: 0.9, globalLight: { enabled: true, bright: true } } }, 'bright'],
  ])('reads the ambient light of %j', (fields, ambient) => {
    expect(open(fields).scene.settings.ambient).toBe(ambient);
  });

  test.each([
    ['Feet', 10, 10],
    ['ft.', 5, 5],
    ['mètres', 3, 10],
    ['squares', 1, 5],
  ])('reads the unit %s', (gridUnits, gridDistance, feet) => {
    const { scene } = open({ gridUnits, gridDistance, lights: [{ x: 0, y: 0, bright: 2 * gridDistance }] });
    expect([scene.settings.grid.feetPerCell, scene.lights[0].bright]).toEqual([feet, 2 * feet]);
  });

  test.each([
    ['a square grid, rounding as Foundry does', { width: 9000, grid: 150 }, [2400, 300]],
    ['hex columns', { grid: { type: 4, size: 100 } }, [150 * Math.sqrt(3), 350]],
    ['hex rows', { grid: { type: 2, size: 100 } }, [350, 150 * Math.sqrt(3)]],
    ['hexes before version 10', { gridType: 4 }, [300, 300]],
  ])('finds the corner on %s', (_, fields, [x, y]) => {
    const { scene } = open({ width: 1000, height: 1000, padding: 0.25, ...fields, lights: [{ x, y, dim: 5 }] });
    expect(scene.lights[0].at).toEqual([0, 0]);
  });

  test('reads old tokens, and keeps the light of one that stands off the map', () => {
    const tokens = [
      { x: 110, y: 90, width: 2, height: 2, vision: true, dimSight: 60, hidden: true, brightLight: 5 },
      { x: -100, y: 0, dimLight: 20 },
    ];
    const { scene, notes } = open({ tokens });
    expect(withoutIds(scene.creatures)).toEqual([
      { cell: [1, 1], size: 'large', senses: { darkvision: 60 }, hidden: true },
    ]);
    expect(scene.lights).toMatchObject([{ lit: false }, { at: [-0.5, 0.5], dim: 22.5 }]);
    expect(notes).toContain('1 token outside the map was left out.');
  });
});

describe('levels', () => {
  const wallAt = (x, more) => ({ c: [x, 0, x, 300], ...more });
  const columns = ({ scene }) => scene.walls.map(({ from }) => from[0]);
  const tower = {
    initialLevel: 'up',
    levels: [
      { _id: 'down', name: 'Cellar', background: { src: 'cellar.png' } },
      { _id: 'up', name: 'Hall', background: { src: 'hall.png' } },
    ],
    walls: [wallAt(100, { levels: ['down'] }), wallAt(200, { levels: ['up'] }), wallAt(300, { levels: [] })],
    tokens: [{ x: 0, y: 0, level: 'down', detectionModes: { blindsight: { enabled: true, range: 10 } } }],
  };

  test('opens the first one to be shown, and lists all', () => {
    const opened = open(tower);
    expect(opened).toMatchObject({
      level: 'up',
      levels: [{ name: 'Cellar' }, { name: 'Hall' }],
      scene: { creatures: [] },
    });
    expect(columns(opened)).toEqual([2, 3]);
    expect(opened.notes).toContain('1 wall on other levels was left out.');
  });

  test.each(['down', 'CELLAR'])('opens the one picked as %s', (level) => {
    const opened = open(tower, { level });
    expect(columns(opened)).toEqual([1, 3]);
    expect(opened.wantedPicture.path).toBe('cellar.png');
    expect(opened.scene.creatures[0].senses).toEqual({ blindsight: 10 });
  });

  test('names the nearest level to one that does not exist', () => {
    expect(() => open(tower, { level: 'Celler' })).toThrow('unknown level "Celler"; did you mean "Cellar"?');
  });

  test('takes floors from the Levels module', () => {
    const between = (bottom, top) => ({ flags: { 'wall-height': { bottom, top } } });
    const scene = {
      flags: {
        levels: {
          sceneLevels: [
            ['10', '20', 'Attic'],
            ['0', '10', 'Ground'],
          ],
        },
      },
      walls: [wallAt(100, between(0, 10)), wallAt(200, between(10, 20)), wallAt(300, between(null, null))],
    };
    expect(columns(open(scene))).toEqual([1, 3]);
    expect(columns(open(scene, { level: 'Attic' }))).toEqual([2, 3]);
    const older = [wallAt(100, { flags: { wallHeight: { wallHeightBottom: 10, wallHeightTop: 20 } } })];
    expect(['Ground', 'Attic'].map((level) => columns(open({ ...scene, walls: older }, { level })))).toEqual([[], [1]]);
  });

  test.each([
    [{}, { bottom: 6 }, [1]],
    [{}, { bottom: 6.5, top: 20 }, []],
    [{}, { bottom: -10, top: 0 }, []],
    [{ gridUnits: 'm', gridDistance: 1.5 }, { bottom: 2 }, []],
    [{ levels: [{ _id: 'roof', elevation: { bottom: 30 } }] }, { bottom: 30 }, [1]],
  ])('in the scene %j, a wall of the heights %j stands in the columns %j', (fields, heights, standing) => {
    expect(columns(open({ ...fields, walls: [wallAt(100, { flags: { 'wall-height': heights } })] }))).toEqual(standing);
  });

  test('can put an overhead wall back', () => {
    const opened = open({ walls: [wallAt(100, { flags: { 'wall-height': { bottom: 10 } } })] });
    expect(flipped(opened, 'Put them on the floor').walls).toHaveLength(1);
  });
});

test.each([
  [{ width: null }, 'width: must be a number, not null'],
  [{ grid: { size: 0 } }, 'grid.size: must be more than 0'],
  [{ walls: [{ c: [1, 2, 3] }] }, 'walls[0].c'],
  [{ walls: [{ c, door: 7 }] }, 'walls[0].door: must be one of 0, 1, 2, not 7'],
  [{ lights: [{ x: 0, y: 0, config: { dim: -5 } }] }, 'lights[0].config.dim: must be at least 0, not -5'],
])('refuses case %#, naming the place', (fields, message) => {
  expect(() => open(fields)).toThrow(message);
});

describe('tokens', () => {
  const creatureOf = (fields) => open({ tokens: [{ x: 0, y: 0, ...fields }] }).scene.creatures[0];
  const effect = (status, more = {}) => ({ effects: [{ statuses: [status], ...more }] });

  test.each([
    [{ delta: effect('invisible') }, { conditions: ['invisible'] }],
    [{ delta: effect('invisible', { disabled: true }) }, {}],
    [{ actorData: { effects: [{ flags: { core: { statusId: 'blind' } } }] } }, { conditions: ['blinded'] }],
    [{ delta: { items: [{ type: 'condition', name: 'Invisible' }] } }, { conditions: ['invisible'] }],
    [{ effects: ['icons/svg/invisible.svg'] }, { conditions: ['invisible'] }],
    [{ sight: { enabled: true, visionMode: 'blindness' } }, { conditions: ['blinded'] }],
    [{ delta: effect('fly') }, { touching: 'air' }],
    [{ movementAction: 'fly' }, { touching: 'air' }],
    [{ elevation: 15 }, { touching: 'air' }],
    [{ delta: effect('burrow') }, { hidden: true }],
    [{ alpha: 0 }, { hidden: true }],
    [{ delta: { effects: 'odd', items: 7 } }, {}],
  ])('reads %j as %j', (fields, state) => {
    expect(creatureOf(fields)).toEqual({ id: 'creature-1', cell: [0, 0], size: 'medium', ...state });
  });

  test('does not take a token on an upper floor for a flier', () => {
    const levels = [{ _id: 'loft', elevation: { bottom: 20 } }];
    expect(open({ levels, tokens: [{ x: 0, y: 0, elevation: 20 }] }).scene.creatures[0].touching).toBeUndefined();
  });
});

describe('the place of the picture', () => {
  test('is kept in the scene file, and follows a resize', () => {
    const simulation = new Simulation(crypt().scene);
    simulation.apply({ type: 'resize', margins: { left: 2, top: 1, right: 0, bottom: 0 } });
    expect(openFile(writeScene(simulation.scene)).wantedPicture).toEqual({
      path: 'maps/old crypt.webp',
      rect: [1.75, 1.5, 8, 4],
    });
  });

  test.each([
    ['13.345', [2, 1, 2, 1]],
    ['14.360', [1, 0.5, 2, 1]],
  ])('is that of the only tile, in a scene of version %s without a background', (coreVersion, rect) => {
    const tiles = [{ x: 200, y: 100, width: 200, height: 100, texture: { src: 'a.png', anchorX: 0.5, anchorY: 0.5 } }];
    expect(open({ tiles, _stats: { coreVersion } }).wantedPicture).toEqual({ path: 'a.png', rect });
  });
});

const token = (fields) => ({ tokens: [{ x: 0, y: 0, name: 'Imp', ...fields }] });
const level = (fields) => ({ levels: [{ _id: 'a', ...fields }] });
const darkness = { negative: true, dim: 5 };

test.each([
  [{ weather: 'fog' }, 'The weather "fog" was left out, and will hide nothing.'],
  [{ fog: { exploration: false } }, 'players will remember'],
  [{ fog: { mode: 0 } }, 'players will remember'],
  [{ foreground: 'roofs.webp' }, 'players will see what it covered'],
  [
    { img: 'a.png', tiles: [{ x: 0, y: 0, width: 9, height: 9, restrictions: { light: true } }] },
    'see the floor beneath',
  ],
  [level({ visibility: { levels: ['b'] } }), 'neither they nor their lights will show'],
  [level({ textures: { scaleX: 2 } }), 'will need aligning'],
  [{ walls: [{ c, flags: { 'wall-height': { top: 3 } } }] }, 'nobody will see over it'],
  [{ lights: [{ x: 0, y: 0, dim: 5, vision: true }] }, 'only those with a line of sight see it'],
  [token({ light: darkness }), 'will stay behind when its token moves'],
  [
    token({ actorLink: true }),
    '1 token ("Imp") keeps its conditions outside this file, and will be seen even if invisible.',
  ],
  [token({ width: 2 }), 'will fill a square'],
  [token({ detectionModes: [{ id: 'seeInvisibility', range: 30 }] }), '("seeInvisibility") has no match here'],
  [token({ detectionModes: { lightPerception: { range: 30 } } }), 'will see them at any distance'],
  [token({ sight: { enabled: true, visionMode: 'lightAmplification' } }), 'became plain sight'],
])('tells the effect of losing %j', (fields, words) => {
  expect(open(fields).notes).toContainEqual(expect.stringContaining(words));
});
