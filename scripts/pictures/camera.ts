import type { App, Place } from '../../tests/e2e/support/app.ts';

/** Saves the window as docs/pictures/`name`, with the pointer on a place of the map, or else off it. */
export async function shoot(app: App, name: string, pointer?: Place): Promise<void> {
  if (pointer) await app.hover(pointer);
  else await app.page.mouse.move(0, 0);
  await app.settled();
  // The cell's card and the saved mark follow the map by a moment.
  await app.page.locator('.save-state', { hasText: 'Saved' }).waitFor();
  await app.page.waitForTimeout(1000);
  await app.page.screenshot({ path: `docs/pictures/${name}`, ...(name.endsWith('.jpg') && { quality: 72 }) });
}
