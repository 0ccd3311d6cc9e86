import { intersection, isEmptyBox } from '../../geometry/index.ts';
import type { Box, Picture } from '../../scene/index.ts';
import { TILE_CELLS, type TileCutter, type TileOrder } from '../../table/index.ts';

const QUALITY = 0.85;

function contextOf(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
}

function dataUrlOf(canvas: HTMLCanvasElement): string {
  // A browser that cannot write WebP gives a PNG.
  return canvas.toDataURL('image/webp', QUALITY);
}

/** Leaves each pixel its luma, as the screen would draw it. */
function drain(context: CanvasRenderingContext2D, boxes: readonly Box[], bitmap: ImageBitmap): void {
  context.save();
  for (const { minX, minY, maxX, maxY } of boxes) context.rect(minX, minY, maxX - minX, maxY - minY);
  context.clip();
  context.globalCompositeOperation = 'saturation';
  context.fill();
  // That has made the picture's clear parts black.
  context.globalCompositeOperation = 'destination-in';
  context.drawImage(bitmap, 0, 0);
  context.restore();
}

/** What a player must not have goes before the picture is scaled, so that none of it can blend into what is sent. */
function cut(
  bitmap: ImageBitmap,
  rect: Picture['rect'],
  { at, unknown, grey }: TileOrder,
  pixelsPerCell: number,
): string {
  const pixelX = (x: number): number => ((at[0] + x - rect[0]) * bitmap.width) / rect[2];
  const pixelY = (y: number): number => ((at[1] + y - rect[1]) * bitmap.height) / rect[3];
  const outward = ({ minX, minY, maxX, maxY }: Box): Box => ({
    minX: Math.floor(pixelX(minX) + 1e-6),
    minY: Math.floor(pixelY(minY) + 1e-6),
    maxX: Math.ceil(pixelX(maxX) - 1e-6),
    maxY: Math.ceil(pixelY(maxY) - 1e-6),
  });
  const whole = { minX: 0, minY: 0, maxX: bitmap.width, maxY: bitmap.height };
  const crop = intersection(outward({ minX: 0, minY: 0, maxX: TILE_CELLS, maxY: TILE_CELLS }), whole);
  const tile = contextOf(TILE_CELLS * pixelsPerCell, TILE_CELLS * pixelsPerCell);
  if (isEmptyBox(crop)) return dataUrlOf(tile.canvas);

  const masked = contextOf(crop.maxX - crop.minX, crop.maxY - crop.minY);
  masked.translate(-crop.minX, -crop.minY);
  masked.drawImage(bitmap, 0, 0);
  drain(masked, grey.map(outward), bitmap);
  for (const { minX, minY, maxX, maxY } of unknown.map(outward)) masked.clearRect(minX, minY, maxX - minX, maxY - minY);

  const [across, down] = [rect[2] / bitmap.width, rect[3] / bitmap.height].map((cells) => cells * pixelsPerCell);
  tile.imageSmoothingQuality = 'high';
  tile.setTransform(across, 0, 0, down, -pixelX(0) * across, -pixelY(0) * down);
  tile.drawImage(masked.canvas, crop.minX, crop.minY);
  return dataUrlOf(tile.canvas);
}

/** Lets the page breathe. A timer would not do: in a tab behind the TV window, it fires once a second. */
function nextTask(): Promise<unknown> {
  const { port1, port2 } = new MessageChannel();
  port2.postMessage(null);
  return new Promise((resolve) => (port1.onmessage = resolve)).finally(() => port1.close());
}

/** Null for a picture that lies off the map, or that the browser cannot read. */
export async function tileCutter({ bytes, rect }: Picture, map: Box): Promise<TileCutter | null> {
  const [x, y, width, height] = rect;
  const covered = { minX: Math.floor(x), minY: Math.floor(y), maxX: Math.ceil(x + width), maxY: Math.ceil(y + height) };
  const box = intersection(covered, map);
  const bitmap = await createImageBitmap(new Blob([bytes as Uint8Array<ArrayBuffer>])).catch(() => null);
  if (!bitmap || isEmptyBox(box)) return null;
  return {
    box,
    pixelsPerCell: bitmap.width / width,
    cut: (order, pixelsPerCell) => nextTask().then(() => cut(bitmap, rect, order, pixelsPerCell)),
  };
}
