import { createHash } from 'node:crypto';
import type { Plugin, Rolldown } from 'vite';

const WORKER = 'offline.js';

/** Builds the service worker, and gives it the list of files to keep. Each has a hash of its content in its name. */
export const offline: Plugin = {
  name: 'offline',
  apply: 'build',
  buildStart() {
    this.emitFile({ type: 'chunk', id: 'workers/offline.ts', fileName: WORKER });
  },
  generateBundle: {
    // After the pages and the other workers have been added.
    order: 'post',
    handler(_options, bundle) {
      const files = Object.keys(bundle).filter((name) => name.startsWith('assets/'));
      // A page is kept as a copy, since a server may add to the page itself what holds for one run only.
      for (const page of Object.keys(bundle).filter((name) => name.endsWith('.html'))) {
        const { source } = bundle[page] as Rolldown.OutputAsset;
        const fileName = `assets/${createHash('sha256').update(source).digest('hex').slice(0, 8)}.${page}`;
        this.emitFile({ type: 'asset', fileName, source });
        files.push(fileName);
      }
      const worker = bundle[WORKER] as Rolldown.OutputChunk;
      if (worker.imports.length > 0) this.error('The service worker must share no code with the page.');
      worker.code = `const BUILT_FILES = ${JSON.stringify(files.sort())};\n${worker.code}`;
    },
  },
};
