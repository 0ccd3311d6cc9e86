import type { Point } from '../scene/index.ts';

/** The last four are the corners of the number pad, as they are with Num Lock off. */
const DIRECTIONS = new Map<string, Point>([
  ['ArrowLeft', [-1, 0]],
  ['ArrowRight', [1, 0]],
  ['ArrowUp', [0, -1]],
  ['ArrowDown', [0, 1]],
  ['Home', [-1, -1]],
  ['PageUp', [1, -1]],
  ['End', [-1, 1]],
  ['PageDown', [1, 1]],
]);

/** How long a key waits for a second one, with which it makes a diagonal. */
const CHORD_MS = 45;

/** Off the number pad, Page Up and its neighbours are not directions. */
export const isStepKey = ({ key, code }: KeyboardEvent): boolean =>
  DIRECTIONS.has(key) && (key.startsWith('Arrow') || code.startsWith('Numpad'));

/** Turns direction keys into steps. Two that are down together give one diagonal step. */
export class StepKeys {
  readonly #step: (direction: Point) => void;
  readonly #down = new Set<string>();
  #waiting: ReturnType<typeof setTimeout> | undefined;

  constructor(step: (direction: Point) => void) {
    this.#step = step;
  }

  down(key: string): void {
    this.#down.add(key);
    this.#waiting ??= setTimeout(() => this.flush(), CHORD_MS);
  }

  up(key: string): void {
    this.flush();
    this.#down.delete(key);
  }

  /** For when the page loses the keyboard, and will not hear the keys come up. */
  clear(): void {
    this.#down.clear();
  }

  /** Takes the step that is waiting, if there is one. */
  flush(): void {
    if (this.#waiting === undefined) return;
    clearTimeout(this.#waiting);
    this.#waiting = undefined;
    const sum = (axis: 0 | 1): number =>
      Math.sign([...this.#down].reduce((total, key) => total + (DIRECTIONS.get(key)?.[axis] ?? 0), 0));
    if (sum(0) || sum(1)) this.#step([sum(0), sum(1)]);
  }
}
