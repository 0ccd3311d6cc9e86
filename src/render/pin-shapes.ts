import { areaOf, centreOf, holdsCell, samePoint } from '../geometry/index.ts';
import { type Box, boxesOfGround, type Creature, LINK_KINDS, type Pin, type Point, spaceOf } from '../scene/index.ts';
import { type PlayerView, seenIndex } from '../table/index.ts';
import type { OverlayShape } from './overlay-shapes.ts';

const cellsIn = (box: Box): Point[] =>
  Array.from({ length: areaOf(box) }, (_, i) => [
    box.minX + (i % (box.maxX - box.minX)),
    box.minY + Math.floor(i / (box.maxX - box.minX)),
  ]);

/** A pin's badge. Under a token it shrinks to a corner, and leaves the face in view. */
export function pinShape(
  { cell, kind, secret }: Pick<Pin, 'cell' | 'kind' | 'secret'>,
  creatures: readonly Pick<Creature, 'cell' | 'size'>[],
): Extract<OverlayShape, { type: 'badge' }> {
  const isCovered = creatures.some((creature) => holdsCell(spaceOf(creature), ...cell));
  const tone = kind === 'note' ? 'warning' : secret ? 'danger' : 'neutral';
  return isCovered
    ? { type: 'badge', icon: kind, at: [cell[0] + 0.12, cell[1] + 0.88], radius: 0.2, tone }
    : { type: 'badge', icon: kind, at: centreOf(...cell), radius: kind === 'note' ? 0.3 : 0.42, tone };
}

/** Those in view, and those that are remembered where nothing is seen now. */
export function waysIn(view: PlayerView): OverlayShape[] {
  const isInView = (cell: Point): boolean =>
    seenIndex(view, ...cell) !== null || view.ways.some((way) => samePoint(way.cell, cell));
  const remembered = view.memory.flatMap(({ at, kinds }) =>
    (kinds ? LINK_KINDS : []).flatMap((kind) =>
      boxesOfGround({ at, ground: kinds?.[kind] ?? [] })
        .flatMap(cellsIn)
        .filter((cell) => !isInView(cell))
        .map((cell): OverlayShape => ({ ...pinShape({ cell, kind }, []), tone: 'muted' })),
    ),
  );
  return [...remembered, ...view.ways.map((way) => pinShape(way, view.creatures))];
}
