import { describe, expect, test } from 'vitest';
import { writeReadably } from '../../src/formats/index.ts';
import { actionsFor, BUILT_IN_PACKS, rulesOf } from '../../src/rules/index.ts';
import { advanceClock, Simulation } from '../../src/simulation/index.ts';
import { simulate } from '../support/maps.ts';
import { PlainReading } from '../support/plain-reading.ts';
import { randomFrom } from '../support/random.ts';
import { cellsOf } from '../support/random-map.ts';
import { randomScene } from '../support/random-scene.ts';
import { levels, lightOf, open, under } from './packs.ts';

describe.each(BUILT_IN_PACKS)('a copy of $id', (pack) => {
  const copy = open(JSON.parse(writeReadably({ ...pack, id: 'copy' })));
  const heir = open({ id: 'heir', extends: pack.id });

  function factsOf(simulation: Simulation) {
    const { scene } = simulation;
    const ids = scene.creatures.map(({ id }) => id);
    return {
      light: lightOf(simulation),
      sights: ids.map((id) => structuredClone(simulation.sight(id))),
      cells: cellsOf(scene).map((cell) => [simulation.explain(cell), simulation.explain(cell, ids[0])]),
      creatures: ids.slice(1).map((id) => simulation.regard(ids[0], id)),
      actions: JSON.stringify([...scene.lights, ...scene.creatures].map((item) => actionsFor(item, scene))),
      clock: advanceClock(simulation, 3600),
    };
  }

  test('under another id gives the same maps and explanations, and so does a pack that only extends it', () => {
    for (let seed = 1; seed <= 40; seed++) {
      const scene = randomScene(randomFrom(seed), pack.id, 8);
      const expected = JSON.stringify(factsOf(new Simulation(scene)), replacer);
      for (const set of [copy, heir])
        expect(JSON.stringify(factsOf(under(scene, set)), replacer), `seed ${seed}`).toBe(expected);
    }
  });

  test('lists the same sources', () => {
    const { settings } = simulate({ terrain: ['.'], ...copy }).scene;
    expect(rulesOf(settings).sourceEntries()).toEqual(rulesOf(settings, pack.id).sourceEntries());
  });
});

function replacer(_: string, value: unknown) {
  return value instanceof Map || value instanceof Set || value instanceof Uint8Array ? [...value] : value;
}

test.each([
  { light: levels(2, false), sight: levels(2, false) },
  { light: levels(6, true), sight: levels(3, false), lighting: { addsToAmbient: true, bright: 2, dim: 4 } },
  { light: levels(7, true), sight: levels(4, true), lighting: { model: 'falloff', lossPerBand: 35, dimOnly: 50 } },
  {
    light: levels(4, true),
    sight: levels(3, true),
    lighting: { ...BUILT_IN_PACKS[3].lighting, largestArea: {}, powerByReach: [{ feet: 0, power: 9 }] },
  },
])('scales and models in new pairings equal the plain reading: %#', (fields) => {
  const set = open({ id: 'odd', ...fields });
  for (let seed = 1; seed <= 25; seed++) {
    const simulation = under(randomScene(randomFrom(seed), '5e', 8), set);
    const { scene } = simulation;
    const plain = new PlainReading(scene);
    const [{ id }] = scene.creatures;
    const [light, sight] = [plain.light(), plain.sight(scene.creatures[0])];
    const maps = [simulation.light().data.slice(), simulation.sight(id).data.slice()];
    for (const cell of plain.floor) {
      const index = cell[1] * scene.settings.grid.width + cell[0];
      const told = simulation.explain(cell, id);
      const expected = [light.get(cell.join()).value, sight.cells.get(cell.join())];
      expect([maps[0][index], maps[1][index], told.light, told.sight], `seed ${seed} at ${cell}`).toEqual([
        ...expected,
        ...expected,
      ]);
      expect(told.reasons.join()).not.toMatch(/undefined|NaN|[{}]/);
    }
  }
});
