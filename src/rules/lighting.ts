// What a burning light gives, in each of the models that a pack can choose.
import { clamp } from '../geometry/index.ts';
import { type Light, type Size, SIZES } from '../scene/index.ts';
import type { PackFigures } from './pack.ts';
import { stepsOf, valueAtStep, worseOf } from './scale.ts';
import type { WholePack } from './schema.ts';
import { type LightKind, radiusAtSize, type Source, type Sources } from './sources.ts';
import { asLight, rounded } from './wording.ts';

/** In one unit of power. A room's power is added in whole twentieths, so that five candles make exactly 1. */
export const TWENTIETHS = 20;

export interface LightBand {
  /** From the light to the band's far edge. */
  readonly feet: number;
  /** The light value that it gives an unlit cell. */
  readonly value: number;
  /** That value's steps above the worst, so that higher is brighter in every ruleset. */
  readonly strength: number;
  /** As it stands in a sentence: "bright light", "second band". */
  readonly label: string;
}

/** Where a burning light's output goes: along lines, in bands, or to its whole room, as power. */
interface Spread {
  /** From near to far, none stronger than the one before. */
  readonly bands: readonly LightBand[];
  /** The cone's whole angle in degrees, or null for light all round. The light's own `cone` gives the direction. */
  readonly coneAngle: number | null;
  readonly throughWalls: boolean;
  /** It gives its first band to its carrier's cells, or else to its own cell, and to no others. */
  readonly ownSpaceOnly: boolean;
  /** What it adds to its room. It may be negative. */
  readonly twentieths: number;
}

export interface LightOutput extends LightKind, Spread {
  /** It beats magical darkness of a lower strength than this. */
  readonly pierces: number;
}

export type LightValues = Pick<Light, 'bright' | 'dim' | 'radius' | 'percent' | 'power'>;

export interface RoomFacts {
  readonly ambient: number;
  readonly twentieths: number;
  /** As the GM gave it; without it, the floor area decides. */
  readonly scale: Size | undefined;
  readonly squareFeet: number;
}

export interface RoomLevel {
  readonly level: number;
  readonly scale: Size;
  /** The power that one level takes at this scale. */
  readonly powerPerLevel: number;
  /** How much more power the next level needs, or null at the brightest. */
  readonly powerToNext: number | null;
}

export interface LightRules {
  /** The fields of a light or a scene, of those that only some models read, that make a difference. */
  readonly reads: readonly string[];
  /** Null for a light that gives nothing. */
  spreadOf(light: Light, keenEyes: boolean): Spread | null;
  valuesOf(light: Light): LightValues;
  /** What a light gives while it burns: "20 + 20 ft". */
  summaryOf(light: Light): string;
  /** Only where whole rooms are lit. */
  readonly roomLevel?: (room: RoomFacts) => RoomLevel;
}

type Model<Name> = Extract<WholePack['lighting'], { model: Name }>;

interface BrightAndDim {
  readonly bright: number;
  readonly dim: number;
}

/** Whether a light has feet of its own, as imported ones do. They then beat its source's row in every ruleset. */
const hasOwnReach = (light: LightValues): boolean => light.bright !== undefined || light.dim !== undefined;

/** Whether a light takes light away. That has a meaning only where lights add up. */
const absorbs = (light: Light, { changes, power = 0 }: Source): boolean =>
  !hasOwnReach(light) && light.radius === undefined && (light.power ?? changes.power ?? power) < 0;

/** A light's bright and dim feet, before its hood and its own focus. */
function reachOf(light: Light, source: Source): BrightAndDim {
  if (absorbs(light, source)) return { bright: 0, dim: 0 };
  const { mediumRadius, changes } = source;
  const growth = mediumRadius && light.size ? radiusAtSize(mediumRadius, light.size) / mediumRadius : 1;
  return {
    bright: light.bright ?? (changes.bright ?? source.bright) * growth,
    dim: light.dim ?? (changes.dim ?? source.dim) * growth,
  };
}

/** All that a lowered hood lets out. */
const underHood = ({ bright, dim }: BrightAndDim): BrightAndDim => ({ bright: 0, dim: Math.min(5, bright + dim) });

/** How many times its unfocused radius a light reaches. */
const focusOf = (light: Light, source: Source): number => light.cone?.focus ?? source.focus ?? 1;

/** How wide a focused cone is at the end of its range, as a share of the unfocused radius. */
const WIDTH_AT_FOCUS: Readonly<Record<number, number>> = { 1.5: 3 / 4, 2: 1 / 2, 3: 1 / 4, 4: 1 / 8, 5: 1 / 16 };
const angleOf = (widthPerLength: number): number => (2 * Math.atan(widthPerLength / 2) * 180) / Math.PI;
const angleAtFocus = (focus?: number): number | undefined => focus && angleOf(WIDTH_AT_FOCUS[focus] / focus);

function coneAngleOf({ cone }: Light, { changes, coneAngle, focus }: Source): number | null {
  const angle = angleAtFocus(cone?.focus) ?? cone?.angle ?? changes.coneAngle ?? coneAngle ?? angleAtFocus(focus);
  if (angle === undefined) return cone ? angleOf(1) : null;
  return angle === 360 ? null : angle;
}

function coneWords(light: Light, source: Source): string {
  const angle = coneAngleOf(light, source);
  return angle === null ? '' : `, ${rounded(angle)}° cone`;
}

function alongLines(light: Light, source: Source, bands: LightBand[], ownSpaceOnly = false): Spread | null {
  if (bands.length === 0) return null;
  const throughWalls = light.throughWalls ?? source.changes.throughWalls ?? source.throughWalls ?? false;
  const coneAngle = ownSpaceOnly ? null : coneAngleOf(light, source);
  return { bands, coneAngle, throughWalls, ownSpaceOnly, twentieths: 0 };
}

/** A light has a band of bright feet and one of dim feet beyond it, or else the bands that its source lists. */
function brightAndDim(model: Model<'bright-and-dim'>, figures: PackFigures, sources: Sources): LightRules {
  const scale = figures.scales.light;
  const gradeAt = (value: number): Omit<LightBand, 'feet'> => ({
    value,
    strength: stepsOf(scale, value),
    label: asLight(scale.label(value)),
  });
  const [fresh, faded] = [model, model.faded ?? model].map((grades) => {
    const bright = figures.of(grades.bright, scale);
    return [gradeAt(bright), gradeAt(worseOf(scale, bright, figures.of(grades.dim, scale)))];
  });

  function shownReach(light: Light, source: Source): BrightAndDim {
    const hood = sources.hoodOf(light);
    const gain = hood === 'shut' ? 0 : focusOf(light, source) / (source.focus ?? 1);
    const { bright, dim } = reachOf(light, source);
    const focused = { bright: bright * gain, dim: dim * gain };
    return hood === 'down' ? underHood(focused) : focused;
  }

  /** From near to far, each with its own width. */
  function ringsOf(light: Light, source: Source): LightBand[] {
    const { bright, dim } = shownReach(light, source);
    if (!source.bands || hasOwnReach(light) || hasOwnReach(source.changes) || sources.hoodOf(light) !== 'up') {
      const [inner, outer] = light.faded ? faded : fresh;
      return [
        { feet: bright, ...inner },
        { feet: dim * (model.dimShare ?? 1), ...outer },
      ];
    }
    const loss = Number(light.faded === true && model.faded !== undefined);
    return source.bands.map(({ feet, value }, index, all) => ({
      feet: (feet - (all[index - 1]?.feet ?? 0)) * (bright / source.bright),
      ...gradeAt(valueAtStep(scale, Math.max(0, stepsOf(scale, value) - loss))),
    }));
  }

  return {
    reads: ['cone', 'throughWalls', ...(model.faded ? ['faded'] : [])],
    spreadOf(light, keenEyes) {
      const source = sources.get(light.source);
      const { brightTimes = 1, dimTimes = 1 } = (keenEyes && model.keenEyes) || {};
      const bands: LightBand[] = [];
      let feet = 0;
      ringsOf(light, source).forEach((ring, index) => {
        feet += ring.feet * (index === 0 ? brightTimes : dimTimes);
        if (ring.feet === 0 || ring.strength === 0) return;
        if (bands.at(-1)?.value === ring.value) bands.pop();
        bands.push({ ...ring, feet });
      });
      return alongLines(light, source, bands);
    },
    valuesOf: (light) => reachOf(light, sources.get(light.source)),
    summaryOf(light) {
      const source = sources.get(light.source);
      const rings = ringsOf(light, source);
      const widths = rings.map(({ feet }) => feet);
      const reach = widths.reduce((sum, feet) => sum + feet);
      const shown = rings.every(({ value }) => value === rings[0].value) ? [reach] : widths;
      return reach === 0 ? 'no light' : `${shown.map(rounded).join(' + ')} ft${coneWords(light, source)}`;
    },
  };
}

const ORDINALS = ['first', 'second', 'third', 'fourth', 'fifth', 'sixth', 'seventh', 'eighth', 'ninth', 'tenth'];
const NO_RADIUS = { radius: 0, percent: 0 };

/** A light has a percentage within its radius, and less in each further band of that width. */
function falloff({ lossPerBand, dimOnly }: Model<'falloff'>, figures: PackFigures, sources: Sources): LightRules {
  const scale = figures.scales.light;
  const bandCount = (percent: number): number => Math.ceil(percent / lossPerBand);

  /** The bright feet become the radius, which grows if the bands would end short of the dim feet. */
  function fromReach({ bright, dim }: BrightAndDim): typeof NO_RADIUS {
    if (bright + dim === 0) return NO_RADIUS;
    const percent = bright > 0 ? 100 : figures.of(dimOnly);
    return { radius: Math.max(bright, (bright + dim) / bandCount(percent)), percent };
  }

  function valuesOf(light: Light): typeof NO_RADIUS {
    const source = sources.get(light.source);
    if (absorbs(light, source)) return NO_RADIUS;
    const { changes } = source;
    const row: LightValues = hasOwnReach(light) ? {} : source;
    const neutral = fromReach(reachOf(light, source));
    const stated = hasOwnReach(light) ? undefined : (changes.radius ?? row.radius);
    const size = (source.mediumRadius && light.size) || 'medium';
    const radius = stated === undefined ? neutral.radius / (source.focus ?? 1) : radiusAtSize(stated, size);
    const percent = row.percent ?? (row.radius !== undefined || neutral === NO_RADIUS ? 100 : neutral.percent);
    return { radius: light.radius ?? radius, percent: light.percent ?? changes.percent ?? percent };
  }

  /** With its hood, and with the range of a focused light in place of its radius. */
  function shownValues(light: Light, source: Source): typeof NO_RADIUS {
    const hood = sources.hoodOf(light);
    const { radius, percent } = valuesOf(light);
    // Only what clings to its bearer can shine without a radius.
    if (hood === 'shut' || (radius === 0 && !source.outlinesCarrier)) return NO_RADIUS;
    if (hood === 'up') return { radius: radius * focusOf(light, source), percent };
    const hooded = fromReach(underHood({ bright: radius, dim: radius }));
    return { radius: hooded.radius, percent: Math.min(percent, hooded.percent) };
  }

  return {
    reads: ['cone', 'throughWalls'],
    spreadOf(light) {
      const source = sources.get(light.source);
      const { radius, percent } = shownValues(light, source);
      const bands = ORDINALS.slice(0, bandCount(percent)).map((ordinal, index): LightBand => {
        const strength = Math.ceil(((percent - lossPerBand * index) * stepsOf(scale, scale.best)) / 100);
        return { feet: radius * (index + 1), value: valueAtStep(scale, strength), strength, label: `${ordinal} band` };
      });
      return alongLines(light, source, radius === 0 ? bands.slice(0, 1) : bands, radius === 0);
    },
    valuesOf,
    summaryOf(light) {
      const source = sources.get(light.source);
      const { radius, percent } = shownValues(light, source);
      if (percent === 0) return 'no light';
      const strength = `${percent}%${sources.kindOf(light).magical ? ' M' : ''}`;
      if (radius === 0) return `${strength}, its target only`;
      const upkeep = source.fuelPerHour ? `, ${source.fuelPerHour} fuel an hour` : '';
      return `${strength}, ${rounded(radius)} ft a band${coneWords(light, source)}${upkeep}`;
    },
  };
}

const SHARE_PAST_HOOD = { up: 1, down: 1 / 2, shut: 0 };

/** Lights add up, and a whole room has one level. */
function rooms(model: Model<'rooms'>, figures: PackFigures, sources: Sources): LightRules {
  const scale = figures.scales.light;

  /** With its hood up. Where no row gives it, the light's reach does, with dim feet counting half. */
  function powerOf(light: Light): number {
    const source = sources.get(light.source);
    const ofRow = source.changes.power ?? source.power ?? sources.get(source.kind).power;
    const stated = light.power ?? (hasOwnReach(light) ? undefined : ofRow);
    if (stated !== undefined) return stated;
    const { bright, dim } = reachOf(light, source);
    const reach = (bright + dim / 2) / (source.focus ?? 1);
    return reach === 0 ? 0 : (model.powerByReach.findLast(({ feet }) => reach >= figures.of(feet))?.power ?? 0);
  }

  // Adding zero turns -0 into 0.
  const twentiethsOf = (light: Light): number =>
    Math.round(powerOf(light) * SHARE_PAST_HOOD[sources.hoodOf(light)] * TWENTIETHS) + 0;

  return {
    reads: ['roomScale'],
    spreadOf: (light) => ({
      bands: [],
      coneAngle: null,
      throughWalls: false,
      ownSpaceOnly: false,
      twentieths: twentiethsOf(light),
    }),
    valuesOf: (light) => ({ power: powerOf(light) }),
    summaryOf(light) {
      const power = twentiethsOf(light) / TWENTIETHS;
      return `${power < 0 ? '−' : '+'}${Math.abs(power)} light`;
    },
    roomLevel({ ambient, twentieths, scale: given, squareFeet }) {
      const size =
        given ?? SIZES.find((each) => squareFeet <= figures.of(model.largestArea[each] ?? -1)) ?? 'gargantuan';
      const powerPerLevel = model.powerPerLevel[size];
      const step = Math.round(powerPerLevel * TWENTIETHS);
      const [unlit, top] = [stepsOf(scale, ambient), stepsOf(scale, scale.best)];
      const steps = clamp(unlit + Math.floor(twentieths / step), 0, top);
      const powerToNext = steps === top ? null : ((steps + 1 - unlit) * step - twentieths) / TWENTIETHS;
      return { level: valueAtStep(scale, steps), scale: size, powerPerLevel, powerToNext };
    },
  };
}

export function lightingOf(figures: PackFigures, sources: Sources): LightRules {
  const { lighting } = figures.pack;
  if (lighting.model === 'rooms') return rooms(lighting, figures, sources);
  return lighting.model === 'falloff' ? falloff(lighting, figures, sources) : brightAndDim(lighting, figures, sources);
}
