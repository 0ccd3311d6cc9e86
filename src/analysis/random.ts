import { uniformFloat32 } from 'pure-rand/distribution/uniformFloat32';
import { mersenne } from 'pure-rand/generator/mersenne';
import { InputError } from '../scene/index.ts';

export const LARGEST_SEED = 2 ** 32 - 1;

export function checkSeed(seed: number): number {
  if (Number.isInteger(seed) && seed >= 0 && seed <= LARGEST_SEED) return seed;
  throw new InputError(`The seed must be a whole number from 0 to ${LARGEST_SEED}, not ${seed}.`);
}

/** Gives numbers from 0 up to 1, the same ones for the same seed. */
export function seededRandom(seed: number): () => number {
  const generator = mersenne(seed);
  return () => uniformFloat32(generator);
}
