import { QrCode, Wifi, WifiOff } from 'lucide-preact';
import type { VNode } from 'preact';
import type { Seat } from '../../table/index.ts';
import { Button, Section } from '../../ui/index.ts';
import { type Editor, mayDescribe } from '../core/index.ts';
import type { Lobby, LobbyState } from './lobby.ts';
import { SeatDialog } from './seat-dialog.tsx';

interface PlayersProps {
  readonly editor: Editor;
  readonly lobby: Lobby;
}

const TROUBLES: Record<Exclude<LobbyState, 'open' | 'shut'>, VNode | string> = {
  unserved: (
    <>
      To give each player their own view, start Torchlit with <code>torchlit serve</code>, and open the address that it
      prints.
    </>
  ),
  connecting: 'The server does not answer. This page keeps trying.',
  refused: "This page lacks the GM's token. Open the whole address that the server printed.",
  replaced: 'Another page is running the table.',
};

function SeatRow({ editor, lobby, seat }: PlayersProps & { readonly seat: Seat }): VNode {
  const { name, creature, token } = seat;
  const isHere = lobby.connected.value.has(token);
  const show = (id: string): unknown =>
    editor.dialogs.show((close) => <SeatDialog lobby={lobby} creature={id} onClose={close} />);
  return (
    <li class="seat">
      <div>
        <strong>{name}</strong>
        <p class={isHere ? 'presence here' : 'presence'}>
          {isHere ? 'Connected' : 'Not connected'}
          {creature === null && ', not on this map'}
        </p>
      </div>
      {creature === null ? (
        <Button variant="danger" aria-label={`Revoke ${name}'s link`} onClick={() => lobby.revoke(seat)}>
          Revoke
        </Button>
      ) : (
        <Button icon={QrCode} aria-label={`${name}'s link`} onClick={() => show(creature)}>
          Link
        </Button>
      )}
    </li>
  );
}

export function PlayersSection({ editor, lobby }: PlayersProps): VNode {
  const state = lobby.state.value;
  const seats = lobby.seats.value.filter(
    ({ creature }) => creature === null || mayDescribe(editor, editor.item(creature)),
  );
  const isAway = (seat: Seat): boolean => seat.creature === null && !lobby.connected.value.has(seat.token);
  const listOf = (some: readonly Seat[]): VNode => (
    <ul class="seats">
      {some.map((seat) => (
        <SeatRow key={seat.creature ?? seat.token} editor={editor} lobby={lobby} seat={seat} />
      ))}
    </ul>
  );
  const [here, away] = [seats.filter((seat) => !isAway(seat)), seats.filter(isAway)];
  return (
    <>
      <Section title="Phones and laptops">
        {state !== 'open' && state !== 'shut' && (
          <p class={state === 'unserved' ? 'muted' : 'problem'}>{TROUBLES[state]}</p>
        )}
        {state === 'replaced' && <Button onClick={() => lobby.connect()}>Run it from this page</Button>}
        {state === 'open' && here.length === 0 && (
          <p class="muted">Mark a creature as a player's character, and it gets a seat here.</p>
        )}
        {state !== 'replaced' && state !== 'shut' && here.length > 0 && listOf(here)}
        {(state === 'shut' || (state === 'open' && !lobby.isOnLan.value)) && (
          <>
            <Button icon={Wifi} variant={state === 'shut' ? 'primary' : 'plain'} onClick={() => lobby.openLan()}>
              Let phones join
            </Button>
            <p class="field-note">Opens Torchlit to this computer's network. Each player needs a link from you.</p>
          </>
        )}
        {state === 'open' && lobby.isOnLan.value && (
          <Button icon={WifiOff} variant="quiet" onClick={() => lobby.closeLan()}>
            Close to the network
          </Button>
        )}
      </Section>
      {state === 'open' && away.length > 0 && (
        <Section title="Seats from other maps" folded>
          {listOf(away)}
        </Section>
      )}
    </>
  );
}
