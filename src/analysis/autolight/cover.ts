import type { Coverage, Spot } from './coverage.ts';

export interface Post {
  readonly number: number;
  readonly spot: Spot;
  /** How many cells it alone serves. */
  sole: number;
}

/** A set of lights being tried, with the count of those that serve each cell. */
export class Cover {
  /** How many cells are served. */
  served = 0;
  readonly counts: Uint16Array;

  readonly #coverage: Coverage;
  /** The numbers of the posts that serve a cell, xor-ed: where one alone does, its number. */
  readonly #numbers: Int32Array;
  readonly #posts: (Post | undefined)[] = [];

  constructor(coverage: Coverage, cells: number) {
    this.#coverage = coverage;
    this.counts = new Uint16Array(cells);
    this.#numbers = new Int32Array(cells);
  }

  posts(): Post[] {
    return this.#posts.filter((post) => post !== undefined);
  }

  has(post: Post): boolean {
    return this.#posts[post.number] === post;
  }

  /** Of a cell whose count is 1. */
  soleServerOf(cell: number): Post {
    return this.#posts[this.#numbers[cell]] as Post;
  }

  /** How many more cells would be served. */
  gainOf(cells: Int32Array): number {
    let gain = 0;
    for (let i = 0; i < cells.length; i++) if (this.counts[cells[i]] === 0) gain++;
    return gain;
  }

  add(spot: Spot): Post {
    const post = { number: this.#posts.length, spot, sole: 0 };
    this.#posts.push(post);
    for (const cell of this.#coverage.of(spot)) {
      if (this.counts[cell] === 0) post.sole++;
      else if (this.counts[cell] === 1) this.soleServerOf(cell).sole--;
      this.counts[cell]++;
      this.#numbers[cell] ^= post.number;
    }
    this.served += post.sole;
    return post;
  }

  /** Gives the cells that are no longer served. */
  remove(post: Post): number[] {
    const bared: number[] = [];
    for (const cell of this.#coverage.of(post.spot)) {
      this.counts[cell]--;
      this.#numbers[cell] ^= post.number;
      if (this.counts[cell] === 0) bared.push(cell);
      else if (this.counts[cell] === 1) this.soleServerOf(cell).sole++;
    }
    this.#posts[post.number] = undefined;
    this.served -= bared.length;
    return bared;
  }

  /** Takes away lights, the least useful first, while at least `quota` cells stay served. */
  prune(quota: number): void {
    for (const post of this.posts().sort((a, b) => a.sole - b.sole)) {
      if (this.served - post.sole >= quota) this.remove(post);
    }
  }
}
