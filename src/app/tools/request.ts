import { boxOfSegment } from '../../geometry/index.ts';
import type { MapRequest } from '../editor/index.ts';
import type { Tool } from './tool.ts';

const cursor = 'crosshair';

/** Stands in for the tool while the editor waits for a click or a box on the map. */
export function answering({ shape, answer }: MapRequest): Pick<Tool, 'hover' | 'press'> {
  return {
    hover: () => ({ cursor }),
    press: (start) => {
      if (shape === 'point') {
        const pick = (): void => answer(boxOfSegment(start.at, start.at));
        return { click: pick, drop: pick };
      }
      return {
        drag: ({ at }) => ({ cursor, shapes: [{ type: 'rect', box: boxOfSegment(start.at, at), fill: true }] }),
        drop: ({ at }) => answer(boxOfSegment(start.at, at)),
      };
    },
  };
}
