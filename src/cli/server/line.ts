import type { WebSocket } from 'ws';
import { CLOSED, HEARTBEAT_MS } from '../../table/index.ts';

export interface Allowance {
  readonly perSecond: number;
  readonly burst: number;
}

/** A peer that leaves this much unread is cut off, and starts afresh when it is back. */
const MOST_UNREAD = 64 * 2 ** 20;
const CLOSE_WITHIN_MS = 1000;
const MOST_MISSED_BEATS = 3;

export function hangUp(socket: WebSocket, code: number): void {
  socket.close(code);
  setTimeout(() => socket.terminate(), CLOSE_WITHIN_MS).unref();
}

/** One open socket, with its heartbeat and its limit on messages. */
export class Line {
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
