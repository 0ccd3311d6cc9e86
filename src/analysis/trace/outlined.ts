// Walls that are drawn as two lines, with hatching or nothing between them. Lengths are in cells.
import { DEPTH_UNIT, depthsOf, type Mask } from './mask.ts';

const THICKEST = 0.72;
/** How far both lines must run. */
const LENGTH = 1.2;
const DIRECTIONS = 48;

/** In pixels. */
export interface Outlined {
  /** Half the wall's thickness. */
  readonly radius: number;
  /** Ink that is spread this far fills the wall. */
  readonly gap: number;
}

/**
 * The wall at a click, if that lies between two like lines that are thin for the space between them. `stroke` is the
 * thickness of the ink at the click, in pixels: a thicker one than those lines is the wall itself.
 */
export function outlinedAt(mask: Mask, click: number, pixelsPerCell: number, stroke: number): Outlined | undefined {
  const { width, height, data } = mask;
  const [reach, length] = [THICKEST, LENGTH].map((cells) => Math.ceil(cells * pixelsPerCell));
  const steps = Array.from({ length }, (_, step) => step - (length >> 2));
  let best: { pixels: number[]; thickness: number } | undefined;
  for (let turn = 0; turn < DIRECTIONS; turn++) {
    const [dx, dy] = [Math.cos, Math.sin].map((part) => part((2 * Math.PI * turn) / DIRECTIONS));
    const lineAt = (aside: number): number[] =>
      steps.flatMap((step) => {
        const x = Math.round((click % width) + step * dx - aside * dy);
        const y = Math.round(Math.floor(click / width) + step * dy + aside * dx);
        return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : [];
      });
    const lines = Array.from({ length: 2 * reach + 1 }, (_, index) => lineAt(index - reach));
    const shares = lines.map((line) => line.filter((at) => data[at]).length / length);
    // The unbroken strokes that run this way, each from its first line up to its end.
    const strokes: [start: number, end: number][] = [];
    for (const [index, share] of shares.entries()) {
      const last = strokes.at(-1);
      if (share < 0.92) continue;
      if (last?.[1] === index) last[1]++;
      else strokes.push([index, index + 1]);
    }
    const [before, after] = [strokes.findLast(([start]) => start <= reach), strokes.find(([start]) => start > reach)];
    if (!before || !after) continue;
    const [thinner, thicker] = [before, after].map(([start, end]) => end - start).sort((a, b) => a - b);
    const thickness = after[1] - before[0];
    const isLike = thicker <= 1.5 * thinner + 1;
    if (before[1] > reach || !isLike || thickness > reach || thickness < 3.5 * thicker || stroke > thicker + 2)
      continue;
    if (!best || thickness < best.thickness) best = { pixels: lines.slice(before[1], after[0]).flat(), thickness };
  }
  if (!best) return undefined;
  const depths = depthsOf(mask, 0);
  return { radius: best.thickness / 2, gap: Math.max(...best.pixels.map((at) => depths[at])) / DEPTH_UNIT + 0.5 };
}
