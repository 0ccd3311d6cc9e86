import { encode } from 'fast-png';
import type { Picture, Scene, WallKind } from '../../scene/index.ts';

const [FLOOR, ROCK] = [0, 1];
const PALETTE = [
  [214, 205, 186],
  [44, 42, 48],
];

/** A secret door is drawn as the wall that it passes for. Other tools draw their own doors. */
const DRAWN: readonly WallKind[] = ['wall', 'secret-door'];

const USUAL_CELL = 70;
const LONGEST_SIDE = 4096;

/** A plain picture of rock and walls, for tools that open no map without one. */
export function floorPlan({ terrain, walls, settings: { grid } }: Scene): Picture {
  const cell = Math.max(1, Math.min(USUAL_CELL, Math.floor(LONGEST_SIDE / Math.max(grid.width, grid.height))));
  const [width, height] = [grid.width * cell, grid.height * cell];
  const data = new Uint8Array(width * height).fill(FLOOR);
  const block = (left: number, top: number, side: number): void => {
    const [x0, x1] = [Math.max(0, left), Math.min(width, left + side)];
    for (let y = Math.max(0, top); x0 < x1 && y < Math.min(height, top + side); y++) {
      data.fill(ROCK, y * width + x0, y * width + x1);
    }
  };
  if (cell === 1) data.set(terrain);
  else
    terrain.forEach((solid, at) => solid && block((at % grid.width) * cell, Math.floor(at / grid.width) * cell, cell));
  const pen = Math.ceil(cell / 12);
  for (const { from, to, kind } of walls) {
    if (!DRAWN.includes(kind)) continue;
    const [dx, dy] = [(to[0] - from[0]) * cell, (to[1] - from[1]) * cell];
    const steps = Math.ceil(Math.max(Math.abs(dx), Math.abs(dy), 1) / Math.ceil(pen / 3));
    for (let step = 0; step <= steps; step++) {
      const [x, y] = [from[0] * cell + (dx * step) / steps, from[1] * cell + (dy * step) / steps];
      block(Math.round(x - pen / 2), Math.round(y - pen / 2), pen);
    }
  }
  const bytes = encode({ width, height, data, channels: 1, depth: 8, palette: PALETTE });
  return { type: 'png', bytes, rect: [0, 0, grid.width, grid.height] };
}
