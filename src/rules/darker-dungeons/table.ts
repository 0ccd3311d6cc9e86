import type { Size } from '../../scene/index.ts';
import { MINUTE } from '../duration.ts';
import { declareHouse } from '../house-values.ts';
import type { Handling, SourceRow } from '../ruleset.ts';

export const [DARKEST, DIM, BRIGHTEST] = [0, 2, 4];

const area = { min: 0, max: 1_000_000_000, unit: 'sq ft' };
const feet = { min: 0, max: 100_000, unit: 'ft' };
const sight = { min: 0, max: 2, unit: 'sight' };

export const house = declareHouse('darker-dungeons', {
  'medium-room': { label: 'Largest medium room', default: 1600, ...area },
  'large-room': { label: 'Largest large room', default: 6400, ...area },
  'huge-room': { label: 'Largest huge room', default: 25_600, ...area },
  'fog-thin': { label: 'Best sight in thin fog', default: 2, ...sight },
  'fog-light': { label: 'Best sight in light fog', default: 1, ...sight },
  'fog-heavy': { label: 'Best sight in heavy fog', default: 0, ...sight },
  'small-light': { label: 'Least reach of a +1 light', default: 15, ...feet },
  'medium-light': { label: 'Least reach of a +2 light', default: 40, ...feet },
  'large-light': { label: 'Least reach of a +4 light', default: 75, ...feet },
  'huge-light': { label: 'Least reach of a +8 light', default: 120, ...feet },
  'gargantuan-light': { label: 'Least reach of a +16 light', default: 200, ...feet },
});

export const POWER_PER_LEVEL: Readonly<Record<Size, number>> = {
  tiny: 0.25,
  small: 0.5,
  medium: 1,
  large: 2,
  huge: 4,
  gargantuan: 8,
};

export const POWER_OF_SIZE: Readonly<Record<Size, number>> = {
  tiny: 0.2,
  small: 1,
  medium: 2,
  large: 4,
  huge: 8,
  gargantuan: 16,
};

interface Row extends SourceRow {
  readonly power: number;
}

const rowsOf = (power: number, ids: readonly string[]): [string, Row][] => ids.map((id) => [id, { power }]);

/** Their durations in the text are the catalogue's. */
export const ROWS: ReadonlyMap<string, Row> = new Map([
  ...rowsOf(-1, ['darkstone']),
  ...rowsOf(POWER_OF_SIZE.tiny, ['candle']),
  ...rowsOf(POWER_OF_SIZE.small, ['torch', 'candelabra', 'sunblade', 'light', 'produce-flame', 'continual-flame']),
  ...rowsOf(POWER_OF_SIZE.small, ['create-bonfire', 'dancing-light', 'faerie-fire', 'flame-blade', 'flaming-sphere']),
  ...rowsOf(POWER_OF_SIZE.medium, ['lantern', 'fireplace', 'flare', 'hellfire-torch']),
  ...rowsOf(POWER_OF_SIZE.medium, ['daylight', 'flame-shield', 'wall-of-fire']),
  ...rowsOf(POWER_OF_SIZE.large, ['brazier', 'chandelier', 'darklight-brazier', 'solar-lantern']),
  ...rowsOf(POWER_OF_SIZE.large, ['dawn', 'investiture-of-flame', 'wall-of-light']),
  ...rowsOf(POWER_OF_SIZE.huge, ['fire-elemental']),
  ...rowsOf(POWER_OF_SIZE.gargantuan, ['burning-building']),
]);

const putOutCost = 15 * MINUTE;

export const HANDLING: ReadonlyMap<string, Handling> = new Map<string, Handling>([
  ['candle', { putOutCost, dropTable: ['breaks', 'breaks', 'breaks', 'goes-out', 'goes-out', 'stays-lit'] }],
  ['torch', { putOutCost, dropTable: ['breaks', 'goes-out', 'goes-out', 'stays-lit', 'stays-lit', 'stays-lit'] }],
  ['lantern', { putOutCost, dropTable: ['spills', 'spills', 'goes-out', 'goes-out', 'stays-lit', 'stays-lit'] }],
]);
