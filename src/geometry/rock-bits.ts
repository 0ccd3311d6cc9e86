import type { Box, Scene } from '../scene/index.ts';

/** Multiplying by this gathers bits 0 and 4 of each of a word's four bytes in its top byte. */
const GATHER = 0x01020408;

export const lowestBit = (word: number): number => 31 - Math.clz32(word & -word);

export function windowOf(words: Int32Array, index: number): number {
  const word = index >> 5;
  return (words[word] >>> index) | ((words[word + 1] << 1) << ~index);
}

/** The terrain as a bit for each cell, in the same order, so that the end of a run is found 32 cells at a time. */
export class RockBits {
  readonly #terrain: Uint8Array;
  readonly width: number;
  readonly words: Int32Array;

  constructor({ terrain, settings }: Scene) {
    this.#terrain = terrain;
    this.width = settings.grid.width;
    // A window that starts in the last word reads one more.
    this.words = new Int32Array((terrain.length >> 5) + 2);
    this.#pack(0, terrain.length);
  }

  /** Reads a box of the terrain again. */
  refresh({ minX, minY, maxX, maxY }: Box): void {
    for (let y = minY; y < maxY; y++) this.#pack(y * this.width + minX, y * this.width + maxX);
  }

  /** The 32 cells from an index on, the first in the lowest bit. */
  window(index: number): number {
    return windowOf(this.words, index);
  }

  /** The first solid cell from `index` on, or `end`. */
  nextRock(index: number, end: number): number {
    for (let at = index; at < end; at += 32) {
      const rock = this.window(at);
      if (rock !== 0) return Math.min(end, at + lowestBit(rock));
    }
    return end;
  }

  /** Whether a box of whole cells, a part of the map, holds any rock. */
  hasAnyIn({ minX, minY, maxX, maxY }: Box): boolean {
    for (let y = minY | 0; y < maxY; y++) {
      const end = (y * this.width + maxX) | 0;
      if (this.nextRock((y * this.width + minX) | 0, end) < end) return true;
    }
    return false;
  }

  /** The first floor cell from `index` on, or `end`. */
  nextFloor(index: number, end: number): number {
    for (let at = index; at < end; at += 32) {
      const floor = ~this.window(at);
      if (floor !== 0) return Math.min(end, at + lowestBit(floor));
    }
    return end;
  }

  /** Where the floor that ends just before `index` begins, but no earlier than `start`. */
  floorStart(index: number, start: number): number {
    for (let at = index; at > start; at -= 32) {
      const count = Math.min(32, at - start);
      const rock = this.window(at - count) << (32 - count);
      if (rock !== 0) return at - Math.clz32(rock);
    }
    return Math.min(index, start);
  }

  #pack(from: number, to: number): void {
    const terrain = this.#terrain;
    const words = this.words;
    const quads = new Int32Array(terrain.buffer, terrain.byteOffset, terrain.length >> 2);
    const whole = Math.min((to + 31) >> 5, terrain.length >> 5);
    for (let word = from >> 5, i = word << 3; word < whole; word++, i += 8) {
      // Two quads at once: the second rides in the upper half of each byte.
      const a = Math.imul(quads[i] | (quads[i + 1] << 4), GATHER) >>> 24;
      const b = Math.imul(quads[i + 2] | (quads[i + 3] << 4), GATHER) >>> 24;
      const c = Math.imul(quads[i + 4] | (quads[i + 5] << 4), GATHER) >>> 24;
      const d = Math.imul(quads[i + 6] | (quads[i + 7] << 4), GATHER) >>> 24;
      words[word] = a | (b << 8) | (c << 16) | (d << 24);
    }
    if (to <= whole << 5) return;
    words[whole] = 0;
    for (let i = whole << 5; i < terrain.length; i++) words[whole] |= terrain[i] << i;
  }
}
