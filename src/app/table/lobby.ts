import { computed, signal } from '@preact/signals';
import { z } from 'zod';
import { Socket } from '../../player/socket.ts';
import { InputError } from '../../scene/index.ts';
import type { Campaign } from '../../simulation/index.ts';
import {
  addressed,
  CLOSED,
  type Connection,
  type ServerOrder,
  packetOf,
  type Permissions,
  readMessage,
  type ServerReport,
  reportSchema,
  type Seat,
  seatSchema,
  seatsFor,
  SOCKET_PATHS,
  type Table,
} from '../../table/index.ts';
import { Kept } from '../../ui/kept.ts';
import type { Editor } from '../core/index.ts';
import { freshToken, gmToken } from './tokens.ts';

/**
 * `unserved` on a plain web host; `shut` until players are let in; `refused` without the GM's token; `replaced` once
 * another page has the table.
 */
export type LobbyState = 'unserved' | 'shut' | 'connecting' | 'open' | 'refused' | 'replaced';

const kept = new Kept('localStorage', 'seats', z.array(seatSchema));
/** A page that is reloaded while the server is down is the browser's offline copy, which lacks the server's tag. */
const hadTable = new Kept('sessionStorage', 'lan', z.boolean());

function firstState(): LobbyState {
  const tag = document.querySelector<HTMLMetaElement>('meta[name="torchlit-table"]');
  if (tag) hadTable.write(tag.content === 'open');
  if (hadTable.read()) return 'connecting';
  return tag ? 'shut' : 'unserved';
}

const partyOf = ({ creatures }: Campaign): string =>
  JSON.stringify(
    creatures
      .filter(({ player }) => player)
      .map(({ id, name }) => [id, name])
      .sort((a, b) => (`${a[0]}` < `${b[0]}` ? -1 : 1)),
  );

/** The seats, and the line to the server that brings their players in. */
export class Lobby {
  readonly state = signal<LobbyState>(firstState());
  /** Whether phones on the computer's network can join. */
  readonly isOnLan = signal(false);
  readonly seats = signal<readonly Seat[]>([]);
  /** The addresses at which players may find the server. */
  readonly origins = signal<readonly string[]>([]);
  readonly #guests = signal(new Map<number, { readonly token: string; readonly connection: Connection }>());
  /** The tokens of the seats that are taken. */
  readonly connected = computed(() => new Set(Array.from(this.#guests.value.values(), ({ token }) => token)));
  readonly #editor: Editor;
  readonly #table: Table;
  #socket: Socket | undefined;
  /** The GM has asked for that, and the line was not yet open. */
  #wantsLan = false;
  /** Whom the seats were last dealt to. */
  #party = '';

  constructor(editor: Editor, table: Table) {
    this.#editor = editor;
    this.#table = table;
    // Takes the token out of the address at once.
    gmToken();
    if (this.state.value === 'unserved') return;

    let campaign: unknown;
    editor.onOpen(() => {
      if (campaign !== editor.campaign) this.#reseat(this.seats.peek(), false);
      campaign = editor.campaign;
      // Not before there is a scene, or every player would be told that their character is gone.
      if (!this.#socket && this.state.peek() === 'connecting') this.connect();
    });
    editor.onEdit(() => this.#party !== partyOf(editor.campaign) && this.#reseat(this.seats.peek(), true));
    // The printed address, pasted over this page's, loads nothing anew.
    addEventListener('hashchange', () => location.hash.startsWith('#gm=') && location.reload());
  }

  connect(): void {
    const token = gmToken();
    this.state.value = token ? 'connecting' : 'refused';
    if (this.#socket || !token) return this.#socket?.connect();
    this.#socket = new Socket(SOCKET_PATHS.gm, token, {
      message: (data) => this.#hear(readMessage(reportSchema, data as string)),
      lost: (code) => {
        for (const connection of this.#guests.peek().keys()) this.#hear({ type: 'left', connection });
        this.state.value =
          code === CLOSED.wrongToken ? 'refused' : code === CLOSED.replaced ? 'replaced' : 'connecting';
      },
    });
  }

  /** Has the server let in the phones on its network. */
  openLan(): void {
    if (this.state.value === 'open') return this.#order({ type: 'open-lan' });
    this.#wantsLan = true;
    this.connect();
  }

  /** Has the server shut its network out again. The links keep, for when it is next let in. */
  closeLan(): void {
    this.#order({ type: 'close-lan' });
  }

  /** The old link stops working at once. A seat without a character is given up. */
  revoke({ token }: Seat): void {
    const renewed = (seat: Seat): Seat[] => (seat.creature === null ? [] : [{ ...seat, token: freshToken() }]);
    this.#reseat(
      this.seats.value.flatMap((seat) => (seat.token === token ? renewed(seat) : [seat])),
      true,
    );
  }

  allow({ token }: Seat, may: Permissions): void {
    this.#reseat(
      this.seats.value.map((seat) => (seat.token === token ? { ...seat, may } : seat)),
      true,
    );
  }

  #reseat(from: readonly Seat[], isSameScene: boolean): void {
    // Until then, the stored seats may belong to another page.
    if (this.state.peek() !== 'open' && this.seats.peek().length === 0) return;
    this.#party = partyOf(this.#editor.campaign);
    const seats = seatsFor(from, this.#editor.campaign.creatures, isSameScene, freshToken, ({ token }) =>
      this.connected.peek().has(token),
    );
    this.seats.value = seats;
    this.#table.setSeats(seats);
    if (this.state.peek() === 'replaced') return;
    kept.write(seats);
    this.#order({ type: 'seats', tokens: seats.map(({ token }) => token) });
  }

  #order(order: ServerOrder): void {
    this.#socket?.send(JSON.stringify(order));
  }

  #start({ origins, lan }: Extract<ServerReport, { type: 'ready' }>): void {
    if (this.#wantsLan && !lan) this.#order({ type: 'open-lan' });
    this.#wantsLan = false;
    const [wasOpen, isOpen] = [this.state.peek() === 'open', lan || origins.length > 0];
    hadTable.write(isOpen);
    this.state.value = isOpen ? 'open' : 'shut';
    this.origins.value = origins;
    this.isOnLan.value = lan;
    if (isOpen && !wasOpen) this.#reseat(kept.read() ?? [], false);
  }

  #hear(report: ServerReport | null): void {
    const guests = new Map(this.#guests.peek());
    switch (report?.type) {
      case 'ready':
        return this.#start(report);
      case 'problem':
        return this.#editor.notices.report(new InputError(report.text));
      case 'request':
        return guests.get(report.connection)?.connection.request(report.request);
      case 'joined': {
        const { token, connection: number } = report;
        const connection = this.#table.connect(token, (update) =>
          this.#socket?.send(addressed(number, packetOf(update))),
        );
        if (connection) guests.set(number, { token, connection });
        break;
      }
      case 'left':
        guests.get(report.connection)?.connection.close();
        guests.delete(report.connection);
    }
    this.#guests.value = guests;
  }
}
