import { expect, test } from 'vitest';
import { exportScene, openFile, parseCampaign, writeCampaign, writeScene } from '../../src/formats/index.ts';
import { openJson, openText } from './helpers.ts';

const pinsOf = ({ scene }) => scene.pins.map(({ id: _id, ...pin }) => pin);

test("One Page Dungeon's stairs and notes become pins, which a scene file keeps", () => {
  const opened = openJson({
    rects: [{ x: -2, y: -1, w: 4, h: 2 }],
    doors: [{ x: 1, y: 0, dir: { x: 1, y: 0 }, type: 9 }],
    notes: [{ text: 'A cold forge.', ref: '3', pos: { x: -1.5, y: -0.5 } }],
  });
  expect(pinsOf(opened)).toEqual([
    { kind: 'stairs', cell: [3, 1] },
    { kind: 'note', cell: [0, 0], name: 'Room 3', text: 'A cold forge.' },
  ]);
  expect(opened.notes).toContain('1 stairway is waiting for its other end.');
  expect(openFile(writeScene(opened.scene)).scene.pins).toEqual(opened.scene.pins);
});

test("Foundry's map notes become pins where they have a text, and an export says that it drops them", () => {
  const notes = [
    { x: 150, y: 50, text: 'A pit' },
    { x: 50, y: 50, text: '' },
  ];
  const opened = openJson({ name: 'Mill', width: 300, height: 100, padding: 0, grid: 100, notes });
  expect(pinsOf(opened)).toEqual([{ kind: 'note', cell: [1, 0], text: 'A pit' }]);
  expect(exportScene(opened.scene, 'uvtt').notes).toContain('1 pin, of notes and stairs, was left out.');
});

test("donjon's stairs and rooms become pins", () => {
  const detail = { monster: ['2 rats', '--', 'Treasure: a spoon'], room_features: 'Damp straw' };
  const rooms = [null, { id: 1, north: 0, south: 0, west: 0, east: 2, contents: { detail } }];
  expect(pinsOf(openJson({ cells: [[2, 2, 4 + 2 ** 22]], rooms }))).toEqual([
    { kind: 'stairs', cell: [2, 0], name: 'Down' },
    { kind: 'note', cell: [1, 0], name: 'Room 1', text: '2 rats\nTreasure: a spoon\nDamp straw' },
  ]);
  expect(pinsOf(openText('F\tF\tSU\tSUU\n'))).toEqual([{ kind: 'stairs', cell: [3, 0], name: 'Up' }]);
});

test("a scene is saved as the same bytes after it has been stored in a campaign's form", () => {
  const pins = [['up', 'rift'], ['note'], ['down', 'rift'], ['way', 'gate']].map(([id, link]) => ({
    id,
    link,
    kind: link ? 'portal' : 'note',
    cell: [0, 0],
  }));
  const campaign = parseCampaign({ format: 'torchlit', version: 1, terrain: ['.'], pins });
  const stored = openFile(writeCampaign(campaign)).scene;
  expect(writeScene(stored)).toEqual(writeScene(campaign.maps[0].scene));
  expect(stored.pins).toHaveLength(4);
});
