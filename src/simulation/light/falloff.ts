import { cellsApart, cellsInRange, cellsOfRange, type RunList } from '../../geometry/index.ts';
import type { Band } from '../../rules/index.ts';
import type { DistanceRule, Grid, Point } from '../../scene/index.ts';

/** Beyond this reach in cells, a stamp would cost more memory than it saves time. */
const LARGEST_STAMP = 64;
const HIGH_BITS = 0x80808080 | 0;

/** A map of strengths, each below 128, seen both as bytes and as words. */
export interface Canvas {
  readonly width: number;
  readonly bytes: Uint8Array;
  readonly words: DataView;
}

export const canvasOf = (bytes: Uint8Array, width: number): Canvas => ({
  width,
  bytes,
  words: new DataView(bytes.buffer),
});

/** How one kind of light weakens with distance, on one grid. */
export class Falloff {
  /** In cells, along either axis. */
  readonly reach: number;
  /** In cells, in a straight line. */
  readonly radius: number;
  readonly strongest: number;
  readonly #rule: DistanceRule;
  readonly #ranges: number[];
  readonly #strengths: number[];
  /** The strengths around a light at a cell's centre, which is where most lights stand. */
  readonly #stamp: Canvas | null;
  /** The band of each cell of the stamp. */
  #bandStamp: Int8Array | undefined;

  /** `shared` says that many lights will use it, which makes a stamp worth its making. */
  constructor(bands: readonly Pick<Band, 'feet' | 'strength'>[], grid: Grid, shared: boolean) {
    this.#rule = grid.distance;
    this.#ranges = bands.map(({ feet }) => cellsOfRange(grid, feet));
    this.#strengths = bands.map(({ strength }) => strength);
    this.strongest = this.#strengths[0];
    this.reach = this.#ranges.at(-1) ?? 0;
    this.radius = this.#rule === 'euclidean' ? this.reach : this.reach * Math.SQRT2;
    this.#stamp = shared && this.reach <= LARGEST_STAMP ? this.#makeStamp() : null;
  }

  /** The index of the band at an offset from the light, or -1 beyond the last. */
  bandAt(dx: number, dy: number): number {
    const distance = cellsApart(this.#rule, dx, dy);
    for (let band = 0; band < this.#ranges.length; band++) if (distance <= this.#ranges[band]) return band;
    return -1;
  }

  /** Raises the cells of the runs to this light's strength there. They must lie within its reach along both axes. */
  paint(runs: RunList, at: Point, canvas: Canvas): void {
    const column = Math.floor(at[0]) | 0;
    const row = Math.floor(at[1]) | 0;
    if (this.#stamp && at[0] === column + 0.5 && at[1] === row + 0.5) stamp(runs, column, row, this.#stamp, canvas);
    else this.#paintBands(runs, at, canvas);
  }

  /** Visits the cells of the runs that lie in some band. They too must be within reach along both axes. */
  forEachCell({ data, end }: RunList, at: Point, visit: (x: number, y: number, band: number) => void): void {
    const column = Math.floor(at[0]) | 0;
    const row = Math.floor(at[1]) | 0;
    const source = at[0] === column + 0.5 && at[1] === row + 0.5 ? this.#stamp : null;
    const bands =
      source && (this.#bandStamp ??= Int8Array.from(source.bytes, (strength) => this.#strengths.indexOf(strength)));
    const side = source?.width ?? 0;
    for (let i = 0; i < end; i += 3) {
      const y = data[i];
      const shift = (y - row + (side >> 1)) * side + (side >> 1) - column;
      for (let x = data[i + 1]; x < data[i + 2]; x++) {
        const band = bands ? bands[shift + x] : this.bandAt(x + 0.5 - at[0], y + 0.5 - at[1]);
        if (band >= 0) visit(x, y, band);
      }
    }
  }

  #makeStamp(): Canvas {
    const radius = Math.floor(this.reach);
    const side = 2 * radius + 1;
    const bytes = new Uint8Array(side * side).map(
      (_, i) => this.#strengths[this.bandAt((i % side) - radius, Math.floor(i / side) - radius)] ?? 0,
    );
    return canvasOf(bytes, side);
  }

  /** In one row each band is a single stretch of cells, and each lies within the next. */
  #paintBands(runs: RunList, at: Point, { bytes, width }: Canvas): void {
    const middle = Math.ceil(at[0] - 0.5);
    const firstDx = middle + 0.5 - at[0];
    const { data, end } = runs;
    for (let i = 0; i < end; i += 3) {
      const rowStart = data[i] * width;
      const dy = data[i] + 0.5 - at[1];
      const x0 = data[i + 1];
      const x1 = data[i + 2];
      let left = Math.min(middle, x1);
      let right = Math.max(middle, x0);
      for (let band = 0; band < this.#ranges.length && (left > x0 || right < x1); band++) {
        const range = this.#ranges[band];
        const strength = this.#strengths[band];
        const from = left > x0 ? Math.max(x0, middle - cellsInRange(this.#rule, 1 - firstDx, dy, range)) : x0;
        const to = right < x1 ? Math.min(x1, middle + cellsInRange(this.#rule, firstDx, dy, range)) : x1;
        for (; left > from; left--) bytes[rowStart + left - 1] = Math.max(bytes[rowStart + left - 1], strength);
        for (; right < to; right++) bytes[rowStart + right] = Math.max(bytes[rowStart + right], strength);
      }
    }
  }
}

function stamp(runs: RunList, column: number, row: number, source: Canvas, canvas: Canvas): void {
  const { words, bytes, width } = canvas;
  const { words: sourceWords, bytes: sourceBytes, width: side } = source;
  const corner = ((side >> 1) - row) * side + (side >> 1) - column;
  const { data, end } = runs;
  for (let i = 0; i < end; i += 3) {
    const y = data[i];
    const rowStart = Math.imul(y, width);
    const to = (rowStart + data[i + 1]) | 0;
    const last = (rowStart + data[i + 2] - 4) | 0;
    const shift = (Math.imul(y, side) - rowStart + corner) | 0;
    if (last < to) {
      for (let k = to; k < last + 4; k++) bytes[k] = Math.max(bytes[k], sourceBytes[(k + shift) | 0]);
      continue;
    }
    // Four cells at a time. The last four go first, from the values as they were, and may overlap the word before.
    const lastWord = maxOfBytes(words.getInt32(last, true), sourceWords.getInt32((last + shift) | 0, true));
    for (let k = to; k < last; k = (k + 4) | 0) {
      words.setInt32(k, maxOfBytes(words.getInt32(k, true), sourceWords.getInt32((k + shift) | 0, true)), true);
    }
    words.setInt32(last, lastWord, true);
  }
}

/** The larger of each pair of bytes in two words. A byte's spare high bit survives the subtraction where a ≥ b. */
function maxOfBytes(a: number, b: number): number {
  const difference = ((a | HIGH_BITS) - b) | 0;
  const aWins = difference & HIGH_BITS;
  return (b + (difference & (aWins - (aWins >>> 7)))) | 0;
}
