import { rmSync } from 'node:fs';
import { defineConfig, type ViteUserConfig } from 'vitest/config';
import { pagePlugins } from './scripts/build/page-plugins.ts';
import { quickStart } from './scripts/build/quick-start.ts';

const page: ViteUserConfig = {
  plugins: pagePlugins,
  base: './',
  build: {
    outDir: 'dist/page',
    chunkSizeWarningLimit: 1000,
    reportCompressedSize: false,
    rolldownOptions: { input: ['index.html', 'player.html'] },
  },
  worker: { format: 'es' },
  // By default one core is left idle, which is half of a small machine.
  test: { include: ['tests/**/*.test.ts'], testTimeout: 60_000, maxWorkers: '100%' },
};

/** The library and the command, which share their chunks. */
const engine: ViteUserConfig = {
  publicDir: false,
  // dist also holds the page and the types, so only this build's own folder is emptied.
  plugins: [
    { name: 'empty-chunks', renderStart: () => rmSync('dist/chunks', { recursive: true, force: true }) },
    quickStart,
  ],
  build: {
    ssr: true,
    target: 'node20',
    emptyOutDir: false,
    rolldownOptions: {
      input: { index: 'src/index.ts', cli: 'src/cli/main.ts', 'light-helper': 'src/cli/light-helper.ts' },
      preserveEntrySignatures: 'strict',
      output: { chunkFileNames: 'chunks/[name].js' },
    },
  },
};

export default defineConfig(({ mode }) => (mode === 'engine' ? engine : page));
