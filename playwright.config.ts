import { defineConfig } from '@playwright/test';
import { launchOptions } from './scripts/chromium.mjs';

const port = Number(process.env.TORCHLIT_TEST_PORT ?? 8673);
const baseURL = `http://localhost:${port}`;

/** The journeys that `npm test` has time for. Each test in a browser costs several seconds. */
const MAIN = /[\\/](campaign|evening|hiding|releases|rule-editor|secrets)\.spec\.ts$/;
/** It needs an nginx, which `.ci/test-proxy` starts. */
const PROXY = /proxy\.spec\.ts$/;

export default defineConfig({
  testDir: process.env.TORCHLIT_TEST_DIR ?? 'tests/e2e',
  testMatch: '*.spec.ts',
  projects: [
    { name: 'main', testMatch: MAIN },
    { name: 'long', testIgnore: [MAIN, PROXY] },
    ...(process.env.TORCHLIT_TEST_PROXY ? [{ name: 'proxy', testMatch: PROXY }] : []),
  ],
  forbidOnly: Boolean(process.env.CI),
  reporter: 'list',
  // WebGL in software takes every core that it can get.
  workers: 1,
  timeout: 120_000,
  expect: { timeout: 30_000 },
  use: {
    baseURL,
    // Each test would store the whole page anew. The tests of hosting allow it.
    serviceWorkers: 'block',
    // Headless Chromium promises no lasting storage, and the notice of that would cover a part of the map.
    storageState: {
      cookies: [],
      origins: [baseURL, `http://localhost:${port + 1}`].map((origin) => ({
        origin,
        localStorage: [{ name: 'torchlit-told-of-clearing', value: 'true' }],
      })),
    },
    // A flicker would keep software WebGL busy, and no two pictures would be the same.
    contextOptions: { reducedMotion: 'reduce' },
    viewport: { width: 1280, height: 720 },
    screenshot: 'only-on-failure',
    launchOptions: launchOptions(),
  },
  webServer: { command: `npm start -- --port ${port}`, url: baseURL, timeout: 120_000 },
});
