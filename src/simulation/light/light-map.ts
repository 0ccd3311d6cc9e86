import type { Box, Change } from '../../scene/index.ts';
import type { Flame } from '../results.ts';
import type { Footprint } from '../zones/footprint.ts';

/** A map of light that keeps up with edits, in one of the two ways in which rulesets spread light. */
export interface LightMap {
  /** Right wherever `refresh` has been asked for since the last change. */
  readonly data: Uint8Array;
  follow(change: Change): void;
  /** Takes note that a zone came to, or went from, these cells. */
  followZone(footprint: Footprint): void;
  /** Brings at least this part up to date, and gives the boxes in which values may have changed. */
  refresh(wanted: Box): Box[];
  /** The burning lights that stand in a box or on its edge, whether or not magic quenches them. */
  flamesIn(box: Box): Flame[];
}
