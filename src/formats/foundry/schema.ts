import { z } from 'zod';
import type { Opacity } from '../../scene/index.ts';
import { longList, maybe, number, positive } from '../json/read.ts';

export const RESTRICTIONS: Record<Opacity, number> = { none: 0, limited: 10, solid: 20 };
export const PROXIMITY = 30;
export const REVERSE_PROXIMITY = 40;
/** Before version 9. */
export const OLD_LIMITED = 2;

/** Each list is indexed by its code. */
export const DIRECTIONS = [undefined, 'left', 'right'] as const;
export const DOORS = [undefined, 'door', 'secret-door'] as const;
export const DOOR_STATES = { closed: 0, open: 1, locked: 2 } as const;

/** Foundry's rotation 0 points down, which is our direction 90. */
export const QUARTER_TURN = 90;

export const withinTurn = (degrees: number): number => ((degrees % 360) + 360) % 360;

/** Global light is bright in a scene that is less dark than this. */
export const DUSK = 0.5;

export const ADJUST_DARKNESS = 'adjustDarknessLevel';
export const ADJUSTMENTS = { override: 0, brighten: 1, darken: 2 } as const;

export const DETECTION_MODES = new Map<string, string>([
  ['basicSight', 'darkvision'],
  ['blindsight', 'blindsight'],
  ['feelTremor', 'tremorsense'],
  ['seeAll', 'truesight'],
  ['devilsSight', 'devilsight'],
]);

// Many files carry no version, so the fields of every version are allowed side by side.

const maybeNumber = maybe(z.number());
const maybePositive = maybe(z.number().gt(0));
const maybeAmount = maybe(z.number().min(0));
const flag = z.boolean().nullish();
const text = z.string().nullish();
const code = maybe(z.literal([0, 1, 2]));

const darknessRange = z.object({ min: maybeNumber, max: maybeNumber }).nullish();
const background = z.object({ src: text, offsetX: maybeNumber, offsetY: maybeNumber }).nullish();

/** What a module keeps in `flags` is its own business, so a shape that we do not know is no fault. */
const moduleFlags = <Shape extends z.ZodRawShape>(shape: Shape): z.ZodType<z.output<z.ZodObject<Shape>> | undefined> =>
  z.object(shape).optional().catch(undefined);

const heights = z.object({ bottom: maybeNumber, top: maybeNumber });
const pixel = z.tuple([number, number]);

/** Where something stands among a scene's floors: by Foundry's own fields, or by those of the Levels module. */
const storey = z.object({
  level: text,
  levels: z.array(z.string()).nullish(),
  elevation: maybeNumber,
  flags: moduleFlags({
    levels: moduleFlags({ rangeBottom: maybeNumber, rangeTop: maybeNumber }),
    'wall-height': moduleFlags(heights.shape),
    wallHeight: moduleFlags({ wallHeightBottom: maybeNumber, wallHeightTop: maybeNumber }),
    torchlit: moduleFlags({ movedFrom: pixel, movedTo: pixel }),
  }),
});
export type Storeyed = z.output<typeof storey>;

export const sceneSchema = z.object({
  name: text,
  width: positive,
  height: positive,
  padding: maybeAmount,
  grid: z.preprocess(
    (grid) => (typeof grid === 'object' && grid !== null ? grid : { size: grid, isFlat: true }),
    z.object({ size: maybePositive, type: maybeNumber, distance: maybePositive, units: text, isFlat: flag }),
  ),
  gridType: maybeNumber,
  gridDistance: maybePositive,
  gridUnits: text,
  shiftX: maybeNumber,
  shiftY: maybeNumber,
  img: text,
  background,
  foreground: z.unknown().optional(),
  weather: text,
  tokenVision: flag,
  fogExploration: flag,
  fog: z.object({ exploration: flag, mode: maybeNumber }).nullish(),
  darkness: maybeNumber,
  globalLight: flag,
  globalLightThreshold: maybeNumber,
  environment: z
    .object({
      darknessLevel: maybeNumber,
      globalLight: z.object({ enabled: flag, bright: flag, darkness: darknessRange }).nullish(),
    })
    .nullish(),
  levels: longList.nullish(),
  initialLevel: text,
  flags: moduleFlags({
    core: moduleFlags({ legacyHex: flag }),
    levels: moduleFlags({ sceneLevels: z.array(z.tuple([number, number, text])).optional() }),
  }),
  _stats: moduleFlags({ coreVersion: text }),
  walls: longList.nullish(),
  lights: longList.nullish(),
  tokens: longList.nullish(),
  tiles: longList.nullish(),
  regions: longList.nullish(),
  drawings: longList.nullish(),
  notes: longList.nullish(),
  sounds: longList.nullish(),
  templates: longList.nullish(),
});
export type FoundryScene = z.output<typeof sceneSchema>;

export const levelSchema = z.preprocess(
  (level) => (typeof level === 'string' ? { _id: level } : level),
  z.object({
    _id: z.string(),
    name: text,
    background,
    foreground: background,
    elevation: heights.nullish().catch(null),
    textures: z
      .object({
        offsetX: maybeNumber,
        offsetY: maybeNumber,
        rotation: maybeNumber,
        scaleX: maybeNumber,
        scaleY: maybeNumber,
        anchorX: maybeNumber,
        anchorY: maybeNumber,
        fit: text,
      })
      .nullish(),
    visibility: z.object({ levels: z.array(z.string()).nullish() }).nullish(),
  }),
);
export type FoundryLevel = z.output<typeof levelSchema>;

const restriction = maybe(z.literal([0, 1, 2, 10, 20, 30, 40]));

export const wallSchema = storey.extend({
  c: z.tuple([number, number, number, number]),
  sense: restriction,
  sight: restriction,
  light: restriction,
  move: restriction,
  dir: code,
  door: code,
  ds: code,
});
export type FoundryWall = z.output<typeof wallSchema>;

const glow = z.object({
  bright: maybeNumber,
  dim: maybeNumber,
  angle: maybeNumber,
  color: z.union([z.string(), z.number()]).nullish(),
  luminosity: maybeNumber,
  negative: flag,
  priority: maybeNumber,
  darkness: darknessRange,
});
export type FoundryLightConfig = z.output<typeof glow>;

/** A negative radius meant darkness only until lights got a `config`. */
const config = glow.extend({ bright: maybeAmount, dim: maybeAmount }).nullish();

const placed = storey.extend({ name: text, x: number, y: number, rotation: maybeNumber, hidden: flag });

export const lightSchema = placed.extend({
  ...glow.shape,
  config,
  walls: flag,
  vision: flag,
  t: text,
  tintColor: text,
  darknessThreshold: maybeNumber,
});

export type FoundryLight = z.output<typeof lightSchema>;

/** What gives an actor its conditions. Each game system adds its own, so a shape that we do not know is no fault. */
export const actorSchema = z.object({
  _id: text.catch(null),
  effects: z
    .array(
      z.object({
        disabled: flag,
        statuses: z.array(z.string()).nullish(),
        flags: moduleFlags({ core: moduleFlags({ statusId: text }) }),
      }),
    )
    .nullish()
    .catch(null),
  items: z
    .array(z.object({ type: text, name: text, system: moduleFlags({ slug: text }) }))
    .nullish()
    .catch(null),
});
export type FoundryActor = z.output<typeof actorSchema>;

const detection = z.object({ id: text, enabled: flag, range: maybeNumber });

export const tokenSchema = placed.extend({
  width: maybeNumber,
  height: maybeNumber,
  alpha: maybeNumber,
  actorId: text,
  actorLink: flag,
  delta: actorSchema.nullish(),
  actorData: actorSchema.nullish(),
  /** Until version 12, the paths of the icons on it. */
  effects: z.array(z.string()).nullish().catch(null),
  overlayEffect: text,
  movementAction: text,
  light: config,
  brightLight: maybeNumber,
  dimLight: maybeNumber,
  lightAngle: maybeNumber,
  lightColor: text,
  sight: z.object({ enabled: flag, range: maybeNumber, angle: maybeNumber, visionMode: text }).nullish(),
  vision: flag,
  brightSight: maybeNumber,
  dimSight: maybeNumber,
  sightAngle: maybeNumber,
  detectionModes: z.union([z.array(detection), z.record(z.string(), detection)]).nullish(),
});
export type FoundryToken = z.output<typeof tokenSchema>;

/** A tile is only artwork here, so no shape of it is worth refusing a map. */
export const tileSchema = placed
  .extend({
    width: positive,
    height: positive,
    img: text,
    texture: z.object({ src: text, anchorX: maybeNumber, anchorY: maybeNumber }).nullish(),
    roof: flag,
    restrictions: z.object({ light: flag }).nullish(),
  })
  .nullable()
  .catch(null);

const plainShape = z.object({
  type: z.string(),
  hole: flag,
  x: maybeNumber,
  y: maybeNumber,
  width: maybeAmount,
  height: maybeAmount,
  length: maybeAmount,
  radius: maybeAmount,
  radiusX: maybeAmount,
  radiusY: maybeAmount,
  innerWidth: maybeAmount,
  outerWidth: maybeAmount,
  anchorX: maybeNumber,
  anchorY: maybeNumber,
  rotation: maybeNumber,
  angle: maybeAmount,
  curvature: text,
  points: z.array(number).nullish(),
  offsets: z
    .array(z.object({ i: number, j: number }))
    .nullish()
    .catch(null),
});
const shape = plainShape.extend({ base: plainShape.nullish() });
export type FoundryShape = z.output<typeof shape>;

export const regionSchema = z.object({
  name: text,
  hidden: flag,
  levels: z.array(z.string()).nullish(),
  elevation: heights.extend({ topInclusive: flag }).nullish(),
  shapes: z.array(shape).nullish(),
  restriction: z.object({ enabled: flag }).nullish(),
  attachment: z.object({ token: text }).nullish(),
  behaviors: z.array(z.object({ type: z.string(), disabled: flag, system: z.unknown().optional() })).nullish(),
});
export type FoundryRegion = z.output<typeof regionSchema>;

/** The `system` of the behaviour that adjusts darkness. */
export const adjustmentSchema = z.object({ mode: code, modifier: maybe(z.number().min(0).max(1)) }).nullish();
