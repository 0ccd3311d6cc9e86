import { Chart } from '../link/chart.ts';
import { Knowledge } from '../player/knowledge.ts';
import type { PlayerView } from '../player-view.ts';
import type { TileCutter } from './stage.ts';

/** What a seat is shown, in the places of its chart. While the table is paused, the last one stands. */
export interface Showing {
  readonly chart: Chart;
  readonly knowledge: Knowledge;
  /** A screen keeps its tiles for as long as the key stays the same. */
  readonly picture: { readonly key: string; readonly cutter: TileCutter } | null;
}

/** `before` is the seat's last one on the same map, if it has had one. */
export function showingOf(view: PlayerView, cutter: TileCutter | null, before: Showing | undefined): Showing {
  const chart = before?.chart ?? new Chart(view);
  // The key is no secret. It is random so that it counts nothing, and differs from those of an earlier page.
  const picture =
    before?.picture?.cutter === cutter ? before.picture : cutter && { key: Math.random().toString(36), cutter };
  return { chart, knowledge: new Knowledge(chart.viewFromMap(view)), picture };
}
