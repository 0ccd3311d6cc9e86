import { type ReadonlySignal, signal } from '@preact/signals';
import { clamp } from '../geometry/index.ts';
import type { Framing } from '../render/index.ts';
import type { Box, Point } from '../scene/index.ts';

const LARGEST_SCALE = 320;
/** A small map is not blown up beyond this to fill the screen. */
const LARGEST_FITTED_SCALE = 96;
/** Pixels left free around a fitted map or a revealed point. */
const MARGIN = 40;

/** The box on the page in which the map is shown. */
type Window = Pick<HTMLElement, 'getBoundingClientRect'>;

type Spot = Pick<Framing, 'x' | 'y' | 'scale'>;

/** Which part of the map is on screen. It needs no WebGL. */
export class Camera {
  /** Whether a primary-button or one-finger drag pans. */
  dragToPan = false;
  readonly #window: Window;
  readonly #bounds: () => Box;
  readonly #moves = signal(0);
  #framing: Framing = { x: 0, y: 0, scale: 32, width: 1, height: 1 };
  /** Until the user moves a fitted map, it follows the size of the window. */
  #fitted = true;

  constructor(window: Window, bounds: () => Box) {
    this.#window = window;
    this.#bounds = bounds;
  }

  /** Counts the camera's moves. */
  get moved(): ReadonlySignal<number> {
    return this.#moves;
  }

  get framing(): Framing {
    return this.#framing;
  }

  get pixelsPerCell(): number {
    return this.#framing.scale;
  }

  /** Where the user has taken it. Null while the map is fitted. */
  get spot(): Spot | null {
    return this.#fitted ? null : this.#framing;
  }

  goTo(spot: Spot | null): void {
    if (spot) this.#move(spot);
    else this.fit();
  }

  toCell(clientX: number, clientY: number): Point {
    const { left, top } = this.#window.getBoundingClientRect();
    const { x, y, scale } = this.#framing;
    return [x + (clientX - left) / scale, y + (clientY - top) / scale];
  }

  toClient(point: Point): Point {
    const { left, top } = this.#window.getBoundingClientRect();
    const { x, y, scale } = this.#framing;
    return [left + (point[0] - x) * scale, top + (point[1] - y) * scale];
  }

  fit(): void {
    const { width, height } = this.#framing;
    const { minX, minY, maxX, maxY } = this.#bounds();
    const scale = this.#fittingScale();
    this.#move({ scale, x: (minX + maxX - width / scale) / 2, y: (minY + maxY - height / scale) / 2 });
    this.#fitted = true;
  }

  /** Zooms about a point of the map, or else about the middle of the screen. */
  zoomBy(factor: number, about?: Point): void {
    const { x, y, scale: before, width, height } = this.#framing;
    const [atX, atY] = about ?? [x + width / 2 / before, y + height / 2 / before];
    const scale = clamp(before * factor, Math.min(before, this.#fittingScale() / 3), LARGEST_SCALE);
    this.#move({ scale, x: atX - ((atX - x) * before) / scale, y: atY - ((atY - y) * before) / scale });
  }

  /** Moves the map by this many screen pixels. */
  panBy(dx: number, dy: number): void {
    const { x, y, scale } = this.#framing;
    this.#move({ scale, x: x - dx / scale, y: y - dy / scale });
  }

  /** Pans just enough to bring a point on screen. */
  reveal(point: Point): void {
    const { x, y, scale, width, height } = this.#framing;
    const shortfall = (pixel: number, side: number): number => {
      const margin = Math.min(MARGIN, side / 4);
      return clamp(pixel, margin, side - margin) - pixel;
    };
    const [dx, dy] = [shortfall((point[0] - x) * scale, width), shortfall((point[1] - y) * scale, height)];
    if (dx !== 0 || dy !== 0) this.panBy(dx, dy);
  }

  /** Follows the size of the window. */
  resize(width: number, height: number): void {
    const fitted = this.#fitted;
    this.#framing = { ...this.#framing, width: Math.max(width, 1), height: Math.max(height, 1) };
    if (fitted) this.fit();
    else this.panBy(0, 0);
  }

  #fittingScale(): number {
    const room = (side: number): number => Math.max(side - 2 * MARGIN, side * 0.8);
    const { minX, minY, maxX, maxY } = this.#bounds();
    const { width, height } = this.#framing;
    return Math.min(room(width) / (maxX - minX), room(height) / (maxY - minY), LARGEST_FITTED_SCALE);
  }

  /** A corner of the map always stays on screen, so that it cannot be lost. */
  #move({ x, y, scale }: Spot): void {
    const { width, height } = this.#framing;
    const { minX, minY, maxX, maxY } = this.#bounds();
    const kept = (start: number, pixels: number, min: number, max: number): number => {
      const overlap = Math.min(MARGIN, pixels / 4, ((max - min) * scale) / 2) / scale;
      return clamp(start, min + overlap - pixels / scale, max - overlap);
    };
    this.#framing = { x: kept(x, width, minX, maxX), y: kept(y, height, minY, maxY), scale, width, height };
    this.#fitted = false;
    this.#moves.value = this.#moves.peek() + 1;
  }
}
