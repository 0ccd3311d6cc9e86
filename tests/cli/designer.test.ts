import { existsSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { expectRefusal, HALL, sceneFile, workspace } from './run.ts';

test('compare gives the cells of light or sight under each ruleset, and their shares', () => {
  const { json, run } = workspace();
  for (const [as, command] of [
    ['', 'light'],
    [' --as scout', 'sight'],
  ]) {
    const result = json(`compare hall.json${as}`);
    expect(Object.keys(result)).toEqual(['rulesets']);
    expect(Object.keys(result.rulesets)).toEqual(['5e', 'fullplate', 'chase', 'darker-dungeons']);
    const { cells } = json(`${command} hall.json${as} --rules chase`);
    expect(result.rulesets.chase).toEqual({ cells, shares: expect.any(Object) });
  }
  expect(json('compare hall.json').rulesets['5e'].shares).toEqual({ 0: 7 / 12, 1: 2 / 12, 2: 3 / 12 });
  expect(run('compare hall.json').stdout).toMatch(/25% at Bright.*disagree/s);
  expectRefusal(run('compare hall.json --as scuot'), /"scuot".*"scout"/);
});

test('compare tells a small share from none, and says when there is no floor', () => {
  const wide = sceneFile({ grid: { width: 2000, height: 1 }, lights: [{ at: [0.5, 0.5] }] });
  const { run } = workspace({ 'wide.json': wide, 'rock.json': sceneFile({ terrain: ['#'] }) });
  expect(run('compare wide.json').stdout).toContain('5e: <1% at Bright');
  expect(run('compare rock.json').stdout).toContain('5e: no floor');
});

test('audit lists findings, and fails on them only when strict', () => {
  const sound = sceneFile({ terrain: ['..'], lights: [{ at: [1, 0.5] }] });
  const { json, run } = workspace({ 'hall.json': HALL, 'sound.json': sound });
  expect(json('audit hall.json')).toEqual({
    findings: [{ kind: 'unreachable', at: [6, 0], message: expect.stringContaining('2 cells') }],
  });
  expect(run('audit hall.json --strict')).toMatchObject({
    status: 1,
    stdout: expect.stringMatching(/^unreachable +6,0 /),
  });
  expect(run('audit sound.json --strict')).toMatchObject({ status: 0, stdout: 'No findings.\n' });
});

test('autolight writes the scene with its lights, and says when that is not enough', () => {
  const { json, run, list } = workspace();
  const plan = json('autolight hall.json --source torch --level bright -o lit.torchlit.json');
  expect(plan).toMatchObject({ met: true, share: 1, level: 2, lights: { length: 2 } });
  expect(new Set(json('light lit.torchlit.json').cells.flat())).toEqual(new Set([2, null]));
  expect(
    json('autolight hall.json --share 80% --wall-mounted --region 0,0,5,2 -o part.torchlit.json').lights,
  ).toHaveLength(1);

  const short = run('autolight hall.json --budget 1 -o short.torchlit.json');
  expect(short).toMatchObject({ status: 1, stderr: expect.stringMatching(/cannot be met.*budget.*83.3%.*Wrote/s) });
  expect(json('info short.torchlit.json').lights).toBe(2);

  expectRefusal(run('autolight hall.json --level blazing -o no.torchlit.json'), /"blazing"/);
  expectRefusal(run('autolight hall.json --share 80 -o no.torchlit.json'), /0.8 or 80%/);
  expectRefusal(run('autolight hall.json --map-level cellar -o no.torchlit.json'), /--map-level: /);
  expect(list()).not.toContain('no.torchlit.json');
});

test('path gives the cells of the route, or says that there is none', () => {
  const shut = sceneFile({ terrain: ['..'], walls: [{ from: [1, 0], to: [1, 1], kind: 'door' }] });
  const { json, run } = workspace({ 'hall.json': HALL, 'shut.json': shut });
  expect(json('path hall.json --from 1,0 --to 3,0')).toEqual({
    cells: [
      [1, 0],
      [2, 1],
      [3, 0],
    ],
  });
  expect(json('path hall.json --from 1,0 --to 3,0 --guards orc').cells[1]).toEqual([2, 0]);
  expect(run('path hall.json --from 1,0 --to 3,0 --guards orc,rat').stdout).toMatch(/Guard: rat, orc.*2 steps/s);
  expect(run('path shut.json --from 0,0 --to 1,0 --json')).toMatchObject({
    status: 1,
    stdout: '{"cells":[]}\n',
    stderr: expect.stringMatching(/no route from 0,0 to 1,0.*--open-doors/),
  });
  expect(json('path shut.json --from 0,0 --to 1,0 --open-doors').cells).toHaveLength(2);
  expectRefusal(run('path hall.json --from 0,0 --to 9,0'), /9,0.*0,0 to 6,1/);
  expectRefusal(run('path hall.json --from 0,0 --to 1,0 --guards ork'), /"ork".*"orc"/);
});

test('generate writes the same file for the same seed', () => {
  const { json, run, read } = workspace();
  expect(json('generate cave --size 20 --seed 4 -o a.torchlit.json')).toMatchObject({ width: 20, creatures: 4 });
  expect(run('generate cave --size 20 --seed 4 -o b.torchlit.json').stderr).toBe('Wrote b.torchlit.json\n');
  expect(read('a.torchlit.json')).toEqual(read('b.torchlit.json'));
  expect(json('audit a.torchlit.json --strict')).toEqual({ findings: [] });
  expectRefusal(run('generate castle -o c.torchlit.json'), /"castle"/);
  expectRefusal(run('generate cave --size 9000 -o c.torchlit.json'), /8,192/);
});

test.each(['compare', 'audit', 'autolight', 'path', 'generate'])(
  'the guide has each option of %s, and a picture',
  (command) => {
    const { stdout } = workspace().run(`${command} --help`);
    const guide = readFileSync('docs/designer.md', 'utf8');
    const common = ['--help', '--output', '--picture'];
    expect(stdout).toContain(`Examples:\n  torchlit ${command}`);
    expect(stdout.match(/--[a-z-]+/g).filter((option) => !guide.includes(option) && !common.includes(option))).toEqual(
      [],
    );
    const picture = `pictures/${command === 'path' ? 'sneak' : command}.jpg`;
    expect([guide.includes(picture), existsSync(`docs/${picture}`)]).toEqual([true, true]);
  },
);

test("compare takes the rulesets that are named, a pack's file among them", () => {
  const { json, run } = workspace({ 'hall.json': HALL, 'mine.json': '{ "id": "mine", "extends": "pf2e" }' });
  expect(Object.keys(json('compare hall.json --rules shadowdark,mine.json').rulesets)).toEqual(['shadowdark', 'mine']);
  expectRefusal(run('compare hall.json --rules pf2e'), /two rulesets or more/);
  expectRefusal(run('compare hall.json --rules 5e,pf2'), /"pf2e"/);
});

test('sight, explain and path say how a hider fares', () => {
  const yard = sceneFile({
    ambient: 'dim',
    terrain: ['.....'],
    zones: [{ kind: 'area', rect: [2, 0, 1, 1], ambient: 'bright' }],
    creatures: [
      { id: 'guard', cell: [4, 0], perception: 13 },
      { id: 'rogue', cell: [0, 0], stealth: 14 },
    ],
  });
  const { json, run } = workspace({ 'yard.json': yard });
  const reason = 'Dim light: passive Perception 13 − 5 does not beat Stealth 14.';
  expect(json('sight yard.json --as guard')).toMatchObject({ creatures: {}, hiding: { rogue: reason } });
  for (const command of ['sight', 'explain']) {
    expect(run(`${command} yard.json --as guard${command === 'explain' ? ' --cell 0,0' : ''}`).stdout).toContain(
      reason,
    );
  }
  const path = 'path yard.json --hider rogue --guards guard --to';
  expect(json(`${path} 1,0`)).toEqual({
    cells: [
      [0, 0],
      [1, 0],
    ],
    noticed: null,
  });
  expect(run(`${path} 3,0`).stdout).toContain('First noticed at 2,0, by the guard. The rogue is in plain view');
  expectRefusal(run('path yard.json --to 3,0'), /--from/);
});

test('compare refuses a copy of a ruleset that has kept its id, as it would hide the original', () => {
  const { run } = workspace({ 'hall.json': HALL, 'mine.json': '{ "id": "5e", "extends": "5e" }' });
  for (const list of ['5e,chase,mine.json', 'mine.json,5e'])
    expectRefusal(run(`compare hall.json --rules ${list}`), /two of these have the id "5e"/);
});
