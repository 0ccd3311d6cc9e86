import { once } from 'node:events';
import { chmodSync, lstatSync, mkdirSync, statSync, symlinkSync, truncateSync, watch } from 'node:fs';
import { decode, encode } from 'fast-png';
import { describe, expect, test } from 'vitest';
import { expectRefusal, HALL, sceneFile, workspace } from './run.ts';

const PICTURE = encode({ width: 140, height: 40, channels: 1, data: new Uint8Array(5600) });
const isWindows = process.platform === 'win32';

describe('info', () => {
  test('counts what a scene holds', () => {
    const walls = [
      { from: [1, 0], to: [1, 1], kind: 'window' },
      { from: [2, 0], to: [2, 1], kind: 'door', open: true },
      { from: [3, 0], to: [3, 1], kind: 'secret-door' },
    ];
    const { json, run } = workspace({ hall: sceneFile({ ...JSON.parse(HALL), walls }) });
    expect(json('info hall')).toEqual({
      width: 7,
      height: 2,
      feetPerCell: 5,
      floorCells: 12,
      walls: 1,
      doors: 2,
      openDoors: 1,
      lights: 1,
      creatures: 3,
      image: null,
      notes: [],
      maps: [{ id: '1', name: 'Map' }],
    });
    expect(run('info hall').stdout).toMatch(/Doors +2 \(1 open\)\n.*Creatures +3 \(scout, rat, orc\)/s);
  });

  test('reads a map by its content, and takes a picture for it', () => {
    const { json } = workspace({ 'cave.png': '###\r\n#..\r\n', picture: PICTURE });
    expect(json('info cave.png --picture picture')).toMatchObject({ width: 3, floorCells: 2, image: 'png' });
  });

  test('says when the picture has not the shape of the map', () => {
    const { json, run } = workspace({ 'hall.json': HALL, 'cave.txt': '###\n#..\n', picture: PICTURE });
    expect(json('info hall.json --picture picture').notes).toEqual([]);
    expect(run('convert cave.txt --picture picture -o out.dd2vtt').stderr).toMatch(
      /stretched out of shape over 3 × 2 cells/,
    );
  });
});

test('--level picks a level, and a note lists them', () => {
  const levels = [
    { _id: 'down', name: 'Cellar' },
    { _id: 'up', name: 'Hall' },
  ];
  const walls = [{ c: [100, 0, 100, 200], levels: ['up'] }];
  const tower = JSON.stringify({ width: 400, height: 200, padding: 0, grid: { size: 100 }, levels, walls, lights: [] });
  const { json, run } = workspace({ tower });
  expect(['Cellar', 'Hall'].map((level) => json(`info tower --level ${level}`).walls)).toEqual([0, 1]);
  expect(run('light tower').stderr).toContain('--level picks from "Cellar", "Hall"');
});

test('--level picks a scene of a pack, and info lists them', () => {
  const scene = (_id, name, width) => JSON.stringify({ _id, name, width, height: 100, padding: 0 });
  const { json, run } = workspace({ 'maps.db': [scene('a1', 'Mill', 300), scene('b2', 'Weir', 500)].join('\n') });
  const maps = [
    { id: 'a1', name: 'Mill' },
    { id: 'b2', name: 'Weir' },
  ];
  expect([json('info maps.db'), json('info maps.db --level weir')]).toMatchObject([
    { width: 3, maps },
    { width: 5, maps },
  ]);
  expect(run('light maps.db').stderr).toContain('--level picks from "Mill", "Weir"');
});

test("a pack's folder is named as LevelDB, and a GIF as a GIF", () => {
  const { run } = workspace({ CURRENT: 'MANIFEST-000002\n', 'hall.json': HALL, 'map.gif': 'GIF89a' });
  expectRefusal(run('info .'), /LevelDB.*Export Data/);
  expectRefusal(run('info hall.json --picture map.gif'), /GIF.*PNG, JPEG or WebP/);
});

describe('convert', () => {
  test('fits the picture to the cells', () => {
    const picture = { data: Buffer.from(PICTURE).toString('base64'), rect: [0.5, 0, 3.5, 1] };
    const { json, read } = workspace({ hall: sceneFile({ ...JSON.parse(HALL), picture }) });
    expect(json('convert hall -o out.dd2vtt').notes).toContainEqual(expect.stringContaining('at 40 pixels a cell'));
    expect(decode(Buffer.from(JSON.parse(read('out.dd2vtt')).image, 'base64'))).toMatchObject({
      width: 280,
      height: 80,
    });
  });

  test.each(['out.torchlit.json', 'out.uvtt', 'OUT.DD2VTT', 'out.foundry.json'])('%s keeps the light', (name) => {
    const { run, json } = workspace();
    expect(run(`convert hall.json -o ${name}`)).toMatchObject({ status: 0, stdout: '' });
    expect(json(`light ${name}`).cells[0].slice(0, 5)).toEqual([2, 2, 1, 0, 0]);
  });

  test("writes a Foundry scene's picture beside it, but never over another file", () => {
    const line = 'convert hall.json --picture picture -o out.foundry.json';
    const { json, read } = workspace({ 'hall.json': HALL, picture: PICTURE });
    const [, pictureName] = json(line).files;
    expect(new Uint8Array(read(pictureName))).toEqual(PICTURE);
    expect(json(line).files).toEqual(['out.foundry.json', pictureName]);

    const taken = workspace({ 'hall.json': HALL, picture: PICTURE, [pictureName]: 'mine' });
    expect(taken.json(line).files).toEqual(['out.foundry.json', 'out-2.png']);
    expect(JSON.parse(taken.read('out.foundry.json')).background.src).toBe('out-2.png');
    expect(new Uint8Array(taken.read('out-2.png'))).toEqual(PICTURE);
    expect(taken.read(pictureName).toString()).toBe('mine');
  });
});

describe('-o', () => {
  test('writes a map as CSV or PNG, and nothing else', () => {
    const { run, read, list } = workspace();
    expect(run('light hall.json -o map.csv')).toMatchObject({ status: 0, stdout: '', stderr: 'Wrote map.csv\n' });
    expect(read('map.csv').toString()).toBe('2,2,1,0,0,,0\n2,1,0,0,0,,0\n');
    run('sight hall.json --as scout -o MAP.PNG');
    expect(decode(read('MAP.PNG'))).toMatchObject({ width: 7 * 32, height: 2 * 32 });
    expect(list()).toEqual(['MAP.PNG', 'hall.json', 'map.csv']);
  });

  test.skipIf(isWindows)('writes through a link, and keeps a private file private', () => {
    const { run, read, path } = workspace({ 'hall.json': HALL, 'real.csv': 'old' });
    chmodSync(path('real.csv'), 0o600);
    symlinkSync('real.csv', path('link.csv'));
    run('light hall.json -o link.csv');
    expect(read('real.csv').toString()).toMatch(/^2,2,1/);
    expect([lstatSync(path('link.csv')).isSymbolicLink(), statSync(path('real.csv')).mode & 0o777]).toEqual([
      true,
      0o600,
    ]);
  });

  test.skipIf(isWindows)('leaves the old file and no draft after Ctrl+C', async () => {
    const vast = sceneFile({ grid: { width: 8192, height: 8192 } });
    const { start, read, list, path } = workspace({ vast, 'map.csv': 'old' });
    const watcher = watch(path('.'));
    const { child, ended } = start('light vast -o map.csv');
    await once(watcher, 'change');
    watcher.close();
    child.kill('SIGINT');
    expect(await ended).toMatchObject({ signal: 'SIGINT', stderr: '' });
    expect([list(), read('map.csv').toString()]).toEqual([['map.csv', 'vast'], 'old']);
  });
});

describe('bad input gets a short message and changes no file', () => {
  const files = {
    'hall.json': HALL,
    'hall.torchlit.json': HALL,
    'empty.json': '',
    'cut.json': HALL.slice(0, 80),
    'typo.json': HALL.replace('darkvision', 'drakvision'),
    'wide.json': sceneFile({ grid: { width: 9000, height: 1 } }),
    'old.png': 'old',
    'old.uvtt': 'old',
  };

  test.each([
    ['light nowhere.json', /nowhere\.json: no such file/],
    ['light .', /folder/],
    ['light empty.json -o old.png', /empty\.json: .*empty/],
    ['convert cut.json -o old.uvtt', /cut\.json: /],
    ['info typo.json', /typo\.json: creatures\[0\].*"darkvision"/],
    ['info wide.json', /8,192/],
    ['light hall.json --rules chace -o old.png', /--rules: unknown ruleset .*"chase"/],
    ['light hall.json --after soon', /--after: .*"soon"/],
    ['light hall.json --picture old.png', /old\.png: .*picture/],
    ['light hall.json -o map.gif', /\.png or \.csv/],
    ['light hall.json -o nowhere/map.png', /cannot write nowhere\/map\.png: no such/],
    ['light hall.json --picture old.png -o old.png', /this is the input/],
    ['light hall.json --level 2', /--level: .*only one/],
    ['light hall.json --jsno', /--json/],
    ['sight hall.json', /--as/],
    ['sight hall.json --as scuot -o old.png', /"scout"/],
    ['explain hall.json --cell 1', /--cell.*12,7/],
    ['explain hall.json --cell 7,0', /7, ?0/],
    ['convert hall.json -o out.xml', /\.torchlit\.json/],
    ['convert hall.torchlit.json -o ./hall.torchlit.json', /this is the input/],
    ['ligth hall.json', /unknown command "ligth"; did you mean "light"/],
  ])('%s', (line, message) => {
    const { run, list, read } = workspace(files);
    expectRefusal(run(line), message);
    expect(Object.fromEntries(list().map((name) => [name, read(name).toString()]))).toEqual(files);
  });

  test('a file past the limit, by its size alone', () => {
    const { run, path } = workspace({ vast: '' });
    truncateSync(path('vast'), 300 * 2 ** 20);
    expectRefusal(run('info vast'), /300 MiB; the limit is 256 MiB/);
  });

  test('an output that is a folder', () => {
    const { run, path } = workspace();
    mkdirSync(path('map.png'));
    expectRefusal(run('light hall.json -o map.png'), /not an ordinary file/);
  });
});

test('in a campaign, --level or --as picks the map, and convert and autolight keep them all', () => {
  const maps = [
    { id: 'hall', terrain: ['..'] },
    { id: 'cellar', name: 'The deep', terrain: ['...'], creatures: [{ id: 'rat', cell: [0, 0] }] },
  ];
  const { json, run } = workspace({ tower: JSON.stringify({ format: 'torchlit-campaign', version: 1, maps }) });
  const widths = ['light tower', 'light tower --level cellar', 'sight tower --as rat'].map((line) => json(line).width);
  expect(widths).toEqual([2, 3, 3]);
  run('convert tower -o copy.torchlit.json');
  expect(json('info copy.torchlit.json').maps).toEqual([
    { id: 'hall', name: 'hall' },
    { id: 'cellar', name: 'The deep' },
  ]);
  expectRefusal(run('light tower --level attic'), /unknown map "attic"/);

  run('autolight tower --map-level cellar --rules chase -o lit.torchlit.json');
  const lit = ['hall', 'cellar'].map((map) => json(`light lit.torchlit.json --level ${map}`));
  expect(lit.map(({ rules, cells }) => `${rules} ${cells.join()}`)).toEqual(['chase 4,4', 'chase 0,0,0']);
});

test('autolight writes no campaign under a pack that lacks what another map uses', () => {
  const pack = { id: 'mine', extends: '5e' };
  const packs = [{ ...pack, senses: { sonar: { works: 'without-sight' } } }];
  const maps = [
    { id: 'hall', terrain: ['..'] },
    { id: 'cellar', terrain: ['..'], creatures: [{ cell: [0, 0], senses: { sonar: 30 } }] },
  ];
  const tower = JSON.stringify({ format: 'torchlit-campaign', version: 1, rules: 'mine', packs, maps });
  const { run } = workspace({ tower, 'mine.json': JSON.stringify(pack) });
  const { status, stderr } = run('autolight tower --rules mine.json -o lit.torchlit.json');
  expect([status, stderr]).toEqual([1, expect.stringMatching(/error: --rules: On the map "cellar".*"sonar"/)]);
});
