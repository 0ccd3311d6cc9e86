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
  const fill = ({ parts }: Footprint, value: number): void => {
    for (const part of parts) fillBox(magic, width, intersection(part, box), value);
  };
  const darkness = footprints
    .filter(({ zone }) => zone.kind === 'darkness')
    .sort((a, b) => spellLevelOf(a.zone) - spellLevelOf(b.zone));
  const blocking = darkness.filter(({ zone }) => zoneBlocksDarkvision(zone));
  const isAllBlocking = blocking.length === darkness.length;

  fillBox(magic, width, box, 0);
  for (const footprint of darkness)
    fill(footprint, spellLevelOf(footprint.zone) + 1 + (isAllBlocking ? BLOCKS_DARKVISION : 0));
  for (const part of isAllBlocking ? [] : blocking.flatMap(({ parts }) => parts)) {
    forEachCell(intersection(part, box), width, (index) => {
      magic[index] |= BLOCKS_DARKVISION;
    });
  }
  for (const footprint of footprints) if (footprint.zone.kind === 'antimagic') fill(footprint, ANTIMAGIC);
}
