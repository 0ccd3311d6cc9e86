import { CanvasSource, ImageSource, type TextureSource } from 'pixi.js';
import type { Picture } from '../../scene/index.ts';

export interface PictureTexture {
  readonly source: TextureSource;
  readonly rect: Picture['rect'];
}

/** A picture that is painted bit by bit. `version` rises whenever the canvas changes. */
export interface Painting {
  readonly canvas: HTMLCanvasElement;
  readonly rect: Picture['rect'];
  readonly version: number;
}

/** Keeps a texture up with a painting. */
export class PaintingTexture {
  #held: { readonly painting: Painting; readonly source: TextureSource } | undefined;

  of(painting: Painting): PictureTexture {
    const held = this.#held;
    const isSameCanvas = held?.painting.canvas === painting.canvas;
    const source = isSameCanvas
      ? held.source
      : new CanvasSource({ resource: painting.canvas, autoGenerateMipmaps: true });
    if (!isSameCanvas) held?.source.unload();
    else if (held.painting.version !== painting.version) source.update();
    this.#held = { painting, source };
    return { source, rect: painting.rect };
  }
}

/** Decodes a picture's file, shrunk if need be so that neither side is longer than `maxSide`. */
export async function decodePicture(bytes: Uint8Array, maxSide: number): Promise<TextureSource> {
  let bitmap = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>]));
  if (Math.max(bitmap.width, bitmap.height) > maxSide) {
    const whole = bitmap;
    const [resizeWidth, resizeHeight] = [Math.min(whole.width, maxSide), Math.min(whole.height, maxSide)];
    bitmap = await createImageBitmap(whole, { resizeWidth, resizeHeight, resizeQuality: 'high' });
    whole.close();
  }
  return new ImageSource({ resource: bitmap, autoGenerateMipmaps: true });
}
