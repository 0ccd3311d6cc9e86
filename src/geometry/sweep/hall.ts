import type { Box } from '../../scene/index.ts';
import type { RockBits } from '../rock-bits.ts';
import type { RunList } from '../run-list.ts';

/** With the rock at both ends, a row of a hall must fit in one window of 32 cells. */
const WIDEST = 30;

/**
 * The shortcut through a rectangular room or a corridor, where most lights stand.
 *
 *     ###########      Rows that have the same run of floor as the origin's, with rock or the box's
 *     ##.......##      edge at both ends, form a rectangle around it. All of that is reached, so each
 *     ##..o....##      such row costs one comparison and no slopes. The sweep takes over at the
 *     ##.......##      first row that differs.
 *     ##.........  <-
 */
export class Hall {
  x0 = 0;
  x1 = 0;
  #windowStart = 0;
  #floor = 0;
  #ends = 0;

  /** Measures the run of floor around a cell of the box, and says whether it is narrow enough. */
  measure(rock: RockBits, width: number, column: number, row: number, box: Box): boolean {
    const rowStart = row * width;
    const minX = box.minX | 0;
    const maxX = box.maxX | 0;
    const x0 = rock.floorStart(rowStart + column, rowStart + minX) - rowStart;
    const x1 = rock.nextRock(rowStart + column, rowStart + maxX) - rowStart;
    const leftEnd = x0 > minX ? 1 : 0;
    this.x0 = x0;
    this.x1 = x1;
    this.#windowStart = x0 - leftEnd;
    this.#floor = ~(-1 << (x1 - x0)) << leftEnd;
    this.#ends = leftEnd | (x1 < maxX ? 1 << (x1 - x0 + leftEnd) : 0);
    return x1 - x0 <= WIDEST;
  }

  /** Adds the hall's rows from `row` on, at most `rows` of them, and gives their number. */
  walk(rock: RockBits, width: number, row: number, direction: number, rows: number, runs: RunList): number {
    const ends = this.#ends;
    const mask = this.#floor | ends;
    let count = 0;
    for (let y = row; count < rows && (rock.window(y * width + this.#windowStart) & mask) === ends; y += direction) {
      runs.push(y, this.x0, this.x1);
      count++;
    }
    return count;
  }

  /** Whether rock closes the hall from side to side in this row. */
  endsAt(rock: RockBits, width: number, row: number): boolean {
    return (rock.window(row * width + this.#windowStart) & this.#floor) === this.#floor;
  }
}
