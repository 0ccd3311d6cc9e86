// Two-valued pictures, and the measures of shape that tracing needs.
import type { Box } from '../../scene/index.ts';

/** 1 or 0 for each pixel, row by row. */
export interface Mask {
  readonly width: number;
  readonly height: number;
  readonly data: Uint8Array;
}

/** Depths are whole numbers: this many to a pixel, and `SLANT` to a diagonal step. */
export const DEPTH_UNIT = 5;
const SLANT = 7;
const FAR = 60_000;

/** For each pixel of a value, how far it is to one of the other. What lies beyond the picture's edge does not count. */
export function depthsOf({ width, height, data }: Mask, value = 1): Uint16Array {
  const depths = new Uint16Array(data.length);
  for (let y = 0, at = 0; y < height; y++) {
    for (let x = 0; x < width; x++, at++) {
      if (data[at] !== value) continue;
      let depth = x > 0 ? depths[at - 1] + DEPTH_UNIT : FAR;
      if (y > 0) {
        depth = Math.min(depth, depths[at - width] + DEPTH_UNIT);
        if (x > 0) depth = Math.min(depth, depths[at - width - 1] + SLANT);
        if (x < width - 1) depth = Math.min(depth, depths[at - width + 1] + SLANT);
      }
      depths[at] = Math.min(depth, FAR);
    }
  }
  for (let y = height - 1, at = data.length - 1; y >= 0; y--) {
    for (let x = width - 1; x >= 0; x--, at--) {
      let depth = depths[at];
      if (depth === 0) continue;
      if (x < width - 1) depth = Math.min(depth, depths[at + 1] + DEPTH_UNIT);
      if (y < height - 1) {
        depth = Math.min(depth, depths[at + width] + DEPTH_UNIT);
        if (x > 0) depth = Math.min(depth, depths[at + width - 1] + SLANT);
        if (x < width - 1) depth = Math.min(depth, depths[at + width + 1] + SLANT);
      }
      depths[at] = depth;
    }
  }
  return depths;
}

/** A mask with `value` wherever the depth is more than some pixels. */
export function deeperThan({ width, height }: Mask, depths: Uint16Array, pixels: number, value = 1): Mask {
  const data = new Uint8Array(depths.length);
  const least = pixels * DEPTH_UNIT;
  for (let at = 0; at < data.length; at++) data[at] = depths[at] > least ? value : 1 - value;
  return { width, height, data };
}

export const dilated = (mask: Mask, pixels: number): Mask =>
  pixels < 1 ? mask : deeperThan(mask, depthsOf(mask, 0), pixels, 0);

export const eroded = (mask: Mask, pixels: number): Mask => deeperThan(mask, depthsOf(mask), pixels);

/** Pixels of one value that hang together. */
export interface PixelPatch extends Box {
  readonly pixels: Int32Array;
}

export const sideOf = ({ minX, minY, maxX, maxY }: PixelPatch): number => Math.max(maxX - minX, maxY - minY);

/** Ones hang together by their corners too and zeros only by their sides, so that the two never cross. */
export function patchesOf({ width, height, data }: Mask, value = 1): PixelPatch[] {
  const left = data.slice();
  const queue = new Int32Array(data.length);
  const patches: PixelPatch[] = [];
  let end = 0;
  for (let first = left.indexOf(value); first >= 0; first = left.indexOf(value, first)) {
    const start = end;
    let [minX, minY, maxX, maxY] = [width, height, 0, 0];
    queue[end++] = first;
    left[first] = 2;
    for (let next = start; next < end; next++) {
      const y = Math.floor(queue[next] / width);
      const x = queue[next] - y * width;
      if (x < minX) minX = x;
      if (x >= maxX) maxX = x + 1;
      if (y < minY) minY = y;
      if (y >= maxY) maxY = y + 1;
      for (let nearY = y > 0 ? y - 1 : y; nearY <= y + 1 && nearY < height; nearY++) {
        for (let nearX = x > 0 ? x - 1 : x; nearX <= x + 1 && nearX < width; nearX++) {
          const near = nearY * width + nearX;
          if (left[near] !== value || (value === 0 && nearX !== x && nearY !== y)) continue;
          left[near] = 2;
          queue[end++] = near;
        }
      }
    }
    patches.push({ pixels: queue.subarray(start, end), minX, minY, maxX, maxY });
  }
  return patches;
}

export function fillPatch({ data }: Mask, { pixels }: PixelPatch, value: number): void {
  for (let at = 0; at < pixels.length; at++) data[pixels[at]] = value;
}

/** The pixels within a distance of one. */
export function pixelsAround(
  { width, height }: Pick<Mask, 'width' | 'height'>,
  centre: number,
  radius: number,
): number[] {
  const [x, y, reach] = [centre % width, Math.floor(centre / width), Math.floor(radius)];
  const pixels: number[] = [];
  for (let nearY = Math.max(0, y - reach); nearY <= Math.min(height - 1, y + reach); nearY++) {
    for (let nearX = Math.max(0, x - reach); nearX <= Math.min(width - 1, x + reach); nearX++) {
      if ((nearX - x) ** 2 + (nearY - y) ** 2 <= radius ** 2) pixels.push(nearY * width + nearX);
    }
  }
  return pixels;
}
