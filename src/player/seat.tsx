import { computed, signal } from '@preact/signals';
import { LocateFixed, Sparkles, Undo2 } from 'lucide-preact';
import type { ComponentChildren, FunctionComponent } from 'preact';
import { cellBox, union } from '../geometry/index.ts';
import { type Box, boxOfSheet, spaceOf } from '../scene/index.ts';
import {
  CLOSED,
  NOTHING_ALLOWED,
  type PlayerView,
  type Request,
  SOCKET_PATHS,
  tokenSchema,
  updateIn,
} from '../table/index.ts';
import { Button, IconButton } from '../ui/button.tsx';
import { motionWanted, toggleMotion } from '../ui/index.ts';
import { CellCard, DoorButtons, Lights, WayButton } from './controls.tsx';
import { Frame } from './frame.tsx';
import { Inbox } from './inbox.ts';
import { Offers } from './offers.tsx';
import { Socket } from './socket.ts';
import { Viewport } from './viewport.ts';
import { Walker } from './walker.ts';

/** The cells around all that a view holds. */
const boundsOfView = ({ area, creatures, memory }: PlayerView): Box =>
  [...creatures.map(spaceOf), ...memory.map(boxOfSheet)].reduce(union, area);

/** The page of one player, whose token came in the link. */
export function seatPage(token: string): FunctionComponent {
  const inbox = new Inbox((receipt) => socket?.send(JSON.stringify(receipt)));
  const bounds = computed(() => (inbox.view.value ? boundsOfView(inbox.view.value) : cellBox(0, 0)));
  const viewport = new Viewport(inbox, () => bounds.peek());
  const isToken = tokenSchema.safeParse(token).success;
  /** The code with which the line was last lost; null while the GM's page answers. */
  const lost = signal<number | null>(isToken ? 0 : CLOSED.wrongToken);
  const socket: Socket | null = !isToken
    ? null
    : new Socket(SOCKET_PATHS.seat, token, {
        message: (data) => {
          lost.value = null;
          inbox.take(updateIn(new Uint8Array(data as ArrayBuffer)));
        },
        lost: (code) => {
          lost.value = code;
          if (code === CLOSED.wrongToken) inbox.view.value = null;
        },
      });
  const hasWalked = signal(false);
  const ask = (request: Request): void => {
    if (request.type === 'step' || request.type === 'walk') hasWalked.value = true;
    if (lost.value === null) socket?.send(JSON.stringify(request));
    else inbox.say('The table cannot be reached just now.');
  };
  const walker = new Walker(inbox, viewport, ask);

  function trouble(): string | null {
    if (lost.value === null) return inbox.status.value?.paused ? 'Paused by the GM' : null;
    return lost.value === CLOSED.noGm ? 'Waiting for the GM…' : 'Connecting…';
  }

  function instead(): ComponentChildren {
    if (lost.value === CLOSED.wrongToken) return <p>This link does not work. Ask the GM for a new one.</p>;
    if (lost.value === CLOSED.replaced) {
      return (
        <>
          <p>This seat is open on too many other screens.</p>
          <Button variant="primary" onClick={() => socket?.connect()}>
            Use this one
          </Button>
        </>
      );
    }
    if (inbox.isAbsent) return <p>Your character is not on this map.</p>;
    return inbox.view.value ? null : <p>{trouble() ?? 'Connecting…'}</p>;
  }

  return () => {
    const [knowledge, status, cell] = [inbox.knowledge.value, inbox.status.value, walker.picked.value];
    const may = status && !trouble() ? status.may : NOTHING_ALLOWED;
    const shared = knowledge && { knowledge, may, ask };
    return (
      <Frame viewport={viewport} instead={instead()}>
        <header class="player-bar">
          <h1>{walker.own.value?.name ?? 'Your character'}</h1>
          <span role="status">{trouble()}</span>
          <IconButton
            icon={Undo2}
            data-repeats
            label="Take back the last move"
            disabled={!may.move || !status?.canUndo}
            onClick={() => ask({ type: 'undo' })}
          />
          <IconButton icon={Sparkles} label="Flicker and glide" pressed={motionWanted.value} onClick={toggleMotion} />
          <IconButton icon={LocateFixed} label="Find my character" onClick={() => walker.centre()} />
        </header>
        <div class="player-notice" role="log" aria-label="Notices">
          {inbox.notice.value && <p class="card">{inbox.notice.value}</p>}
        </div>
        {shared && (
          <div class="stack player-controls">
            <WayButton {...shared} />
            <DoorButtons {...shared} />
            {!cell && <Offers {...shared} />}
            {cell ? <CellCard {...shared} cell={cell} walker={walker} /> : <Lights {...shared} />}
            {!cell && may.move && !hasWalked.value && <p class="card hint">Drag your token to walk. Tap to look.</p>}
          </div>
        )}
      </Frame>
    );
  };
}
