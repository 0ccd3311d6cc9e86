import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { openFile, parseCampaign, parseScene, Simulation, writeCampaign, writeScene } from '../../src/index.ts';
import { History, onMap } from '../../src/scene/index.ts';
import { Campaign, catchingUp } from '../../src/simulation/index.ts';
import { reveal } from '../../src/table/index.ts';
import { randomEdit, randomScene, RULESET_IDS } from '../support/random-scene.ts';
import { randomFrom, seeds } from '../support/random.ts';

const HALL = {
  id: 'hall',
  terrain: ['....'],
  creatures: [{ id: 'aria', cell: [3, 0], player: true }],
  lights: [{ id: 'torch', carriedBy: 'aria' }],
};
const CELLAR = { id: 'cellar', terrain: ['......'] };
const STAIRS = {
  id: 'stairs',
  kind: 'stairs',
  ends: [
    { map: 'hall', cell: [3, 0] },
    { map: 'cellar', cell: [0, 0] },
  ],
};

const fileOf = (fields = {}) => ({
  format: 'torchlit-campaign',
  version: 1,
  name: 'The tower',
  maps: [HALL, CELLAR],
  links: [STAIRS],
  ...fields,
});
const tower = (fields) => parseCampaign(fileOf(fields));
const textOf = (campaign) => new TextDecoder().decode(writeCampaign(campaign));
const reopened = (campaign) => parseCampaign(JSON.parse(textOf(campaign)));
const lightOn = (campaign, map) => [...campaign.simulation(map).light().data];
const cellsOn = (campaign, map) => campaign.map(map).scene.creatures.map(({ cell }) => cell.join());

describe('travel', () => {
  test('takes a light along, one clock burns it down, and undo brings all back', () => {
    const campaign = tower();
    const before = textOf(campaign);
    expect(lightOn(campaign, 'cellar')).toEqual([0, 0, 0, 0, 0, 0]);
    const undos = [campaign.apply(campaign.advance(1200)), campaign.apply(campaign.travel(['aria'], 'stairs'))];
    expect([lightOn(campaign, 'hall'), lightOn(campaign, 'cellar')]).toEqual([
      [0, 0, 0, 0],
      [2, 2, 2, 2, 2, 1],
    ]);
    undos.push(campaign.apply(campaign.advance(2400)));
    expect(lightOn(campaign, 'cellar')).toEqual([0, 0, 0, 0, 0, 0]);
    expect(campaign.maps.map(({ scene }) => scene.settings.clock)).toEqual([3600, 3600]);
    for (const undo of undos.reverse()) campaign.apply(undo);
    expect(textOf(campaign)).toBe(before);
  });

  test('leaves memory with its map, also through a file, until the creature is removed', () => {
    const campaign = tower();
    const hall = campaign.simulation('hall');
    hall.apply(reveal(hall.obstacles, ['aria'], { minX: 0, minY: 0, maxX: 4, maxY: 1 }));
    const memory = structuredClone(hall.scene.memory);
    campaign.apply(campaign.travel(['aria'], 'stairs'));
    const next = reopened(campaign);
    const back = next.apply(next.travel(['aria'], 'stairs'));
    expect(next.map('hall').scene.memory).toEqual(memory);
    next.apply(back);
    expect(next.map('hall').scene.memory).toEqual(memory);
    const restore = next.apply({ type: 'remove', id: 'aria' });
    expect(next.map('hall').scene.memory).toBeUndefined();
    next.apply(restore);
    expect(next.map('hall').scene.memory).toEqual(memory);
  });

  test('ends on free cells nearby, and never behind a shut door', () => {
    const party = ['a', 'b', 'c', 'd'].map((id, x) => ({ id, cell: [x, 0] }));
    const cellar = {
      ...CELLAR,
      creatures: [{ id: 'rat', cell: [1, 0] }],
      walls: [{ kind: 'door', from: [4, 0], to: [4, 1] }],
    };
    const campaign = tower({ maps: [{ ...HALL, creatures: party, lights: [] }, cellar] });
    campaign.apply(campaign.travel(['a', 'b', 'c', 'd'], 'stairs'));
    expect(cellsOn(campaign, 'cellar')).toEqual(['1,0', '0,0', '2,0', '3,0', '0,0']);
  });

  test.each([{ hidden: true }, { stealth: 20 }])('does not step round a lurker: %o', (fields) => {
    const campaign = tower({ maps: [HALL, { ...CELLAR, creatures: [{ cell: [0, 0], ...fields }] }] });
    campaign.apply(campaign.travel(['aria'], 'stairs'));
    expect(cellsOn(campaign, 'cellar')).toEqual(['0,0', '0,0']);
  });

  test('finds room for a large creature, and floor beside an end in rock', () => {
    const maps = [
      { id: 'hall', terrain: ['....', '....'], creatures: [{ id: 'ogre', cell: [0, 0], size: 'large' }] },
      { id: 'cellar', terrain: ['#....', '###..'] },
    ];
    const campaign = tower({ maps });
    campaign.apply(campaign.travel(['ogre'], 'stairs'));
    expect(cellsOn(campaign, 'cellar')).toEqual(['3,0']);
  });

  test('on one map goes from the nearer end to the farther', () => {
    const campaign = tower({
      links: [
        {
          id: 'gate',
          kind: 'portal',
          ends: [
            { map: 'hall', cell: [0, 0] },
            { map: 'hall', cell: [3, 0] },
          ],
        },
      ],
    });
    const cells = [1, 2].map(() => campaign.apply(campaign.travel(['aria'], 'gate')) && cellsOn(campaign, 'hall'));
    expect(cells).toEqual([['0,0'], ['3,0']]);
  });

  test("keeps a standing light that has a traveller's id", () => {
    const campaign = tower({ maps: [HALL, { ...CELLAR, lights: [{ id: 'torch', at: [5.5, 0.5] }] }] });
    campaign.apply(campaign.travel(['aria'], 'stairs'));
    expect(campaign.map('cellar').scene.lights.map(({ id, carriedBy }) => [id, carriedBy])).toEqual([
      ['torch-2', undefined],
      ['torch', 'aria'],
    ]);
  });

  test.each([
    [['arai'], 'stairs', /did you mean "aria"/],
    [['aria'], 'stair', /did you mean "stairs"/],
    [['aria'], 'hatch', /waiting for its other end/],
    [['aria'], 'gate', /has no end/],
  ])('of %s by %s is refused', (ids, link, message) => {
    const below = [1, 2].map((x) => ({ map: 'cellar', cell: [x, 0] }));
    const campaign = tower({ links: [STAIRS, { id: 'hatch', ends: [STAIRS.ends[0]] }, { id: 'gate', ends: below }] });
    expect(() => campaign.travel(ids, link)).toThrow(message);
  });
});

describe('a file', () => {
  const endAt = (end) => ({ links: [{ ...STAIRS, ends: [STAIRS.ends[0], end] }] });
  test.each([
    [endAt({ map: 'celar', cell: [0, 0] }), /links\[0\].ends\[1\].map: unknown map "celar"; did you mean "cellar"/],
    [endAt({ map: 'cellar', cell: [9, 0] }), /In the map "cellar": The stairs "stairs" at 9,0 does not fit/],
    [{ links: [STAIRS, STAIRS] }, /links\[1\].id: "stairs" is used twice/],
    [{ maps: [HALL, { ...HALL, id: 'cellar' }] }, /"aria" is on two maps, "hall" and "cellar"/],
    [{ maps: [HALL, HALL] }, /maps\[1\].id: "hall" is used twice/],
    [{ maps: [HALL, { ...CELLAR, rules: 'chase' }] }, /maps\[1\].rules: belongs to the campaign/],
    [{ maps: [] }, /at least one/],
    [{ maps: Array.from({ length: 501 }, (_, id) => ({ ...CELLAR, id: `${id}` })) }, /501 maps; the limit is 500/],
    [{ version: 2 }, /update it/],
    [{ rules: '5f' }, /^rules: unknown/],
  ])('with a fault is refused: %#', (fields, message) => {
    expect(() => tower(fields)).toThrow(message);
    expect(() => openFile(Buffer.from(JSON.stringify(fileOf(fields))))).toThrow(message);
  });

  test('that is a scene gives a campaign of that one map', () => {
    const file = JSON.parse(readFileSync('assets/examples/starter.torchlit.json', 'utf8'));
    const { maps } = parseCampaign(file);
    expect(maps.map(({ scene }) => writeScene(scene))).toEqual([writeScene(parseScene(file))]);
  });

  test('gives creatures without ids other ones on each map', () => {
    const maps = ['hall', 'cellar'].map((id) => ({ id, terrain: ['....'], creatures: [{ cell: [0, 0] }] }));
    expect(tower({ maps }).creatures.map(({ id }) => id)).toEqual(['creature-1', 'creature-2']);
  });

  test('opens at the map that is asked for, or at that of a creature', () => {
    const bytes = readFileSync('assets/campaigns/drowned-tower.torchlit.json');
    const mapFor = (options) => openFile(bytes, options).map;
    expect([{}, { level: 'CISTERN' }, { creature: 'keeper' }].map(mapFor)).toEqual(['hall', 'cistern', 'beacon']);
    expect(() => mapFor({ level: 'attic' })).toThrow(/unknown map "attic"/);
  });
});

test('a joining scene gives up ids that clash, and brings its own sources', () => {
  const campaign = tower({ rules: 'chase', clock: 60 });
  const hall = { terrain: ['..'], creatures: [{ id: 'aria', cell: [0, 0] }] };
  const scene = parseScene({
    format: 'torchlit',
    version: 1,
    ...hall,
    sources: { glow: { bright: 5 } },
    lights: [{ id: 'torch', source: 'glow', carriedBy: 'aria' }],
  });
  const { edit, maps, notes } = campaign.join(scene);
  campaign.apply(edit);
  const added = campaign.map(maps[0]).scene;
  expect(added.lights).toEqual([{ id: 'light-1', source: 'glow', carriedBy: 'creature-1' }]);
  expect(added.settings).toMatchObject({ rules: 'chase', clock: 60 });
  expect(notes).toEqual([expect.stringMatching(/now under CHASE/)]);
  expect(() => campaign.apply({ type: 'configure', set: { sources: null } })).toThrow(
    /On the map "Map 1": Some lights still have the source "glow"/,
  );
  expect(campaign.maps.every(({ scene: { settings } }) => settings.sources.glow)).toBe(true);
});

test('a joining scene brings no second party', () => {
  const campaign = tower();
  const creatures = ['Aria', 'Bran'].map((name, x) => ({ id: name, cell: [x, 0], player: true }));
  const { edit, notes } = campaign.join(
    parseScene({ format: 'torchlit', version: 1, terrain: ['..'], creatures, lights: [{ carriedBy: 'Aria' }] }),
  );
  campaign.apply(edit);
  expect(campaign.map('1').scene).toMatchObject({ creatures: [{ id: 'Bran' }], lights: [] });
  expect([campaign.creatures.filter(({ player }) => player).length, notes.length]).toEqual([1, 2]);
});

describe("the GM's undo", () => {
  const ARIA = { id: 'seat', name: 'Aria' };
  function playing() {
    const campaign = tower();
    const history = new History((edit) => campaign.apply(edit));
    const make = (edit) => [history.extend(onMap('hall', edit)), history.commit()];
    const lights = () => campaign.maps.map(({ scene }) => scene.lights.map(({ source: _source, ...light }) => light));
    return { campaign, history, make, lights, leave: () => history.admit(campaign.travel(['aria'], 'stairs'), ARIA) };
  }

  test('of a journey brings a torch back as it is now', () => {
    const { campaign, history, make, lights } = playing();
    make(campaign.travel(['aria'], 'stairs'));
    const time = campaign.advance(4000);
    history.pass(time, { id: 'clock', name: 'the clock' }, (inverse) => catchingUp(time, inverse));
    history.admit({ type: 'update', id: 'torch', set: { lit: false }, map: 'cellar' }, ARIA);
    history.undo();
    expect(lights()).toEqual([[{ id: 'torch', carriedBy: 'aria', burnt: 4000, lit: false }], []]);
  });

  test.each([
    ['time', (campaign) => campaign.advance(3600)],
    ['a deleted torch', () => ({ type: 'remove', id: 'torch' })],
  ])('of %s follows a traveller', (_, editOf) => {
    const { campaign, history, make, lights, leave } = playing();
    make(editOf(campaign));
    leave();
    expect([history.undo(), lights()]).toEqual([[], [[], [{ id: 'torch', carriedBy: 'aria' }]]]);
  });

  test.each([
    ['a step', { type: 'update', id: 'aria', set: { cell: [2, 0] } }],
    ['a dropped torch', { type: 'update', id: 'torch', set: { carriedBy: null, at: [1, 0.5] } }],
  ])('of %s leaves one who has gone', (_, edit) => {
    const { campaign, history, make, leave } = playing();
    make(edit);
    leave();
    const before = textOf(campaign);
    expect([history.undo(), textOf(campaign), history.canUndo]).toEqual([['Aria'], before, false]);
  });
});

test('undo leaves a traveller who has since gone on, and the map that they went to', () => {
  const campaign = tower();
  const history = new History((edit) => campaign.apply(edit));
  const make = (edit) => [history.extend(edit), history.commit()];
  make(campaign.join(parseScene({ format: 'torchlit', version: 1, terrain: ['..'] })).edit);
  make(campaign.travel(['aria'], 'stairs'));
  history.admit(campaign.send(['aria'], '1', [1, 0]), { id: 'seat', name: 'Aria' });
  expect([history.undo(), history.undo()]).toEqual([['Aria'], ['Aria']]);
  expect(campaign.maps.map(({ scene }) => [scene.creatures.length, scene.lights.length].join())).toEqual([
    '0,0',
    '0,0',
    '1,1',
  ]);
});

test.each(seeds(40))('any run of travel, time, edits and undo equals a fresh start, seed %i', (seed) => {
  const random = randomFrom(seed);
  const sceneOf = () => randomScene(random, RULESET_IDS[seed % 4]);
  const campaign = new Campaign({ maps: [{ id: 'first', scene: sceneOf() }] });
  const [undos, undone] = [[], []];
  for (let step = 0; step < 40; step++) {
    const { id, scene } = random.pick(campaign.maps);
    const { width, height } = scene.settings.grid;
    const cell = [random.int(0, width - 1), random.int(0, height - 1)];
    const someone = campaign.creatures
      .filter(({ size }) => size !== 'large' && size !== 'huge' && size !== 'gargantuan' && random.chance(0.3))
      .map((one) => one.id);
    const makers = [
      () => campaign.send(someone, id, cell),
      () => campaign.send(someone, id, cell),
      () => campaign.advance(random.pick([6, 600, 3600])),
      () => (scene.creatures.length > 0 ? onMap(id, randomEdit(random, scene)) : campaign.advance(1)),
      () =>
        onMap(
          id,
          reveal(
            campaign.simulation(id).obstacles,
            scene.creatures.map((one) => one.id),
            { minX: 0, minY: 0, maxX: width, maxY: height },
          ),
        ),
      () => ({ type: 'add', part: 'pins', map: id, item: { kind: 'ladder', cell, link: `link-${step >> 1}` } }),
      () => ({ type: 'move-map', map: id, index: random.int(0, 3) }),
      () => (campaign.maps.length < 4 ? campaign.join(sceneOf()).edit : { type: 'remove-map', map: id }),
    ];
    if (undos.length > 0 && random.chance(0.25)) {
      const [undo, before] = undos.pop();
      campaign.apply(undo);
      undone.push([textOf(campaign), before]);
    } else {
      const before = textOf(campaign);
      undos.push([campaign.apply(random.pick(makers)()), before]);
    }
    campaign.simulation(random.pick(campaign.maps).id).light();
  }
  for (const [after, before] of undone) expect(after).toBe(before);
  const fresh = reopened(campaign);
  expect(textOf(fresh)).toBe(textOf(campaign));
  for (const { id, scene } of fresh.maps) {
    const onFloor = (light) => [...light].filter((_, cell) => !scene.terrain[cell]);
    expect(onFloor(lightOn(campaign, id))).toEqual(onFloor(new Simulation(scene).light().data));
  }
});

test('an added map keeps its own source and senses where the campaign has others of the same ids', () => {
  const withOwn = (dim, sense, id) =>
    parseCampaign({
      format: 'torchlit',
      version: 1,
      terrain: ['......'],
      sources: { moss: { bright: 0, dim } },
      packs: [{ id, extends: '5e', senses: { [sense]: { sees: 'best' } }, ambient: { darkest: Number(id === '5e') } }],
      lights: [{ source: 'moss', at: [0.5, 0.5] }],
      creatures: [{ cell: [5, 0], senses: { [sense]: 5 } }],
    });
  for (const id of ['my-game', '5e']) {
    const campaign = withOwn(5, 'heat', 'my-game');
    campaign.apply(campaign.join(withOwn(15, 'aura', id)).edit);
    const sights = campaign.maps.map((map) =>
      campaign.simulation(map.id).sight(map.scene.creatures[0].id).data.join(''),
    );
    expect(sights).toEqual(['110022', '111122']);
  }
});
