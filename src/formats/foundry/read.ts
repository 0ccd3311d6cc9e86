import type { z } from 'zod';
import { checkCount, checkShape, quote } from '../../scene/index.ts';
import { cellsOver, type Doubt, MapBuilder, named } from '../importing/builder.ts';
import { entriesOf } from '../json/document.ts';
import type { JsonReader } from '../opened.ts';
import { pictureRectSchema } from '../picture/index.ts';
import { fileNameOf } from '../text.ts';
import { canvasOf } from './canvas.ts';
import { storeysOf } from './levels.ts';
import { addLight, darknessOf, worksAt } from './read-lights.ts';
import { addToken } from './read-tokens.ts';
import { addWall } from './read-walls.ts';
import { type FoundryScene, lightSchema, type Storeyed, sceneSchema, tokenSchema, wallSchema } from './schema.ts';

const NEWEST_VERSION = 14;

const GLOBAL_LIGHT: Doubt = ['Global light is on, and lights the whole map.', 'Make the map dark'];

const UNREAD = {
  tiles: 'tile',
  regions: 'region',
  drawings: 'drawing',
  notes: 'map note',
  sounds: 'sound',
  templates: 'template',
} as const;

function ambientOf(file: FoundryScene): 'darkest' | 'dim' | 'bright' {
  const old = { enabled: file.globalLight, bright: true, darkness: { max: file.globalLightThreshold } };
  const { enabled, bright, darkness } = file.environment?.globalLight ?? old;
  if (!enabled || !worksAt(darknessOf(file), darkness)) return 'darkest';
  return bright ? 'bright' : 'dim';
}

/** Foundry keeps a path as a URL. */
function spelledOut(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

export const foundryReader: JsonReader = {
  format: 'foundry',
  recognises: (json) => json.has('width') && ['grid', 'gridType', 'walls', 'padding'].some((field) => json.has(field)),
  read(json, options) {
    const file = json.read(sceneSchema);
    checkCount('walls', file.walls?.length ?? 0);
    checkCount('lights', file.lights?.length ?? 0);
    checkCount('creatures', file.tokens?.length ?? 0);
    const canvas = canvasOf(file);
    const { feetPerCell, rect } = canvas;
    const grid = { width: cellsOver(rect[2]), height: cellsOver(rect[3]), feetPerCell };
    const ambient = ambientOf(file);
    const map = new MapBuilder({ ...named(file.name), ambient, grid });
    checkShape(pictureRectSchema, rect, "The picture's shift");
    const { all, chosen } = storeysOf(file, options.level);
    const storey = all.length > 1 ? chosen : undefined;

    if (Number.parseInt(file._stats?.coreVersion ?? '', 10) > NEWEST_VERSION) {
      map.notes.say(
        `The scene is from a Foundry newer than version ${NEWEST_VERSION}; what is new in it was left out.`,
      );
    }
    if (storey) map.notes.say(`The scene has ${all.length} levels; this is ${quote(storey.name)}.`);
    const path = spelledOut(chosen?.picture ?? file.background?.src ?? file.img ?? '');
    map.notes.say(`The picture is a separate file${path && `, ${quote(fileNameOf(path))}`}.`);
    for (const note of canvas.notes) map.notes.say(note);
    if (ambient !== 'darkest') map.guess(GLOBAL_LIGHT, { type: 'configure', set: { ambient: 'darkest' } });

    function* onLevel<Thing extends Storeyed>(
      field: 'walls' | 'lights' | 'tokens',
      schema: z.ZodType<Thing>,
    ): Generator<[Thing, string]> {
      for (const entry of entriesOf(file[field], schema, field)) {
        if (!storey || storey.holds(entry[0])) yield entry;
        else map.notes.count(`${field.slice(0, -1)}{s} on other levels {was|were} left out.`);
      }
    }
    const stage = { map, canvas, darkness: darknessOf(file) };
    for (const [wall, place] of onLevel('walls', wallSchema)) addWall(map, canvas, wall, place);
    for (const [light, place] of onLevel('lights', lightSchema)) addLight(stage, light, place);
    for (const [token, place] of onLevel('tokens', tokenSchema)) addToken(stage, token, place);
    for (const [field, noun] of Object.entries(UNREAD)) {
      map.notes.count(`${noun}{s} {was|were} left out.`, file[field as keyof typeof UNREAD]?.length ?? 0);
    }
    const levels = storey ? all.map(({ id, name }) => ({ id, name })) : [];
    return { ...map.finish(), wantedPicture: { path, rect }, levels, level: storey?.id ?? null };
  },
};
