import { FIRE_SIZES, type FireSize } from '../../scene/index.ts';
import { HOUR } from '../duration.ts';

const stepsAboveMedium = (size: FireSize): number => FIRE_SIZES.indexOf(size) - FIRE_SIZES.indexOf('medium');

/** Each size above medium adds 30 feet, and each one below halves the radius. */
export function radiusAtSize(mediumRadius: number, size: FireSize): number {
  const steps = stepsAboveMedium(size);
  return steps > 0 ? mediumRadius + 30 * steps : mediumRadius * 2 ** steps;
}

/** A unit of fuel lasts a medium fire an hour. Each size above halves that, and each one below adds an hour. */
export function secondsPerUnit(size: FireSize): number {
  const steps = stepsAboveMedium(size);
  return steps > 0 ? HOUR / 2 ** steps : HOUR * (1 - steps);
}
