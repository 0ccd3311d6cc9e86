// Everything that passes between a player's screen, the server and the GM's page. Places are on the seat's `Chart`.
import { z } from 'zod';
import { scalesSchema, STATES } from '../../rules/index.ts';
import {
  FACES,
  gridSchema,
  LIMITS,
  LINK_KINDS,
  ROCK_KINDS,
  type Sheet,
  sheetSchema,
  SIZES,
} from '../../scene/index.ts';
import { LONGEST_WALK } from '../player/routes.ts';

const coordinate = z.number().min(-LIMITS.coordinate).max(LIMITS.coordinate);
const point = z.tuple([coordinate, coordinate]).readonly();
const whole = coordinate.int();
const cell = z.tuple([whole, whole]).readonly();
const box = z.strictObject({ minX: z.number(), minY: z.number(), maxX: z.number(), maxY: z.number() });
const count = z.int().min(0);
const color = z.string().regex(/^#[0-9a-f]{6}$/);
const image = z.string().regex(/^data:image\/(png|jpeg|webp);base64,/);
const way = z.int().min(-1).max(1);

/** One of a view's `carried`, by its place and its label. The list may have changed by the time that this is read. */
const carriedLight = { light: count, label: z.string().max(500) };

/** What a player asks for. It names no creature: a seat can act through its own character alone. */
const requestSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('step'), by: z.tuple([way, way]).readonly() }),
  z.strictObject({
    type: z.literal('walk'),
    path: z
      .array(cell)
      .min(2)
      .max(LONGEST_WALK + 1)
      .readonly(),
  }),
  z.strictObject({ type: z.literal('undo') }),
  /** By the stairs, or the like, that the character stands on. */
  z.strictObject({ type: z.literal('travel') }),
  z.strictObject({ type: z.literal('ping'), cell }),
  z.strictObject({ type: z.literal('door'), from: point, to: point, open: z.boolean() }),
  z.strictObject({ type: z.literal('light'), ...carriedLight, action: z.string().max(20) }),
  z.strictObject({ type: z.literal('aim'), ...carriedLight, direction: z.number().min(0).max(360) }),
  /** One of the view's `offers`. */
  z.strictObject({ type: z.literal('offer'), label: z.string().max(500) }),
]);
export type Request = z.output<typeof requestSchema>;

/** Which of a seat's ledgers a tile is from, and its number there. A screen that has it has all before it too. */
const mark = z.tuple([count, count]).readonly();

/** A screen's answer to a `picture`, and then to its tiles: the last whole one, and the characters since the `picture`. */
const receiptSchema = z.strictObject({
  type: z.literal('receipt'),
  key: z.string().max(20),
  holds: mark.nullable(),
  received: count,
});
export type Receipt = z.output<typeof receiptSchema>;

export const seatMessageSchema = z.union([requestSchema, receiptSchema]);

export const permissionsSchema = z.strictObject({ move: z.boolean(), doors: z.boolean(), lights: z.boolean() });
export type Permissions = z.output<typeof permissionsSchema>;
export const NOTHING_ALLOWED: Permissions = { move: false, doors: false, lights: false };

/** How a sorted list changes: so many items stay, or go if the number is negative, and any other entry is a new item. */
const changes = z.array(z.union([z.int(), z.array(z.int()).readonly()]));
export type Changes = z.output<typeof changes>;

const creatureSchema = z.strictObject({
  cell,
  size: z.enum(SIZES),
  own: z.boolean(),
  player: z.boolean(),
  name: z.string().nullable(),
  color: color.nullable(),
  /** Its place among the portraits sent so far. */
  portrait: count.nullable(),
  face: z.enum(FACES).nullable(),
  sight: count,
  badges: z.array(z.enum(STATES)).readonly().optional(),
  inFog: z.literal(true).optional(),
  senses: z.array(z.strictObject({ name: z.string(), feet: z.number() })).readonly(),
});

const figuresSchema = z.strictObject({
  /** A number stands for the creature at that place in the list before. */
  creatures: z.array(z.union([count, creatureSchema])),
  markers: z.array(point).readonly(),
  flames: z.array(z.strictObject({ at: point, color })).readonly(),
  ways: z.array(z.strictObject({ cell, kind: z.enum(LINK_KINDS) })).readonly(),
  carried: z
    .array(
      z.strictObject({
        label: z.string(),
        burning: z.boolean(),
        secondsLeft: z.number().nullable(),
        low: z.boolean(),
        direction: z.number().nullable(),
        actions: z.array(z.strictObject({ id: z.string(), label: z.string() })).readonly(),
      }),
    )
    .readonly(),
  offers: z.array(z.string()).readonly(),
});
export type PackedFigures = z.output<typeof figuresSchema>;

const statusSchema = z.strictObject({
  paused: z.boolean(),
  /** Whether the seat's character, or anyone of the party, is on the map. */
  present: z.boolean(),
  may: permissionsSchema,
  canUndo: z.boolean(),
});
export type Status = z.output<typeof statusSchema>;

const tvSchema = z.strictObject({
  /** What the GM has on screen; null to follow the party. */
  framing: box.nullable(),
  /** The screen's diagonal in inches, for squares of one inch; null to fit. */
  diagonal: z.number().positive().nullable(),
});
export type TvSettings = z.output<typeof tvSchema>;

/** What the GM's page tells one screen. */
export const updateSchema = z.discriminatedUnion('type', [
  /** What is left out is as it was. */
  z.strictObject({
    type: z.literal('view'),
    /** The first of a connection or of a chart, which builds on nothing. */
    first: z.literal(true).optional(),
    game: z
      .strictObject({
        rules: z.string(),
        scales: scalesSchema,
        grid: gridSchema.omit({ width: true, height: true }),
        rock: z.enum(ROCK_KINDS),
      })
      .optional(),
    rows: changes.optional(),
    lights: changes.optional(),
    /** One for each member of the party. */
    plans: z.array(z.strictObject({ outlines: changes, walls: changes }).nullable()).optional(),
    figures: figuresSchema.optional(),
    portraits: z.array(image).optional(),
    /** Memory has gained what the plans, rows and ways show, and the screen works that out for itself. */
    learns: z.literal(true).optional(),
    /** The sheets that differ from those that were last sent; a blank one is forgotten. What was learnt since is void. */
    sheets: z.array(sheetSchema as z.ZodType<Sheet>).optional(),
  }),
  z.strictObject({ type: z.literal('status'), status: statusSchema }),
  z.strictObject({ type: z.literal('notice'), text: z.string() }),
  z.strictObject({ type: z.literal('ping'), cell }),
  /** Another key means another picture, or another chart, and the old tiles are void. */
  z.strictObject({ type: z.literal('picture'), key: z.string().nullable() }),
  /** A tile comes in parts, so that a view can pass between them. The last has its mark. */
  z.strictObject({ type: z.literal('tile'), at: cell, part: z.string(), mark: mark.optional() }),
  z.strictObject({ type: z.literal('tv'), settings: tvSchema }),
]);
export type Update = z.output<typeof updateSchema>;

/** 128 random bits. */
export const tokenSchema = z.string().regex(/^[0-9a-f]{32}$/);
export const MOST_SEATS = 64;

/** What the GM's page tells the server, besides the packets that it is to pass on. */
export const orderSchema = z.discriminatedUnion('type', [
  z.strictObject({ type: z.literal('seats'), tokens: z.array(tokenSchema).max(MOST_SEATS) }),
  z.strictObject({ type: z.enum(['open-lan', 'close-lan']) }),
]);
export type ServerOrder = z.output<typeof orderSchema>;

/** What the server tells the GM's page. */
export const reportSchema = z.discriminatedUnion('type', [
  /** What players' links may start with, and whether the computer's network is let in. */
  z.strictObject({ type: z.literal('ready'), origins: z.array(z.string()), lan: z.boolean() }),
  z.strictObject({ type: z.literal('problem'), text: z.string() }),
  z.strictObject({ type: z.literal('joined'), connection: count, token: tokenSchema }),
  z.strictObject({ type: z.literal('left'), connection: count }),
  z.strictObject({ type: z.literal('request'), connection: count, request: seatMessageSchema }),
]);
export type ServerReport = z.output<typeof reportSchema>;

/** The channel within the browser on which the GM's pages and the TV windows find each other. */
export const TV_CHANNEL = 'torchlit-tv';

export const tvMessageSchema = z.discriminatedUnion('type', [
  /** A page offers itself to a TV that has none or, if it `insists`, takes the TV over. */
  z.strictObject({ type: z.enum(['page-here', 'page-gone']), page: z.string(), insists: z.boolean().optional() }),
  z.strictObject({ type: z.literal('update'), page: z.string(), update: updateSchema }),
  /** A TV says which page it follows, and whether it needs to be sent everything. */
  z.strictObject({ type: z.literal('tv-here'), page: z.string().nullable(), isNew: z.boolean() }),
  z.strictObject({ type: z.literal('tv-gone') }),
]);
export type TvMessage = z.output<typeof tvMessageSchema>;

/** The message in some JSON, or null if it is not one. */
export function readMessage<Schema extends z.ZodType>(schema: Schema, json: string): z.output<Schema> | null {
  try {
    return schema.parse(JSON.parse(json));
  } catch {
    return null;
  }
}
