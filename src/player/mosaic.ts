import { EMPTY_BOX, rectOfBox, union } from '../geometry/index.ts';
import { type PicturePatch, type PictureSource, planPatch } from '../render/index.ts';
import { type Box, type Point, SPECKS_PER_CELL } from '../scene/index.ts';
import { boxOfTile, NEIGHBOURS, TILE_CELLS } from '../table/index.ts';

async function imageOf(type: string, base64: string): Promise<HTMLImageElement> {
  const image = Object.assign(new Image(), { src: `data:image/${type};base64,${base64}` });
  await image.decode();
  return image;
}

const canvasOf = (width: number, height: number): HTMLCanvasElement =>
  Object.assign(document.createElement('canvas'), { width, height });

async function decodeTile(tile: string): Promise<HTMLCanvasElement> {
  const [jpeg, png] = tile.split(' ');
  const [colours, mask] = await Promise.all([imageOf('jpeg', jpeg), png && imageOf('png', png)]);
  const context = canvasOf(colours.width, colours.height).getContext('2d') as CanvasRenderingContext2D;
  context.drawImage(colours, 0, 0);
  context.globalCompositeOperation = 'destination-in';
  if (mask) context.drawImage(mask, 0, 0);
  return context.canvas;
}

/** The picture as a player has it: the tiles that have come so far, on one canvas that grows to hold them. */
export class Mosaic implements PictureSource {
  #canvas = document.createElement('canvas');
  #box = EMPTY_BOX;
  /** That of the coarsest tile. */
  #pixelsPerCell = Infinity;
  #version = 0;
  #laid: Promise<void> = Promise.resolve();

  get box(): Box {
    return this.#box;
  }

  get version(): number {
    return this.#version;
  }

  async patch(box: Box, pixelsPerCell: number): Promise<PicturePatch> {
    const plan = planPatch(this.#canvas, this.#box, box, pixelsPerCell);
    return { image: await createImageBitmap(this.#canvas, ...rectOfBox(plan.pixels), plan.scaling), box: plan.box };
  }

  /** Tiles are decoded and laid one at a time, in the order given. One that cannot be read leaves bare floor. */
  lay(at: Point, tile: string): Promise<void> {
    this.#laid = this.#laid.then(async () => {
      const image = await decodeTile(tile).catch(() => null);
      if (!image) return;
      this.#fit(union(this.#box, boxOfTile(at)), Math.min(this.#pixelsPerCell, image.width / TILE_CELLS));
      this.#draw(at, image);
      image.width = 0;
    });
    return this.#laid;
  }

  get #context(): CanvasRenderingContext2D {
    return this.#canvas.getContext('2d') as CanvasRenderingContext2D;
  }

  #fit(box: Box, pixelsPerCell: number): void {
    if (rectOfBox(box).join() === rectOfBox(this.#box).join() && pixelsPerCell === this.#pixelsPerCell) return;
    const [old, [x, y, width, height]] = [this.#canvas, rectOfBox(this.#box)];
    this.#canvas = canvasOf((box.maxX - box.minX) * pixelsPerCell, (box.maxY - box.minY) * pixelsPerCell);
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

  #draw([x, y]: Point, image: HTMLCanvasElement): void {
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
