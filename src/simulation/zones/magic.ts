import { intersection } from '../../geometry/index.ts';
import type { Glow } from '../../rules/index.ts';
import { type Box, DEFAULT_DARKNESS_LEVEL, type Zone } from '../../scene/index.ts';
import { fillBox, forEachCell } from '../cell-bytes.ts';
import type { Footprint } from './footprint.ts';

// One byte tells the magic over a cell. Anti-magic replaces all else.
/** The highest spell level of the darkness there, plus one; 0 where there is none. */
const DARKNESS = 0x0f;
const BLOCKS_DARKVISION = 0x10;
const ANTIMAGIC = 0x80;

export const isMagic = (zone: Zone): boolean => zone.kind === 'darkness' || zone.kind === 'antimagic';
export const spellLevelOf = (zone: Zone): number => zone.spellLevel ?? DEFAULT_DARKNESS_LEVEL;
export const zoneBlocksDarkvision = (zone: Zone): boolean => zone.blocksDarkvision ?? true;

export const isAntimagic = (magic: number): boolean => magic === ANTIMAGIC;
export const hasDarkness = (magic: number): boolean => (magic & DARKNESS) !== 0;
export const blocksDarkvision = (magic: number): boolean => (magic & BLOCKS_DARKVISION) !== 0;

/** Whether the darkness over a cell removes this light from it. */
export const swallows = (magic: number, glow: Glow): boolean =>
  hasDarkness(magic) && glow.pierces <= (magic & DARKNESS) - 1;

/** Whether a light that stands under this magic gives no light anywhere. */
export const quenches = (magic: number, glow: Glow): boolean =>
  isAntimagic(magic) ? glow.magical : swallows(magic, glow);

/** Writes a box of the magic map anew from the zones over it. */
export function paintMagic(magic: Uint8Array, width: number, box: Box, footprints: readonly Footprint[]): void {
  fillBox(magic, width, box, 0);
  for (const { zone, parts } of footprints) {
    if (!isMagic(zone)) continue;
    const level = spellLevelOf(zone) + 1;
    const flag = zoneBlocksDarkvision(zone) ? BLOCKS_DARKVISION : 0;
    const darken = (index: number): void => {
      const before = magic[index];
      if (!isAntimagic(before)) magic[index] = Math.max(before & DARKNESS, level) | (before & BLOCKS_DARKVISION) | flag;
    };
    for (const part of parts) {
      if (zone.kind === 'antimagic') fillBox(magic, width, intersection(part, box), ANTIMAGIC);
      else forEachCell(intersection(part, box), width, darken);
    }
  }
}
