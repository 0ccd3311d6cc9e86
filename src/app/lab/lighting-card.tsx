import type { VNode } from 'preact';
import type { Display } from '../display/index.ts';
import { Button } from '../ui/index.ts';

/** Shows that the map is taking a while to light, and lets the user stop that and take it up again. */
export function LightingCard({ display }: { readonly display: Display }): VNode | null {
  const work = display.work.value;
  if (!work) return null;
  const isStopped = work.state === 'stopped';
  const share = isStopped ? null : work.share;
  return (
    <section class="card lighting-card" aria-label="Lighting">
      <p role="status">
        {isStopped ? 'Lighting is stopped, so the map is not drawn. A closer view lights sooner.' : 'Lighting the map…'}
      </p>
      {!isStopped && <progress key={share === null} aria-label="Lighting" {...(share !== null && { value: share })} />}
      <Button onClick={() => (isStopped ? display.resume() : display.stop())}>{isStopped ? 'Resume' : 'Cancel'}</Button>
    </section>
  );
}
