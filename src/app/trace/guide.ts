import { signal } from '@preact/signals';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { Point } from '../../scene/index.ts';
import type { Editor } from '../core/index.ts';

export const GUIDE_TAB = 'trace';

export type GuideStep = 'grid' | 'walls' | 'doors' | 'lights';

/** Where the GM is on the way from a picture to a lit map. It is null while the guide is closed. */
export const guideStep = signal<GuideStep | null>(null);

export function showStep(editor: Editor, step: GuideStep): void {
  guideStep.value = step;
  editor.panel.show(GUIDE_TAB);
}

/**
 * Takes the clicks on the map for as long as the component is mounted, and `hint` is not null. Escape or a tool ends
 * that, and then this gives the function that takes them again.
 */
export function useMapClicks(editor: Editor, hint: string | null, onClick: (at: Point) => void): (() => void) | null {
  const [isPaused, setPaused] = useState(false);
  // A hint that comes late must not take the clicks from a tool that was taken up meanwhile.
  useLayoutEffect(() => {
    const first = editor.tool.peek();
    return editor.tool.subscribe((tool) => tool !== first && tool !== 'select' && setPaused(true));
  }, []);
  const latest = useRef(onClick);
  latest.current = onClick;
  useLayoutEffect(() => {
    if (isPaused || hint === null) return undefined;
    const { requests } = editor;
    let isMounted = true;
    const listen = async (): Promise<void> => {
      while (isMounted) {
        const at = await requests.point(hint);
        if (!isMounted) return;
        if (!at) return setPaused(true);
        latest.current(at);
      }
    };
    void listen();
    return () => {
      isMounted = false;
      if (requests.pending.peek()?.hint === hint) requests.withdraw();
    };
  }, [isPaused, hint]);
  return isPaused && hint !== null ? () => setPaused(false) : null;
}
