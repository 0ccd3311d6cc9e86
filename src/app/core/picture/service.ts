import { transfer } from 'comlink';
import type { PicturePatch } from '../../../render/index.ts';
import type { Box, Picture } from '../../../scene/index.ts';
import type { TileOrder } from '../../../table/index.ts';
import { type PyramidLevel, patchOf, pyramidOf } from './pyramid.ts';
import { cutTile } from './tile.ts';

/** What a picture's worker does. */
export class PictureService {
  #levels: readonly PyramidLevel[] = [];

  /** Gives its width in pixels. */
  async open(file: Blob): Promise<number> {
    this.#levels = await pyramidOf(file);
    return this.#levels[0].width;
  }

  async patch(whole: Box, box: Box, pixelsPerCell: number): Promise<PicturePatch> {
    const patch = await patchOf(this.#levels, whole, box, pixelsPerCell);
    return transfer(patch, [patch.image]);
  }

  tile(rect: Picture['rect'], order: TileOrder, pixelsPerCell: number): Promise<string> {
    return cutTile(this.#levels[0], rect, order, pixelsPerCell);
  }
}
