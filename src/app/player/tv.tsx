import type { FunctionComponent } from 'preact';
import { cellBox, grown } from '../../geometry/index.ts';
import { LIMITS } from '../../scene/index.ts';
import { type TvMessage, tvMessageSchema } from '../../table/index.ts';
import { Frame } from './frame.tsx';
import { Inbox } from './inbox.ts';
import { steerCamera } from './tv-camera.ts';
import { Viewport } from './viewport.ts';

const toggleFullScreen = (): Promise<void> =>
  document.fullscreenElement ? document.exitFullscreen() : document.documentElement.requestFullscreen();

/** The window for the screen that all share. It hears the GM's page on a channel within the browser. */
export function tvPage(channelName: string): FunctionComponent {
  const inbox = new Inbox();
  // On a large TV, an inch may be fewer pixels than a small map would allow.
  const viewport = new Viewport(inbox, () => grown(cellBox(0, 0), LIMITS.side));
  const channel = new BroadcastChannel(channelName);
  const post = (message: TvMessage): void => channel.postMessage(message);
  channel.onmessage = ({ data }) => {
    const message = tvMessageSchema.parse(data);
    if (message.type === 'update') inbox.take(message.update);
    else if (message.type === 'gm-here') post({ type: 'tv-here' });
  };
  post({ type: 'tv-here' });
  addEventListener('pagehide', () => post({ type: 'tv-gone' }));
  addEventListener('dblclick', toggleFullScreen);
  addEventListener('keydown', ({ code, repeat, ctrlKey, metaKey }) => {
    if (repeat || ctrlKey || metaKey) return;
    if (code === 'KeyF') void toggleFullScreen();
    if (code !== 'KeyB') return;
    // At once, and also while the GM's page is away.
    const settings = inbox.tv.value;
    if (settings) inbox.tv.value = { ...settings, blackout: !settings.blackout };
    post({ type: 'blackout' });
  });

  steerCamera(inbox, viewport);
  document.title = 'Torchlit TV';
  document.body.classList.add('tv');

  function instead(): string | null {
    if (inbox.isAbsent) return "No player's character is on this map.";
    if (inbox.view.value) return null;
    return inbox.status.value?.paused ? 'Paused by the GM' : "Waiting for the GM's page…";
  }

  return () => (
    <>
      <Frame viewport={viewport} instead={instead() && <p>{instead()}</p>} />
      {inbox.tv.value?.blackout && <div class="blackout" />}
    </>
  );
}
