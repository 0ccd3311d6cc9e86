import { type Picture, type Point, quote } from '../../scene/index.ts';
import type { FoundryScene } from './schema.ts';

/** How a scene's pixels and distances become cells and feet. */
export interface FoundryCanvas {
  readonly feetPerCell: number;
  /** Where the picture lies. */
  readonly rect: Picture['rect'];
  readonly pixelsPerCell: number;
  readonly isHex: boolean;
  readonly notes: string[];
  readonly cell: (x: number, y: number) => Point;
  readonly feet: (distance: number) => number;
}

const FEET_PER_METRE = 5 / 1.5;

const FEET_PER_UNIT: readonly [RegExp, number][] = [
  [/^(ft|feet|foot|fts|'|′|pieds?|pi[eé]s|p[eé]s|piedi|fu(ß|ss)|фт|футов)$/, 1],
  [/^(m|mts?|m[eè]t(er|re|ro)s?|metri|м)$/, FEET_PER_METRE],
  [/^(yds?|yards?)$/, 3],
  [/^(km|kilom[eè]t(er|re|ro)s?)$/, 1000 * FEET_PER_METRE],
  [/^(mi|miles?)$/, 5280],
];

/** Takes off the noise that a change of unit leaves, so that 6 m is 20 ft. */
export const tidy = (value: number): number => Number(value.toPrecision(13));

const GRIDLESS = 0;
const FIRST_HEX = 2;
const FIRST_HEX_COLUMNS = 4;

// Foundry multiplies by the reciprocal, and dividing would round some scenes differently.
const strides = (pixels: number, stride: number): number => Math.ceil(pixels * (1 / stride));

/** Hexes interlock along one axis, and an odd number of them there shifts the other axis by half a hex. */
function hexPadding(across: number, along: number, size: number): [across: number, along: number] {
  const stride = 0.75 * ((2 * size) / Math.sqrt(3));
  const count = strides(across, stride);
  return [count * stride, (strides(along, size) + (count % 2) / 2) * size];
}

export function canvasOf(file: FoundryScene): FoundryCanvas {
  const { grid, background, width, height } = file;
  const notes: string[] = [];
  const type = grid.type ?? file.gridType ?? 1;
  const isHex = type >= FIRST_HEX;
  if (isHex) notes.push('The scene has a hex grid, and came in on squares.');
  if (type === GRIDLESS) notes.push('The scene has no grid, and came in on squares.');

  // Until version 10, a hex was measured from corner to corner, and padded as a square.
  const isOldHex = isHex && (grid.isFlat || file.flags?.core?.legacyHex);
  const stated = grid.size ?? 100;
  const size = isOldHex ? (stated * Math.sqrt(3)) / 2 : stated;
  const [wide, high] = [width, height].map((side) => (file.padding ?? 0.25) * side);
  let [left, top] = [wide, high].map((pixels) => strides(pixels, stated) * stated);
  if (isHex && !isOldHex) {
    [left, top] = type >= FIRST_HEX_COLUMNS ? hexPadding(wide, high, size) : hexPadding(high, wide, size).reverse();
  }

  const units = grid.units ?? file.gridUnits ?? 'ft';
  const unit = units.normalize('NFKC').trim().toLowerCase().replace(/\.$/, '');
  const known = FEET_PER_UNIT.find(([pattern]) => pattern.test(unit))?.[1];
  if (!known) notes.push(`The unit ${quote(units)} is not a known length; a cell was taken as 5 ft.`);
  // Without a distance a cell is the usual 5 ft, which is not 5 of every unit.
  const given = grid.distance ?? file.gridDistance;
  const distance = given ?? 5 / (known ?? 1);
  if (!given && known && known !== 1) notes.push('The grid has no distance; a cell was taken as 5 ft.');
  const feet = (value: number): number => tidy(value * (known ?? 5 / distance));

  const shiftX = file.shiftX ?? background?.offsetX ?? 0;
  const shiftY = file.shiftY ?? background?.offsetY ?? 0;
  return {
    feetPerCell: feet(distance),
    rect: [0 - shiftX / size, 0 - shiftY / size, width / size, height / size],
    pixelsPerCell: size,
    isHex,
    notes,
    cell: (x, y) => [(x - left) / size, (y - top) / size],
    feet,
  };
}
