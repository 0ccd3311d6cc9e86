/** A small seeded generator, for scenes whose parts depend on one another too much for ready-made arbitraries. */
export function randomFrom(seed) {
  let state = Math.imul(seed + 1, 0x9e3779b1);
  const next = () => {
    state = (Math.imul(state, 1664525) + 1013904223) | 0;
    return ((Math.imul(state ^ (state >>> 15), 0x2c1b3c6d) ^ (state >>> 13)) >>> 0) / 2 ** 32;
  };
  const int = (min, max) => min + Math.floor(next() * (max - min + 1));
  const chance = (share) => next() < share;
  const pick = (options) => options[int(0, options.length - 1)];
  const some = (min, max, make) => Array.from({ length: int(min, max) }, (_, i) => make(i));
  const maybe = (share, fields) => (chance(share) ? fields : {});
  return { int, chance, pick, some, maybe };
}

export const seeds = (count) => Array.from({ length: count }, (_, seed) => seed);
