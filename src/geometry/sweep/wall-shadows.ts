import type { Origin } from '../origin.ts';
import type { Cluster } from '../wall-index.ts';
import type { OpenSlopes } from './open-slopes.ts';
import type { WallFilter } from './wall-filter.ts';

// The fields of one wall in `#fields`.
const NEAR_SLOPE = 0;
const FAR_SLOPE = 1;
const FAR_DEPTH = 2;
const CROSS = 3;
const RUN = 4;
const RISE = 5;
const FIELDS = 6;

const NONE = -1;

/** For each row of a band, a list of the numbered things that wait for it. */
class RowLists {
  #first = new Int32Array(64);
  #next = new Int32Array(256);

  reset(rows: number): void {
    if (rows >= this.#first.length) this.#first = new Int32Array(2 * rows);
    for (let row = 0; row <= rows; row++) this.#first[row] = NONE;
  }

  add(row: number, item: number): void {
    if (item >= this.#next.length) this.#next = doubled(this.#next, new Int32Array(2 * item));
    this.#next[item] = this.#first[row];
    this.#first[row] = item;
  }

  /** Empties a row's list, and gives its first item. */
  take(row: number): number {
    const first = this.#first[row];
    this.#first[row] = NONE;
    return first;
  }

  after(item: number): number {
    return this.#next[item];
  }
}

function doubled<Numbers extends Int32Array | Float64Array>(old: Numbers, larger: Numbers): Numbers {
  larger.set(old);
  return larger;
}

/**
 * The thin walls in a band of rows, each waiting for the first row that it shades.
 *
 *          o  origin          A wall shades the slopes from its near end to where it crosses the
 *         / \                 row's centre line. Row by row that shadow widens, until the far end
 *        /   A                is passed and the wall is done with. Only what lies before the row
 *     --/-----\-c----  row    is ever closed, so walls may cross one another in any way.
 *              \  B
 *
 * Walls come in clusters, and a cluster that is in shadow by the time the sweep gets to it is never opened.
 */
export class WallShadows {
  readonly #filter: WallFilter;
  readonly #waitingClusters = new RowLists();
  readonly #waitingWalls = new RowLists();
  #clusters: readonly Cluster[] = [];
  #fields = new Float64Array(256 * FIELDS);
  #count = 0;
  #origin: Origin = { x: 0.5, y: 0.5, nudgeX: 0, nudgeY: 0 };
  #direction = 1;
  #rows = 0;
  #firstDepth = 0.5;

  constructor(filter: WallFilter) {
    this.#filter = filter;
  }

  /** Starts a band of rows, the centre of the first being `firstDepth` from the origin: down the map for direction 1. */
  begin(origin: Origin, direction: number, firstDepth: number, rows: number, clusters: readonly Cluster[]): void {
    this.#origin = origin;
    this.#direction = direction;
    this.#firstDepth = firstDepth;
    this.#rows = rows;
    this.#clusters = clusters;
    this.#count = 0;
    this.#waitingWalls.reset(rows);
    this.#waitingClusters.reset(rows);
    for (let i = 0; i < clusters.length; i++) {
      const nearDepth = direction > 0 ? clusters[i].minY - origin.y : origin.y - clusters[i].maxY;
      this.#waitingClusters.add(Math.max(0, Math.min(rows, Math.ceil(nearDepth - firstDepth))) | 0, i);
    }
  }

  /** Closes all that the walls hide before the centre line of the band's `row`th row. */
  cast(row: number, open: OpenSlopes): void {
    this.#castWaiting(row, open);
    for (let i = this.#waitingClusters.take(row); i !== NONE; i = this.#waitingClusters.after(i)) {
      if (!this.#isInShadow(this.#clusters[i], open)) this.#unpack(this.#clusters[i]);
    }
    this.#castWaiting(row, open);
  }

  #isInShadow({ minX, minY, maxX, maxY }: Cluster, open: OpenSlopes): boolean {
    const { x, y } = this.#origin;
    const nearDepth = this.#direction > 0 ? minY - y : y - maxY;
    const farDepth = nearDepth + maxY - minY;
    const low = minX > x ? (minX - x) / farDepth : nearDepth > 0 ? (minX - x) / nearDepth : -Infinity;
    const high = maxX < x ? (maxX - x) / farDepth : nearDepth > 0 ? (maxX - x) / nearDepth : Infinity;
    return !open.hasBetween(low, high);
  }

  #unpack(cluster: Cluster): void {
    const { ends, rare } = cluster.screenFor(this.#filter.channel);
    this.#add(ends);
    for (const wall of rare) if (this.#filter.stops(wall, this.#origin)) this.#add([...wall.from, ...wall.to]);
  }

  #add(ends: readonly number[]): void {
    const origin = this.#origin;
    const direction = this.#direction;
    const firstDepth = this.#firstDepth;
    const needed = (this.#count + (ends.length >> 2)) * FIELDS;
    if (needed > this.#fields.length) this.#fields = doubled(this.#fields, new Float64Array(2 * needed));
    const fields = this.#fields;
    for (let i = 0; i < ends.length; i += 4) {
      const near = (ends[i + 3] - ends[i + 1]) * direction >= 0 ? i : i + 2;
      const far = near ^ 2;
      const nearX = ends[near] - origin.x;
      const farX = ends[far] - origin.x;
      const nearDepth = (ends[near + 1] - origin.y) * direction;
      const farDepth = (ends[far + 1] - origin.y) * direction;
      const isLevel = nearDepth === farDepth;
      // A level wall through the origin is ahead of it only if the nudge moved the origin back.
      if (farDepth < 0 || (farDepth === 0 && !(isLevel && origin.nudgeY * direction < 0))) continue;

      // A cell centre on a level wall counts as below it: behind it going down, before it going up.
      const rowsAway = nearDepth - firstDepth;
      const row = Math.max(0, isLevel && direction > 0 ? Math.ceil(rowsAway) : Math.floor(rowsAway) + 1) | 0;
      if (row >= this.#rows) continue;

      const cross = nearX * farDepth - farX * nearDepth;
      const at = this.#count * FIELDS;
      fields[at + NEAR_SLOPE] = nearDepth > 0 ? nearX / nearDepth : sideways(isLevel ? nearX : cross, origin);
      fields[at + FAR_SLOPE] = farDepth > 0 ? farX / farDepth : sideways(farX, origin);
      fields[at + FAR_DEPTH] = farDepth;
      fields[at + CROSS] = cross;
      fields[at + RUN] = farX - nearX;
      fields[at + RISE] = farDepth - nearDepth;
      this.#waitingWalls.add(row, this.#count++);
    }
  }

  #castWaiting(row: number, open: OpenSlopes): void {
    const fields = this.#fields;
    const waiting = this.#waitingWalls;
    const depth = this.#firstDepth + row;
    // The walls of a chain follow one another, and their shadows are closed as one.
    let low = 0;
    let high = 0;
    for (let wall = waiting.take(row); wall !== NONE; ) {
      const following = waiting.after(wall);
      const at = wall * FIELDS;
      const nearSlope = fields[at + NEAR_SLOPE];
      let farSlope = fields[at + FAR_SLOPE];
      if (fields[at + FAR_DEPTH] > depth) {
        farSlope = (fields[at + CROSS] + fields[at + RUN] * depth) / (fields[at + RISE] * depth);
        waiting.add(row + 1, wall);
      }
      const from = Math.min(nearSlope, farSlope);
      const to = Math.max(nearSlope, farSlope);
      if (from > high || to < low) {
        open.close(low, high);
        low = from;
        high = to;
      } else {
        low = Math.min(low, from);
        high = Math.max(high, to);
      }
      wall = following;
    }
    open.close(low, high);
  }
}

/** The slope of a point level with the origin. One at the origin itself lies on the side that the nudge left. */
function sideways(x: number, origin: Origin): number {
  return (x || -origin.nudgeX) > 0 ? Infinity : -Infinity;
}
