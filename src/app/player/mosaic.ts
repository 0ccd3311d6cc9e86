import type { Painting } from '../../render/index.ts';
import { type Point, SPECKS_PER_CELL } from '../../scene/index.ts';
import type { Easel } from '../../table/index.ts';

const AROUND = [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => [dx, dy]));

/** The picture as a player has it: the tiles that have come so far, on one canvas. */
export class Mosaic {
  readonly easel: Easel;
  readonly #canvas = document.createElement('canvas');
  #version = 0;
  #laid: Promise<void> = Promise.resolve();

  constructor(easel: Easel) {
    const { box, pixelsPerCell } = easel;
    this.easel = easel;
    this.#canvas.width = (box.maxX - box.minX) * pixelsPerCell;
    this.#canvas.height = (box.maxY - box.minY) * pixelsPerCell;
  }

  get painting(): Painting {
    const { minX, minY, maxX, maxY } = this.easel.box;
    return { canvas: this.#canvas, rect: [minX, minY, maxX - minX, maxY - minY], version: this.#version };
  }

  /** Tiles are laid in the order given. One that cannot be read leaves bare floor. */
  lay(at: Point, dataUrl: string): Promise<void> {
    const image = new Image();
    image.src = dataUrl;
    this.#laid = Promise.allSettled([image.decode(), this.#laid]).then(([{ status }]) => {
      if (status === 'fulfilled') this.#draw(at, image);
    });
    return this.#laid;
  }

  #draw(at: Point, image: HTMLImageElement): void {
    const { box, pixelsPerCell } = this.easel;
    const [x, y] = [(at[0] - box.minX) * pixelsPerCell, (at[1] - box.minY) * pixelsPerCell];
    const context = this.#canvas.getContext('2d') as CanvasRenderingContext2D;
    context.globalCompositeOperation = 'source-over';
    context.drawImage(image, x, y);
    // A tile stops up to a speck short of a slanting wall or shadow. Its own edge, smeared outward, fills the gap.
    context.globalCompositeOperation = 'destination-over';
    for (const specks of [1, 2]) {
      const reach = Math.ceil((specks * pixelsPerCell) / SPECKS_PER_CELL);
      for (const [dx, dy] of AROUND) context.drawImage(image, x + dx * reach, y + dy * reach);
    }
    this.#version++;
  }
}
