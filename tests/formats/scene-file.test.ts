import { describe, expect, test } from 'vitest';
import { describeScene, openFile, parseScene, writeScene } from '../../src/formats/index.ts';
import { openJson, sample, sampleJson, sampleText, sceneWith } from './helpers.ts';

const CELLAR = 'cellar.torchlit.json';
const grid = { width: 4, height: 2 };

describe('reading', () => {
  test('gives the same scene from bytes and from parsed JSON, and leaves the JSON alone', () => {
    const json = sampleJson(CELLAR);
    expect(parseScene(json)).toEqual(openFile(sample(CELLAR)).scene);
    expect(json).toEqual(sampleJson(CELLAR));
  });

  test('counts what a scene holds', () => {
    const { scene, summary } = openFile(sample(CELLAR));
    expect(describeScene(scene)).toMatchObject({ floorCells: 19, walls: 0, doors: 1, openDoors: 1, lights: 2 });
    expect(summary).toBe('Torchlit scene: 6 × 4 cells, 1 door, 2 lights, 1 zone and 1 creature.');
  });

  test('takes the size from the terrain, and allows $schema', () => {
    const scene = sceneWith({ $schema: 'scene.schema.json', terrain: ['.#.', '..#'] });
    expect(scene.settings.grid).toEqual({ width: 3, height: 2, feetPerCell: 5, distance: 'euclidean' });
    expect([...scene.terrain]).toEqual([0, 1, 0, 0, 0, 1]);
  });

  test('makes up ids that differ from every given one, in any part', () => {
    const at = [1, 1];
    const scene = sceneWith({
      grid,
      lights: [{ at }, { id: 'light-1', at }, { at }],
      creatures: [{ id: 'light-3', cell: at }],
    });
    expect(scene.lights.map(({ id }) => id)).toEqual(['light-2', 'light-1', 'light-4']);
    expect(Object.keys(scene.lights[0])).toEqual(Object.keys(scene.lights[1]));
  });

  test.each([
    [{}, 'The scene has no size'],
    [{ grid, version: 2, portals: [] }, 'the file is version 2'],
    [{ grid, ligths: [] }, 'unknown field "ligths"; did you mean "lights"?'],
    [{ grid, width: 3 }, 'unknown field "width"; it belongs under "grid"'],
    [
      { grid, creatures: [{ cell: [0, 0], darkvision: 60 }] },
      'creatures[0]: unknown field "darkvision"; it belongs under "senses"',
    ],
    [
      { grid, lights: [{ at: [1, 1], direction: 90 }] },
      'lights[0]: unknown field "direction"; it belongs under "cone"',
    ],
    [{ grid, lights: [{ at: [1, 1], lti: false }] }, 'did you mean "lit"?'],
    [{ grid, lights: [{ at: [1, 1], source: 'bullseye' }] }, 'did you mean "bullseye-lantern"?'],
    [{ grid, lights: [{ at: [1, 1], source: 'bulsey-lantern' }] }, 'did you mean "bullseye-lantern"?'],
    [{ grid, lights: [{ at: [1, 1], source: 'hooded lantern' }] }, 'did you mean "lantern"?'],
    [{ grid, walls: [{ from: [0, 0], to: [1, 1], kind: 'secret' }] }, 'did you mean "secret-door"?'],
    [{ grid, rules: 'darker' }, 'did you mean "darker-dungeons"?'],
    [{ grid, rules: 'pathfinder' }, 'give one of "5e", "fullplate", "chase", "darker-dungeons"'],
    [
      { grid, creatures: [{ cell: [0, 0], name: 'Mira' }], lights: [{ carriedBy: 'mira' }] },
      `"mira" is a creature's name; give its id, "creature-1"`,
    ],
    [{ grid, walls: {} }, 'walls: must be a list'],
    [{ terrain: [] }, 'at least one cell'],
    [{ terrain: ['...', '..'] }, 'terrain[1]: has 2 cells, but the map is 3 wide'],
    [{ terrain: ['...', '.x.'] }, 'terrain[1]: character 2 is "x"'],
    [{ grid, terrain: ['....'] }, 'terrain: has 1 row, but grid.height is 2'],
    [{ grid: { width: 1e9, height: 1e9 } }, 'the limit is 8,192 cells a side'],
    [{ grid, zones: Array.from({ length: 10_001 }, () => 0) }, '10,001 zones; the limit is 10,000'],
    [{ grid, lights: [{ at: [1, 1], bright: -5 }] }, 'lights[0].bright: must be at least 0'],
    [{ grid, lights: [{ at: [1, 1], source: 'troch' }] }, 'did you mean "torch"?'],
    [{ grid, lights: [{ carriedBy: 'nobody' }] }, 'lights[0].carriedBy: unknown creature'],
    [{ grid, lights: [{ id: '', at: [1, 1] }] }, 'lights[0].id'],
    [{ grid, lights: [{}] }, 'needs either "at" or "carriedBy"'],
    [{ grid, creatures: [{ cell: [0, 0], senses: { drakvision: 60 } }] }, 'did you mean "darkvision"?'],
    [{ grid, picture: { data: 'AAAA' } }, 'picture.data: The picture is damaged'],
  ])('refuses case %#, naming the cause', (fields, message) => {
    expect(() => sceneWith(fields)).toThrow(message);
    expect(() => openJson({ format: 'torchlit', version: 1, ...fields })).toThrow(message);
  });
});

describe('writing', () => {
  test('gives a line for each item and row, without defaults', () => {
    expect(new TextDecoder().decode(writeScene(parseScene(sampleJson(CELLAR))))).toBe(sampleText(CELLAR));
  });

  test('gives the same bytes whatever the order of keys in memory', () => {
    const reversed = (value) => {
      if (Array.isArray(value)) return value.map(reversed);
      if (value?.constructor !== Object) return value;
      return Object.fromEntries(
        Object.entries(value)
          .map(([key, field]) => [key, reversed(field)])
          .reverse(),
      );
    };
    const scene = parseScene({ ...sampleJson(CELLAR), sources: { ember: { bright: 1, dim: 2 }, wisp: { dim: 5 } } });
    expect(writeScene(reversed(scene))).toEqual(writeScene(scene));
    expect(openFile(writeScene(scene)).scene).toEqual(scene);
  });
});
