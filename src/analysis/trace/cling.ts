// The path between two points that keeps to the picture's edges, as in an image editor's magnetic lasso.
import FlatQueue from 'flatqueue';
import { clamp, distance, distanceTo } from '../../geometry/index.ts';
import type { Point } from '../../scene/index.ts';
import { slopeAt } from './colour.ts';
import { cellsOfPixel, type PictureGrid, type Pixels, pixelOfCells, reduce } from './pixels.ts';
import { simplified } from './straighten.ts';

/** What it costs to cross each pixel of a coarse copy of the picture: little on an edge, and much on a flat. */
export interface EdgeMap extends PictureGrid {
  readonly width: number;
  readonly height: number;
  readonly costs: Uint8Array;
}

/** Pixels to a cell. So coarse a copy keeps a cliff, and loses grid lines and grain. */
const DETAIL = 12;
const MOST_PIXELS = 4_000_000;
/** In cells: how far a path may stray from the straight line, and how long a stretch is searched. */
const WIDEST_DETOUR = 4;
const LONGEST = 60;

export function edgeMapOf(pixels: Pixels, grid: PictureGrid): EdgeMap {
  const scale = Math.min(DETAIL / grid.pixelsPerCell, Math.sqrt(MOST_PIXELS / (pixels.width * pixels.height)));
  const picture = reduce(pixels, grid, scale);
  const { width, height, pixelsPerCell, offset } = picture;
  const costs = new Uint8Array(width * height).map((_, at) => 20 + 235 / (1 + (slopeAt(picture, at) / 24) ** 2));
  return { width, height, pixelsPerCell, offset, costs };
}

/** The corners of the cheapest path, in cells, from exactly `from` to exactly `to`. Off the picture it is straight. */
export function clingingPath(edges: EdgeMap, from: Point, to: Point): Point[] {
  const [start, end] = [from, to].map((point): Point => {
    const [x, y] = pixelOfCells(edges, point);
    return [Math.floor(x), Math.floor(y)];
  });
  const isOn = ([x, y]: Point): boolean => x >= 0 && y >= 0 && x < edges.width && y < edges.height;
  if (!isOn(start) || !isOn(end) || distance(from, to) > LONGEST) return [from, to];
  const detour = Math.ceil(clamp(distance(from, to) / 2, 0.5, WIDEST_DETOUR) * edges.pixelsPerCell) + 1;
  const [left, top] = [0, 1].map((axis) => Math.max(0, Math.min(start[axis], end[axis]) - detour));
  const width = Math.min(edges.width, Math.max(start[0], end[0]) + detour + 1) - left;
  const height = Math.min(edges.height, Math.max(start[1], end[1]) + detour + 1) - top;
  const [first, last] = [start, end].map(([x, y]) => (y - top) * width + x - left);
  const pixelOf = (at: number): Point => [left + (at % width), top + Math.floor(at / width)];

  const spent = new Float64Array(width * height).fill(Infinity);
  const cameFrom = new Int32Array(width * height);
  const done = new Uint8Array(width * height);
  const queue = new FlatQueue<number>();
  spent[first] = 0;
  for (let at: number | undefined = first; at !== undefined && at !== last; at = queue.pop()) {
    if (done[at]) continue;
    done[at] = 1;
    const [x, y] = pixelOf(at);
    if (distanceTo({ from: start, to: end }, [x, y]) > detour) continue;
    for (let nearY = Math.max(top, y - 1); nearY <= y + 1 && nearY < top + height; nearY++) {
      for (let nearX = Math.max(left, x - 1); nearX <= x + 1 && nearX < left + width; nearX++) {
        const near = (nearY - top) * width + nearX - left;
        const cost =
          spent[at] + edges.costs[nearY * edges.width + nearX] * (nearX === x || nearY === y ? 1 : Math.SQRT2);
        if (cost >= spent[near]) continue;
        spent[near] = cost;
        cameFrom[near] = at;
        queue.push(near, cost);
      }
    }
  }
  const between: Point[] = [];
  let isFlat = true;
  for (let at = last; at !== first; at = cameFrom[at]) {
    const [x, y] = pixelOf(at);
    isFlat &&= edges.costs[y * edges.width + x] > 220;
    if (at !== last) between.push(cellsOfPixel(edges, [x + 0.5, y + 0.5]));
  }
  // With nothing to cling to, steps in eight directions would make a dog-leg of a straight line.
  return isFlat ? [from, to] : simplified([from, ...between.reverse(), to], 1.5 / edges.pixelsPerCell);
}
