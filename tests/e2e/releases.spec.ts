// Users' browsers hold what each release stored, for good. Never change a release's fixtures: add the next release's.
import { readdirSync, readFileSync } from 'node:fs';
import { appOn, expectOpen, libraryTitles, pressOn, savedScene, showLibrary } from './files-support.ts';
import { goToIdlePage, restoreStorage } from './storage-dump.ts';
import { expect, test } from './support/app.ts';

const FOLDER = 'tests/fixtures/releases';

for (const release of readdirSync(FOLDER).filter((name) => /^\d/.test(name))) {
  test(`the scenes that ${release} stored open whole`, async ({ page }) => {
    const read = (name) => readFileSync(`${FOLDER}/${release}/${name}`, 'utf8');
    const { open, kept, deleted, creatures = [] } = JSON.parse(read('stored-scenes.json'));
    await goToIdlePage(page);
    await restoreStorage(page, read('storage.json'));
    const app = await appOn(page);
    const expectWhole = async (scene) => {
      await expectOpen(app, scene.name);
      expect(await savedScene(app)).toEqual({ ...scene, version: expect.any(Number) });
    };
    await expectWhole(open);

    await showLibrary(app);
    await expect(libraryTitles(app)).toHaveCount(1 + kept.length);
    for (const { name } of deleted) await pressOn(app, name, 'Restore');
    await page.keyboard.press('Escape');
    for (const scene of [...kept, ...deleted]) {
      await showLibrary(app);
      await libraryTitles(app).getByText(scene.name, { exact: true }).click();
      await expectWhole(scene);
    }

    for (const { name, senses } of creatures) {
      await app.openScene({ grid: { width: 6, height: 4 } });
      await app.findCreature(name);
      await app.click([2.5, 2.5]);
      expect((await savedScene(app)).creatures).toMatchObject([{ name, senses }]);
    }
  });
}
