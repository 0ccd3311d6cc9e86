// What a drawing needs of each cell, besides its light: for the GM and for players alike.
import { areaOf, fillBox, indexIn, intersection } from '../geometry/index.ts';
import { upwardOf } from '../rules/index.ts';
import { type Box, type Creature, DEFAULT_DENSITY, DENSITIES, usualGroundCode } from '../scene/index.ts';
import type { World } from './world.ts';
import { hasDarkness } from './zones/zone-map.ts';

export const NO_TINT = 0xffffff;

/** What a cell's light is drawn from: the lights' shapes, or its own value, as it is in magical darkness too. */
export const SHADING = { shapes: 0, value: 1, darkness: 2 } as const;

/** A look is four figures in one number. `fog` and `ground` count from 1, and are 0 for none. */
export const lookOf = (ambient: number, shading: number, fog: number, ground: number): number =>
  ambient | (shading << 7) | (fog << 9) | (ground << 11);
/** The light value that the cell would have without the lights' bands. */
export const ambientIn = (look: number): number => look & 127;
export const shadingIn = (look: number): number => (look >> 7) & 3;
export const fogIn = (look: number): number => (look >> 9) & 3;
export const groundIn = (look: number): number => (look >> 11) & 7;

/** A player's look has a fifth figure: what ends the view on a side of the cell, if that is no wall or plain dark. */
export const BANK = { none: 0, fog: 1, darkness: 2 } as const;
export const bankIn = (look: number): number => look >> 14;
export const withBank = (look: number, bank: number): number => (look & 0x3fff) | (bank << 14);

/** Row by row in a box. */
export interface Looks {
  readonly looks: Uint16Array;
  /** The colour of the strongest light, as 0xrrggbb. */
  readonly tints: Int32Array;
}

const NONE: ReadonlySet<string> = new Set();

function fogOver({ zones }: World, box: Box): Uint8Array {
  const fog = new Uint8Array(areaOf(box));
  const fogs = zones.within(box).filter(({ zone }) => zone.kind === 'fog');
  DENSITIES.forEach((density, index) => {
    for (const { zone, parts } of fogs) {
      if ((zone.density ?? DEFAULT_DENSITY) !== density) continue;
      for (const part of parts) {
        const { minX, minY, maxX, maxY } = intersection(part, box);
        const local = { minX: minX - box.minX, minY: minY - box.minY, maxX: maxX - box.minX, maxY: maxY - box.minY };
        fillBox(fog, box.maxX - box.minX, local, index + 1);
      }
    }
  });
  return fog;
}

/**
 * The looks of a box on the map, or one look for all of it where no cell differs or has a tint. The lights with the
 * `unshaped` ids are not drawn as shapes, and show only in the cells whose value they raise.
 */
export function looksIn(world: World, box: Box, viewer?: Creature, unshaped = NONE): Looks | number {
  const { scene, rules, zones, reach, width } = world;
  const map = world.light(box, viewer);
  const emitters = map.emitters.reaching(box);
  const ambients = map.ambientOver(box);
  const [{ ground }, usual] = [scene, usualGroundCode(scene)];
  const isEven = typeof ambients === 'number';
  if (isEven && emitters.length === 0 && !ground && zones.within(box).length === 0) {
    return lookOf(ambients, SHADING.shapes, 0, usual);
  }

  // A strength and a colour in one number, so that the greatest wins.
  const [tints, others] = [new Int32Array(areaOf(box)), unshaped.size > 0 ? new Int32Array(areaOf(box)) : null];
  const [{ data }, upward] = [map, upwardOf(rules.light)];
  for (const emitter of emitters) {
    const { bands, color } = emitter.output;
    const [rgb, strongest] = [
      Number.parseInt(color.slice(1), 16),
      others && unshaped.has(emitter.light.id) ? others : tints,
    ];
    emitter.falloff.forEachStretch(reach.within(emitter, box), emitter.at, (y, x0, x1, band) => {
      const { value, strength } = bands[band];
      const tint = (strength << 24) | rgb;
      for (let at = y * width + x0, end = y * width + x1, cell = indexIn(box, x0, y) | 0; at < end; at++, cell++) {
        // A cell that looks darker than this light would make it does not show the light.
        if ((value - data[at]) * upward <= 0 && tint > strongest[cell]) strongest[cell] = tint;
      }
    });
  }

  const [looks, fog, { magic }] = [new Uint16Array(areaOf(box)), fogOver(world, box), zones];
  for (let y = box.minY | 0, cell = 0; y < box.maxY; y++) {
    for (let at = (y * width + box.minX) | 0, end = y * width + box.maxX; at < end; at++, cell++) {
      const isDark = magic !== null && hasDarkness(magic[at]);
      const ambient = isDark ? rules.light.worst : isEven ? ambients : ambients[cell];
      const isRaised =
        others !== null && others[cell] > tints[cell] && rules.combine(ambient, tints[cell] >> 24) !== data[at];
      const shading = isDark ? SHADING.darkness : isRaised ? SHADING.value : SHADING.shapes;
      looks[cell] = lookOf(ambient, shading, fog[cell], ground?.[at] || usual);
      tints[cell] = ((isRaised ? others[cell] : tints[cell]) || NO_TINT) & NO_TINT;
    }
  }
  return { looks, tints };
}
