import { intersection, rectOfBox } from '../geometry/index.ts';
import type { Box } from '../scene/index.ts';

/** A part of the map's picture, and the cells that it covers. */
export interface PicturePatch {
  readonly image: ImageBitmap;
  readonly box: Box;
}

/** Where the artwork comes from: a file on the GM's page, or tiles on a player's. */
export interface PictureSource {
  /** The cells that it covers. */
  readonly box: Box;
  /** Rises whenever it changes. */
  readonly version: number;
  /** The picture over a part of `box`, at this scale or as fine as it is. The image is the caller's to close. */
  patch(box: Box, pixelsPerCell: number): Promise<PicturePatch>;
}

interface PixelSize {
  readonly width: number;
  readonly height: number;
}

/** For a patch of an image that lies over the cells of `whole`: the pixels to take, their size once scaled, and their cells. */
export function planPatch(
  { width, height }: PixelSize,
  whole: Box,
  box: Box,
  pixelsPerCell: number,
): { readonly pixels: Box; readonly scaling: ImageBitmapOptions; readonly box: Box } {
  const [x, y, wide, high] = rectOfBox(whole);
  const [across, down] = [width / wide, height / high];
  const pixels = intersection(
    {
      minX: Math.floor((box.minX - x) * across),
      minY: Math.floor((box.minY - y) * down),
      maxX: Math.ceil((box.maxX - x) * across),
      maxY: Math.ceil((box.maxY - y) * down),
    },
    { minX: 0, minY: 0, maxX: width, maxY: height },
  );
  const { minX, minY, maxX, maxY } = pixels;
  return {
    pixels,
    scaling: {
      resizeWidth: Math.ceil((maxX - minX) * Math.min(1, pixelsPerCell / across)),
      resizeHeight: Math.ceil((maxY - minY) * Math.min(1, pixelsPerCell / down)),
      resizeQuality: 'medium',
    },
    box: { minX: x + minX / across, minY: y + minY / down, maxX: x + maxX / across, maxY: y + maxY / down },
  };
}
