import { ImageSource, type TextureSource } from 'pixi.js';
import type { Picture } from '../../scene/index.ts';

export interface PictureTexture {
  readonly source: TextureSource;
  readonly rect: Picture['rect'];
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
