import { expect, test } from 'vitest';
import { withLightsOf } from '../../../src/app/files/open/opener.tsx';
import { isSpent, remainderOf } from '../../../src/app/files/open/report.tsx';
import { openFile } from '../../../src/formats/index.ts';
import { checkNames } from '../../../src/rules/index.ts';
import { batch, campaignOf, onMap, EditableScene } from '../../../src/scene/index.ts';
import { Campaign } from '../../../src/simulation/index.ts';
import { MAPS, sample, sceneWith } from '../../formats/helpers.ts';

test('each guess of the samples shows as flipped after its flip, and not after undo', () => {
  const opened = MAPS.map((name) => openFile(sample(name)));
  expect(opened.flatMap(({ guesses }) => guesses).length).toBeGreaterThan(3);
  for (const { scene, guesses } of opened) {
    const editable = new EditableScene(scene, checkNames);
    for (const { label, edit } of guesses) {
      const undo = editable.apply(remainderOf(editable, edit));
      expect([label, isSpent(editable, edit)]).toEqual([label, true]);
      editable.apply(undo);
      expect([label, isSpent(editable, edit)]).toEqual([label, false]);
    }
  }
});

test('a flip passes over what has been deleted since', () => {
  const scene = sceneWith({ terrain: ['..'], walls: [{ id: 'b', from: [1, 0], to: [1, 1], kind: 'window' }] });
  const editable = new EditableScene(scene, checkNames);
  editable.apply(remainderOf(editable, batch(['a', 'b'].map((id) => ({ type: 'update', id, set: { kind: 'door' } })))));
  expect(scene.walls).toMatchObject([{ id: 'b', kind: 'door' }]);
});

test("a flip on an added map moves that map's light, which has a new id", () => {
  const file = {
    format: 0.3,
    resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: 4, y: 2 }, pixels_per_grid: 20 },
    line_of_sight: [
      [
        { x: 2, y: 0 },
        { x: 2, y: 2 },
      ],
    ],
    lights: [{ position: { x: 2, y: 1 }, range: 3 }],
  };
  const [first, second] = [0, 1].map(() => openFile(new TextEncoder().encode(JSON.stringify(file))));
  const campaign = new Campaign(campaignOf(first.scene));
  campaign.apply(campaign.join(second.scene).edit);
  const { id, scene } = campaign.maps[1];
  campaign.apply(onMap(id, withLightsOf(scene, second)[0].edit));
  expect(campaign.maps.map(({ scene }) => scene.lights[0].at[0] < 2)).toEqual([false, true]);
});
