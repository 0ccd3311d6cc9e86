import type { IncomingMessage, RequestListener } from 'node:http';
import type { UpgradeListener } from './listen.ts';

/** By this `Server` header, a second Torchlit recognises the first. */
export const SERVER_NAME = 'Torchlit';

const POLICY = [
  "default-src 'self'",
  "img-src 'self' blob: data:",
  "connect-src 'self' blob: data:",
  "worker-src 'self' blob:",
  "object-src 'none'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
];

const HEADERS = new Map([
  ['Server', SERVER_NAME],
  ['Content-Security-Policy', POLICY.join('; ')],
  ['Cross-Origin-Resource-Policy', 'same-origin'],
  ['Referrer-Policy', 'no-referrer'],
  ['X-Content-Type-Options', 'nosniff'],
]);

/** The names by which the server may be addressed, the usual one first. */
export type HostNames = () => readonly string[];

/** Without this check, any website could point a name of its own at this computer and read the GM's map. */
const isForUs = (hostNames: HostNames, { headers }: IncomingMessage): boolean =>
  hostNames().includes((headers.host ?? '').toLowerCase().replace(/:\d+$/, ''));

/** Lets through only reads that are addressed to one of `hostNames`. */
export function guard(hostNames: HostNames, next: RequestListener): RequestListener {
  return (request, response) => {
    response.setHeaders(HEADERS);
    if (!isForUs(hostNames, request)) response.writeHead(403).end(`Open Torchlit at ${hostNames()[0]}.\n`);
    else if (request.method === 'GET' || request.method === 'HEAD') next(request, response);
    else response.writeHead(405, { Allow: 'GET, HEAD' }).end();
  };
}

/** Lets through only the WebSockets of our own pages. A browser would let any website open one. */
export function guardUpgrade(hostNames: HostNames, next: UpgradeListener): UpgradeListener {
  return (request, stream, head) => {
    const { origin, host } = request.headers;
    if (isForUs(hostNames, request) && origin === `http://${host}`) return next(request, stream, head);
    stream.on('error', () => {});
    stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => stream.destroy());
  };
}
