import { defineConfig } from 'vitest/config';

export default defineConfig({
  base: './',
  build: { outDir: 'dist/page' },
  worker: { format: 'es' },
  test: { include: ['tests/**/*.test.ts'] },
});
