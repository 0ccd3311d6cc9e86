import type { IncomingMessage } from 'node:http';
import type { Duplex } from 'node:stream';
import { type WebSocket, WebSocketServer } from 'ws';
import {
  addressOf,
  CLOSED,
  HEARTBEAT_MS,
  orderSchema,
  PROTOCOL,
  readMessage,
  type ServerReport,
  seatMessageSchema,
  SOCKET_PATHS,
} from '../../table/index.ts';
import type { Access } from './access.ts';
import { isSameToken } from './gm-token.ts';

const PLAYER = { maxPayload: 4096, perSecond: 30, burst: 60 };
const GM = { maxPayload: 64 * 2 ** 20, perSecond: 5000, burst: 50_000 };
/** A phone, a laptop, and sockets that died without saying so. */
const SCREENS_PER_SEAT = 4;

const serverFor = ({ maxPayload }: { readonly maxPayload: number }): WebSocketServer =>
  new WebSocketServer({ noServer: true, clientTracking: false, maxPayload, handleProtocols: () => PROTOCOL });

/** The ways by which players come in. */
export interface Entrance {
  readonly access: Access;
  /** Lets the computer's network in, or shuts it out. */
  setLan(isOpen: boolean): Promise<void>;
}

/** Passes messages between the GM's page and the seats that it names. It knows nothing of the scene, and keeps nothing. */
export class Relay {
  readonly #gmToken: string;
  readonly #entrance: Entrance;
  readonly #servers = { gm: serverFor(GM), others: serverFor(PLAYER) };
  readonly #players = new Map<number, { readonly token: string; readonly line: LiveSocket }>();
  #gm: LiveSocket | undefined;
  /** Null until the GM's page has named them. */
  #tokens: readonly string[] | null = null;
  #connections = 0;

  constructor(gmToken: string, entrance: Entrance) {
    this.#gmToken = gmToken;
    this.#entrance = entrance;
  }

  upgrade(request: IncomingMessage, stream: Duplex, head: Buffer): void {
    const [, token = ''] = (request.headers['sec-websocket-protocol'] ?? '').split(/\s*,\s*/);
    const isGm = request.url === SOCKET_PATHS.gm && isSameToken(token, this.#gmToken);
    // A refusal comes as a close code, the only kind that a page can read.
    (isGm ? this.#servers.gm : this.#servers.others).handleUpgrade(request, stream, head, (socket) => {
      // `ws` has closed the socket by then, and an error with no listener would stop the server.
      socket.on('error', () => {});
      if (isGm) this.#seatGm(socket, request.socket.localPort ?? 0);
      else if (request.url === SOCKET_PATHS.seat) this.#seatPlayer(socket, token);
      else hangUp(socket, CLOSED.wrongToken);
    });
  }

  #seatGm(socket: WebSocket, port: number): void {
    this.#gm?.close(CLOSED.replaced);
    const onEnd = (): void => {
      [this.#gm, this.#tokens] = [undefined, null];
      this.#dismissPlayers();
    };
    this.#gm = new LiveSocket(
      socket,
      GM,
      (data, isBinary) => (isBinary ? this.#pass(data) : this.#obey(data, port)),
      onEnd,
    );
    this.#reportReady(port);
  }

  #dismissPlayers(): void {
    for (const { line } of this.#players.values()) line.close(CLOSED.noGm);
  }

  #reportReady(port: number): void {
    const { access } = this.#entrance;
    this.#report({ type: 'ready', origins: access.linkStarts(port), lan: access.isOnLan });
  }

  #obey(data: Buffer, port: number): boolean {
    const order = readMessage(orderSchema, data.toString());
    if (!order) return false;
    if (order.type !== 'seats') {
      this.#entrance.setLan(order.type === 'open-lan').then(
        () => {
          if (!this.#entrance.access.admitsPlayers) this.#dismissPlayers();
          this.#reportReady(port);
        },
        (error: Error) => this.#report({ type: 'problem', text: error.message }),
      );
      return true;
    }
    this.#tokens = order.tokens;
    for (const { token, line } of this.#players.values()) {
      if (!order.tokens.includes(token)) line.close(CLOSED.wrongToken);
    }
    return true;
  }

  #pass(data: Buffer): boolean {
    const letter = addressOf(data);
    if (letter) this.#players.get(letter.connection)?.line.send(letter.packet);
    return letter !== null;
  }

  #seatPlayer(socket: WebSocket, given: string): void {
    if (!this.#tokens || !this.#entrance.access.admitsPlayers) return hangUp(socket, CLOSED.noGm);
    const [token] = this.#tokens.filter((one) => isSameToken(given, one));
    if (token === undefined) return hangUp(socket, CLOSED.wrongToken);
    const others = [...this.#players.values()].filter((player) => player.token === token);
    if (others.length >= SCREENS_PER_SEAT) others[0].line.close(CLOSED.replaced);

    const connection = ++this.#connections;
    const onMessage = (data: Buffer, isBinary: boolean): boolean => {
      const request = isBinary ? null : readMessage(seatMessageSchema, data.toString());
      if (request) this.#report({ type: 'request', connection, request });
      return request !== null;
    };
    const onEnd = (): void => {
      this.#players.delete(connection);
      this.#report({ type: 'left', connection });
    };
    this.#players.set(connection, { token, line: new LiveSocket(socket, PLAYER, onMessage, onEnd) });
    this.#report({ type: 'joined', connection, token });
  }

  #report(report: ServerReport): void {
    this.#gm?.send(JSON.stringify(report));
  }
}

export interface Allowance {
  readonly perSecond: number;
  readonly burst: number;
}

/** A peer that leaves this much unread is cut off, and starts afresh when it is back. */
const MOST_UNREAD = 64 * 2 ** 20;
const CLOSE_WITHIN_MS = 1000;
const MOST_MISSED_BEATS = 3;

function hangUp(socket: WebSocket, code: number): void {
  socket.close(code);
  setTimeout(() => socket.terminate(), CLOSE_WITHIN_MS).unref();
}

/** One open socket, with its heartbeat and its limit on messages. */
export class LiveSocket {
  readonly #socket: WebSocket;
  readonly #onEnd: () => void;
  readonly #heart: NodeJS.Timeout;
  #isOpen = true;

  /** `onMessage` says whether the message was a good one. `onEnd` is called once, as soon as either side gives up. */
  constructor(
    socket: WebSocket,
    { perSecond, burst }: Allowance,
    onMessage: (data: Buffer, isBinary: boolean) => boolean,
    onEnd: () => void,
  ) {
    this.#socket = socket;
    this.#onEnd = onEnd;
    let [credit, reckonedAt, missed] = [burst, performance.now(), 0];
    const isWithinRate = (): boolean => {
      const now = performance.now();
      credit = Math.min(burst, credit + ((now - reckonedAt) / 1000) * perSecond) - 1;
      reckonedAt = now;
      if (credit < 0) this.close(CLOSED.tooFast);
      return this.#isOpen;
    };
    socket.on('message', (data: Buffer, isBinary) => {
      if (isWithinRate() && !onMessage(data, isBinary)) this.close(CLOSED.badMessage);
    });
    socket.on('ping', isWithinRate);
    socket.on('pong', () => {
      if (isWithinRate()) missed = 0;
    });
    socket.on('close', () => this.#end());
    this.#heart = setInterval(() => {
      if (++missed > MOST_MISSED_BEATS) return socket.terminate();
      socket.ping();
      socket.send('');
    }, HEARTBEAT_MS);
  }

  send(data: string | Uint8Array): void {
    if (this.#socket.bufferedAmount > MOST_UNREAD) this.#socket.terminate();
    else this.#socket.send(data);
  }

  close(code: number): void {
    if (this.#isOpen) hangUp(this.#socket, code);
    this.#end();
  }

  #end(): void {
    if (!this.#isOpen) return;
    this.#isOpen = false;
    clearInterval(this.#heart);
    this.#onEnd();
  }
}
