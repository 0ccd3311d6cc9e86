import type { Outline } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import type { CellSet } from './cell-set.ts';

export interface Edge {
  readonly from: Point;
  readonly to: Point;
  readonly surface: Outline['surfaces'][number];
  readonly minX: number;
  readonly maxX: number;
}

/** Where an edge that is not level meets a level line. */
export const xOf = ({ from, to }: Edge, y: number): number =>
  from[0] + ((y - from[1]) * (to[0] - from[0])) / (to[1] - from[1]);

export const spans = ({ from, to }: Edge, y: number): boolean => from[1] <= y !== to[1] <= y;

/** An outline, with its edges filed by the rows of cells that they touch. */
export class FiledOutline {
  readonly edges: readonly Edge[];
  readonly #rows: Edge[][];
  readonly #top: number;

  constructor({ points, surfaces }: Outline) {
    const corner = (index: number): Point => [
      points[(2 * index) % points.length],
      points[(2 * index + 1) % points.length],
    ];
    this.edges = surfaces.map((surface, index) => {
      const [from, to] = [corner(index), corner(index + 1)];
      return { from, to, surface, minX: Math.min(from[0], to[0]), maxX: Math.max(from[0], to[0]) };
    });
    const heights = this.edges.map(({ from }) => Math.floor(from[1]));
    this.#top = heights.reduce((a, b) => Math.min(a, b), heights[0] ?? 0);
    this.#rows = Array.from({ length: heights.reduce((a, b) => Math.max(a, b), this.#top) - this.#top + 1 }, () => []);
    for (const edge of this.edges) {
      const bottom = Math.max(edge.from[1], edge.to[1]);
      for (let y = Math.floor(Math.min(edge.from[1], edge.to[1])); y <= bottom; y++)
        this.#rows[y - this.#top].push(edge);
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
