import type { Wall } from '../../scene/index.ts';
import type { Origin } from '../origin.ts';
import type { OpenSlopes } from './open-slopes.ts';

// The fields of one wall in `#fields`.
const NEAR_SLOPE = 0;
const FAR_SLOPE = 1;
const FAR_DEPTH = 2;
const CROSS = 3;
const RUN = 4;
const RISE = 5;
const FIELDS = 6;

const NONE = -1;

/**
 * The thin walls in a band of rows, each waiting for the first row that it shades.
 *
 *          o  origin          A wall shades the slopes from its near end to where it crosses the
 *         / \                 row's centre line. Row by row that shadow widens, until the far end
 *        /   A                is passed and the wall is done with. Only what lies before the row
 *     --/-----\-c----  row    is ever closed, so walls may cross one another in any way.
 *              \  B
 */
export class WallShadows {
  #fields = new Float64Array(64 * FIELDS);
  /** Links each wall to the next one in its row's list. */
  #next = new Int32Array(64);
  #firstInRow = new Int32Array(64);
  #count = 0;
  #rows = 0;
  #firstDepth = 0;

  /** Starts a band of rows, the centre of the first being `firstDepth` from the origin, for at most `walls` walls. */
  begin(firstDepth: number, rows: number, walls: number): void {
    if (walls > this.#next.length) {
      this.#next = new Int32Array(2 * walls);
      this.#fields = new Float64Array(2 * walls * FIELDS);
    }
    if (rows >= this.#firstInRow.length) this.#firstInRow = new Int32Array(2 * rows);
    for (let row = 0; row <= rows; row++) this.#firstInRow[row] = NONE;
    this.#count = 0;
    this.#rows = rows;
    this.#firstDepth = firstDepth;
  }

  /** `direction` is 1 when the sweep goes down the map and -1 when it goes up. */
  add({ from, to }: Wall, origin: Origin, direction: number): void {
    const fromIsNear = (to[1] - from[1]) * direction >= 0;
    const near = fromIsNear ? from : to;
    const far = fromIsNear ? to : from;
    const nearX = near[0] - origin.x;
    const farX = far[0] - origin.x;
    const nearDepth = (near[1] - origin.y) * direction;
    const farDepth = (far[1] - origin.y) * direction;
    const isLevel = nearDepth === farDepth;
    // A level wall through the origin is ahead of it only if the nudge moved the origin back.
    if (farDepth < 0 || (farDepth === 0 && !(isLevel && origin.nudgeY * direction < 0))) return;

    // A cell centre on a level wall counts as below it: behind it going down, before it going up.
    const rowsAway = nearDepth - this.#firstDepth;
    const row = Math.max(0, isLevel && direction > 0 ? Math.ceil(rowsAway) : Math.floor(rowsAway) + 1);
    if (row >= this.#rows) return;

    const cross = nearX * farDepth - farX * nearDepth;
    const wall = this.#count++;
    const fields = this.#fields;
    const at = wall * FIELDS;
    fields[at + NEAR_SLOPE] = nearDepth > 0 ? nearX / nearDepth : sideways(isLevel ? nearX : cross, origin);
    fields[at + FAR_SLOPE] = farDepth > 0 ? farX / farDepth : sideways(farX, origin);
    fields[at + FAR_DEPTH] = farDepth;
    fields[at + CROSS] = cross;
    fields[at + RUN] = farX - nearX;
    fields[at + RISE] = farDepth - nearDepth;
    this.#wait(wall, row);
  }

  /** Closes all that the walls hide before the centre line of the band's `row`th row. */
  cast(row: number, open: OpenSlopes): void {
    const fields = this.#fields;
    const depth = this.#firstDepth + row;
    for (let wall = this.#firstInRow[row]; wall !== NONE; ) {
      const following = this.#next[wall];
      const at = wall * FIELDS;
      const nearSlope = fields[at + NEAR_SLOPE];
      let farSlope = fields[at + FAR_SLOPE];
      if (fields[at + FAR_DEPTH] > depth) {
        // One division of two exact numbers, so it ties with a cell's slope just when the wall runs through its centre.
        farSlope = (fields[at + CROSS] + fields[at + RUN] * depth) / (fields[at + RISE] * depth);
        this.#wait(wall, row + 1);
      }
      if (nearSlope < farSlope) open.close(nearSlope, farSlope);
      else open.close(farSlope, nearSlope);
      wall = following;
    }
  }

  #wait(wall: number, row: number): void {
    this.#next[wall] = this.#firstInRow[row];
    this.#firstInRow[row] = wall;
  }
}

/** The slope of a point level with the origin. One at the origin itself lies on the side that the nudge left. */
function sideways(x: number, origin: Origin): number {
  return (x || -origin.nudgeX) > 0 ? Infinity : -Infinity;
}
