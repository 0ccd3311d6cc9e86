import { z } from 'zod';
import { AMBIENTS, coordinate, exactAmbient, feet, id, name, point, SIZES, spellLevel, word } from './values.ts';

export const ZONE_KINDS = ['fog', 'darkness', 'antimagic', 'area'] as const;
export type ZoneKind = (typeof ZONE_KINDS)[number];

export const ZONE_NAMES: Record<ZoneKind, string> = {
  fog: 'Fog',
  darkness: 'Magical darkness',
  antimagic: 'Anti-magic',
  area: 'Area',
};

export const DENSITIES = ['thin', 'light', 'heavy'] as const;
export type Density = (typeof DENSITIES)[number];

export const DEFAULT_DENSITY: Density = 'heavy';
export const DEFAULT_DARKNESS_LEVEL = 2;

const extent = coordinate.refine((cells) => cells > 0, 'must be more than 0');

export const zoneSchema = z
  .strictObject({
    id,
    name: name.optional(),
    kind: word(ZONE_KINDS),
    rect: z.tuple([coordinate, coordinate, extent, extent]).optional(),
    circle: z.strictObject({ at: point, radius: feet }).optional(),
    joinedTo: point.optional(),
    density: word(DENSITIES).optional(),
    visibility: feet.optional(),
    spellLevel: spellLevel.optional(),
    blocksDarkvision: z.boolean().optional(),
    opaque: z.boolean().optional(),
    ambient: word(AMBIENTS).optional(),
    exactAmbient: exactAmbient.optional(),
    scale: word(SIZES).optional(),
  })
  .refine(
    (zone) => (zone.rect === undefined) !== (zone.circle === undefined),
    'needs either "rect" or "circle", and not both',
  )
  .refine(({ joinedTo, rect }) => !joinedTo || rect !== undefined, '"joinedTo" needs a "rect"');

export type Zone = Readonly<z.output<typeof zoneSchema>>;
