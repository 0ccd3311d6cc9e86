import type { Radiance } from '../../rules/index.ts';
import type { Box, Creature, Light, Point } from '../../scene/index.ts';
import type { Falloff } from './falloff.ts';

/** What all like lights share. */
export interface LampKind {
  readonly radiance: Radiance;
  readonly falloff: Falloff;
}

/** All that it takes to paint one light. */
export interface Beacon extends LampKind {
  readonly at: Point;
  /** Of its cone, if it has one. */
  readonly direction: number;
  /** Matters only to a light that lights its own space. */
  readonly carrier: Creature | undefined;
}

/** A light that shines along lines, placed on the map. */
export interface Lamp extends Beacon {
  readonly light: Light;
  /** The cells of the map that it could reach. */
  readonly box: Box;
}
