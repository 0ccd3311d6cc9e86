import { readFile } from 'node:fs/promises';
import type { RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import { type Access, LOOPBACK } from './access.ts';
import { isSameToken } from './gm-token.ts';
import type { UpgradeListener } from './listen.ts';
import sirv from 'sirv';

/** By this `Server` header, a second Torchlit recognises the first. */
export const SERVER_NAME = 'Torchlit';

const policyFor = ({ connectSources }: Access): string =>
  [
    "default-src 'self'",
    "img-src 'self' blob: data:",
    ["connect-src 'self' blob: data:", ...connectSources].join(' '),
    "worker-src 'self' blob:",
    "object-src 'none'",
    "base-uri 'none'",
    "form-action 'none'",
    "frame-ancestors 'none'",
  ].join('; ');

const WRONG_HOST =
  'Open Torchlit at localhost. Behind a tunnel or proxy, start it with --public-url and that address.\n';

/** Lets through only reads that are addressed to us. */
export function guard(access: Access, next: RequestListener): RequestListener {
  const headers = new Map([
    ['Server', SERVER_NAME],
    ['Cross-Origin-Resource-Policy', 'same-origin'],
    ['Referrer-Policy', 'no-referrer'],
    ['X-Content-Type-Options', 'nosniff'],
  ]);
  return (request, response) => {
    response.setHeaders(headers).setHeader('Content-Security-Policy', policyFor(access));
    if (!access.allowsHost(request.headers.host)) response.writeHead(403).end(WRONG_HOST);
    else if (request.method === 'GET' || request.method === 'HEAD') next(request, response);
    else response.writeHead(405, { Allow: 'GET, HEAD' }).end();
  };
}

/** Lets through only the WebSockets of our own pages. A browser would let any website open one. */
export function guardUpgrade(access: Access, next: UpgradeListener): UpgradeListener {
  return (request, stream, head) => {
    if (access.allowsSocket(request.headers.host, request.headers.origin)) return next(request, stream, head);
    stream.on('error', () => {});
    stream.end('HTTP/1.1 403 Forbidden\r\nConnection: close\r\n\r\n', () => stream.destroy());
  };
}

/** The file that the page opens at its start. */
export interface OpenedFile {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** The same for the same path and content. By it, the page resumes its edited copy. */
  readonly key: string;
}

export const OPENED_FILE_PATH = 'opened-file';

function sendFile(response: ServerResponse, { name, bytes, key }: OpenedFile): void {
  response.writeHead(200, {
    'Content-Type': 'application/octet-stream',
    'Content-Length': bytes.length,
    'Cache-Control': 'no-store',
    'X-File-Name': encodeURIComponent(name),
    'X-File-Key': key,
  });
  response.end(bytes);
}

const tagOf = (name: string, content: string): string => `<meta name="torchlit-${name}" content="${content}">`;

async function sendIndex(response: ServerResponse, folder: string, tags: string): Promise<void> {
  const html = await readFile(join(folder, 'index.html'), 'utf8');
  response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-store' });
  response.end(html.replace('</head>', `${tags}</head>`));
}

const refuse = (response: ServerResponse): unknown =>
  response.writeHead(401, { 'WWW-Authenticate': 'Bearer', 'Cache-Control': 'no-store' }).end();

/**
 * Gives the file to a page that was opened without the GM's token. No request shows whether it came through a proxy, but a
 * proxy leads to the page's port alone. So this listens on another, which only this computer reaches.
 */
export function localFile(file: OpenedFile, pagePort: number, access: Access): RequestListener {
  const pages = LOOPBACK.hostNames.map((name) => new URL(`http://${name}:${pagePort}`).origin);
  return ({ headers: { origin = '' } }, response) => {
    if (access.admitsPlayers || !pages.includes(origin)) return refuse(response);
    response.setHeader('Access-Control-Allow-Origin', origin).setHeader('Access-Control-Expose-Headers', '*');
    return sendFile(response, file);
  };
}

/** Serves the built page in `folder` and, for the GM's token, the file that it is to open. */
export function site(folder: string, file: OpenedFile | null, gmToken: string, access: Access): RequestListener {
  // `dev` reads the folder afresh, so a server that outlives an update serves the new page whole.
  const sendAsset = sirv(folder, { dev: true, etag: true, gzip: true });
  const answerForFile: RequestListener = (request, response) => {
    if ((file || access.admitsPlayers) && !isSameToken(request.headers.authorization ?? '', `Bearer ${gmToken}`)) {
      refuse(response);
      return;
    }
    // For a second `serve` on this port.
    response.setHeader('X-Lan', String(access.isOnLan)).setHeader('X-Public-Url', access.publicUrl ?? '');
    if (file) sendFile(response, file);
    else response.writeHead(404).end();
  };
  return (request, response) => {
    const [path] = (request.url ?? '').split('?');
    // The page asks for no ranges, and sirv throws on one that runs backwards.
    delete request.headers.range;
    if (path === `/${OPENED_FILE_PATH}`) answerForFile(request, response);
    else if (path === '/' || path === '/index.html') {
      const tags = [
        file && tagOf('file', OPENED_FILE_PATH),
        access.localFileUrl && tagOf('local-file', access.localFileUrl),
        tagOf('table', access.admitsPlayers ? 'open' : 'shut'),
      ];
      sendIndex(response, folder, tags.filter(Boolean).join('')).catch(() => response.writeHead(404).end());
    } else sendAsset(request, response);
  };
}
