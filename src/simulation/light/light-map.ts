import type { Box, Change, Light, Point } from '../../scene/index.ts';
import type { Reasons } from '../explain.ts';
import type { Room } from '../results.ts';
import type { Footprint } from '../zones/footprint.ts';
import type { BoxedEmitter, Emitters } from './emitters.ts';

/** A part of the map that has been lit anew. */
export interface LightChange {
  readonly box: Box;
  /**
   * Where that can bear on anybody's sight: around the cells whose values changed, or the whole map if one of them lies in
   * magical darkness, as beaten darkness lets lines through to all that is behind it.
   */
  readonly sight: Box;
}

/** A map of light that keeps up with edits. Light spreads along lines or fills rooms, and no caller need know which. */
export interface LightMap {
  /** Right wherever `refresh` has been asked for since the last change. */
  readonly data: Uint8Array;
  readonly emitters: Emitters;
  follow(change: Change): void;
  /** Takes note that a zone came to, or went from, these cells. */
  followZone(footprint: Footprint): void;
  /** Brings at least this part up to date, and tells what changed. */
  refresh(wanted: Box): LightChange[];
  /** Whether `refresh(part)` has nothing left to compute. */
  isLit(part: Box): boolean;
  /** Takes over whole rows that another copy of the same scene has lit. */
  adopt(rows: Box, values: Uint8Array): void;
  /** What the cells of a box have without any band, magical darkness aside: one value for all, or one for each. */
  ambientOver(box: Box): number | Uint8Array;
  /** The emitters to draw in a box. Each has at least one band, if only one that glows and lights nothing. */
  shiningOn(box: Box): BoxedEmitter[];
  /** Says why a floor cell has its light, and gives the value that those reasons add up to. */
  explain(cell: Point, reasons: Reasons): number;
  /** The lights without any one of which some cell would change. The whole map must be lit. */
  neededLights(onProgress: (share: number) => void): Light[];
  /** In the order of their label cells, from the top left. None where light does not fill rooms. */
  rooms(): Room[];
  roomAt(cell: Point): Room | null;
}
