import { useLayoutEffect } from 'preact/hooks';
import type { OverlayShape } from '../display/index.ts';
import type { Editor } from '../editor/index.ts';

/** Draws over the GM's map for as long as the component is mounted. A creature's view shows none of it. */
export function useOverlay({ display }: Editor, layer: string, shapes: readonly OverlayShape[]): void {
  const isPlayersView = display.viewer.value !== null;
  useLayoutEffect(() => () => display.setOverlay(layer, []), [display, layer]);
  useLayoutEffect(() => display.setOverlay(layer, isPlayersView ? [] : shapes));
}
