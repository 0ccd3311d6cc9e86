import { Matrix } from 'pixi.js';
import type { Framing } from '../cells/index.ts';

/** From cells to screen pixels. */
export const transformOf = ({ x, y, scale }: Framing): Matrix => new Matrix(scale, 0, 0, scale, -x * scale, -y * scale);
