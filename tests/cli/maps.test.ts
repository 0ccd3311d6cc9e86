import { describe, expect, test } from 'vitest';
import { HALL, sceneFile, workspace } from './run.ts';

describe('light', () => {
  test('gives rows of values, with null for rock', () => {
    expect(workspace().json('light hall.json')).toEqual({
      rules: '5e',
      width: 7,
      height: 2,
      cells: [
        [2, 2, 1, 0, 0, null, 0],
        [2, 1, 0, 0, 0, null, 0],
      ],
    });
  });

  test('takes another ruleset, however it is capitalised', () => {
    const { rules, cells } = workspace().json('light hall.json --rules CHASE');
    expect([rules, cells[0]]).toEqual(['chase', [0, 0, 2, 4, 4, null, 4]]);
  });

  test('burns the candle out at the hour', () => {
    const { json } = workspace();
    expect(['59m', '3599s', '1h'].map((time) => json(`light hall.json --after ${time}`).cells[0][0])).toEqual([
      2, 2, 0,
    ]);
  });

  test('draws shades and a legend when piped', () => {
    expect(workspace().run('light hall.json').stdout).toMatchInlineSnapshot(`
      "Light (5e, 7 × 2 cells)

      *███▒▒....##..
      ██▒▒..@.@.##@.

      ██ Bright     3 cells
      ▒▒ Dim        2 cells
      .. Darkness   7 cells
      ## Rock       2 cells
      @  Creature
      *  Light source
      "
    `);
  });

  test('draws in colour where it can, in as many colours as there are', () => {
    const { run } = workspace();
    expect(run('light hall.json', { FORCE_COLOR: '3' }).stdout).toContain('\x1b[48;2;253;240;160;');
    expect(run('light hall.json', { FORCE_COLOR: '2' }).stdout).toContain('\x1b[48;5;229;');
  });

  test("draws a pack's levels in the pack's colours, with ink that shows on them", () => {
    const levels = [{ name: 'Gloom', color: '#f0f0f0' }, { name: 'Dusk' }, { name: 'Day', color: '#102030' }];
    const pack = JSON.stringify({ id: 'inverse', extends: '5e', light: { levels } });
    const { run } = workspace({ 'hall.json': HALL, 'inverse.json': pack });
    const { stdout } = run('light hall.json --rules inverse.json', { FORCE_COLOR: '3' });
    expect([...new Set(stdout.match(/48;2;[\d;]+/g))]).toEqual([
      '48;2;16;32;48;38;2;255;255;255',
      '48;2;182;96;110;38;2;255;255;255',
      '48;2;240;240;240;38;2;0;0;0',
      '48;2;14;14;14;38;2;255;255;255',
    ]);
  });

  test('draws in colour at a terminal, unless NO_COLOR is set', () => {
    const { run } = workspace();
    const NODE_OPTIONS = '--import data:text/javascript,process.stdout.isTTY=true';
    const terminal = { NODE_OPTIONS, TERM: 'xterm-256color', COLORTERM: 'truecolor', CI: undefined };
    expect(run('light hall.json', terminal).stdout).toContain('\x1b[48;');
    const { status, stdout } = run('light hall.json', { ...terminal, NO_COLOR: '1' });
    expect([status, stdout.includes('\x1b')]).toEqual([0, false]);
  });

  test('shrinks a wide map to the terminal without losing a small light', () => {
    const wide = sceneFile({ grid: { width: 400, height: 20 }, lights: [{ source: 'candle', at: [200.5, 9.5] }] });
    const { stdout } = workspace({ wide }).run('light wide', { COLUMNS: '40' });
    expect(stdout.split('\n').slice(2, 4)).toEqual([`${'.'.repeat(19)}█*${'.'.repeat(19)}`, '']);
    expect(stdout).toContain('best of 10 × 20 cells');
  });

  test('streams the largest map under a heap smaller than its JSON', async () => {
    const vast = sceneFile({ grid: { width: 8192, height: 8192 } });
    const { child, ended } = workspace({ vast }).start('light vast --json', {
      NODE_OPTIONS: '--max-old-space-size=64',
    });
    let length = 0;
    for await (const chunk of child.stdout) length += chunk.length;
    expect(await ended).toMatchObject({ status: 0, stderr: '' });
    expect(length).toBeGreaterThan(2 * 8192 ** 2);
  });

  test('stops quietly when its reader has had enough', async () => {
    const large = sceneFile({ grid: { width: 2048, height: 2048 } });
    const { child, ended } = workspace({ large }).start('light large --json');
    child.stdout.once('data', () => child.stdout.destroy());
    expect(await ended).toMatchObject({ status: 0, stderr: '' });
  });
});

describe('sight', () => {
  test('gives the map and those who are perceived', () => {
    const { cells, creatures } = workspace().json('sight hall.json --as scout');
    expect(cells[0]).toEqual([2, 2, 2, 1, 1, null, 0]);
    expect(creatures).toEqual({ rat: 1 });
  });

  test('marks and names only those who are perceived', () => {
    expect(workspace().run('sight hall.json --as scout').stdout).toMatchInlineSnapshot(`
      "What the scout sees (5e, 7 × 2 cells)

      ██████▒▒▒▒##..
      ████▒▒@▒&▒##..

      ██ Seen normally            5 cells
      ▒▒ Seen with disadvantage   5 cells
      .. Not seen                 2 cells
      ## Rock                     2 cells
      &  Seen creature
      @  The scout

      The scout perceives:
        The rat at 4,1: Seen with disadvantage
      "
    `);
  });

  test('keeps a creature whose id is __proto__, and does not name one that is only sensed', () => {
    const creatures = [
      { id: 'constructor', cell: [0, 0], senses: { tremorsense: 30 } },
      { id: '__proto__', cell: [2, 0] },
    ];
    const { json, run } = workspace({ odd: sceneFile({ terrain: ['.#.'], creatures }) });
    expect(Object.entries(json('sight odd --as constructor').creatures)).toEqual([['__proto__', 'sensed']]);
    expect(run('sight odd --as constructor').stdout).toMatch(/perceives:\n {2}Something at 2,0: sensed\n$/);
  });
});

test('--after says which light ran out', () => {
  const lights = [{ at: [0.5, 0.5] }, { id: 'sconce', at: [2.25, 0.5] }, { carriedBy: 'scout' }];
  const { run } = workspace({
    hall: sceneFile({ terrain: ['...'], lights, creatures: [{ id: 'scout', cell: [1, 0] }] }),
  });
  expect(run('light hall --after 2h').stderr.trim().split('\n')).toEqual([
    'After 1 h: The torch runs out. (light-1 in cell 0,0)',
    'After 1 h: The torch runs out. (sconce in cell 2,0)',
    "After 1 h: The scout's torch runs out. (light-2)",
  ]);
});

describe('explain', () => {
  test('gives the values and the reasons, for programs and for people', () => {
    const { json, run } = workspace();
    const explanation = json('explain hall.json --cell 2,0 --as scout');
    expect(explanation).toEqual({
      light: 1,
      sight: 2,
      reasons: expect.arrayContaining([expect.stringMatching(/candle/i)]),
    });
    expect(run('explain hall.json --cell 2,0 --as scout').stdout).toContain(explanation.reasons.join('\n'));
  });

  test('has no sight without a viewer, and no values for rock', () => {
    const { json } = workspace();
    expect(json('explain hall.json --cell 0,0')).toMatchObject({ light: 2, sight: null });
    expect(json('explain hall.json --cell 5,0 --as scout')).toMatchObject({ light: null, sight: null });
  });
});

test("a scene's text cannot drive the terminal", () => {
  const name = 'a\x1b]0;title\x07\x9b2J\u202eb';
  const creatures = [
    { id: 'me', name, cell: [0, 0] },
    { id: name, cell: [1, 0] },
  ];
  const { run } = workspace({ loud: sceneFile({ terrain: ['..'], ambient: 'bright', creatures }) });
  const lines = [
    'sight loud --as me',
    'explain loud --cell 1,0 --as me',
    'info loud',
    'sight loud --as a0title2Jb',
    `info ${name}`,
    `info --${name}`,
  ];
  for (const line of lines) {
    const { stdout, stderr } = run(line);
    expect(stdout + stderr, line).toMatch(/title/);
    expect((stdout + stderr).replaceAll('\n', ''), line).not.toMatch(/[\p{Cc}\u202e]/u);
  }
  const { stdout } = run('sight loud --as me --json');
  expect(stdout.replaceAll('\n', '')).not.toMatch(/\p{Cc}/u);
  expect(Object.keys(JSON.parse(stdout).creatures)).toEqual([name]);
});
