import type { Point, Sheet } from '../../scene/index.ts';
import type { Plan } from '../view/plan.ts';
import { sheetsOf } from './sheets.ts';
import { specksInside } from './specks.ts';

/**
 * The ground and walls of a view as sheets, on the lattice through `corner`. All memory is made by this, so it can
 * hold nothing that a view did not.
 */
export const glimpseOf = ({ outlines, walls }: Plan, corner: Point): Sheet[] =>
  sheetsOf(specksInside(outlines), walls, corner);
