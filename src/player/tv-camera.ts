import { effect, untracked } from '@preact/signals';
import { grown, intersection, isEmptyBox, middleOfBox, union } from '../geometry/index.ts';
import type { Framing } from '../render/index.ts';
import { type Box, type Point, spaceOf } from '../scene/index.ts';
import type { PlayerView } from '../table/index.ts';
import type { Inbox } from './inbox.ts';
import type { Viewport } from './viewport.ts';

/** In cells around the party: the least that is shown, and the most, however far it sees. */
const AROUND_PARTY = { least: 6, most: 14 };
/** In cells: how near the party may come to the screen's edge before the map moves under the miniatures. */
const EDGE = 2;

export interface CameraAim {
  readonly at: Point;
  readonly scale: number;
}

/** The pixels in an inch of a screen, from its size in pixels and its diagonal in inches. */
export const pixelsPerInch = (screen: Pick<Screen, 'width' | 'height'>, diagonal: number): number =>
  Math.hypot(screen.width, screen.height) / diagonal;

const fitting = (box: Box, { width, height }: Framing): number =>
  Math.min(width / (box.maxX - box.minX), height / (box.maxY - box.minY));

const contains = (outer: Box, inner: Box): boolean =>
  outer.minX <= inner.minX && outer.minY <= inner.minY && outer.maxX >= inner.maxX && outer.maxY >= inner.maxY;

const partyBoxOf = ({ creatures }: PlayerView): Box =>
  creatures
    .filter(({ own }) => own)
    .map(spaceOf)
    .reduce(union);

/** Where the TV is to look, given where it looks `now`. `inch` is the side that a cell must have, in pixels. */
export function aimOf(view: PlayerView, now: Framing, gmFraming: Box | null, inch: number | null): CameraAim | null {
  if (gmFraming && !isEmptyBox(gmFraming))
    return { at: middleOfBox(gmFraming), scale: inch ?? fitting(gmFraming, now) };
  const party = partyBoxOf(view);
  const { x, y, width, height, scale } = now;
  const shown = { minX: x, minY: y, maxX: x + width / scale, maxY: y + height / scale };
  if (inch === null) {
    const box = union(
      grown(party, AROUND_PARTY.least),
      intersection(grown(view.area, 1), grown(party, AROUND_PARTY.most)),
    );
    // A map that zooms at every step is hard to watch.
    const isGoodEnough = contains(shown, grown(box, -1)) && scale > 0.75 * fitting(box, now);
    return isGoodEnough ? null : { at: middleOfBox(box), scale: 0.92 * fitting(box, now) };
  }
  if (Math.abs(scale - inch) < 1e-6 && contains(shown, grown(party, EDGE))) return null;
  // By whole cells, so that the squares stay where they were on the glass.
  const [middleX, middleY] = middleOfBox(party);
  return { at: [Math.round(middleX), Math.round(middleY)], scale: inch };
}

/** Keeps the TV's camera on the party, or on the GM's framing. */
export function steerCamera(inbox: Inbox, viewport: Viewport): void {
  const { camera } = viewport;
  let last: { readonly starts: number; readonly party: Box; readonly framing: Box | null } | undefined;
  effect(() => {
    const [view, settings, starts] = [inbox.view.value, inbox.tv.value, inbox.starts.value, viewport.size.value];
    const isPaused = inbox.status.value?.paused;
    if (!view || !settings) return;
    const party = partyBoxOf(view);
    // A reloaded GM's page counts places from another cell, and the map must stay under the miniatures.
    if (last && last.starts !== starts) {
      const [dx, dy] = [last.party.minX - party.minX, last.party.minY - party.minY];
      untracked(() => camera.panBy(dx * camera.pixelsPerCell, dy * camera.pixelsPerCell));
    }
    // Nor does such a page know the framing at which it was paused.
    const { framing } = last && isPaused ? last : settings;
    last = { starts, party, framing };
    const inch = settings.diagonal && pixelsPerInch(screen, settings.diagonal);
    const aim = aimOf(view, camera.framing, framing, inch);
    if (aim) untracked(() => viewport.aim(aim.at, aim.scale));
  });
}
