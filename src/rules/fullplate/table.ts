import { HOUR, MINUTE } from '../duration.ts';
import { declareHouse } from '../house-values.ts';
import type { SourceRow } from '../ruleset.ts';

const percentage = { min: 0, max: 100, unit: '%' };

export const house = declareHouse('fullplate', {
  'ambient-darkest': { label: 'Ambient light "darkest"', default: 0, ...percentage },
  'ambient-dark': { label: 'Ambient light "dark"', default: 20, ...percentage },
  'ambient-dim': { label: 'Ambient light "dim"', default: 50, ...percentage },
  'ambient-bright': { label: 'Ambient light "bright"', default: 100, ...percentage },
  'ambient-brightest': { label: 'Ambient light "brightest"', default: 100, ...percentage },
  darkvision: { label: 'The least that darkvision sees', default: 50, ...percentage },
  'fog-thin': { label: 'Share of sight left by thin fog', default: 100, ...percentage },
  'fog-light': { label: 'Share of sight left by light fog', default: 50, ...percentage },
  'fog-heavy': { label: 'Share of sight left by heavy fog', default: 0, ...percentage },
  'dim-only': { label: 'A light that has only dim feet', default: 40, ...percentage, min: 1 },
  'candle-length': { label: 'Length of a fresh candle', default: 6, min: 1, max: 1000, unit: 'in' },
  'tinted-glasses': { label: 'Best sight through tinted glasses', default: 80, ...percentage },
});

export interface Row extends SourceRow {
  /** In feet; for a source that comes in sizes, at medium. A radius of 0 lights only the bearer. */
  readonly radius: number;
  /** 100 unless it is given. */
  readonly percent?: number;
  /** Units of fuel, for a fire that is kept going until the GM puts it out. */
  readonly fuelPerHour?: number;
}

const tended = (radius: number, fuelPerHour: number): Row => ({ radius, fuelPerHour, durationIsOurs: true });

export const ROWS: ReadonlyMap<string, Row> = new Map<string, Row>([
  ['match', { radius: 3.25, duration: MINUTE }],
  ['burning-paper', { radius: 7.5, duration: 30 }],
  ['torch', { radius: 15, duration: 30 * MINUTE }],
  ['stove', { radius: 15, duration: 2 * HOUR }],
  ['campfire', { radius: 30, duration: HOUR }],
  ['bonfire', { radius: 60, duration: HOUR / 2 }],
  ['burning-cottage', tended(90, 4)],
  ['burning-town-house', tended(120, 8)],
  ['burning-inn', tended(150, 16)],
  ['burning-fort', tended(180, 32)],
  [
    'candle',
    { radius: 5, duration: (settings) => 10 * MINUTE * house.get('candle-length', settings), durationIsOurs: true },
  ],
  ['lamp', { radius: 15, duration: 3 * HOUR }],
  ['lantern', { radius: 30, duration: 2 * HOUR }],
  ['street-light', tended(60, 1)],
  ['burning-oil-pool', tended(90, 2)],
  ['watch-tower', tended(120, 4)],
  ['lighthouse', tended(150, 8)],
  ['burning-lighthouse', tended(180, 16)],
  ['faerie-fire', { radius: 0 }],
  ['magic-weapon', { radius: 5, percent: 40 }],
  ['dancing-light', { radius: 30 }],
  ['dancing-light-medium', { radius: 40 }],
  ['light', { radius: 20 }],
  ['continual-flame', { radius: 60 }],
  ['burning-character', { radius: 5, durationIsOurs: true }],
  ['bullseye-lantern', { radius: 30, duration: 2 * HOUR }],
  ['wood-fire', { radius: 30 }],
  ['oil-fire', { radius: 60 }],
]);
