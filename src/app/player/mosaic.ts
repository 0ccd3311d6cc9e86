import { EMPTY_BOX, isEmptyBox, union } from '../../geometry/index.ts';
import type { Painting } from '../../render/index.ts';
import { type Box, type Point, SPECKS_PER_CELL } from '../../scene/index.ts';
import { boxOfTile, NEIGHBOURS, TILE_CELLS } from '../../table/index.ts';

const rectOf = ({ minX, minY, maxX, maxY }: Box): Painting['rect'] => [minX, minY, maxX - minX, maxY - minY];

/** The picture as a player has it: the tiles that have come so far, on one canvas that grows to hold them. */
export class Mosaic {
  readonly key: string;
  #canvas = document.createElement('canvas');
  #box = EMPTY_BOX;
  /** That of the coarsest tile. */
  #pixelsPerCell = Infinity;
  #version = 0;
  #laid: Promise<void> = Promise.resolve();

  constructor(key: string) {
    this.key = key;
  }

  get painting(): Painting | null {
    return isEmptyBox(this.#box) ? null : { canvas: this.#canvas, rect: rectOf(this.#box), version: this.#version };
  }

  /** Tiles are laid in the order given. One that cannot be read leaves bare floor. */
  lay(at: Point, dataUrl: string): Promise<void> {
    const image = new Image();
    image.src = dataUrl;
    this.#laid = Promise.allSettled([image.decode(), this.#laid]).then(([{ status }]) => {
      if (status === 'rejected') return;
      this.#fit(union(this.#box, boxOfTile(at)), Math.min(this.#pixelsPerCell, image.width / TILE_CELLS));
      this.#draw(at, image);
    });
    return this.#laid;
  }

  get #context(): CanvasRenderingContext2D {
    return this.#canvas.getContext('2d') as CanvasRenderingContext2D;
  }

  #fit(box: Box, pixelsPerCell: number): void {
    if (rectOf(box).join() === rectOf(this.#box).join() && pixelsPerCell === this.#pixelsPerCell) return;
    const [old, [x, y, width, height]] = [this.#canvas, rectOf(this.#box)];
    this.#canvas = Object.assign(document.createElement('canvas'), {
      width: (box.maxX - box.minX) * pixelsPerCell,
      height: (box.maxY - box.minY) * pixelsPerCell,
    });
    [this.#box, this.#pixelsPerCell] = [box, pixelsPerCell];
    // From here on, it is drawn on in cells.
    this.#context.setTransform(
      pixelsPerCell,
      0,
      0,
      pixelsPerCell,
      -box.minX * pixelsPerCell,
      -box.minY * pixelsPerCell,
    );
    this.#context.drawImage(old, x, y, width, height);
    // A phone allows its canvases only so much memory, and frees a dropped one late.
    old.width = 0;
  }

  #draw([x, y]: Point, image: HTMLImageElement): void {
    const [context, pixelsPerCell] = [this.#context, this.#pixelsPerCell];
    context.globalCompositeOperation = 'source-over';
    context.drawImage(image, x, y, TILE_CELLS, TILE_CELLS);
    // A tile stops up to a speck short of a slanting wall or shadow. Its own edge, smeared outward, fills the gap.
    context.globalCompositeOperation = 'destination-over';
    for (const specks of [1, 2]) {
      const reach = Math.ceil((specks * pixelsPerCell) / SPECKS_PER_CELL) / pixelsPerCell;
      for (const [dx, dy] of NEIGHBOURS)
        context.drawImage(image, x + dx * reach, y + dy * reach, TILE_CELLS, TILE_CELLS);
    }
    this.#version++;
  }
}
