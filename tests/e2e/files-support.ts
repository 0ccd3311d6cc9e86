import { readFileSync } from 'node:fs';
import type { Page } from '@playwright/test';
import { App, expect } from './support/app.ts';

export const STARTER = 'The Hall of Eight Pillars';
export const CAVE = { name: 'Cave', terrain: Array.from({ length: 6 }, () => '########') };

export const sample = (name: string) => readFileSync(new URL(`../fixtures/formats/${name}`, import.meta.url));

export const expectOpen = (app: App, title: string) => expect(app.page).toHaveTitle(`${title} · Torchlit`);
export const expectSaved = (app: App) => expect(app.page.locator('.save-state')).toHaveText('Saved');

export async function appOn(page: Page, url?: string) {
  const app = new App(page);
  await app.goto(url);
  return app;
}

export async function reload(app: App) {
  await app.goto(app.page.url());
  await app.page.locator('.save-state').waitFor();
}

/** Paints one cell of floor. */
export async function carve(app: App, [x, y]: [number, number]) {
  await app.use('Paint');
  await app.button('1').click();
  await app.click([x + 0.5, y + 0.5]);
}

export async function downloadOf(app: App, start: () => Promise<unknown>) {
  const [download] = await Promise.all([app.page.waitForEvent('download'), start()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

/** The file that Ctrl+S gives in a browser without a file picker. */
export async function savedFile(app: App) {
  await app.page.evaluate(() => Object.assign(window, { showSaveFilePicker: undefined }));
  return downloadOf(app, () => app.page.keyboard.press('ControlOrMeta+S'));
}

export const savedScene = async (app: App) => JSON.parse(String((await savedFile(app)).bytes));

/** Hands files to the chooser that `start` opens. */
export async function choose(app: App, start: () => Promise<unknown>, files: Record<string, Uint8Array | string>) {
  const opened = app.page.waitForEvent('filechooser');
  // A key press could otherwise reach the page before choosers are intercepted.
  await app.settled();
  await start();
  const chooser = await opened;
  const mimeType = 'application/octet-stream';
  await chooser.setFiles(
    Object.entries(files).map(([name, bytes]) => ({ name, mimeType, buffer: Buffer.from(bytes) })),
  );
}

export const showLibrary = (app: App) => app.page.getByTitle('Your scenes').click();
export const libraryTitles = (app: App) =>
  app.page.getByRole('list', { name: 'Scenes', exact: true }).locator('strong');

export const pressOn = (app: App, scene: string, button: string) =>
  app.page.getByRole('listitem', { name: scene, exact: true }).getByRole('button', { name: button }).click();
