import type { ComponentChildren, VNode } from 'preact';
import type { Viewport } from './viewport.ts';

const NO_WEBGL = 'The map cannot be drawn, because WebGL 2 is turned off or missing in this browser.';

interface FrameProps {
  readonly viewport: Viewport;
  /** Why there is no map to show, if there is none. */
  readonly instead: ComponentChildren;
  readonly children?: ComponentChildren;
}

/** The map, with whatever lies over it. */
export function Frame({ viewport, instead, children }: FrameProps): VNode {
  const message = viewport.lacksWebGl.value ? NO_WEBGL : instead;
  const mount = (parent: HTMLElement | null): void => {
    if (parent && !parent.contains(viewport.element)) parent.append(viewport.element);
  };
  return (
    <main class="player">
      <div ref={mount} role="img" aria-label="Map" class="viewport" />
      {message ? (
        <div class="curtain" role="status">
          <h1>Torchlit</h1>
          {message}
        </div>
      ) : (
        children
      )}
    </main>
  );
}
