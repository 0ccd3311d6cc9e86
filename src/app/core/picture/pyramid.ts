// A decoded battlemap takes hundreds of megabytes, of which a screen shows a few. So it is decoded once, and kept packed.
import { rectOfBox } from '../../../geometry/index.ts';
import { type PicturePatch, planPatch } from '../../../render/index.ts';
import type { Box } from '../../../scene/index.ts';

const PIECE_SIDE = 512;
/** A level of no more pixels than this stays decoded. */
const MOST_DECODED = 2 ** 23;

/** In the processor's memory, so that the graphics card is never sent a whole picture. */
export const contextOf = (width: number, height: number): OffscreenCanvasRenderingContext2D =>
  new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;

function* piecesOver({ minX, minY, maxX, maxY }: Box): Generator<[x: number, y: number]> {
  for (let y = minY - (minY % PIECE_SIDE); y < maxY; y += PIECE_SIDE) {
    for (let x = minX - (minX % PIECE_SIDE); x < maxX; x += PIECE_SIDE) yield [x, y];
  }
}

/** The picture at one scale. */
export class PyramidLevel {
  readonly width: number;
  readonly height: number;
  #bitmap: ImageBitmap | null;
  readonly #pieces = new Map<string, Blob>();

  constructor(bitmap: ImageBitmap) {
    [this.width, this.height, this.#bitmap] = [bitmap.width, bitmap.height, bitmap];
  }

  async crop(pixels: Box): Promise<OffscreenCanvas> {
    const [left, top, width, height] = rectOfBox(pixels);
    const context = contextOf(width, height);
    const draw = async ([x, y]: [number, number]): Promise<void> => {
      const piece = await createImageBitmap(this.#pieces.get(`${x},${y}`) as Blob);
      context.drawImage(piece, x - left, y - top);
      piece.close();
    };
    if (this.#bitmap) context.drawImage(this.#bitmap, -left, -top);
    else await Promise.all(Array.from(piecesOver(pixels), draw));
    return context.canvas;
  }

  /** As PNG: a lossy format would blend what a player has not seen into the pixels beside it. */
  async pack(): Promise<void> {
    const { width, height } = this;
    if (width * height <= MOST_DECODED) return;
    for (const [minX, minY] of piecesOver({ minX: 0, minY: 0, maxX: width, maxY: height })) {
      const [maxX, maxY] = [Math.min(minX + PIECE_SIDE, width), Math.min(minY + PIECE_SIDE, height)];
      const piece = await this.crop({ minX, minY, maxX, maxY });
      this.#pieces.set(`${minX},${minY}`, await piece.convertToBlob());
      free(piece);
    }
    this.#bitmap?.close();
    this.#bitmap = null;
  }
}

/** The collector does not know how much a canvas holds, and comes late. */
export function free(...canvases: OffscreenCanvas[]): void {
  for (const canvas of canvases) canvas.width = 0;
}

function halved(bitmap: ImageBitmap): ImageBitmap {
  const [width, height] = [Math.ceil(bitmap.width / 2), Math.ceil(bitmap.height / 2)];
  const context = contextOf(width, height);
  context.drawImage(bitmap, 0, 0, width, height);
  const half = context.canvas.transferToImageBitmap();
  free(context.canvas);
  return half;
}

/** The levels of a picture, each half as fine as the one before. They can be used while they are being packed. */
export async function pyramidOf(file: Blob): Promise<PyramidLevel[]> {
  let bitmap = await createImageBitmap(file);
  const levels = [new PyramidLevel(bitmap)];
  while (Math.max(bitmap.width, bitmap.height) > PIECE_SIDE) {
    bitmap = halved(bitmap);
    levels.push(new PyramidLevel(bitmap));
  }
  for (const level of levels) void level.pack();
  return levels;
}

/** `PictureSource.patch` for a picture that lies over the cells of `whole`. */
export async function patchOf(
  levels: readonly PyramidLevel[],
  whole: Box,
  box: Box,
  pixelsPerCell: number,
): Promise<PicturePatch> {
  const [, , wide, high] = rectOfBox(whole);
  const level =
    levels.findLast(({ width, height }) => Math.min(width / wide, height / high) >= pixelsPerCell) ?? levels[0];
  const plan = planPatch(level, whole, box, pixelsPerCell);
  const canvas = await level.crop(plan.pixels);
  const image = await createImageBitmap(canvas, plan.scaling);
  free(canvas);
  return { image, box: plan.box };
}
