export const NONE = -1;

/** For each row of a band, a list of the numbered things that wait for it. */
export class RowLists {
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

export function doubled<Numbers extends Int32Array | Float64Array>(old: Numbers, larger: Numbers): Numbers {
  larger.set(old);
  return larger;
}
