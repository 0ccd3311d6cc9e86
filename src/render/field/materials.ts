import { CanvasSource, type TextureSource } from 'pixi.js';
import { seededRandom } from '../../analysis/index.ts';
import { FLOOR_COLOR, hexOf } from '../cells/index.ts';
import { FONT } from '../theme.ts';

/** The floor's pattern repeats after this many cells. */
export const FLOOR_CELLS = 8;
const FLOOR_CELL_PIXELS = 128;

/** The numbers from 0 to 100, each in a square of its own, row by row. */
export const DIGITS = { columns: 11, pixels: 96 } as const;

function painted(side: number, paint: (context: CanvasRenderingContext2D) => void): () => TextureSource {
  let source: TextureSource | undefined;
  return () => {
    if (source) return source;
    const canvas = Object.assign(document.createElement('canvas'), { width: side, height: side });
    paint(canvas.getContext('2d') as CanvasRenderingContext2D);
    source = new CanvasSource({ resource: canvas, autoGenerateMipmaps: true, addressMode: 'repeat' });
    source.style.mipmapFilter = 'nearest';
    return source;
  };
}

/** The ways to pave one cell, as x, y, width and height. No joint runs through a centre, where the level is read. */
const PAVINGS = [
  [[0, 0, 1, 1]],
  [
    [0, 0, 1, 0.68],
    [0, 0.68, 0.45, 0.32],
    [0.45, 0.68, 0.55, 0.32],
  ],
  [
    [0, 0, 0.32, 0.6],
    [0, 0.6, 0.32, 0.4],
    [0.32, 0, 0.68, 1],
  ],
  [
    [0, 0, 0.62, 0.3],
    [0.62, 0, 0.38, 0.3],
    [0, 0.3, 0.7, 0.7],
    [0.7, 0.3, 0.3, 0.7],
  ],
];

/** Flagstones that differ too little in brightness to pass for another level of light. */
export const floorTexture = painted(FLOOR_CELLS * FLOOR_CELL_PIXELS, (context) => {
  const random = seededRandom(7);
  const stone = (shade: number): string =>
    hexOf([FLOOR_COLOR[0] * shade, FLOOR_COLOR[1] * shade, FLOOR_COLOR[2] * shade]);
  context.scale(FLOOR_CELL_PIXELS, FLOOR_CELL_PIXELS);
  context.fillStyle = stone(0.8);
  context.fillRect(0, 0, FLOOR_CELLS, FLOOR_CELLS);
  for (let cell = 0; cell < FLOOR_CELLS ** 2; cell++) {
    const [left, top] = [cell % FLOOR_CELLS, Math.floor(cell / FLOOR_CELLS)];
    for (const [x, y, width, height] of PAVINGS[Math.floor(random() * PAVINGS.length)]) {
      const corners = Array.from({ length: 4 }, () => 0.02 + random() * 0.07);
      context.fillStyle = stone(0.975 + random() * 0.05);
      context.beginPath();
      context.roundRect(left + x + 0.012, top + y + 0.012, width - 0.024, height - 0.024, corners);
      context.fill();
    }
  }
  for (let speck = 0; speck < 9000; speck++) {
    context.fillStyle = speck % 2 ? '#00000009' : '#ffffff0c';
    context.fillRect(random() * FLOOR_CELLS, random() * FLOOR_CELLS, 0.01 + random() * 0.06, 0.01 + random() * 0.04);
  }
});

export const digitsTexture = painted(DIGITS.columns * DIGITS.pixels, (context) => {
  const { columns, pixels } = DIGITS;
  context.font = `500 ${pixels * 0.38}px ${FONT}`;
  context.textAlign = 'center';
  context.textBaseline = 'middle';
  context.fillStyle = '#fff';
  for (let value = 0; value <= 100; value++) {
    context.fillText(String(value), ((value % columns) + 0.5) * pixels, (Math.floor(value / columns) + 0.52) * pixels);
  }
});
