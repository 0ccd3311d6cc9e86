import type { Container, Renderer } from 'pixi.js';
import type { Framing } from './cells/index.ts';
import type { PictureTexture } from './field/picture-texture.ts';

/** How a map is to be drawn this time. */
export interface Pass {
  readonly framing: Framing;
  /** Device pixels to a pixel of the framing. */
  readonly resolution: number;
  readonly grid: boolean;
  readonly picture: PictureTexture | null;
}

/** Something that a `Surface` can draw. */
export interface Drawing {
  readonly root: Container;
  /** Brings `root` up to date, doing only the work that a change calls for. */
  prepare(renderer: Renderer, pass: Pass): void;
  destroy(): void;
}
