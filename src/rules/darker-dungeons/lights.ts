import type { Light, Settings, Size } from '../../scene/index.ts';
import { type RoomLighting, type SourceRules, TWENTIETHS } from '../ruleset.ts';
import { builtInFocus } from '../sources/beam.ts';
import { burnsUnder } from '../sources/burning.ts';
import { changesTo, glowOf, hasOwnReach, hoodOf, reachOf, sourceOf } from '../sources/form.ts';
import { BRIGHTEST, DARKEST, HANDLING, house, POWER_OF_SIZE, POWER_PER_LEVEL, ROWS } from './table.ts';

const SHARE_PAST_HOOD = { up: 1, down: 1 / 2, shut: 0 };
const LIGHT_SIZES = ['gargantuan', 'huge', 'large', 'medium', 'small'] as const;
const ROOM_SIZES = ['medium', 'large', 'huge'] as const;

/** A light's reach, with dim feet counting half, puts it in one of the text's six sizes. */
function powerOfReach(light: Light, settings: Settings): number {
  const { bright, dim } = reachOf(light, settings);
  const reach = (bright + dim / 2) / builtInFocus(light, settings);
  if (reach === 0) return 0;
  return POWER_OF_SIZE[LIGHT_SIZES.find((size) => reach >= house.get(`${size}-light`, settings)) ?? 'tiny'];
}

/** A light's power with its hood up. */
function powerOf(light: Light, settings: Settings): number {
  if (light.power !== undefined) return light.power;
  if (hasOwnReach(light)) return powerOfReach(light, settings);
  const row = ROWS.get(light.source) ?? ROWS.get(sourceOf(light.source, settings).kind);
  return changesTo(light.source, settings).power ?? row?.power ?? powerOfReach(light, settings);
}

function twentiethsOf(light: Light, settings: Settings): number {
  // Adding zero turns -0 into 0.
  return Math.round(powerOf(light, settings) * SHARE_PAST_HOOD[hoodOf(light, settings)] * TWENTIETHS) + 0;
}

function scaleOfArea(squareFeet: number, settings: Settings): Size {
  return ROOM_SIZES.find((size) => squareFeet <= house.get(`${size}-room`, settings)) ?? 'gargantuan';
}

export const lighting: RoomLighting = {
  model: 'rooms',
  power(light, settings) {
    if (!burnsUnder(light, settings, ROWS)) return null;
    return { ...glowOf(light, settings), pierces: 0, twentieths: twentiethsOf(light, settings) };
  },
  levelOf({ ambient, twentieths, scale: given, squareFeet }, settings) {
    const scale = given ?? scaleOfArea(squareFeet, settings);
    const powerPerLevel = POWER_PER_LEVEL[scale];
    const step = powerPerLevel * TWENTIETHS;
    const level = Math.min(Math.max(ambient + Math.floor(twentieths / step), DARKEST), BRIGHTEST);
    const powerToNext = level === BRIGHTEST ? null : ((level + 1 - ambient) * step - twentieths) / TWENTIETHS;
    return { level, scale, powerPerLevel, powerToNext };
  },
};

export const sources: SourceRules = {
  rows: ROWS,
  handling: HANDLING,
  fades: false,
  valuesOf: (light, settings) => ({ power: powerOf(light, settings) }),
  summary(light, settings) {
    const power = twentiethsOf(light, settings) / TWENTIETHS;
    return `${power < 0 ? '−' : '+'}${Math.abs(power)} light`;
  },
};
