import { expect, test, vi } from 'vitest';
import { download } from '../../../src/app/files/save/deliver.ts';
import { SceneFile } from '../../../src/app/files/save/scene-file.ts';
import { exportScene, openFile } from '../../../src/formats/index.ts';
import { OPEN_FLOOR, workbench } from '../support/workbench.ts';

vi.mock('../../../src/app/files/save/deliver.ts');
vi.mock('../../../src/scene/limits.ts', async (original) => {
  const limits = await original();
  return { ...limits, LIMITS: { ...limits.LIMITS, fileBytes: 2 ** 20 } };
});

test('a picture that would make the file too large to open is saved beside it', () => {
  const { editor } = workbench({ ...OPEN_FLOOR, name: 'Keep', lights: [{ at: [1, 1] }] });
  const bytes = new Uint8Array(900_000);
  editor.edit({ type: 'picture', picture: { type: 'png', bytes, rect: [0, 0, 12, 10] } });
  new SceneFile(editor).download();
  const files = Object.fromEntries(vi.mocked(download).mock.calls);
  expect(Object.keys(files)).toEqual(['keep.png', 'keep.torchlit.json']);
  expect(files['keep.png']).toBe(bytes);
  expect(openFile(files['keep.torchlit.json']).scene).toMatchObject({ lights: editor.scene.lights, picture: null });
});

test('a scene too large to open again is refused, by the page and the library alike', () => {
  vi.mocked(download).mockClear();
  const terrain = Array(1100).fill('.#'.repeat(550));
  const { editor } = workbench({ terrain });
  const file = new SceneFile(editor);
  file.download();
  expect([vi.mocked(download).mock.calls, file.isCurrent.value]).toEqual([[], false]);
  expect(() => exportScene(editor.scene, 'torchlit')).toThrow('would be over 1 MiB');
});

test('a campaign that is down to one map keeps its name and that of the map', () => {
  const { editor } = workbench({ ...OPEN_FLOOR, name: 'Hall' });
  const { edit, maps } = editor.campaign.join(editor.scene);
  editor.edit(edit);
  editor.edit({ type: 'rename', name: 'Tower' });
  editor.edit({ type: 'remove-map', map: maps[0] });
  new SceneFile(editor).download();
  const file = JSON.parse(new TextDecoder().decode(vi.mocked(download).mock.lastCall[1]));
  expect(file).toMatchObject({ name: 'Tower', maps: [{ name: 'Hall' }] });
});
