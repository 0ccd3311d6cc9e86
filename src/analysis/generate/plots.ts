import type { Box, Point } from '../../scene/index.ts';
import type { Draft } from './draft.ts';

/** With more plots than this along a side, the largest map would pass the limit on lights. */
const MOST_A_SIDE = 280;
/** Of the links that are not needed to connect the map. Loops give players a choice of ways. */
const LOOP_SHARE = 0.3;

export interface Link {
  /** The second plot lies to the right of the first (axis 0) or below it (axis 1). */
  readonly first: number;
  readonly second: number;
  readonly axis: 0 | 1;
  /** The map would hang together without it. */
  readonly isLoop: boolean;
}

/** The map cut into rough squares, each for one room or clearing, and the links that join them all. */
export interface Plots {
  /** One line of cells lies between two neighbours, and belongs to neither. */
  readonly boxes: readonly Box[];
  readonly links: readonly Link[];
  /** A plot on the map's left edge. */
  readonly entrance: number;
}

function linesAcross(draft: Draft, count: number): number[] {
  const pitch = (draft.size - 1) / count;
  const play = Math.max(0, Math.min(Math.floor((pitch - 6) / 2), Math.floor(pitch / 5)));
  return Array.from(
    { length: count + 1 },
    (_, i) => Math.round(i * pitch) + (i % count ? draft.between(-play, play) : 0),
  );
}

/** Kruskal's spanning tree over the neighbours in a random order, and some of the links that it leaves out. */
function linksOf(draft: Draft, count: number): Link[] {
  const pairs: (Omit<Link, 'isLoop'> & { order: number })[] = [];
  for (let first = 0; first < count * count; first++) {
    if ((first + 1) % count > 0) pairs.push({ first, second: first + 1, axis: 0, order: draft.random() });
    if (first + count < count * count) pairs.push({ first, second: first + count, axis: 1, order: draft.random() });
  }
  const parents = Int32Array.from({ length: count * count }, (_, plot) => plot);
  const rootOf = (plot: number): number => {
    let root = plot;
    while (parents[root] !== root) root = parents[root] = parents[parents[root]];
    return root;
  };
  return pairs
    .sort((a, b) => a.order - b.order)
    .flatMap(({ first, second, axis }) => {
      const isLoop = rootOf(first) === rootOf(second);
      parents[rootOf(first)] = rootOf(second);
      return !isLoop || draft.chance(LOOP_SHARE) ? { first, second, axis, isLoop } : [];
    });
}

/** `pitch` is about how many cells a plot takes along a side, at least 10. */
export function plotsOf(draft: Draft, pitch: number): Plots {
  const count = Math.max(1, Math.min(Math.round(draft.size / pitch), MOST_A_SIDE));
  const [columns, rows] = [linesAcross(draft, count), linesAcross(draft, count)];
  const boxes = Array.from({ length: count * count }, (_, plot) => {
    const [column, row] = [plot % count, Math.floor(plot / count)];
    return { minX: columns[column] + 1, minY: rows[row] + 1, maxX: columns[column + 1], maxY: rows[row + 1] };
  });
  return { boxes, links: linksOf(draft, count), entrance: count * draft.between(0, count - 1) };
}

/** A cell of the middle third of a plot. */
export function heartOf(draft: Draft, { minX, minY, maxX, maxY }: Box): Point {
  const within = (min: number, max: number): number => Math.floor(min + ((max - min) * (1 + draft.random())) / 3);
  return [within(minX, maxX), within(minY, maxY)];
}

export const narrowSideOf = ({ minX, minY, maxX, maxY }: Box): number => Math.min(maxX - minX, maxY - minY);
