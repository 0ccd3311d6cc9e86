import type { Box } from '../../scene/index.ts';
import { holdsCell } from '../box.ts';
import type { Origin } from '../origin.ts';
import type { RockBits } from '../rock-bits.ts';
import type { RunList } from '../run-list.ts';
import { type OpenSlopes, TIE } from './open-slopes.ts';

/** A row of the box must fit in one word, with a bit to spare for its edge. */
const WIDEST_BOX = 31;

const bitsBetween = (from: number, to: number): number => (-1 << from) & ~(-1 << to);

export function suitsBeam({ x, y, nudgeX }: Origin, box: Box): boolean {
  return nudgeX === 0 && y > (y | 0) && box.maxX - box.minX <= WIDEST_BOX && holdsCell(box, x, y);
}

/**
 * The row sweep for the usual case: a small light among rock alone, whose open rays are a single interval.
 * Each row is one word of bits, and columns count from the box's left edge.
 *
 *     ##..o....##      1. The hall. Rows with the same run of floor as the origin's form a rectangle
 *     ##.......##         around it, and are reached from wall to wall without any slopes.
 *     ##.......:::     2. The beam. The one interval narrows row by row, just as in RowSweep.
 *     ##.......##
 *     ##.##...###  <-  3. At a row that would split it, the interval goes into `open`.
 *
 * Going down, it also adds the origin's own row. Gives the first row that is left to do, or the one past the box.
 */
export function followBeam(
  rock: RockBits,
  width: number,
  origin: Origin,
  direction: number,
  box: Box,
  runs: RunList,
  open: OpenSlopes,
): number {
  const minX = box.minX | 0;
  const span = (box.maxX - minX) | 0;
  const endRow = (direction > 0 ? box.maxY : box.minY - 1) | 0;
  const originX = origin.x - minX;
  let row = origin.y | 0;

  const ownRock = rock.window(row * width + minX) | (-1 << span);
  const toTheRight = ownRock & (-1 << originX);
  let x0 = 32 - Math.clz32(ownRock ^ toTheRight);
  let x1 = 31 - Math.clz32(toTheRight & -toTheRight);
  if (direction > 0) runs.push(row, minX + x0, minX + x1);
  const hall = bitsBetween(Math.max(x0 - 1, 0), Math.min(x1 + 1, span));
  for (
    row += direction;
    row !== endRow && ((rock.window((Math.imul(row, width) + minX) | 0) ^ ownRock) & hall) === 0;
    row += direction
  ) {
    runs.push(row, minX + x0, minX + x1);
  }

  let nearDepth = (row + 0.5 - origin.y) * direction - 0.5;
  let low = (x0 - originX) / nearDepth;
  let high = (x1 - originX) / nearDepth;
  for (; row !== endRow && low < high; row += direction, nearDepth++) {
    const farDepth = nearDepth + 1;
    const from = Math.max(0, originX + Math.min(low * nearDepth, low * farDepth)) | 0;
    const to = Math.ceil(Math.min(span, originX + Math.max(high * nearDepth, high * farDepth))) | 0;
    const floor = ~rock.window((Math.imul(row, width) + minX) | 0) & bitsBetween(from, to);
    if (floor === 0 || from >= to) break;
    x0 = 31 - Math.clz32(floor & -floor);
    x1 = 32 - Math.clz32(floor);
    if (floor !== bitsBetween(x0, x1)) {
      open.openOnly(low, high);
      return row;
    }

    const leftFace = x0 - originX;
    const rightFace = x1 - originX;
    if (leftFace > 0) low = Math.max(low, leftFace / nearDepth);
    if (rightFace < 0) high = Math.min(high, rightFace / nearDepth);
    const depth = nearDepth + 0.5;
    const first = Math.max(x0, Math.ceil(originX + low * depth - (0.5 + TIE)) | 0);
    const end = Math.min(x1, Math.floor(originX + high * depth + (0.5 + TIE)) | 0);
    if (low < high && first < end) runs.push(row, (minX + first) | 0, (minX + end) | 0);
    low = Math.max(low, leftFace / farDepth);
    high = Math.min(high, rightFace / farDepth);
  }
  return endRow;
}
