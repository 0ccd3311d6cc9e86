import { once } from 'node:events';
import { createServer, type IncomingMessage, type RequestListener, type Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Duplex } from 'node:stream';

export type UpgradeListener = (request: IncomingMessage, stream: Duplex, head: Buffer) => void;

/** Far more than a table needs, and few enough that a flood cannot use up the computer's sockets. */
const MOST_CONNECTIONS = 1000;

/** A browser may take `localhost` to mean either address, so both must be ours. */
export const LOOPBACK = {
  addresses: ['127.0.0.1', '::1'],
  hostNames: ['localhost', '127.0.0.1', '[::1]'],
} as const;

/** What a computer without IPv6 answers. */
const NO_SUCH_ADDRESS = ['EADDRNOTAVAIL', 'EAFNOSUPPORT'];

/** Listens on all of the addresses that exist, or on none. Gives the port (for 0, a free one), or null if it is taken. */
export async function listen(
  addresses: readonly string[],
  port: number,
  listener: RequestListener,
  onUpgrade?: UpgradeListener,
): Promise<number | null> {
  const servers: Server[] = [];
  for (const address of addresses) {
    const server = createServer(listener).listen(port, address);
    server.maxConnections = MOST_CONNECTIONS;
    if (onUpgrade) server.on('upgrade', onUpgrade);
    try {
      await once(server, 'listening');
      port = (server.address() as AddressInfo).port;
      servers.push(server);
    } catch (error) {
      const { code = '' } = error as NodeJS.ErrnoException;
      if (servers.length > 0 && NO_SUCH_ADDRESS.includes(code)) continue;
      for (const started of servers) started.close();
      if (code === 'EADDRINUSE') return null;
      throw error;
    }
  }
  return port;
}
