import type { Point } from '../../scene/index.ts';
import { eachVertexOf } from './convex.ts';

/** A piece of floor for which none of the four centres around it can speak. It is drawn in the light of another cell. */
export interface Loan {
  /** The one that it lies in. */
  readonly cell: Point;
  readonly corners: readonly Point[];
  readonly lender: Point;
}

/** A vertex is x and y, and the lender's column and row. */
export const LOAN_VERTEX_FLOATS = 4;

export function verticesOfLoans(loans: readonly Loan[]): Float32Array {
  const vertices: number[] = [];
  for (const { corners, lender } of loans) eachVertexOf(corners, (x, y) => vertices.push(x, y, ...lender));
  return new Float32Array(vertices);
}
