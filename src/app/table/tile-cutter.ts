import { intersection, isEmptyBox } from '../../geometry/index.ts';
import type { Box, Picture } from '../../scene/index.ts';
import { type Easel, TILE_CELLS, type TileCutter, type TileOrder } from '../../table/index.ts';
import { freshToken } from './tokens.ts';

/** The longest side of the picture that a phone is asked to hold, and the finest that a TV can show. */
const MOST_PIXELS = { side: 4096, cell: 128 };
const QUALITY = 0.85;

function contextOf(width: number, height: number): CanvasRenderingContext2D {
  const canvas = Object.assign(document.createElement('canvas'), { width, height });
  return canvas.getContext('2d', { willReadFrequently: true }) as CanvasRenderingContext2D;
}

function dataUrlOf(canvas: HTMLCanvasElement): string {
  // A browser that cannot write WebP gives a PNG.
  return canvas.toDataURL('image/webp', QUALITY);
}

/** The unknown is cut away before the picture is scaled, so that none of it can blend into what is sent. */
function cut(bitmap: ImageBitmap, rect: Picture['rect'], { pixelsPerCell }: Easel, { at, unknown }: TileOrder): string {
  const pixelX = (x: number): number => ((x - rect[0]) * bitmap.width) / rect[2];
  const pixelY = (y: number): number => ((y - rect[1]) * bitmap.height) / rect[3];
  const outward = ({ minX, minY, maxX, maxY }: Box): Box => ({
    minX: Math.floor(pixelX(minX) + 1e-6),
    minY: Math.floor(pixelY(minY) + 1e-6),
    maxX: Math.ceil(pixelX(maxX) - 1e-6),
    maxY: Math.ceil(pixelY(maxY) - 1e-6),
  });
  const [x, y] = at;
  const whole = { minX: 0, minY: 0, maxX: bitmap.width, maxY: bitmap.height };
  const crop = intersection(outward({ minX: x, minY: y, maxX: x + TILE_CELLS, maxY: y + TILE_CELLS }), whole);
  const tile = contextOf(TILE_CELLS * pixelsPerCell, TILE_CELLS * pixelsPerCell);
  if (isEmptyBox(crop)) return dataUrlOf(tile.canvas);

  const masked = contextOf(crop.maxX - crop.minX, crop.maxY - crop.minY);
  masked.translate(-crop.minX, -crop.minY);
  masked.drawImage(bitmap, 0, 0);
  for (const { minX, minY, maxX, maxY } of unknown.map(outward)) masked.clearRect(minX, minY, maxX - minX, maxY - minY);

  const [across, down] = [rect[2] / bitmap.width, rect[3] / bitmap.height].map((cells) => cells * pixelsPerCell);
  tile.imageSmoothingQuality = 'high';
  tile.setTransform(across, 0, 0, down, -pixelX(x) * across, -pixelY(y) * down);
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
  const fitting = Math.floor(MOST_PIXELS.side / Math.max(box.maxX - box.minX, box.maxY - box.minY));
  const pixelsPerCell = Math.max(1, Math.min(Math.round(bitmap.width / width), MOST_PIXELS.cell, fitting));
  const easel = { key: freshToken(), box, pixelsPerCell };
  return { easel, cut: (order) => nextTask().then(() => cut(bitmap, rect, easel, order)) };
}
