import { checkCount, type Scene, type Wall } from '../../scene/index.ts';
import type { Notes } from '../notes.ts';

/** The edges between rock and floor as walls, each as long as it can be. */
export function rockFaces({ terrain, settings: { grid }, walls }: Scene, notes: Notes): Wall[] {
  const { width, height } = grid;
  const faces: Wall[] = [];
  const add = (x0: number, y0: number, x1: number, y1: number): void =>
    checkCount('walls', walls.length + faces.push({ id: '', from: [x0, y0], to: [x1, y1], kind: 'wall' }));
  // Where the face along each vertical grid line began, or -1; `left` is the same for the row's top edge.
  const tops = new Int32Array(width + 1).fill(-1);
  for (let y = 0; y <= height; y++) {
    let left = -1;
    for (let x = 0; x <= width; x++) {
      const cell = y * width + x;
      const isCell = x < width && y < height;
      if (isCell && y > 0 && terrain[cell] !== terrain[cell - width]) left = left < 0 ? x : left;
      else if (left >= 0) {
        add(left, y, x, y);
        left = -1;
      }
      if (isCell && x > 0 && terrain[cell] !== terrain[cell - 1]) tops[x] = tops[x] < 0 ? y : tops[x];
      else if (tops[x] >= 0) {
        add(x, tops[x], x, y);
        tops[x] = -1;
      }
    }
  }
  notes.count('wall{s} {stands|stand} for the faces of solid cells, which the format does not have.', faces.length);
  return faces;
}
