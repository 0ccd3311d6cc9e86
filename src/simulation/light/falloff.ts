import { cellsApart, cellsInRange, cellsOfRange, type RunList } from '../../geometry/index.ts';
import type { LightBand } from '../../rules/index.ts';
import type { DistanceRule, Grid, Point } from '../../scene/index.ts';

/** Beyond this reach in cells, a stamp would cost more memory than it saves time. */
const LARGEST_STAMP = 64;
/** Until this many lights off a cell's centre have been painted, stamps for them would cost more than they save. */
const FEW_LIGHTS = 64;
/** Marks a stamp's cell whose band depends on just where the light stands. Its other bits are the nearest it can be. */
const UNSURE = 0x80;
const HIGH_BITS = 0x80808080 | 0;

/** A map of strengths, each below 128, seen both as bytes and as words. */
export interface StrengthMap {
  readonly width: number;
  readonly bytes: Uint8Array;
  readonly words: DataView;
}

export const canvasOf = (bytes: Uint8Array, width: number): StrengthMap => ({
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
  readonly #bands: number;
  /** These two end with a band that has no end and no strength. */
  readonly #ranges: Float64Array;
  readonly #strengths: Uint8Array;
  /** A cell is cut into this many parts each way, and lights that stand in the same part share a stamp. */
  readonly #parts: number;
  /** The strengths around a light's cell: for each part, and last for the very centre. Each is made when needed. */
  readonly #stamps: (StrengthMap | undefined)[] | null;
  #bandOfStrength: Int8Array | undefined;
  #offCentre = 0;

  /** `shared` says that many lights will use it, which makes stamps worth their making. */
  constructor(bands: readonly Pick<LightBand, 'feet' | 'strength'>[], grid: Grid, shared: boolean) {
    this.#rule = grid.distance;
    this.#bands = bands.length;
    this.#ranges = Float64Array.of(...bands.map(({ feet }) => cellsOfRange(grid, feet)), Infinity);
    this.#strengths = Uint8Array.of(...bands.map(({ strength }) => strength), 0);
    this.strongest = this.#strengths[0];
    this.reach = this.#ranges.at(-2) ?? 0;
    this.radius = this.#rule === 'euclidean' ? this.reach : this.reach * Math.SQRT2;
    this.#parts = this.reach <= LARGEST_STAMP / 2 ? 8 : 4;
    const hasStamps = shared && this.reach <= LARGEST_STAMP && bands.length < UNSURE;
    this.#stamps = hasStamps ? Array.from({ length: this.#parts ** 2 + 1 }) : null;
  }

  /** The index of the band at an offset from the light, or -1 beyond the last. */
  bandAt(dx: number, dy: number): number {
    const distance = cellsApart(this.#rule, dx, dy);
    for (let band = 0; band < this.#bands; band++) if (distance <= this.#ranges[band]) return band;
    return -1;
  }

  /** Raises the cells of the runs to this light's strength there. They must lie within its reach along both axes. */
  paint(runs: RunList, at: Point, canvas: StrengthMap): void {
    const stamp = this.#stampFor(at);
    if (stamp) this.#paintStamp(runs, at, stamp, canvas);
    else this.#paintBands(runs, at, canvas);
  }

  /** Visits the stretches of the runs that lie in one band each. They too must be within reach along both axes. */
  forEachStretch(
    { data, end }: RunList,
    at: Point,
    visit: (y: number, x0: number, x1: number, band: number) => void,
  ): void {
    const stamp = this.#stampFor(at);
    const bandOf = (this.#bandOfStrength ??= new Int8Array(UNSURE).map((_, strength) =>
      strength === 0 ? -1 : this.#strengths.indexOf(strength),
    ));
    const corner = stamp ? cornerOf(stamp, at) : 0;
    for (let i = 0; i < end; i += 3) {
      const y = data[i];
      const shift = stamp ? y * stamp.width + corner : 0;
      const to = data[i + 2];
      let from = data[i + 1];
      let last = -1;
      for (let x = from; x < to; x++) {
        const strength = stamp ? stamp.bytes[shift + x] : UNSURE;
        const band = strength < UNSURE ? bandOf[strength] : this.bandAt(x + 0.5 - at[0], y + 0.5 - at[1]);
        if (band === last) continue;
        if (last >= 0) visit(y, from, x, last);
        from = x;
        last = band;
      }
      if (last >= 0) visit(y, from, to, last);
    }
  }

  #stampFor(at: Point): StrengthMap | null {
    const stamps = this.#stamps;
    if (!stamps) return null;
    const parts = this.#parts;
    const x = at[0] - Math.floor(at[0]);
    const y = at[1] - Math.floor(at[1]);
    if (x === 0.5 && y === 0.5) return (stamps[parts * parts] ??= this.#makeStamp(0, 0, 0));
    if (this.#offCentre < FEW_LIGHTS) {
      this.#offCentre++;
      return null;
    }
    const column = (x * parts) | 0;
    const row = (y * parts) | 0;
    const leeway = 0.5 / parts;
    stamps[row * parts + column] ??= this.#makeStamp(column / parts + leeway - 0.5, row / parts + leeway - 0.5, leeway);
    return stamps[row * parts + column] ?? null;
  }

  /** For lights that stand at (x, y) from the centre of their cell, give or take `leeway` along each axis. */
  #makeStamp(x: number, y: number, leeway: number): StrengthMap {
    const rule = this.#rule;
    const ranges = this.#ranges;
    const radius = Math.floor(this.reach + 0.5) | 0;
    const side = 2 * radius + 1;
    // A word may be read from the last cell on.
    const bytes = new Uint8Array(side * side + 3);
    for (let row = 0, i = 0, band = 0; row < side; row++) {
      const dy = Math.abs(row - radius - y);
      for (let column = 0; column < side; column++, i++) {
        const dx = Math.abs(column - radius - x);
        const nearest = cellsApart(rule, Math.max(0, dx - leeway), Math.max(0, dy - leeway));
        while (band > 0 && nearest <= ranges[band - 1]) band--;
        while (nearest > ranges[band]) band++;
        bytes[i] = cellsApart(rule, dx + leeway, dy + leeway) <= ranges[band] ? this.#strengths[band] : UNSURE | band;
      }
    }
    return canvasOf(bytes, side);
  }

  /** Four cells at a time. Those of the last word that lie past the run get a strength of 0, which changes nothing. */
  #paintStamp({ data, end }: RunList, at: Point, stamp: StrengthMap, { words, bytes, width }: StrengthMap): void {
    const { words: stampWords, width: side } = stamp;
    const corner = cornerOf(stamp, at);
    const lastEnd = bytes.length - 3;
    for (let i = 0; i < end; i += 3) {
      const y = data[i];
      const rowStart = Math.imul(y, width);
      const to = (rowStart + data[i + 2]) | 0;
      if (to > lastEnd) {
        this.#paintBandsIn(y, data[i + 1], data[i + 2], at, bytes, width);
        continue;
      }
      const shift = (Math.imul(y, side) - rowStart + corner) | 0;
      let k = (rowStart + data[i + 1]) | 0;
      do {
        const past = (k + 4 - to) | 0;
        let four = stampWords.getInt32((k + shift) | 0, true) & (-1 >>> ((past & ~(past >> 31)) << 3));
        if ((four & HIGH_BITS) !== 0) four = this.#settled(four, (k - rowStart) | 0, y, at);
        words.setInt32(k, maxOfBytes(words.getInt32(k, true), four), true);
        k = (k + 4) | 0;
      } while (k < to);
    }
  }

  /** A stamp's word for the cells from (x, y) on, with a strength in place of each that is unsure. */
  #settled(word: number, x: number, y: number, at: Point): number {
    const ranges = this.#ranges;
    let four = word;
    do {
      const bit = 24 - Math.clz32(four & HIGH_BITS);
      const distance = cellsApart(this.#rule, x + (bit >> 3) + 0.5 - at[0], y + 0.5 - at[1]);
      let band = (four >> bit) & (UNSURE - 1);
      // The first step is as likely as not, so it is taken without a branch.
      band += +(distance > ranges[band]);
      while (distance > ranges[band]) band++;
      four = (four & ~(0xff << bit)) | (this.#strengths[band] << bit);
    } while ((four & HIGH_BITS) !== 0);
    return four;
  }

  #paintBands({ data, end }: RunList, at: Point, { bytes, width }: StrengthMap): void {
    for (let i = 0; i < end; i += 3) this.#paintBandsIn(data[i], data[i + 1], data[i + 2], at, bytes, width);
  }

  /** In one row each band is a single stretch of cells, and each lies within the next. */
  #paintBandsIn(y: number, x0: number, x1: number, at: Point, bytes: Uint8Array, width: number): void {
    const middle = Math.ceil(at[0] - 0.5);
    const firstDx = middle + 0.5 - at[0];
    const rowStart = y * width;
    const dy = y + 0.5 - at[1];
    let left = Math.min(middle, x1);
    let right = Math.max(middle, x0);
    for (let band = 0; band < this.#bands && (left > x0 || right < x1); band++) {
      const range = this.#ranges[band];
      const strength = this.#strengths[band];
      const from = left > x0 ? Math.max(x0, middle - cellsInRange(this.#rule, 1 - firstDx, dy, range)) : x0;
      const to = right < x1 ? Math.min(x1, middle + cellsInRange(this.#rule, firstDx, dy, range)) : x1;
      for (; left > from; left--) bytes[rowStart + left - 1] = Math.max(bytes[rowStart + left - 1], strength);
      for (; right < to; right++) bytes[rowStart + right] = Math.max(bytes[rowStart + right], strength);
    }
  }
}

/** Where the map's first cell would lie in a stamp that is laid on a light. */
function cornerOf({ width: side }: StrengthMap, at: Point): number {
  return (Math.imul((side >> 1) - (Math.floor(at[1]) | 0), side) + (side >> 1) - (Math.floor(at[0]) | 0)) | 0;
}

/** The larger of each pair of bytes in two words. A byte's spare high bit survives the subtraction where a ≥ b. */
function maxOfBytes(a: number, b: number): number {
  const difference = ((a | HIGH_BITS) - b) | 0;
  const aWins = difference & HIGH_BITS;
  return (b + (difference & (aWins - (aWins >>> 7)))) | 0;
}
