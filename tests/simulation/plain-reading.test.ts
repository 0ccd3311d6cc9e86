import { describe, expect, it } from 'vitest';
import { Simulation } from '../../src/simulation/index.ts';
import { drawFloor, drawMap } from '../support/maps.ts';
import { PlainReading } from '../support/plain-reading.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { RULESET_IDS, randomScene } from '../support/random-scene.ts';

describe.each(RULESET_IDS)('under %s, the fast path equals a plain reading of each cell', (rules) => {
  it('for light', () => {
    for (const seed of seeds(200)) {
      const scene = randomScene(randomFrom(seed), rules);
      const plain = new PlainReading(scene).light();
      expect(drawMap(scene, new Simulation(scene).light()), `seed ${seed}`).toEqual(
        drawFloor(scene, (x, y) => plain.get(`${x},${y}`).value),
      );
    }
  }, 60_000);

  it('for sight and the creatures perceived', () => {
    for (const seed of seeds(150)) {
      const scene = randomScene(randomFrom(seed), rules, 8);
      const plain = new PlainReading(scene).sight(scene.creatures[0]);
      const sight = new Simulation(scene).sight(scene.creatures[0].id);
      expect(drawMap(scene, sight), `seed ${seed}`).toEqual(drawFloor(scene, (x, y) => plain.cells.get(`${x},${y}`)));
      expect(Object.fromEntries(sight.creatures), `seed ${seed}`).toEqual(plain.creatures);
    }
  }, 60_000);
});
