// What real play does. Each workload makes its scene at `scale` 1 and at 1/2, which has a quarter of the cells and,
// unless its comment says otherwise, a quarter of everything on them. The creatures that have senses are those that look.
import { LIMITS } from 'torchlit';
import { pillars, rooms, tiled } from '../workloads.mjs';

const SENSES = ['darkvision', 'devilsight', 'blindsight', 'ghostsight', 'tremorsense', 'truesight', 'magesight'];

const many = (count, make) => Array.from({ length: Math.round(count) }, (_, index) => make(index));

/** `fill` is given the side of the map, the share of the full count that it should hold, and random places. */
const workload = (fullSize, fill) => (scale, next) => {
  const size = fullSize * scale;
  const below = (limit) => Math.floor(next() * limit);
  const cell = () => [below(size - 1), below(size - 1)];
  const place = () => cell().map((value) => value + 0.5);
  const viewer = { cell: [size / 2, size / 2], senses: { darkvision: 60 } };
  const map = { format: 'torchlit', version: 1, grid: { width: size, height: size }, creatures: [viewer] };
  return { ...map, ...fill({ size, share: scale ** 2, below, cell, place, viewer }) };
};

/** With many viewers, as a look costs more in one room than in the next. */
function dungeon(rules, { size, share, below, viewer }, lights = 8000) {
  const scene = tiled(rules, size, 'torch', lights * share, rooms)(below(2 ** 30));
  return { ...scene, creatures: scene.lights.slice(0, 48).map(({ at }) => ({ ...viewer, cell: at.map(Math.floor) })) };
}

const zones = (count, kinds, { cell, place }) =>
  many(count, (index) => ({
    kind: kinds[index % kinds.length],
    ...(index % 3 === 0 ? { rect: [...cell(), 8, 8] } : { circle: { at: place(), radius: 20 } }),
    ...(kinds[index % kinds.length] === 'fog' && index % 5 > 0 && { density: 'light', visibility: 15 }),
    ...(kinds[index % kinds.length] === 'area' && { ambient: 'dim' }),
  }));

const crowd = (count, { viewer, cell }) => [
  viewer,
  ...many(count - 1, (index) => ({ id: `extra-${index}`, cell: cell() })),
];

const lighthouses = ({ share, place }) => many(48 * share, () => ({ source: 'lighthouse', at: place() }));

/** Two halves of the map, with a door between them and a torch in one. */
const twoRooms = ({ size }) => ({
  rules: 'darker-dungeons',
  walls: [
    { id: 'link', kind: 'door', from: [size / 2, 8], to: [size / 2, 9] },
    { from: [size / 2, 0], to: [size / 2, 8] },
    { from: [size / 2, 9], to: [size / 2, size] },
  ],
  lights: [{ at: [5.5, 5.5] }],
});

export const PLAY = {
  ...Object.fromEntries(
    ['5e', 'fullplate', 'chase', 'darker-dungeons'].map((rules) => [
      `dungeon under ${rules}`,
      workload(1024, (map) => dungeon(rules, map)),
    ]),
  ),
  '500 zones in a dungeon': workload(1024, (map) => ({
    ...dungeon('5e', map),
    zones: zones(500 * map.share, ['fog', 'darkness'], map),
  })),
  '500 zones on a sunlit field': workload(1024, (map) => ({
    ambient: 'bright',
    zones: zones(500 * map.share, ['fog', 'darkness'], map),
  })),
  // The senses reach a quarter of the way across the map.
  'every sense': workload(512, (map) => {
    const { creatures, ...parts } = tiled('5e', map.size, 'torch', 500 * map.share, pillars)(map.below(2 ** 30));
    const senses = { ...Object.fromEntries(SENSES.map((sense) => [sense, (map.size / 4) * 5])), lowLight: true };
    const [, ...others] = crowd(40 * map.share, map);
    const offMiddle = ({ at }) => Math.hypot(at[0] - map.size / 2, at[1] - map.size / 2);
    const { at } = parts.lights.reduce((a, b) => (offMiddle(a) < offMiddle(b) ? a : b));
    return {
      ...parts,
      zones: zones(40 * map.share, ['fog', 'darkness'], map),
      creatures: [{ ...creatures[0], cell: at.map(Math.floor), senses }, ...others],
    };
  }),
  'open sunlit field': workload(4096, () => ({ ambient: 'bright' })),
  'lighthouses in the open': workload(1024, (map) => ({ rules: 'fullplate', lights: lighthouses(map) })),
  'lighthouses among pillars': workload(1024, (map) =>
    tiled('fullplate', map.size, 'lighthouse', 48 * map.share, pillars)(map.below(2 ** 30)),
  ),
  cones: workload(1024, ({ share, place, below }) => ({
    rules: 'fullplate',
    lights: many(2000 * share, () => ({ source: 'bullseye-lantern', at: place(), cone: { direction: below(360) } })),
  })),
  '200 creatures with torches': workload(256, (map) => {
    const creatures = crowd(200 * map.share, map);
    return {
      rules: 'chase',
      ambient: 'dim',
      creatures,
      lights: creatures.slice(1).map(({ id }) => ({ carriedBy: id })),
    };
  }),
  'a door between two large rooms': workload(2048, twoRooms),
  'a wall that joins two large rooms': Object.assign(workload(2048, twoRooms), {
    edit: { type: 'remove', id: 'link' },
  }),
};

const FAR = LIMITS.coordinate;

export const AT_THE_LIMITS = {
  '8,192 cells a side': workload(LIMITS.side, (map) => dungeon('5e', map, 100_000)),
  // One is left for the wall that the benchmark adds.
  '1,000,000 walls': workload(4096, ({ share, cell, place }) => ({
    walls: many(LIMITS.walls * share - 1, (index) => {
      const [x, y] = cell();
      return { from: [x, y], to: [x + 1, y + (index % 2)] };
    }),
    lights: many(20_000 * share, () => ({ at: place() })),
  })),
  '200,000 lights': workload(2048, (map) => dungeon('5e', map, LIMITS.lights)),
  '10,000 creatures': workload(1024, (map) => ({
    rules: 'chase',
    ambient: 'bright',
    creatures: crowd(LIMITS.creatures * map.share, map),
  })),
  '10,000 zones': workload(1024, (map) => ({
    ...dungeon('5e', map),
    zones: zones(LIMITS.zones * map.share, ['fog', 'darkness', 'area', 'antimagic'], map),
  })),
  // As many walls and lights at either size. Each light stands far off the map, and reaches far past it.
  'coordinates of ±16,384': workload(1024, ({ size, below }) => ({
    walls: many(16, () => ({ from: [below(size), -FAR], to: [below(size), size / 2] })),
    lights: many(16, (index) => ({ at: [index % 2 ? FAR : -FAR, below(FAR)], bright: 1e6, dim: 1e9 })),
  })),
};
