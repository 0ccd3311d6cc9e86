import type { Box, Point } from '../../scene/index.ts';
import { lowestBit, type RockBits, windowOf } from '../rock-bits.ts';
import type { RunList } from '../run-list.ts';
import { TIE } from './open-slopes.ts';

/** The beams that wait their turn, four numbers each: low slope, high slope, row, and the column to go on from. */
const waiting: number[] = [];

/**
 * The sweep for the usual case: rock alone, around a point inside a floor cell of the box. For any other point it gives
 * false. Where RowSweep takes all open intervals through one row, this takes one interval, a beam, through all its rows,
 * and reads the rock under it as one word of bits.
 *
 *     ##..o....##      1. The hall. Rows with the same run of floor as the origin's form a rectangle
 *     ##.......##         around it, and are reached from wall to wall without any slopes.
 *     ##.......:::     2. The beam narrows row by row, just as in RowSweep.
 *     ##.##...###  <-  3. Where rock splits it, the part to the right waits.
 *     ##.########  <-  4. In a passage, a row like the last needs no search for its floor.
 *
 * It is one function, with `| 0` on what is whole, because most of the time to light a map is spent here.
 */
export function followBeams(rock: RockBits, point: Point, box: Box, runs: RunList): boolean {
  const { words, width } = rock;
  const originX = point[0];
  const originY = point[1];
  const minX = box.minX | 0;
  const maxX = box.maxX | 0;
  const minY = box.minY | 0;
  const maxY = box.maxY | 0;
  const ownColumn = originX | 0;
  const ownRow = originY | 0;
  if (originX <= ownColumn || originY <= ownRow) return false;
  if (ownColumn < minX || ownColumn >= maxX || ownRow < minY || ownRow >= maxY) return false;
  const ownStart = Math.imul(ownRow, width);
  const ownCell = (ownStart + ownColumn) | 0;
  if ((words[ownCell >> 5] >> ownCell) & 1) return false;
  const hallFrom = (rock.floorStart(ownCell, (ownStart + minX) | 0) - ownStart) | 0;
  const hallTo = (rock.nextRock(ownCell, (ownStart + maxX) | 0) - ownStart) | 0;
  const hallEdge = Math.max(minX, hallFrom - 1);
  const spareBits = (32 + hallEdge - Math.min(maxX, hallTo + 1)) | 0;
  const ownRock = windowOf(words, (ownStart + hallEdge) | 0);

  // A beam adds at most one run in each row, so one check for room serves it.
  const room = (3 * (maxY - minY + 1)) | 0;
  let data = runs.reserve(room);
  let length = put(data, 0, ownRow, hallFrom, hallTo);

  for (let direction = 1; direction >= -1; direction -= 2) {
    const endRow = direction > 0 ? maxY : (minY - 1) | 0;
    let row = (ownRow + direction) | 0;
    for (; spareBits >= 0 && row !== endRow; row = (row + direction) | 0) {
      if ((windowOf(words, (Math.imul(row, width) + hallEdge) | 0) ^ ownRock) << spareBits !== 0) break;
      length = put(data, length, row, hallFrom, hallTo);
    }

    let nearDepth = (row + 0.5 - originY) * direction - 0.5;
    let low = (hallFrom - originX) / nearDepth;
    let high = (hallTo - originX) / nearDepth;
    for (let left = minX, count = 0; ; ) {
      // The floor under the beam and, if it is narrow, the bit for the rock that would be its right side.
      let x0 = 0;
      let x1 = 0;
      let side = 0;
      for (; row !== endRow; row = (row + direction) | 0, nearDepth++) {
        const rowStart = Math.imul(row, width);
        const farDepth = nearDepth + 1;
        let isClear = false;
        if (side === 0 || (windowOf(words, (rowStart + x0 - 1) | 0) & ((side << 1) - 1)) !== (side | 1)) {
          x0 = Math.max(left, originX + Math.min(low * nearDepth, low * farDepth)) | 0;
          x1 = Math.ceil(Math.min(maxX, originX + Math.max(high * nearDepth, high * farDepth))) | 0;
          const span = (x1 - x0) | 0;
          if (span <= 0) break;
          left = minX;
          side = 0;
          const solid = windowOf(words, (rowStart + x0) | 0);
          isClear = span <= 32 && solid << (32 - span) === 0;
          if (!isClear) {
            let isSplit: boolean;
            if (span < 29) {
              const floor = ~solid & ~(-1 << span);
              if (floor === 0) break;
              // Adding its lowest bit clears the first run of floor, and sets the bit after it.
              const carried = (floor + (floor & -floor)) | 0;
              x1 = (x0 + lowestBit(carried)) | 0;
              x0 = (x0 + lowestBit(floor)) | 0;
              isSplit = (floor & carried) !== 0;
              if (x0 > 0) side = 2 << (x1 - x0);
            } else {
              const end = rowStart + x1;
              x0 = (rock.nextFloor(rowStart + x0, end) - rowStart) | 0;
              x1 = (rock.nextRock(rowStart + x0, end) - rowStart) | 0;
              isSplit = rowStart + x1 < end;
            }
            if (isSplit) {
              waiting[count++] = low;
              waiting[count++] = high;
              waiting[count++] = row;
              waiting[count++] = x1;
            }
            low = Math.max(low, (x0 - originX) / nearDepth);
            high = Math.min(high, (x1 - originX) / nearDepth);
            if (low >= high) break;
          }
        }
        const depth = nearDepth + 0.5;
        const first = Math.ceil(Math.max(x0, originX + low * depth - (0.5 + TIE))) | 0;
        const end = Math.min(x1, originX + high * depth + (0.5 + TIE)) | 0;
        length = put(data, length, row, first, end);
        if (isClear) continue;
        low = Math.max(low, (x0 - originX) / farDepth);
        high = Math.min(high, (x1 - originX) / farDepth);
        if (low >= high) break;
      }
      if (count === 0) break;
      left = waiting[--count] | 0;
      row = waiting[--count] | 0;
      high = waiting[--count];
      low = waiting[--count];
      nearDepth = (row + 0.5 - originY) * direction - 0.5;
      data = runs.reserve(length + room);
    }
  }
  runs.end = length;
  return true;
}

/** Writes a run, and gives the new length. An empty run is left to be overwritten, which needs no branch. */
function put(data: Int32Array, length: number, y: number, x0: number, x1: number): number {
  data[length] = y;
  data[(length + 1) | 0] = x0;
  data[(length + 2) | 0] = x1;
  return (length + (((x0 - x1) >> 31) & 3)) | 0;
}
