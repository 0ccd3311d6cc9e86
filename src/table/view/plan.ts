import type { Obstacles } from '../../geometry/index.ts';
import type { PresentView } from '../player-view.ts';
import type { Field } from './field.ts';
import { distinct } from './order.ts';
import { polygonsOf } from './polygons.ts';
import { wallsOf } from './walls.ts';

/** The ground and the walls of a view, which are all that is remembered of it. */
export type Plan = Pick<PresentView, 'outlines' | 'walls'>;

export const planOf = (obstacles: Obstacles, fields: readonly Field[]): Plan => ({
  outlines: distinct(fields.flatMap(polygonsOf)),
  walls: wallsOf(obstacles, fields),
});
