import { describe, expect, it } from 'vitest';
import { areaOf, holdsCell } from '../../src/geometry/index.ts';
import { copyScene, InputError, isSolid } from '../../src/scene/index.ts';
import { Simulation, TILE } from '../../src/simulation/index.ts';
import { drawMap, simulate } from '../support/maps.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { cellsOf } from '../support/random-map.ts';
import { RULESET_IDS, randomEdit, randomScene } from '../support/random-scene.ts';

function everythingOf(simulation) {
  const { scene } = simulation;
  const sight = simulation.sight(scene.creatures[0].id);
  return {
    sight: drawMap(scene, sight),
    grey: drawMap(scene, { ...sight, data: sight.grey }),
    creatures: sight.creatures,
    light: drawMap(scene, simulation.light()),
    rooms: simulation.rooms(),
    zones: simulation.zoneCells(),
  };
}

describe.each(RULESET_IDS)('under %s', (rules) => {
  it('a run of edits gives what a fresh start gives', () => {
    for (const seed of seeds(60)) {
      const random = randomFrom(seed);
      const simulation = new Simulation(randomScene(random, rules, seed % 2 === 0 ? 10 : 40));
      for (let round = 0; round < 12; round++) {
        expect(everythingOf(simulation), `seed ${seed}, round ${round}`).toEqual(
          everythingOf(new Simulation(simulation.scene)),
        );
        for (let i = random.int(1, 3); i > 0; i--) simulation.apply(randomEdit(random, simulation.scene));
      }
    }
  }, 60_000);

  it('every cell whose light changes lies in a changed box', () => {
    for (const seed of seeds(40)) {
      const random = randomFrom(seed);
      const simulation = new Simulation(randomScene(random, rules, 30));
      for (let round = 0; round < 10; round++) {
        const before = simulation.light().data.slice();
        simulation.takeChangedBoxes();
        simulation.apply(randomEdit(random, simulation.scene));
        const boxes = simulation.takeChangedBoxes();
        const { data } = simulation.light();
        const missed = cellsOf(simulation.scene).filter(
          (cell, i) =>
            data[i] !== before[i] &&
            !isSolid(simulation.scene, ...cell) &&
            !boxes.some((box) => holdsCell(box, ...cell)),
        );
        expect(missed, `seed ${seed}, round ${round}`).toEqual([]);
      }
    }
  }, 60_000);
});

describe('an edit recomputes only what it touches', () => {
  const lights = Array.from({ length: 100 }, (_, i) => ({
    id: `torch-${i}`,
    at: [(i % 10) * 40 + 20.5, Math.floor(i / 10) * 40 + 20.5],
  }));
  const oneTorch = 17 * 17;

  it.each([
    ['a moved light', { type: 'update', id: 'torch-0', set: { at: [21.5, 20.5] } }, oneTorch + 17],
    ['a door', { type: 'update', id: 'door', set: { open: true } }, 7 * 17],
    ['a painted cell', { type: 'paint', runs: [[22, 22, 23]], solid: true }, 7 * 7],
    ['a wall far from any light', { type: 'add', part: 'walls', item: { from: [40, 40], to: [41, 41] } }, 0],
    ['fog', { type: 'add', part: 'zones', item: { kind: 'fog', rect: [0, 0, 400, 400] } }, 0],
    ['a new name', { type: 'configure', set: { name: 'Halls' } }, 0],
  ])('%s', (_, edit, cells) => {
    const walls = [{ id: 'door', kind: 'door', from: [22, 20], to: [22, 21] }];
    const simulation = simulate({ grid: { width: 400, height: 400 }, lights, walls });
    simulation.takeChangedBoxes();
    simulation.apply(edit);
    expect(simulation.takeChangedBoxes().reduce((sum, box) => sum + areaOf(box), 0)).toBe(cells);
  });
});

it('leaves the scene that it was given as it was', () => {
  const random = randomFrom(1);
  const scene = randomScene(random, '5e');
  const before = structuredClone(copyScene(scene));
  const simulation = new Simulation(scene);
  for (let i = 0; i < 50; i++) simulation.apply(randomEdit(random, simulation.scene));
  expect(scene).toEqual(before);
});

it('refuses a source that does not exist, and keeps its maps', () => {
  const simulation = simulate({ terrain: ['...'], lights: [{ id: 'flame', source: 'candle', at: [0.5, 0.5] }] });
  expect(() => simulation.apply({ type: 'update', id: 'flame', set: { source: 'troch' } })).toThrow(/"torch"/);
  expect(() => simulation.sight('nobody')).toThrow(InputError);
  expect(drawMap(simulation.scene, simulation.light())).toEqual(['2 2 1']);
});

describe('a large map', () => {
  const largeScene = (random) => {
    const grid = { width: 600, height: 530 };
    const anywhere = () => [random.int(-8, 4 * 600) / 4, random.int(-8, 4 * 530) / 4];
    const walls = random.some(300, 300, () => anywhere()).map((from) => ({ from, to: [from[0] + 9, from[1] + 3] }));
    const lights = random.some(900, 900, () => ({ source: random.pick(['torch', 'daylight']), at: anywhere() }));
    return simulate({ grid, walls, lights, rules: 'chase', creatures: [{ cell: [0, 0] }] }).scene;
  };
  const differences = (a, b) => a.reduce((count, value, i) => count + Number(value !== b[i]), 0);

  it('is lit part by part, with edits in between, as it is all at once', () => {
    const random = randomFrom(1);
    const simulation = new Simulation(largeScene(random));
    for (const [minX, minY] of [
      [250, 250],
      [0, 0],
      [590, 10],
      [0, 520],
    ]) {
      const rowOf = ({ data }) => [...data.subarray(minY * 600 + minX, minY * 600 + minX + 10)];
      const part = simulation.light({ minX, minY, maxX: minX + 10, maxY: minY + 10 });
      expect(rowOf(part)).toEqual(rowOf(new Simulation(simulation.scene).light()));
      simulation.apply({ type: 'add', part: 'lights', item: { at: [255.5, random.int(0, 529)], source: 'daylight' } });
    }
    expect(differences(simulation.light().data, new Simulation(simulation.scene).light().data)).toBe(0);
  });

  it('keeps the rows that it adopts, and lights the rest', () => {
    const scene = largeScene(randomFrom(2));
    const whole = new Simulation(scene).light().data;
    const simulation = new Simulation(scene);
    simulation.adoptLight(TILE, new Uint8Array(600 * (530 - TILE)).fill(9));
    expect(differences(simulation.light().data, whole.fill(9, 600 * TILE))).toBe(0);
  });
});
