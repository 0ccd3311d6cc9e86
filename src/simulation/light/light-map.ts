import type { Box, Change } from '../../scene/index.ts';
import type { Flame } from '../results.ts';
import type { Footprint } from '../zones/footprint.ts';

/** A map of light that keeps up with edits, in one of the two ways in which rulesets spread light. */
export interface LightMap {
  /** Right after `refresh`. */
  readonly data: Uint8Array;
  follow(change: Change): void;
  /** Takes note that a zone came to, or went from, these cells. */
  followZone(footprint: Footprint): void;
  /** Recomputes what the changes touched, and gives the boxes in which values may differ. */
  refresh(): Box[];
  /** The burning lights that stand in a box or on its edge, whether or not magic quenches them. */
  flamesIn(box: Box): Flame[];
}
