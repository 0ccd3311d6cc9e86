import { describe, expect, it } from 'vitest';
import { exposureFor, findPath } from '../../src/analysis/index.ts';
import { exportScene } from '../../src/formats/index.ts';
import { stepsOf } from '../../src/rules/index.ts';
import { spaceOf } from '../../src/scene/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { playerView } from '../../src/table/index.ts';
import { simulate } from '../support/maps.ts';
import { solidAt } from '../support/oracle.mjs';
import { randomFrom, seeds } from '../support/random.ts';
import { cellsOf } from '../support/random-map.ts';
import { RULESET_IDS, randomLight, randomScene } from '../support/random-scene.ts';

const LOW_WALL = { walls: [{ from: [3, 0], to: [3, 1], kind: 'low' }] };
const watch = (rules, ambient, more = {}, guard = {}, rogue = {}) =>
  simulate({
    rules,
    ambient,
    terrain: ['....'],
    creatures: [
      { id: 'guard', cell: [0, 0], perception: 13, ...guard },
      { id: 'rogue', cell: [3, 0], stealth: 14, ...rogue },
    ],
    ...more,
  });

describe('the reason', () => {
  const fog = { zones: [{ kind: 'fog', rect: [1, 0, 1, 1], density: 'light' }] };
  it.each([
    [watch('5e', 'dim'), 'Dim light: passive Perception 13 − 5 does not beat Stealth 14.'],
    [watch('5e', 'bright'), 'The rogue is in plain view, where no Stealth helps.'],
    [watch('5e', 'bright', LOW_WALL), 'Cover: passive Perception 13 does not beat Stealth 14.'],
    [
      watch('5e', 'dim', { ...LOW_WALL, ...fog }),
      'Dim light and light fog and cover: passive Perception 13 − 5 does not beat Stealth 14.',
    ],
    [
      watch('5e', 'dark', {}, { trait: 'darkvision', perception: 20 }),
      'Darkness: passive Perception 20 − 5 beats Stealth 14.',
    ],
    [watch('5e-2024', 'dim'), 'Stealth 14 is short of the 15 that it takes to hide.'],
    [
      watch('5e-2024', 'dim', {}, { perception: 20 }, { stealth: 15 }),
      'Dim light: Passive Perception 20 − 5 meets Stealth 15.',
    ],
    [watch('pf2e', 'dim'), 'Dim light: Perception DC 13 does not beat Stealth 14.'],
    [
      watch('chase', 'bright', { zones: [{ ...fog.zones[0], density: 'thin' }] }),
      'Obscured 1 is too little for the rogue to hide in.',
    ],
  ])('%#', (simulation, sentence) => {
    const { contest, reasons } = simulation.regard('guard', 'rogue');
    expect(contest).toBe(sentence);
    expect(reasons).toContain(sentence);
    expect(simulation.explain([3, 0], 'guard').reasons).toContain(`The rogue is hiding here. ${sentence}`);
  });

  it('names the wall that gives cover to a hider, and to nobody else in 5e', () => {
    const said = (rogue) => watch('5e', 'bright', LOW_WALL, {}, rogue).regard('guard', 'rogue').reasons;
    expect(said({})).toContain('The low wall at 3,0.5 gives cover.');
    expect(said({ stealth: undefined }).join()).not.toContain('cover');
  });

  it("has Pathfinder's words for one that is sensed, and for one that is not", () => {
    const last = (guard) => watch('pf2e', 'dim', {}, guard).regard('guard', 'rogue').reasons.at(-1);
    expect(last({ senses: { scent: 30 } })).toContain('DC 11');
    expect(last({})).toBe('The rogue is undetected by the guard.');
  });

  it.each(['5e', '5e-2024', 'pf2e'])('does not say under %s that a hider who is smelt goes unnoticed', (rules) => {
    const [smelt, missed] = [30, 10].map((scent) => watch(rules, 'dim', {}, { senses: { scent } }, { stealth: 20 }));
    const byScent = 'The guard can tell where the rogue is, by scent.';
    expect(smelt.regard('guard', 'rogue').reasons).toContain(byScent);
    expect(smelt.regard('guard', 'rogue').reasons.join()).not.toMatch(/does not (notice|find)/);
    expect(smelt.explain([3, 0], 'guard').reasons.at(-1)).toBe(byScent);
    expect(missed.regard('guard', 'rogue').reasons.join()).toMatch(/does not (notice|find)/);
  });

  it.each([
    ['bright', [1, 0, 1, 1], true],
    ['bright', [3, 0, 1, 1], true],
    ['dark', [1, 0, 1, 1], false],
    ['dark', [3, 0, 1, 1], false],
  ])('names darkness of rank 4 in %s light at %j, opaque: %s', (ambient, rect, opaque) => {
    const zones = [{ kind: 'darkness', rect, spellLevel: 4, opaque }];
    expect(watch('pf2e', ambient, { zones }, { trait: 'darkvision' }).regard('guard', 'rogue').contest).toBe(
      'Magical darkness: Perception DC 13 does not beat Stealth 14.',
    );
  });
});

describe('the contest', () => {
  const isSeen = (simulation) => simulation.sight('guard').creatures.has('rogue');

  it('is left out only between two characters of the party', () => {
    const seen = [true, false].flatMap((guard) =>
      [true, false].map((rogue) => isSeen(watch('5e', 'dim', {}, { player: guard }, { player: rogue }))),
    );
    expect(seen).toEqual([true, false, false, false]);
  });

  it('is held for a total of 0', () => {
    expect([5, 6].map((perception) => isSeen(watch('5e', 'dim', {}, { perception }, { stealth: 0 })))).toEqual([
      false,
      true,
    ]);
  });

  it('gives no cover against ghostsight', () => {
    const seen = [10, 15].map((ghostsight) => isSeen(watch('5e', 'bright', LOW_WALL, { senses: { ghostsight } })));
    expect(seen).toEqual([false, true]);
  });

  it('is told for the cell of a large hider that shows most, and not for the nearest', () => {
    const more = { terrain: ['.....', '.....'], zones: [{ kind: 'area', rect: [4, 0, 1, 2], ambient: 'dim' }] };
    expect(watch('5e', 'dark', more, {}, { size: 'large' }).regard('guard', 'rogue').contest).toMatch(/^Dim light: /);
  });

  it("takes a pack's penalty for each sight value", () => {
    const packs = [{ id: 'mine', extends: '5e', hiding: { penalty: [0, 4, 1] } }];
    const said = ['dim', 'bright'].map(
      (ambient) => watch('mine', ambient, { packs, ...LOW_WALL }).regard('guard', 'rogue').contest,
    );
    expect(said).toEqual([expect.stringContaining('13 − 4 does'), expect.stringContaining('13 − 1 does')]);
  });
});

describe.each(RULESET_IDS)('under %s', (rules) => {
  it("a monster that is not noticed leaves a player's view as it is without it", () => {
    let unnoticed = 0;
    for (const seed of seeds(60)) {
      const scene = randomScene(randomFrom(seed), rules, 7);
      const [hero, lurker, ...rest] = scene.creatures;
      if (!lurker) continue;
      const lights = scene.lights.filter(({ carriedBy }) => carriedBy !== lurker.id);
      const others = [{ ...hero, player: true }, ...rest];
      const withIt = new Simulation({ ...scene, lights, creatures: [...others, { ...lurker, stealth: 30 }] });
      if (withIt.sight(hero.id).creatures.has(lurker.id)) continue;
      unnoticed++;
      expect(playerView(withIt, [hero.id]), `seed ${seed}`).toEqual(
        playerView(new Simulation({ ...scene, lights, creatures: others }), [hero.id]),
      );
    }
    expect(unnoticed).toBeGreaterThan(10);
  });

  it('where a hider would be noticed is where it is noticed once it stands there', () => {
    for (const seed of seeds(60)) {
      const random = randomFrom(seed);
      const { settings, ...scene } = randomScene(random, rules, seed % 4 ? 7 : 16);
      const [first, ...guards] = scene.creatures;
      if (guards.length === 0) continue;
      // Darkvision that fails in light hangs on how near the hider's light comes.
      const shy = { id: 'shy', extends: rules, senses: { darkvision: { failsInLight: 'best' } } };
      scene.settings = { ...settings, ...random.maybe(0.3, { packs: [shy], rules: 'shy' }) };
      const hider = { ...first, ...random.maybe(0.7, { stealth: 13 }), hidden: false };
      const own = random.some(0, 2, (i) => ({
        ...randomLight(random, settings.grid, []),
        id: `own-${i}`,
        at: undefined,
        carriedBy: hider.id,
      }));
      const simulation = new Simulation({ ...scene, lights: [...scene.lights, ...own], creatures: [hider, ...guards] });
      const { data, width, height } = exposureFor(simulation.scene, {
        hider: hider.id,
        guards: guards.map(({ id }) => id),
      });
      for (const cell of cellsOf(scene)) {
        const { maxX, maxY } = spaceOf({ ...hider, cell });
        if (maxX > width || maxY > height || solidAt(scene, ...cell)) continue;
        simulation.apply({ type: 'update', id: hider.id, set: { cell } });
        const steps = guards
          .map(({ id }) => simulation.regard(id, hider.id).perceived)
          .map((value) =>
            typeof value === 'number' ? stepsOf(simulation.rules.sight, value) : Number(value === 'sensed'),
          );
        expect(data[cell[1] * width + cell[0]], `seed ${seed} at ${cell.join()}`).toBe(Math.max(...steps));
      }
    }
  });
});

it('a lurker gives no cover in CHASE until it is noticed', () => {
  const sightWith = (stealth) => {
    const creatures = [
      { id: 'hero', cell: [0, 0] },
      { id: 'lurker', cell: [1, 0], size: 'large', stealth },
      { id: 'orc', cell: [3, 0] },
    ];
    return simulate({ rules: 'chase', ambient: 'dim', terrain: ['....', '....'], creatures }).sight('hero').creatures;
  };
  expect(Object.fromEntries(sightWith(20))).toEqual({ orc: 2 });
  expect(Object.fromEntries(sightWith(5))).toEqual({ lurker: 2, orc: 3 });
});

it('a lurker is hidden in an export to Foundry, and a hiding character is not', () => {
  const hiddenAs = (player) =>
    JSON.parse(new TextDecoder().decode(exportScene(watch('5e', 'dim', {}, {}, { player }).scene, 'foundry').bytes))
      .tokens[1].hidden;
  expect([hiddenAs(false), hiddenAs(true)]).toEqual([true, false]);
});

it('an export to Foundry says that it loses the scores of hiding', () => {
  const { scene } = simulate({ terrain: ['.'], creatures: [{ cell: [0, 0], perception: 14 }] });
  expect(exportScene(scene, 'foundry').notes).toContain('1 creature lost its Perception or Stealth.');
});

describe('a route for a hider', () => {
  const hall = (rogue, lights = []) =>
    simulate({
      ambient: 'dim',
      terrain: Array(4).fill('.......'),
      zones: [{ kind: 'area', rect: [3, 0, 1, 3], ambient: 'bright' }],
      creatures: [
        { id: 'guard', cell: [6, 3] },
        { id: 'rogue', cell: [0, 0], stealth: 14, ...rogue },
      ],
      lights,
    }).scene;
  const route = (scene) => findPath(scene, { from: [0, 0], to: [5, 0], hider: 'rogue', guards: ['guard'] });

  it('goes round the light', () => {
    const { cells, exposure, noticed } = route(hall({}));
    expect([exposure, noticed]).toEqual([0, undefined]);
    expect(cells).toContainEqual([3, 3]);
  });

  it('says where one too large for the gap is first noticed', () => {
    expect(route(hall({ size: 'large' })).noticed).toMatchObject({
      cell: [2, expect.any(Number)],
      by: 'guard',
      reason: expect.stringContaining('plain view'),
    });
  });

  it('is noticed at once with a lit torch', () => {
    const { cells, exposure, noticed } = route(hall({}, [{ carriedBy: 'rogue' }]));
    expect([cells.length, exposure, noticed.cell]).toEqual([6, 12, [0, 0]]);
  });
});

it('players see on a token that one of the party hides, and of a foe only that it flies', () => {
  const state = { stealth: 3, touching: 'air' };
  const { creatures } = playerView(watch('5e', 'bright', {}, { ...state, player: true }, state), ['guard']);
  expect(creatures.map(({ badges }) => badges)).toEqual([['flying', 'hiding'], ['flying']]);
});

it.each([
  [
    'lifts a darkness on the way',
    'daylight',
    { sources: { daylight: { bright: 10, dim: 0 } }, zones: [{ kind: 'darkness', rect: [3, 0, 1, 1] }] },
    '22222200',
  ],
  [
    "spoils the guard's darkvision from near by",
    'dancing-light',
    { packs: [{ id: 'shy', extends: '5e', senses: { darkvision: { failsInLight: 1 } } }], rules: 'shy' },
    '11122222',
  ],
  ['outlines it although it is invisible', 'faerie-fire', { conditions: ['invisible'] }, '22222222'],
  [
    'goes out in a part of a room',
    'daylight',
    { rules: 'darker-dungeons', roomScale: 'tiny', zones: [{ kind: 'antimagic', rect: [4, 0, 4, 1] }] },
    '22220000',
  ],
])("a hider's light counts where it %s", (_, source, { conditions, ...fields }, steps) => {
  const { scene } = simulate({
    terrain: ['........'],
    creatures: [
      { id: 'guard', cell: [0, 0], trait: 'darkvision' },
      { id: 'rogue', cell: [7, 0], conditions },
    ],
    lights: [{ source, carriedBy: 'rogue' }],
    ...fields,
  });
  expect(exposureFor(scene, { hider: 'rogue', guards: ['guard'] }).data.join('')).toBe(steps);
});
