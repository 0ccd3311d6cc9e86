import type { VNode } from 'preact';
import type { Display } from '../display/index.ts';
import { Button, Progress } from '../ui/index.ts';

/** Shows that the map is taking a while to light, and lets the user stop that and take it up again. */
export function LightingCard({ display }: { readonly display: Display }): VNode | null {
  const work = display.work.value;
  if (!work) return null;
  const isStopped = work.state === 'stopped';
  return (
    <section class="card lighting-card" aria-label="Lighting">
      <p role="status">
        {isStopped ? 'Lighting is stopped, so the map is not drawn. A closer view lights sooner.' : 'Lighting the map…'}
      </p>
      {!isStopped && <Progress label="Lighting" share={work.share} />}
      <Button onClick={() => (isStopped ? display.resume() : display.stop())}>{isStopped ? 'Resume' : 'Cancel'}</Button>
    </section>
  );
}
