import type { RequestListener } from 'node:http';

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

/**
 * Lets through only reads that are addressed to one of `hostNames`. Without that check, any website could point a name
 * of its own at this computer and read the GM's map.
 */
export function guard(hostNames: readonly string[], next: RequestListener): RequestListener {
  return (request, response) => {
    response.setHeaders(HEADERS);
    const hostName = (request.headers.host ?? '').toLowerCase().replace(/:\d+$/, '');
    if (!hostNames.includes(hostName)) response.writeHead(403).end(`Open Torchlit at ${hostNames[0]}.\n`);
    else if (request.method === 'GET' || request.method === 'HEAD') next(request, response);
    else response.writeHead(405, { Allow: 'GET, HEAD' }).end();
  };
}
