import { effect, untracked } from '@preact/signals';
import type { Box } from '../../scene/index.ts';
import type { Inbox } from './inbox.ts';
import { aimOf, partyBoxOf, pixelsPerInch } from './tv-framing.ts';
import type { Viewport } from './viewport.ts';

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
