import { centreOf, rectOfBox } from '../../../geometry/index.ts';
import type { Zone } from '../../../scene/index.ts';
import type { Room } from '../../../simulation/index.ts';

/** The area that holds just the cells of a room, whatever its shape. */
export const areaOver = ({ box, labelCell }: Room): Required<Pick<Zone, 'kind' | 'rect' | 'joinedTo'>> => ({
  kind: 'area',
  rect: rectOfBox(box),
  joinedTo: centreOf(...labelCell),
});
