import { cellOf } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import type { Editor } from '../editor/index.ts';

/** Where a key acts: at the cell that is pointed at, or else in the middle of the screen. It may be off the map. */
export function cellForKeys({ pointed, display }: Editor): Point {
  const { x, y, width, height, scale } = display.camera.framing;
  return pointed.value ?? cellOf([x + width / scale / 2, y + height / scale / 2]);
}
