import { readFile } from 'node:fs/promises';
import type { RequestListener, ServerResponse } from 'node:http';
import { join } from 'node:path';
import sirv from 'sirv';
import { isSameToken } from './gm-token.ts';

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

/** Serves the built page in `folder`, and the file that it is to open. With a token, the file goes to its bearer alone. */
export function site(folder: string, file: OpenedFile | null, gmToken: string | null): RequestListener {
  // `dev` reads the folder afresh, so a server that outlives an update serves the new page whole.
  const sendAsset = sirv(folder, { dev: true, etag: true });
  const tags =
    (file ? `<meta name="torchlit-file" content="${OPENED_FILE_PATH}">` : '') +
    (gmToken ? '<meta name="torchlit-table" content="lan">' : '');
  return (request, response) => {
    const [path] = (request.url ?? '').split('?');
    const isFile = path === `/${OPENED_FILE_PATH}`;
    // The page asks for no ranges, and sirv throws on one that runs backwards.
    delete request.headers.range;
    if (isFile && gmToken && !isSameToken(request.headers.authorization ?? '', `Bearer ${gmToken}`)) {
      response.writeHead(401, { 'WWW-Authenticate': 'Bearer' }).end();
    } else if (isFile && file) sendFile(response, file);
    else if (tags && (path === '/' || path === '/index.html')) {
      sendIndex(response, folder, tags).catch(() => response.writeHead(404).end());
    } else sendAsset(request, response);
  };
}
