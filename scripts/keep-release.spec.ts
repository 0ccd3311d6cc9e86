// Records what this version stores in a browser, as fixtures that every later version must open.
// First put a scene that uses every field in tests/fixtures/releases/<version>/every-field.torchlit.json, and beside
// it the campaign barrow.torchlit.json and the pack old-school.pack.json.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import {
  carve,
  expectOpen,
  expectSaved,
  pressOn,
  STARTER,
  sample,
  savedScene,
  showLibrary,
} from '../tests/e2e/files-support.ts';
import { panelOf, playBy } from '../tests/e2e/panel.ts';
import { dumpStorage, goToIdlePage } from '../tests/e2e/storage-dump.ts';
import { expect, test } from '../tests/e2e/support/app.ts';

const readJson = (path: string) => JSON.parse(readFileSync(path, 'utf8'));
const FOLDER = `tests/fixtures/releases/${readJson('package.json').version}`;
const SCENE_FILE = `${FOLDER}/every-field.torchlit.json`;

/** The fields of a JSON Schema that none of the values has. Under a ruleset's id, one field stands for all. */
function unusedFields(schema, values, place = ''): string[] {
  const entries = schema.items ?? schema.additionalProperties;
  if (typeof entries === 'object') return unusedFields(entries, values.flatMap(Object.values), place);
  if (/exactAmbient|houseRules/.test(place)) return [];
  return Object.entries(schema.properties ?? {}).flatMap(([name, field]) => {
    const found = values.map((value) => value[name]).filter((value) => value !== undefined);
    return found.length === 0 ? [`${place}.${name}`] : unusedFields(field, found, `${place}.${name}`);
  });
}

test('keep this release', async ({ app, page }) => {
  expect(existsSync(`${FOLDER}/storage.json`), 'this version is kept already').toBe(false);
  expect(unusedFields(readJson('dist/page/scene.schema.json'), [readJson(SCENE_FILE)])).toEqual(['.$schema']);

  // An example with an edit, to be deleted.
  await carve(app, [9, 12]);
  const starter = await savedScene(app);

  // A snapshot with a picture, and a journal of many kinds of edit.
  await app.dropFile('every-field.torchlit.json', readFileSync(SCENE_FILE));
  await expectOpen(app, 'Every field');
  await carve(app, [7, 4]);
  await app.use('Light');
  await app.click([5.5, 3.5]);
  await app.use('Erase');
  await app.click([8.5, 8.5]);
  await app.use('Select');
  await app.drag([2.5, 2.5], [3.5, 3.5]);
  await app.map.press('ArrowRight');
  await app.settled();
  await playBy(page, 'FullPlate');
  await app.menu('Scene', 'Remove the picture');
  await app.use('Undo');
  await app.menu('Scene', 'Resize the map…');
  await panelOf(page, 'dialog').field('Left').fill('2');
  await panelOf(page, 'dialog').button('Resize').click();
  const everyField = await savedScene(app);

  // A campaign under a user's pack, with a journey and an advance in its journal, and a creature that is kept.
  await app.dropFile('barrow.torchlit.json', readFileSync(`${FOLDER}/barrow.torchlit.json`));
  await expectOpen(app, 'The barrow');
  await app.settled();
  await app.use('Select');
  await app.click([1.5, 1.5]);
  await panelOf(page).tab('Selection');
  await panelOf(page).button('Keep for every campaign').click();
  await app.map.press('ControlOrMeta+k');
  await page.getByRole('combobox', { name: 'Search the commands' }).fill('Send Dora to Tomb');
  await page.keyboard.press('Enter');
  await page.getByText('Click where to send Dora.').waitFor();
  await app.settled();
  await app.click([2.5, 1.5]);
  await app.menu('Play', 'Advance ten minutes');
  const campaign = await savedScene(app);

  // An import, whose last edit a closing page had to leave in local storage.
  await app.dropFile('rooms.dd2vtt', sample('rooms.dd2vtt'));
  await page.getByRole('tab', { name: 'Import' }).waitFor();
  await showLibrary(app);
  await pressOn(app, STARTER, 'Delete');
  await page.getByRole('list', { name: 'Deleted scenes' }).waitFor();
  await page.keyboard.press('Escape');
  await expectSaved(app);
  await page.evaluate(() => {
    IDBDatabase.prototype.transaction = () => {
      throw new Error('Too late.');
    };
  });
  await app.dropFile('old-school.pack.json', readFileSync(`${FOLDER}/old-school.pack.json`));
  await expect(app.notices).toContainText('Old school');
  const imported = await savedScene(app);
  await goToIdlePage(page);

  const dump = await dumpStorage(page);
  for (const sign of ['torchlit-unsaved', 'remember', 'resize', 'travel', 'kept-creatures'])
    expect(dump.includes(sign), sign).toBe(true);
  writeFileSync(`${FOLDER}/storage.json`, dump);
  const scenes = {
    open: imported,
    kept: [everyField, campaign],
    deleted: [starter],
    creatures: [campaign.maps[1].creatures.at(-1)],
  };
  writeFileSync(`${FOLDER}/stored-scenes.json`, `${JSON.stringify(scenes)}\n`);
});
