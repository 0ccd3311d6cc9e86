import { describe, expect, it } from 'vitest';
import { Simulation } from '../../src/simulation/index.ts';
import { drawFloor, drawMap, simulate } from '../support/maps.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { RULESET_IDS, randomScene } from '../support/random-scene.ts';

describe.each(RULESET_IDS)('under %s, explanations add up to the maps', (rules) => {
  it('for each cell', () => {
    for (const seed of seeds(100)) {
      const scene = randomScene(randomFrom(seed), rules, 8);
      const simulation = new Simulation(scene);
      const { id } = scene.creatures[0];
      const told = (value, viewer) =>
        drawFloor(scene, (x, y) => {
          const explanation = simulation.explain([x, y], viewer);
          expect(explanation.reasons[0].startsWith(`${simulation.rules.light.label(explanation.light)}: `)).toBe(true);
          expect(explanation.reasons.join(' ')).not.toMatch(/undefined|NaN|Infinity|null/);
          return explanation[value];
        });
      expect(told('light'), `seed ${seed}`).toEqual(drawMap(scene, simulation.light()));
      expect(told('light', id), `seed ${seed}`).toEqual(drawMap(scene, simulation.light()));
      expect(told('sight', id), `seed ${seed}`).toEqual(drawMap(scene, simulation.sight(id)));
    }
  }, 60_000);

  it('for each pair of creatures', () => {
    for (const seed of seeds(150)) {
      const scene = randomScene(randomFrom(seed), rules, 8);
      const simulation = new Simulation(scene);
      const [viewer, ...others] = scene.creatures;
      for (const other of others) {
        const { perceived, reasons } = simulation.regard(viewer.id, other.id);
        expect(perceived, `seed ${seed}`).toBe(simulation.sight(viewer.id).creatures.get(other.id) ?? null);
        expect(reasons.length).toBeGreaterThan(0);
      }
    }
  }, 60_000);
});

describe('an explanation names and marks its causes', () => {
  const flame = { id: 'flame', at: [0.5, 0.5] };
  const corridor = {
    terrain: ['............'],
    lights: [flame],
    creatures: [{ id: 'fighter', cell: [0, 0] }],
  };
  const door = { id: 'gate', kind: 'door', from: [3, 0], to: [3, 1] };
  const zone = (fields) => ({ zones: [{ id: 'spell', rect: [2, 0, 3, 1], ...fields }] });

  it.each([
    ['the light and its band', {}, 6, /^Dim.*: torch, 30 ft away.*disadvantage on checks that rely on sight/, 'flame'],
    ['a light that falls short', {}, 10, /torch, 50 ft away, does not reach this far/, 'flame'],
    ['a door', { walls: [door] }, 4, /blocked by the closed door at 3,0.5.*door at 3,0.5 blocks the line of/, 'gate'],
    ['fog', zone({ kind: 'fog' }), 6, /runs 15 ft through heavy fog/, 'spell'],
    [
      'a visibility rating',
      zone({ kind: 'fog', visibility: 15 }),
      6,
      /visibility of 15 ft it counts as light/,
      'spell',
    ],
    ['darkness', zone({ kind: 'darkness' }), 3, /darkness of level 2 lies over.*does not beat the darkness/, 'spell'],
    [
      'darkness on the way',
      zone({ kind: 'darkness' }),
      6,
      /meets magical darkness of level 2, which is opaque/,
      'spell',
    ],
    ['a smothered light', zone({ kind: 'darkness', rect: [0, 0, 1, 1] }), 3, /no light, as it stands in/, 'spell'],
    [
      'an area',
      zone({ kind: 'area', ambient: 'bright', name: 'Nave', rect: [9, 0, 3, 1] }),
      10,
      /light of Nave/,
      'spell',
    ],
    ['a low wall', { rules: 'chase', walls: [{ ...door, kind: 'low' }] }, 3, /low wall at 3,0.5 gives cover/, 'gate'],
    ['a light that is out', { lights: [{ ...flame, lit: false }] }, 3, /The torch, 15 ft away, is not lit/, 'flame'],
    ['a spent light', { lights: [{ ...flame, burnt: 3600 }] }, 3, /The torch, 15 ft away, has run out/, 'flame'],
    ['a shut hood', { lights: [{ ...flame, source: 'lantern', hood: 'shut' }] }, 3, /has its hood shut/, 'flame'],
    [
      'a light of the room that is out',
      { rules: 'darker-dungeons', lights: [{ ...flame, broken: true }] },
      11,
      /The torch, 55 ft away, is ruined/,
      'flame',
    ],
    ['a named light', { lights: [{ ...flame, name: "Mira's torch" }] }, 10, /\. Mira's torch, 50 ft away/, 'flame'],
    ['fog around the viewer', zone({ kind: 'fog', rect: [0, 0, 1, 1] }), 0, /fighter stands in heavy fog/, 'spell'],
    ['a room', { rules: 'darker-dungeons' }, 9, /lights add \+1.*torch \(\+1\).*\+1 more would make it dim/, 'flame'],
  ])('%s', (_, fields, x, words, id) => {
    const { reasons, marks } = simulate({ ...corridor, ...fields }).explain([x, 0], 'fighter');
    expect(reasons.join(' ')).toMatch(words);
    expect(marks.map((mark) => mark.id)).toContain(id);
  });

  it.each(['5e', 'darker-dungeons'])('under %s, no light that is out and would not help', (rules) => {
    const simulation = simulate({ ...corridor, rules, lights: [{ ...flame, lit: false }], walls: [door] });
    expect(simulation.explain([4, 0]).reasons.join(' ')).not.toMatch(/torch/);
  });

  it('the dark, only where light would help', () => {
    const said = (fields) =>
      simulate({ ...corridor, ...fields })
        .explain([10, 0], 'fighter')
        .sightReasons.at(-1);
    expect(said({})).toBe('The fighter cannot see this cell in the dark.');
    expect(said(zone({ kind: 'fog' }))).toBe('The fighter cannot see this cell.');
  });

  it('keen eyes, which change the sight and not the light', () => {
    const creatures = [
      { id: 'elf', cell: [0, 0], senses: { lowLight: true } },
      { id: 'orc', cell: [8, 0] },
    ];
    const simulation = simulate({ ...corridor, rules: 'chase', creatures });
    const { light, sight, reasons } = simulation.explain([8, 0], 'elf');
    expect([light, sight]).toEqual([4, 2]);
    const doubled = /For the elf, each light's dim distance is doubled\. Dim light: torch, 40 ft away\./;
    expect(reasons.join(' ')).toMatch(doubled);
    expect(simulation.regard('elf', 'orc').reasons.join(' ')).toMatch(doubled);
    expect(simulation.explain([5, 0], 'elf').reasons.join(' ')).not.toMatch(/doubled/);
  });

  it('the later of two areas', () => {
    const zones = ['bright', 'dim'].map((ambient) => ({ id: ambient, kind: 'area', ambient, rect: [0, 0, 12, 1] }));
    const { light, marks } = simulate({ ...corridor, zones }).explain([11, 0]);
    expect([light, marks]).toEqual([1, [{ part: 'zones', id: 'dim' }]]);
  });

  it('rock', () => {
    const simulation = simulate({ ...corridor, terrain: ['..#...'] });
    expect(simulation.explain([3, 0]).marks).toContainEqual({ part: 'terrain', cell: [2, 0] });
    expect(simulation.explain([2, 0], 'fighter')).toMatchObject({ light: null, sight: null });
  });

  it('a cone that points away', () => {
    const lights = [{ source: 'bullseye-lantern', at: [5.5, 0.5], cone: { direction: 180 } }];
    expect(simulate({ ...corridor, lights }).explain([7, 0]).reasons[1]).toMatch(/10 ft away, points another way/);
  });
});

it('refuses a cell that is off the map', () => {
  expect(() => simulate({ terrain: ['..'] }).explain([2, 0])).toThrow("this map's cells run from 0,0 to 1,0");
});
