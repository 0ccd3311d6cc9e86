import { HOUR, MINUTE } from '../duration.ts';

/** A source in its neutral form, from which every ruleset can make its own values. */
export interface Source {
  readonly id: string;
  /** As it stands in a sentence. */
  readonly label: string;
  readonly group: 'Carried' | 'Fires and fixtures' | 'Spells' | 'Magic items' | 'Custom';
  readonly color: string;
  /** In feet; for a source that comes in sizes, at medium. */
  readonly bright: number;
  /** The further feet beyond `bright`. */
  readonly dim: number;
  /** In seconds, or Infinity. */
  readonly duration: number;
  /** The common source of which it is a variety, or else its own id. */
  readonly kind: string;
  readonly magical?: boolean;
  readonly spellLevel?: number;
  /** What renews it: a fill of oil, or fuel that can be piled on unit by unit. */
  readonly fuel?: 'oil' | 'units';
  readonly hooded?: boolean;
  /** For a source that comes in sizes, the radius at medium that the size formula starts from. */
  readonly mediumRadius?: number;
  /** It is a cone of this angle, and its feet are already those of this focus. */
  readonly beam?: { readonly angle: number; readonly focus: 2 };
  readonly outlinesCarrier?: boolean;
  /** It takes light away. */
  readonly absorbs?: boolean;
}

export const FLAME = '#ffb45e';
const WICK = '#ffd08a';
const BLAZE = '#ff8f45';
const SUNLIGHT = '#fff6dc';
const ENDLESS = Infinity;

/** A cone as wide as it is long. */
export const PLAIN_CONE_ANGLE = (2 * Math.atan(1 / 2) * 180) / Math.PI;

type Row = readonly [
  id: string,
  label: string,
  bright: number,
  dim: number,
  duration: number,
  color: string,
  more?: Partial<Source>,
];

const LANTERN = { kind: 'lantern', fuel: 'oil', hooded: true } as const;
const BUILDING = { kind: 'burning-building' };

const CARRIED: readonly Row[] = [
  ['torch', 'torch', 20, 20, HOUR, FLAME],
  ['candle', 'candle', 5, 5, HOUR, WICK],
  ['lamp', 'lamp', 15, 30, 6 * HOUR, WICK, { kind: 'lantern', fuel: 'oil' }],
  ['lantern', 'lantern', 30, 30, 6 * HOUR, WICK, LANTERN],
  [
    'bullseye-lantern',
    'bullseye lantern',
    60,
    60,
    6 * HOUR,
    WICK,
    { ...LANTERN, beam: { angle: PLAIN_CONE_ANGLE, focus: 2 } },
  ],
  ['solar-lantern', 'solar lantern', 60, 60, 2 * HOUR, '#8fc4ff', LANTERN],
  ['hellfire-torch', 'hellfire torch', 30, 30, 30 * MINUTE, '#ff6a3d', { kind: 'torch' }],
  ['flare', 'flare', 30, 30, HOUR, '#ff5c5c'],
  ['match', 'match', 0, 5, MINUTE, FLAME],
  ['burning-paper', 'burning paper', 5, 10, 30, FLAME],
];

const FIRES: readonly Row[] = [
  ['fixed-light', 'fixed light', 20, 20, ENDLESS, WICK],
  ['candelabra', 'candelabra', 15, 15, ENDLESS, WICK],
  ['chandelier', 'chandelier', 60, 60, ENDLESS, WICK],
  ['brazier', 'brazier', 60, 60, ENDLESS, BLAZE],
  ['darklight-brazier', 'darklight brazier', 60, 60, ENDLESS, '#b57bff'],
  ['fireplace', 'fireplace', 30, 30, ENDLESS, BLAZE],
  ['stove', 'cooking stove', 15, 15, 2 * HOUR, BLAZE, { fuel: 'units' }],
  ['campfire', 'campfire', 30, 30, HOUR, BLAZE, { fuel: 'units' }],
  ['bonfire', 'bonfire', 60, 60, 30 * MINUTE, BLAZE, { fuel: 'units' }],
  ['wood-fire', 'wood fire', 30, 30, HOUR, BLAZE, { fuel: 'units', mediumRadius: 30 }],
  ['oil-fire', 'oil fire', 60, 60, HOUR, FLAME, { fuel: 'units', mediumRadius: 60 }],
  ['street-light', 'street light', 60, 60, ENDLESS, WICK],
  ['watch-tower', 'watch tower', 120, 120, ENDLESS, WICK],
  ['lighthouse', 'lighthouse', 150, 150, ENDLESS, SUNLIGHT],
  ['burning-character', 'burning character', 5, 5, ENDLESS, BLAZE],
  ['fire-elemental', 'raging fire elemental', 90, 90, ENDLESS, BLAZE],
  ['burning-oil-pool', 'burning oil pool', 90, 90, ENDLESS, BLAZE],
  ['burning-building', 'burning building', 150, 150, ENDLESS, BLAZE],
  ['burning-cottage', 'burning cottage', 90, 90, ENDLESS, BLAZE, BUILDING],
  ['burning-town-house', 'burning town house', 120, 120, ENDLESS, BLAZE, BUILDING],
  ['burning-inn', 'burning inn', 150, 150, ENDLESS, BLAZE, BUILDING],
  ['burning-fort', 'burning fort', 180, 180, ENDLESS, BLAZE, BUILDING],
  ['burning-lighthouse', 'burning lighthouse', 180, 180, ENDLESS, BLAZE, BUILDING],
];

const spell = (spellLevel: number, more?: Partial<Source>): Partial<Source> => ({ magical: true, spellLevel, ...more });

const SPELLS: readonly Row[] = [
  ['light', 'Light spell', 20, 20, HOUR, '#e4edff', spell(0)],
  ['dancing-light', 'dancing light', 0, 10, MINUTE, '#9fe8ff', spell(0)],
  ['dancing-light-medium', 'medium dancing light', 0, 10, MINUTE, '#9fe8ff', spell(0, { kind: 'dancing-light' })],
  ['produce-flame', 'Produce Flame spell', 10, 10, 10 * MINUTE, FLAME, spell(0)],
  ['create-bonfire', 'Create Bonfire spell', 20, 20, MINUTE, BLAZE, spell(0)],
  ['faerie-fire', 'faerie fire', 0, 10, MINUTE, '#c58cff', spell(1, { outlinesCarrier: true })],
  ['continual-flame', 'continual flame', 20, 20, ENDLESS, FLAME, spell(2)],
  ['flame-blade', 'flame blade', 10, 10, 10 * MINUTE, BLAZE, spell(2)],
  ['flaming-sphere', 'flaming sphere', 20, 20, MINUTE, BLAZE, spell(2)],
  ['daylight', 'Daylight spell', 60, 60, HOUR, SUNLIGHT, spell(3)],
  ['flame-shield', 'flame shield', 10, 10, 10 * MINUTE, BLAZE, spell(4)],
  ['wall-of-fire', 'wall of fire', 30, 30, MINUTE, BLAZE, spell(4)],
  ['dawn', 'Dawn spell', 30, 30, MINUTE, SUNLIGHT, spell(5)],
  ['wall-of-light', 'wall of light', 120, 120, 10 * MINUTE, SUNLIGHT, spell(5)],
  ['investiture-of-flame', 'Investiture of Flame spell', 30, 30, 10 * MINUTE, BLAZE, spell(6)],
];

const MAGIC_ITEMS: readonly Row[] = [
  ['magic-weapon', 'magic weapon', 0, 10, ENDLESS, '#a9c8ff', { magical: true, mediumRadius: 5 }],
  ['sunblade', 'sunblade', 20, 20, HOUR, '#ffffff', { magical: true }],
  ['darkstone', 'darkstone shard', 0, 0, HOUR, '#5b4a82', { magical: true, absorbs: true }],
];

function sourcesOf(group: Source['group'], rows: readonly Row[]): Source[] {
  return rows.map(([id, label, bright, dim, duration, color, more]) => {
    return { id, label, group, color, bright, dim, duration, kind: id, ...more };
  });
}

export const CATALOGUE: ReadonlyMap<string, Source> = new Map(
  [
    ...sourcesOf('Carried', CARRIED),
    ...sourcesOf('Fires and fixtures', FIRES),
    ...sourcesOf('Spells', SPELLS),
    ...sourcesOf('Magic items', MAGIC_ITEMS),
  ].map((source) => [source.id, source]),
);
