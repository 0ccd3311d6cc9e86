// What a rule pack may say. docs/rule-packs.md explains each field.
// oxlint-disable typescript/explicit-function-return-type -- The type of a pack is inferred from these schemas.
import { z } from 'zod';
import {
  AMBIENTS,
  checkShape,
  CONE_FOCUSES,
  customSourceSchema,
  DENSITIES,
  DISTANCE_RULES,
  FACES,
  inFull,
  LIMITS,
  plainWord,
  quote,
  SIZES,
  unknownWord,
  word,
  ZONE_KINDS,
} from '../scene/index.ts';
import { isBetter, NAMED_VALUES, type Scale, scalesOf, valuesOf } from './scale.ts';
import { BLANK, parseDuration } from './wording.ts';

/** What a sense can lift besides conditions. */
export const OBSTACLES = ['darkness', 'fog', 'walls', 'cover', 'glare'] as const;
export const SENSE_WORKINGS = ['by-sight', 'without-sight', 'by-touch', 'imprecisely'] as const;
const BEHAVIOURS = ['flare', 'sunblade', 'darkstone'] as const;
export type Behaviour = (typeof BEHAVIOURS)[number];

/** Adds a check that gives the fault, if there is one. */
const checked = <Schema extends z.ZodType>(
  schema: Schema,
  faultOf: (value: z.output<Schema>) => string | false | undefined,
): Schema =>
  schema.superRefine((value, context) => {
    const message = context.issues.length === 0 && faultOf(value);
    if (message) context.addIssue({ code: 'custom', message });
  });

/** Only the first fault is shown, and the nearest word takes long to find for a list full of them. */
function oneOf(what: string, known: readonly string[]) {
  let fault: string | undefined;
  return checked(z.string(), (typed) => !known.includes(typed) && (fault ??= unknownWord(what, typed, known)));
}

/** A stranger's text reaches terminals, so it is one line without control characters. */
const text = (longest: number, ...blanks: string[]) =>
  checked(z.string().min(1).max(longest), (words) => {
    if (/[\p{Cc}\p{Zl}\p{Zp}\u202a-\u202e\u2066-\u2069]/u.test(words)) return 'must be one line of plain text';
    const unknown = Array.from(words.matchAll(BLANK), ([, key]) => key).find((key) => !blanks.includes(key));
    if (unknown) return unknownWord('blank', unknown, blanks);
    return words.includes('{effects}') && words !== '{effects}' && '"{effects}" must be a sentence by itself';
  });
const name = text(60);
const sentence = (...blanks: string[]) => text(300, ...blanks).optional();
const sentences = (...blanks: string[]) =>
  z
    .array(text(300, 'value', 'creature', 'effects', ...blanks))
    .max(8)
    .optional();

const duration = checked(z.string('must be a time such as "90m"'), (time) => {
  try {
    return void parseDuration(time);
  } catch (error) {
    return (error as Error).message;
  }
});
const feet = z.number().min(0).max(1_000_000);
const flag = z.boolean().optional();
const value = z.int().min(0).max(100);
const spellLevel = z.int().min(0).max(9);

/** Scenes spell the ids of sources, gear and the like as plain words; only a sense's may have capitals. */
const table = <Row extends z.ZodType>(row: Row, spelling: (id: string) => string = plainWord) =>
  checked(z.record(z.string(), row), (rows) => {
    const ids = Object.keys(rows);
    if (ids.length > LIMITS.packRows) return `has ${inFull(ids.length)} rows; the limit is ${LIMITS.packRows}`;
    const bad = ids.find(
      (id) => !/^[\p{L}\d][\p{L}\d-]{0,59}$/u.test(id) || id !== spelling(id) || id in Object.prototype,
    );
    return bad !== undefined && `${quote(bad)} cannot be an id; use small letters, digits and hyphens`;
  });

const scale = <Fields extends z.ZodRawShape>(fields: Fields) =>
  z.strictObject({
    countsDown: flag,
    levels: checked(
      z
        .array(
          z.strictObject({
            value: value.optional(),
            name: text(60, 'value'),
            color: customSourceSchema.shape.color,
            ...fields,
          }),
        )
        .min(2)
        .max(32),
      (levels) => {
        let last = -1;
        for (const { value: next = last + 1 } of levels as { value?: number }[]) {
          if (next <= last || next > 100 || (last < 0 && next > 0)) return 'must rise from the value 0 to 100 at most';
          last = next;
        }
        return false;
      },
    ),
  });

/** A pack's two scales. Less the GM's sentences, this is what players' screens are sent. */
export const scalesSchema = z.object({
  light: scale({ sight: value.optional(), means: sentences() }),
  sight: scale({
    effects: z
      .array(text(300, 'value', 'creature'))
      .max(8)
      .optional(),
    says: sentences('viewer', 'thing'),
    saysInTheDark: sentences('viewer', 'thing'),
    saysOfOwnCell: sentences('viewer', 'thing'),
    tellsPlayer: sentences(),
  }),
});
export type PackScales = z.output<typeof scalesSchema>;

const houseValue = checked(
  z.strictObject({ label: text(100), default: z.int(), min: z.int(), max: z.int(), unit: name }),
  (house) => (house.default < house.min || house.default > house.max) && 'needs a "default" from "min" to "max"',
);

/** The parts that the others refer to, and that are therefore checked first. */
const headSchema = scalesSchema.extend({
  houseValues: table(houseValue),
  lighting: z.object({ model: z.enum(['bright-and-dim', 'falloff', 'rooms']) }),
  fog: z.object({ effect: z.enum(['at-best', 'percent-left']) }),
  senses: z.record(z.string(), z.unknown()),
  traits: z.record(z.string(), z.unknown()),
  conditions: z.record(z.string(), z.unknown()),
  sources: z.record(z.string(), z.unknown()),
});

function packSchema(head: z.output<typeof headSchema>) {
  const { light, sight } = scalesOf(head);
  const [senseIds, conditionIds, sourceIds] = [head.senses, head.conditions, head.sources].map(Object.keys);

  /** A number, or the key of a house value that stands for one. */
  const figure = (min: number, max: number, words: string[] = []) =>
    checked(z.union([z.number(), z.string()], 'must be a number, or the key of a house value'), (given) => {
      const range = `from ${inFull(min)} to ${inFull(max)}`;
      if (typeof given === 'number') return (given < min || given > max) && `must be ${range}, not ${given}`;
      const keys = Object.keys(head.houseValues);
      if (!keys.includes(given))
        return !words.includes(given) && unknownWord('house value', given, [...keys, ...words]);
      const house = head.houseValues[given];
      return (house.min < min || house.max > max) && `must be ${range}, but ${quote(given)} may lie outside that`;
    });
  const valueOn = (on: Scale) =>
    figure(0, Math.max(on.worst, on.best), [...NAMED_VALUES.keys()]).refine(
      (given) => typeof given === 'string' || Number.isInteger(given),
      'must be a whole number',
    );
  const [lightValue, sightValue, range] = [valueOn(light), valueOn(sight), figure(0, 1_000_000)];
  const each = <const Key extends string, Value extends z.ZodType>(keys: readonly Key[], schema: Value) =>
    Object.fromEntries(keys.map((key) => [key, schema])) as Record<Key, Value>;
  const { length } = valuesOf(light);
  const byLight = z.array(sightValue).length(length, `needs ${length} values, one for each value of light`);

  const points = z.int().min(0).max(1000);
  const sights = valuesOf(sight).length;
  const bySight = z.array(points).length(sights, `needs ${sights} values, one for each value of sight`);

  const grades = z.strictObject({ bright: lightValue, dim: lightValue });
  const isDimBrighter = ({ bright, dim }: z.output<typeof grades>): string | false =>
    typeof bright === 'number' && typeof dim === 'number' && isBetter(light, dim, bright) && '"dim" outshines "bright"';
  const lighting = z.discriminatedUnion('model', [
    checked(
      grades.extend({
        model: z.literal('bright-and-dim'),
        addsToAmbient: flag,
        dimShare: z.number().min(0).max(1).optional(),
        faded: checked(grades, isDimBrighter).optional(),
        keenEyes: z
          .strictObject({
            senses: z.array(oneOf('sense', senseIds)),
            ...each(['brightTimes', 'dimTimes'], z.number().min(1).max(100)),
            says: sentence('viewer'),
          })
          .optional(),
      }),
      isDimBrighter,
    ),
    z.strictObject({
      model: z.literal('falloff'),
      addsToAmbient: flag,
      lossPerBand: z.int().min(10).max(100),
      dimOnly: figure(1, 100),
    }),
    z.strictObject({
      model: z.literal('rooms'),
      powerPerLevel: z.strictObject(each(SIZES, z.number().min(0.05).max(1000))),
      largestArea: z.strictObject(each(SIZES, figure(0, 1e9).optional())),
      powerByReach: z.array(z.strictObject({ feet: range, power: z.number().min(0).max(1000) })).max(32),
    }),
  ]);

  const sense = z.strictObject({
    name: name.optional(),
    ranged: flag,
    works: word(SENSE_WORKINGS).optional(),
    sees: z.union([sightValue, byLight], 'must be a value of sight, or a list of them').optional(),
    grey: flag,
    says: sentence(),
    lifts: z.array(oneOf('obstacle', [...OBSTACLES, ...conditionIds])).optional(),
    foiledBy: z.array(oneOf('condition', ['antimagic', ...conditionIds])).optional(),
    dazzled: sightValue.optional(),
    inBlockingDarkness: sightValue.optional(),
    failsInLight: lightValue.optional(),
    isGuest: flag,
  });
  const senses = z.strictObject(each(senseIds, z.literal(true).or(range).optional())).optional();

  const bands = checked(
    z
      .array(z.strictObject({ feet: feet.gt(0), value: value.max(Math.max(light.worst, light.best)) }))
      .min(1)
      .max(LIMITS.bands),
    (all) => {
      if (all.some((band, i) => i > 0 && band.feet <= all[i - 1].feet))
        return 'each must end farther out than the last';
      return (
        all.some((band, i) => i > 0 && isBetter(light, band.value, all[i - 1].value)) &&
        'must not grow brighter with distance'
      );
    },
  );
  const source = customSourceSchema.omit({ endless: true }).extend({
    name: name.optional(),
    group: word(['carried', 'fires', 'spells', 'magic-items']).optional(),
    kind: oneOf('source', sourceIds).optional(),
    bands: bands.optional(),
    duration: duration.optional(),
    durationTimes: figure(0, 1_000_000).optional(),
    fuel: word(['oil', 'units']).optional(),
    fuelPerHour: z.number().min(0).optional(),
    focus: z.literal(CONE_FOCUSES).optional(),
    mediumRadius: feet.gt(0).optional(),
    ...each(['hooded', 'darkWhenHooded', 'outlinesCarrier', 'durationIsOurs'], flag),
    behaviour: word(BEHAVIOURS).optional(),
  });
  const handling = z.strictObject({
    putOutCost: duration,
    drop: z
      .array(word(['breaks', 'spills', 'goes-out', 'stays-lit']))
      .min(1)
      .max(20),
  });

  return z.strictObject({
    $schema: text(300).optional(),
    id: checked(name, (id) => id in Object.prototype && `${quote(id)} cannot be an id`),
    name,
    extends: z.string().optional(),
    credit: text(300).optional(),
    light: checked(scalesSchema.shape.light, ({ levels }) => {
      const bad = levels.find((level) => level.sight !== undefined && !valuesOf(sight).includes(level.sight));
      return bad && `the level ${quote(bad.name)} gives the sight ${bad.sight}, which "sight" lacks`;
    }),
    sight: scalesSchema.shape.sight,
    ambient: z.strictObject(each(AMBIENTS, lightValue)),
    lighting,
    darkness: z.strictObject({
      opaque: z.boolean(),
      beatenBy: word(['higher-level', 'magic', 'nothing']),
      stopsLight: flag,
      blockingFrom: z.int().min(0).max(10).optional(),
    }),
    fog: z.discriminatedUnion('effect', [
      z.strictObject({ effect: z.literal('at-best'), ...each(DENSITIES, sightValue) }),
      z.strictObject({ effect: z.literal('percent-left'), ...each(DENSITIES, figure(0, 100)) }),
    ]),
    cover: z
      .strictObject({
        walls: z.strictObject(each(SIZES, z.strictObject({ low: sightValue, high: sightValue }).optional())),
        creatures: z.strictObject({ sameSize: sightValue, larger: sightValue }).optional(),
      })
      .optional(),
    hiding: z.strictObject({
      perception: name,
      stealth: name,
      tie: word(['hider', 'observer']),
      penalty: z.union([points, bySight], 'must be a number, or a list of them').optional(),
      least: z.int().min(0).max(1000).optional(),
      alwaysNoticedAt: sightValue.optional(),
      ...each(['saysUnnoticed', 'saysSensed', 'saysUnperceived'], sentence('viewer', 'creature')),
    }),
    senses: table(sense, (id) => id),
    traits: table(z.strictObject({ senses })),
    conditions: table(
      z.strictObject({
        name: name.optional(),
        effect: word(['blinds', 'hides', 'disguises']).optional(),
        endsInOutline: flag,
        ...each(['says', 'saysLifted', 'saysFoiled'], sentence('creature', 'condition', 'sense')),
      }),
    ),
    gear: table(
      z.strictObject({
        name: name.optional(),
        summary: sentence(),
        senses,
        atBest: sightValue.optional(),
        stopsGlare: flag,
        says: sentence(),
        saysCracked: sentence('creature'),
        lasts: duration.optional(),
        replaces: oneOf('source', sourceIds).optional(),
        refills: flag,
        isGuest: flag,
      }),
    ),
    potions: z.strictObject({ senses }),
    sources: table(source),
    handling: z.strictObject(each(sourceIds, handling.optional())).optional(),
    zones: table(
      z.strictObject({
        name: name.optional(),
        kind: word(ZONE_KINDS),
        radius: feet.gt(0),
        spellLevel: spellLevel.optional(),
        density: word(DENSITIES).optional(),
      }),
    ),
    ancestries: z
      .array(
        z.strictObject({
          name,
          size: word(SIZES).optional(),
          face: word(FACES).optional(),
          trait: oneOf('trait', Object.keys(head.traits)).optional(),
          senses: z.strictObject(each(senseIds, z.literal(true).or(feet).optional())).optional(),
        }),
      )
      .max(LIMITS.packRows),
    distance: word(DISTANCE_RULES).optional(),
    realTime: flag,
    houseValues: headSchema.shape.houseValues,
  });
}

/** A pack with all that it inherits. */
export type WholePack = z.output<ReturnType<typeof packSchema>>;
/** A number, the key of a house value or, on a scale, one of `NAMED_VALUES`. */
export type Figure = number | string;

/** The schema that a pack like this one must meet. */
export const schemaFor = (pack: WholePack): z.ZodType => packSchema(pack);

export const checkPack = (pack: unknown, place: string): WholePack =>
  checkShape(packSchema(checkShape(headSchema, pack, place)), pack, place);
