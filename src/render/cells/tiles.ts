import { grown, intersection, isEmptyBox } from '../../geometry/index.ts';
import type { Box } from '../../scene/index.ts';
import { keyOfBox } from './framing.ts';

export const TILE_TEXELS = 256;

/** A tile repeats one texel of each neighbour, so that light can be blended across their seam. */
const TILE_SPAN = TILE_TEXELS - 2;

/** A square of the map in one texture. Far out, a texel stands for `stride` cells a side and holds the first of them. */
export interface Tile {
  readonly key: string;
  readonly stride: number;
  /** The cell of its first texel. */
  readonly x: number;
  readonly y: number;
  /** The cells that it draws. */
  readonly box: Box;
}

/** New bytes for a rectangle of a tile's texels, row by row. */
export interface TileUpdate {
  readonly key: string;
  readonly texels: Box;
  readonly bytes: Uint8Array;
}

/** The tiles that draw the part of `bounds` that lies in `region`. */
export function tilesIn(region: Box, bounds: Box, stride: number): Tile[] {
  const wanted = intersection(region, bounds);
  if (isEmptyBox(wanted)) return [];
  const side = TILE_SPAN * stride;
  const tiles: Tile[] = [];
  for (let minY = Math.floor(wanted.minY / side) * side; minY < wanted.maxY; minY += side) {
    for (let minX = Math.floor(wanted.minX / side) * side; minX < wanted.maxX; minX += side) {
      const box = intersection({ minX, minY, maxX: minX + side, maxY: minY + side }, bounds);
      tiles.push({ key: `${keyOfBox(box)}/${stride}`, stride, x: minX - stride, y: minY - stride, box });
    }
  }
  return tiles;
}

/** The cells that a tile's texels may hold. */
export const reachOf = (tile: Tile): Box => grown(tile.box, tile.stride);

/** Writes a texel's bytes for the cell (x, y), starting at `offset`. */
export type WriteTexel = (bytes: Uint8Array, offset: number, x: number, y: number) => void;

/** The update that brings a tile up to date within a box of cells. */
export function cutUpdate(tile: Tile, cells: Box, bytesPerTexel: number, write: WriteTexel): TileUpdate {
  const { minX, minY, maxX, maxY } = intersection(cells, reachOf(tile));
  const column = (x: number): number => Math.min(Math.ceil((x - tile.x) / tile.stride), TILE_TEXELS);
  const row = (y: number): number => Math.min(Math.ceil((y - tile.y) / tile.stride), TILE_TEXELS);
  const texels = { minX: column(minX), minY: row(minY), maxX: column(maxX), maxY: row(maxY) };
  const bytes = new Uint8Array((texels.maxX - texels.minX) * (texels.maxY - texels.minY) * bytesPerTexel);
  let offset = 0;
  for (let j = texels.minY; j < texels.maxY; j++) {
    for (let i = texels.minX; i < texels.maxX; i++, offset += bytesPerTexel) {
      write(bytes, offset, tile.x + i * tile.stride, tile.y + j * tile.stride);
    }
  }
  return { key: tile.key, texels, bytes };
}

/** Copies an update into the bytes of its whole tile. */
export function pasteUpdate(tileBytes: Uint8Array, { texels, bytes }: TileUpdate): void {
  const bytesPerTexel = tileBytes.length / TILE_TEXELS ** 2;
  const rowBytes = (texels.maxX - texels.minX) * bytesPerTexel;
  for (let j = texels.minY, offset = 0; j < texels.maxY; j++, offset += rowBytes) {
    tileBytes.set(bytes.subarray(offset, offset + rowBytes), (j * TILE_TEXELS + texels.minX) * bytesPerTexel);
  }
}
