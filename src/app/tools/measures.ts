import { feetBetween, middleOfBox, midpointOf } from '../../geometry/index.ts';
import type { Box, Grid, Point } from '../../scene/index.ts';
import type { OverlayShape } from '../display/index.ts';
import { figure } from '../ui/index.ts';

export const feetText = (feet: number): string => `${figure(feet, 1)} ft`;

/** A line's length by the scene's distance rule, at its middle. */
export function lengthLabel(grid: Grid, from: Point, to: Point): OverlayShape {
  return { type: 'label', at: midpointOf({ from, to }), text: feetText(feetBetween(grid, from, to)) };
}

export function sizeLabel({ feetPerCell }: Grid, box: Box): OverlayShape {
  const text = `${figure((box.maxX - box.minX) * feetPerCell, 1)} × ${feetText((box.maxY - box.minY) * feetPerCell)}`;
  return { type: 'label', at: middleOfBox(box), text };
}
