import type { Outline } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import type { CellSet } from './cell-set.ts';

export interface Edge {
  readonly from: Point;
  readonly to: Point;
  readonly surface: Outline['surfaces'][number];
  readonly minX: number;
  readonly maxX: number;
  /** `from` and `to` again. A list of two may hold whole numbers or fractions, which makes reading it slow. */
  readonly x0: number;
  readonly y0: number;
  readonly x1: number;
  readonly y1: number;
}

/** Where an edge that is not level meets a level line. */
export const xOf = ({ x0, y0, x1, y1 }: Edge, y: number): number => x0 + ((y - y0) * (x1 - x0)) / (y1 - y0);

export const spans = ({ y0, y1 }: Edge, y: number): boolean => y0 <= y !== y1 <= y;

/** An outline, with its edges filed by the rows of cells that they touch. */
export class FiledOutline {
  readonly edges: readonly Edge[];
  readonly #rows: Edge[][];
  readonly #top: number;

  constructor({ points, surfaces }: Outline) {
    this.edges = surfaces.map((surface, index) => {
      const next = (2 * index + 2) % points.length;
      const [x0, y0, x1, y1] = [points[2 * index], points[2 * index + 1], points[next], points[next + 1]];
      return { from: [x0, y0], to: [x1, y1], surface, minX: Math.min(x0, x1), maxX: Math.max(x0, x1), x0, y0, x1, y1 };
    });
    const heights = this.edges.map(({ y0 }) => Math.floor(y0));
    this.#top = heights.reduce((a, b) => Math.min(a, b), heights[0] ?? 0);
    this.#rows = Array.from({ length: heights.reduce((a, b) => Math.max(a, b), this.#top) - this.#top + 1 }, () => []);
    for (const edge of this.edges) {
      const bottom = Math.max(edge.y0, edge.y1);
      for (let y = Math.floor(Math.min(edge.y0, edge.y1)); y <= bottom; y++) this.#rows[y - this.#top].push(edge);
    }
  }

  edgesIn(row: number): readonly Edge[] {
    return this.#rows[row - this.#top] ?? [];
  }

  holds(x: number, y: number): boolean {
    let inside = false;
    for (const edge of this.edgesIn(Math.floor(y))) {
      if (edge.minX < x && spans(edge, y) && (edge.maxX < x || xOf(edge, y) < x)) inside = !inside;
    }
    return inside;
  }
}

/** What one sense shows from one eye: the part of some cells that lies inside a shape. */
export interface FieldOfView {
  /** What bounds it: the line of sight, the line of effect, or nothing. */
  readonly sense: 'sight' | 'effect' | 'through-walls';
  readonly cells: CellSet;
  readonly shape: FiledOutline;
}

export const covers = ({ cells, shape }: FieldOfView, x: number, y: number): boolean =>
  cells.has(Math.floor(x), Math.floor(y)) && shape.holds(x, y);
