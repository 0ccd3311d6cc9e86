import { RunList } from '../../geometry/index.ts';
import type { Box } from '../../scene/index.ts';
import type { World } from '../world.ts';

/** A sight value in the low byte, and above it whether the cell is seen in grey. */
export type Verdict = number;

const GREY = 0x100;
/** From this many cells on, a call to `fill` beats a loop. */
const LONG_RUN = 16;

export const verdictOf = (value: number, isGrey: boolean): Verdict => (isGrey ? value | GREY : value);

/** The bytes of a sight map. Only what the last view wrote is cleared, so a view costs nothing for the map's size. */
export class SightCanvas {
  readonly data: Uint8Array;
  readonly grey: Uint8Array;
  readonly #width: number;
  readonly #unseen: number;
  readonly #clearest: Verdict;
  readonly #written = new RunList();

  constructor({ scene, rules, width }: World) {
    this.#width = width;
    this.#unseen = rules.sight.worst;
    this.#clearest = rules.sight.best;
    this.data = new Uint8Array(scene.terrain.length).fill(this.#unseen);
    this.grey = new Uint8Array(scene.terrain.length);
  }

  clear(): void {
    this.#written.forEach((y, x0, x1) => {
      this.data.fill(this.#unseen, y * this.#width + x0, y * this.#width + x1);
      this.grey.fill(0, y * this.#width + x0, y * this.#width + x1);
    });
    this.#written.clear();
  }

  /** Keeps the best of all looks at a cell: the better value, and of equal ones the one in colour. */
  offer(index: number, verdict: Verdict): void {
    const value = verdict & 0xff;
    const held = this.data[index];
    if (value === held) {
      if (verdict < GREY) this.grey[index] = 0;
    } else if (Math.abs(value - this.#unseen) > Math.abs(held - this.#unseen)) {
      this.data[index] = value;
      this.grey[index] = verdict >> 8;
    }
  }

  offerAll(from: number, to: number, verdict: Verdict): void {
    if (verdict === this.#unseen) return;
    if (verdict !== this.#clearest || to - from < LONG_RUN) {
      for (let index = from; index < to; index++) this.offer(index, verdict);
      return;
    }
    this.data.fill(verdict, from, to);
    this.grey.fill(0, from, to);
  }

  /** Call for each run after offering its cells. */
  finishRun(y: number, from: number, to: number): void {
    const rowStart = y * this.#width;
    let [x0, x1] = [from, to];
    while (x0 < x1 && this.data[rowStart + x0] === this.#unseen) x0++;
    while (x0 < x1 && this.data[rowStart + x1 - 1] === this.#unseen) x1--;
    if (x0 < x1) this.#written.push(y, x0, x1);
  }

  bounds(): Box {
    return this.#written.bounds();
  }
}
