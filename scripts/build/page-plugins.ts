import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { type Plugin, runnerImport } from 'vite';
import { offline } from './offline.ts';

const schemas: Plugin = {
  name: 'schemas',
  apply: 'build',
  async generateBundle() {
    // Loaded only now, so that reading the configuration does not load the engine.
    const { module } = await runnerImport<typeof import('./schemas.ts')>('./scripts/build/schemas.ts');
    for (const [name, schema] of Object.entries(module.SCHEMAS))
      this.emitFile({ type: 'asset', fileName: `${name}.schema.json`, source: `${JSON.stringify(schema, null, 2)}\n` });
  },
};

/** The page bundles other people's code, whose licences ask to go with it. */
const licences: Plugin = { name: 'licences', config: () => ({ build: { license: { fileName: 'licences.md' } } }) };

/** Puts a packed copy beside each file of code, for the server to send. Over plain http, browsers take only gzip. */
const gzip: Plugin = {
  name: 'gzip',
  writeBundle({ dir = '' }, bundle) {
    for (const name of Object.keys(bundle).filter((one) => /\.(js|css)$/.test(one))) {
      writeFileSync(join(dir, `${name}.gz`), gzipSync(readFileSync(join(dir, name)), { level: 9 }));
    }
  },
};

/** What the built page has besides its code. */
export const pagePlugins = [offline, schemas, licences, gzip];
