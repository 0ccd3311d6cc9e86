// What a player must not have goes before the picture is scaled or encoded, so that none of it can blend into a tile.
import { encode } from 'fast-png';
import { base64Pieces } from '../../../formats/index.ts';
import { intersection, isEmptyBox, rectOfBox } from '../../../geometry/index.ts';
import type { Box, Picture } from '../../../scene/index.ts';
import { TILE_CELLS, type TileOrder } from '../../../table/index.ts';
import { contextOf, free, type PyramidLevel } from './pyramid.ts';

const QUALITY = 0.8;
/** The side of the blocks in which a JPEG keeps its colour. */
const BLOCK = 16;
/** A PNG's palette in which each value is its own opacity. */
const OPACITIES = Array.from({ length: 256 }, (_, alpha) => [0, 0, 0, alpha]);

type Context = OffscreenCanvasRenderingContext2D;

/** Leaves each pixel its luma, as the screen would draw it. */
function drain(context: Context, boxes: readonly Box[]): void {
  const { canvas } = context;
  const before = contextOf(canvas.width, canvas.height);
  before.drawImage(canvas, 0, 0);
  context.save();
  for (const box of boxes) context.rect(...rectOfBox(box));
  context.clip();
  context.globalCompositeOperation = 'saturation';
  context.fill();
  // That has made the picture's clear parts black.
  context.globalCompositeOperation = 'destination-in';
  context.resetTransform();
  context.drawImage(before.canvas, 0, 0);
  context.restore();
  free(before.canvas);
}

/** Null if all of it is opaque. */
function maskOf(tile: Context): Uint8Array | null {
  const { width, height, data: rgba } = tile.getImageData(0, 0, tile.canvas.width, tile.canvas.height);
  const data = new Uint8Array(width * height);
  for (let at = 0; at < data.length; at++) data[at] = rgba[4 * at + 3];
  return data.some((alpha) => alpha < 255) ? encode({ width, height, data, channels: 1, palette: OPACITIES }) : null;
}

/** Fills what is clear in each block with the mean of the rest. Black would ring into the edge, and cost bytes. */
function fillBlocks(tile: Context): void {
  const [side, blocks] = [tile.canvas.width, Math.ceil(tile.canvas.width / BLOCK)];
  const small = contextOf(blocks, blocks);
  small.imageSmoothingQuality = 'high';
  small.drawImage(tile.canvas, 0, 0, side / BLOCK, side / BLOCK);
  const means = small.getImageData(0, 0, blocks, blocks);
  for (let at = 3; at < means.data.length; at += 4) means.data[at] = 255;
  small.putImageData(means, 0, 0);
  tile.resetTransform();
  tile.imageSmoothingEnabled = false;
  tile.globalCompositeOperation = 'destination-over';
  tile.drawImage(small.canvas, 0, 0, blocks * BLOCK, blocks * BLOCK);
}

/** `TileCutter.cut`, from the finest level. Not every browser writes WebP, so it is a JPEG and a mask. */
export async function cutTile(
  level: PyramidLevel,
  rect: Picture['rect'],
  { at, unknown, grey }: TileOrder,
  pixelsPerCell: number,
): Promise<string> {
  const pixelX = (x: number): number => ((at[0] + x - rect[0]) * level.width) / rect[2];
  const pixelY = (y: number): number => ((at[1] + y - rect[1]) * level.height) / rect[3];
  const outward = ({ minX, minY, maxX, maxY }: Box): Box => ({
    minX: Math.floor(pixelX(minX) + 1e-6),
    minY: Math.floor(pixelY(minY) + 1e-6),
    maxX: Math.ceil(pixelX(maxX) - 1e-6),
    maxY: Math.ceil(pixelY(maxY) - 1e-6),
  });
  const whole = { minX: 0, minY: 0, maxX: level.width, maxY: level.height };
  const crop = intersection(outward({ minX: 0, minY: 0, maxX: TILE_CELLS, maxY: TILE_CELLS }), whole);
  const tile = contextOf(TILE_CELLS * pixelsPerCell, TILE_CELLS * pixelsPerCell);
  if (!isEmptyBox(crop)) {
    const masked = (await level.crop(crop)).getContext('2d') as Context;
    masked.translate(-crop.minX, -crop.minY);
    if (grey.length > 0) drain(masked, grey.map(outward));
    for (const box of unknown) masked.clearRect(...rectOfBox(outward(box)));
    const [across, down] = [rect[2] / level.width, rect[3] / level.height].map((cells) => cells * pixelsPerCell);
    tile.imageSmoothingQuality = 'high';
    tile.setTransform(across, 0, 0, down, -pixelX(0) * across, -pixelY(0) * down);
    tile.drawImage(masked.canvas, crop.minX, crop.minY);
    free(masked.canvas);
  }
  const mask = maskOf(tile);
  if (mask) fillBlocks(tile);
  const jpeg = await (await tile.canvas.convertToBlob({ type: 'image/jpeg', quality: QUALITY })).arrayBuffer();
  free(tile.canvas);
  return [new Uint8Array(jpeg), ...(mask ? [mask] : [])].map((file) => [...base64Pieces(file)].join('')).join(' ');
}
