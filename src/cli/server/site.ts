import { readFile } from 'node:fs/promises';
import type { IncomingMessage, RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import type { Access } from './access.ts';
import { isSameToken } from './gm-token.ts';
import type { UpgradeListener } from './listen.ts';
import sirv from 'sirv';

/** By this `Server` header, a second Torchlit recognises the first. */
export const SERVER_NAME = 'Torchlit';

const policyFor = ({ socketSources }: Access): string =>
  [
    "default-src 'self'",
    "img-src 'self' blob: data:",
    ["connect-src 'self' blob: data:", ...socketSources].join(' '),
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
    ['Content-Security-Policy', policyFor(access)],
    ['Cross-Origin-Resource-Policy', 'same-origin'],
    ['Referrer-Policy', 'no-referrer'],
    ['X-Content-Type-Options', 'nosniff'],
  ]);
  return (request, response) => {
    response.setHeaders(headers);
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

async function sendIndex(response: ServerResponse, folder: string, tags: string): Promise<void> {
  const html = await readFile(join(folder, 'index.html'), 'utf8');
  response.writeHead(200, { 'Content-Type': 'text/html; charset=utf-8', 'Cache-Control': 'no-store' });
  response.end(html.replace('</head>', `${tags}</head>`));
}

const PROXY_HEADERS = /^(forwarded|via|x-forwarded-.*|x-real-ip)$/;

/** A proxy comes from this computer, like the GM's browser. Most say what they are, and a bare nginx speaks HTTP/1.0. */
const isProxied = ({ headers, httpVersion }: IncomingMessage): boolean =>
  httpVersion === '1.0' || Object.keys(headers).some((name) => PROXY_HEADERS.test(name));

/** Serves the built page in `folder`, and the file that it is to open. Where others could ask, that needs the GM's token. */
export function site(folder: string, file: OpenedFile | null, gmToken: string, access: Access): RequestListener {
  // `dev` reads the folder afresh, so a server that outlives an update serves the new page whole.
  const sendAsset = sirv(folder, { dev: true, etag: true, gzip: true });
  const fileTag = file ? `<meta name="torchlit-file" content="${OPENED_FILE_PATH}">` : '';
  const answerForFile: RequestListener = (request, response) => {
    if (
      (access.admitsPlayers || isProxied(request)) &&
      !isSameToken(request.headers.authorization ?? '', `Bearer ${gmToken}`)
    ) {
      response.writeHead(401, { 'WWW-Authenticate': 'Bearer', 'Cache-Control': 'no-store' }).end();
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
      const tableTag = `<meta name="torchlit-table" content="${access.admitsPlayers ? 'open' : 'shut'}">`;
      sendIndex(response, folder, fileTag + tableTag).catch(() => response.writeHead(404).end());
    } else sendAsset(request, response);
  };
}
