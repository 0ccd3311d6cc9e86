import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import type { Duplex } from 'node:stream';

export type UpgradeListener = (request: IncomingMessage, stream: Duplex, head: Buffer) => void;

/** Far more than a table needs, and few enough that a flood cannot use up the computer's sockets. */
const MOST_CONNECTIONS = 1000;

/** What a computer without IPv6 answers. */
const NO_SUCH_ADDRESS = ['EADDRNOTAVAIL', 'EAFNOSUPPORT'];

/** One port, on some of the computer's addresses. */
export class Port {
  /** For 0, a free one once it listens. */
  number: number;
  readonly #onRequest: RequestListener;
  readonly #onUpgrade: UpgradeListener;
  readonly #servers = new Map<string, Server>();
  readonly #sockets = new Set<Socket>();

  constructor(number: number, onRequest: RequestListener, onUpgrade: UpgradeListener) {
    this.number = number;
    this.#onRequest = onRequest;
    this.#onUpgrade = onUpgrade;
  }

  /** Listens on the first address, on those of the others that exist, and on no more. A refusal changes nothing. */
  async listenOn(addresses: readonly string[]): Promise<void> {
    const before = [...this.#servers.keys()];
    try {
      await this.#moveTo(addresses);
    } catch (error) {
      await this.#moveTo(before);
      throw error;
    }
  }

  /** Cuts every connection that came in by another address than these. */
  keepOnly(addresses: readonly string[]): void {
    for (const socket of this.#sockets) if (!addresses.includes(socket.localAddress ?? '')) socket.destroy();
  }

  async #moveTo(addresses: readonly string[]): Promise<void> {
    // First, as a port that is held on one address cannot be had on all. Open sockets live on.
    for (const [address, server] of this.#servers) {
      if (addresses.includes(address)) continue;
      server.close();
      this.#servers.delete(address);
    }
    for (const address of addresses.filter((one) => !this.#servers.has(one))) {
      const server = createServer(this.#onRequest).on('upgrade', this.#onUpgrade).listen(this.number, address);
      server.maxConnections = MOST_CONNECTIONS;
      server.on('connection', (socket) => {
        this.#sockets.add(socket);
        socket.on('close', () => this.#sockets.delete(socket));
      });
      try {
        await once(server, 'listening');
        this.number = (server.address() as AddressInfo).port;
        this.#servers.set(address, server);
      } catch (error) {
        if (address === addresses[0] || !NO_SUCH_ADDRESS.includes((error as NodeJS.ErrnoException).code ?? ''))
          throw error;
      }
    }
  }
}
