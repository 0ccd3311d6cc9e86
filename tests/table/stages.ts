import { isSolid } from '../../src/scene/index.ts';
import { Simulation } from '../../src/simulation/index.ts';
import { MANNER, playerView } from '../../src/table/index.ts';
import { randomFrom, seeds } from '../support/random.ts';
import { cellsOf, randomMap, randomPoint } from '../support/random-map.ts';

const RULES = ['5e', '5e', 'fullplate', 'chase', 'darker-dungeons'];
const COLORS = ['#ff0000', '#00ff00', '#0000ff'];

export const viewOf = (scene) => playerView(new Simulation(scene), ['me']);
export const lightAt = (random, id, at) => ({
  id,
  source: 'torch',
  at,
  color: random.pick(COLORS),
  bright: random.int(0, 10),
  dim: random.int(5, 10),
});

/** A random map with the viewer `me` on it, or null where there is no room for one. */
function stage(random, senses) {
  const scene = randomMap(random, { side: 18, walls: 16, rare: random.chance(0.3) });
  const { grid } = scene.settings;
  const floor = cellsOf(scene).filter(([x, y]) => !isSolid(scene, x, y));
  if (floor.length < 20) return null;
  scene.settings = {
    ...scene.settings,
    rules: random.pick(RULES),
    ambient: random.pick(['darkest', 'darkest', 'dim']),
  };
  const me = { id: 'me', cell: random.pick(floor), size: 'medium', senses };
  const others = random.some(0, 4, (i) => ({ id: `c${i}`, cell: random.pick(floor), size: 'medium', name: 'Orc' }));
  scene.creatures = [me, ...others];
  scene.lights = random.some(1, 4, (i) => lightAt(random, `l${i}`, randomPoint(random, grid, 0)));
  return scene;
}

export function stages(count, sensesOf = () => ({})) {
  return seeds(count).flatMap((seed) => {
    const random = randomFrom(seed);
    const scene = stage(random, { ...random.maybe(0.4, { darkvision: 15 }), ...sensesOf(random) });
    return scene ? [{ seed, random, scene, view: viewOf(scene) }] : [];
  });
}

export function isSeen({ area, manner }, x, y) {
  if (x < area.minX || x >= area.maxX || y < area.minY || y >= area.maxY) return false;
  return manner[(y - area.minY) * (area.maxX - area.minX) + x - area.minX] !== MANNER.unknown;
}

export const COUNT = 200;
