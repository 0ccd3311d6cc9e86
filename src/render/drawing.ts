import type { Container, Renderer } from 'pixi.js';
import { clamp } from '../geometry/index.ts';
import type { Box, Point } from '../scene/index.ts';
import type { Framing, Style } from './cells/index.ts';
import type { PictureTexture } from './field/picture-texture.ts';

/** What an overlay hides of the map. */
export interface Cover {
  readonly at: Point;
  /** Counted from that point. */
  readonly pixels: Box;
  readonly text?: string;
}

export const keyOfCovers = ({ covers = [] }: Pass): string =>
  String([...new Set(covers.map(({ at, pixels }) => String([at, pixels.minX, pixels.minY])))].sort());

/** How a map is to be drawn this time. */
export interface Pass {
  readonly framing: Framing;
  /** Device pixels to a pixel of the framing. */
  readonly resolution: number;
  readonly grid: boolean;
  readonly picture: PictureTexture | null;
  /** The time, for what moves. Null while nothing may. */
  readonly seconds: number | null;
  /** Of the GM's map: with every wall as a line, as it is played on, or with nothing that players should not have. */
  readonly marks: 'plan' | 'play' | 'public';
  /** The doors' handles and tools' labels that will be drawn over the map, which its own labels keep clear of. */
  readonly covers?: readonly Cover[];
}

const GRID_FADES_IN = { from: 6, to: 18 };

export const gridStrengthOf = ({ grid, framing }: Pass): number =>
  grid ? clamp((framing.scale - GRID_FADES_IN.from) / (GRID_FADES_IN.to - GRID_FADES_IN.from), 0, 1) : 0;

/** Something that a `GlCanvas` can draw. */
export interface Drawing {
  readonly root: Container;
  /** Brings `root` up to date, doing only the work that a change calls for. */
  prepare(renderer: Renderer, pass: Pass): void;
  destroy(): void;
}

/** What would change in the last drawing, if time went on. */
export type Motion = 'still' | 'flickering' | 'gliding';

export interface MapDrawing extends Drawing {
  readonly style: Style;
  readonly motion: Motion;
}
