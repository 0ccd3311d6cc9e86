import { z } from 'zod';
import { Obstacles, opacityOf } from '../../geometry/index.ts';
import {
  checkCount,
  checkShape,
  InputError,
  type Opacity,
  pictureRectSchema,
  quote,
  type Wall,
  type WallKind,
  type WantedPicture,
} from '../../scene/index.ts';
import { fileNameOf } from '../bytes.ts';
import { addNote } from '../grids/doorway.ts';
import { cellsOver, type Doubt, MapBuilder, named } from '../importing/builder.ts';
import { mayStopLight, WallsThrough } from '../importing/lights-on-walls.ts';
import { entriesOf, type JsonList, type JsonObject } from '../json/read.ts';
import { FROM_LEVELDB, type ReadMap } from '../opened.ts';
import { canvasOf } from './canvas.ts';
import { addAmbient, ambientAt, darknessOf } from './read-ambient.ts';
import { addEmitters, emitterOf, type SceneContext } from './read-lights.ts';
import { addToken, middleOfToken } from './read-tokens.ts';
import {
  actorSchema,
  DIRECTIONS,
  DOOR_STATES,
  DOORS,
  type FoundryScene,
  type FoundryWall,
  lightSchema,
  OLD_LIMITED,
  PROXIMITY,
  regionSchema,
  RESTRICTIONS,
  REVERSE_PROXIMITY,
  sceneSchema,
  type Storeyed,
  tileSchema,
  tokenSchema,
  wallSchema,
} from './schema.ts';
import { HEADROOM, heightsOf, type Storey, storeysOf } from './storeys.ts';

const NEAR: Doubt = ['proximity wall{s} now {lets|let} light or sight through from any distance.', 'Make them solid'];
const FAR: Doubt = ['reverse proximity wall{s} now {stops|stop} light or sight at any distance.', 'Make them clear'];
const OFF_THE_FLOOR: Doubt = [
  'wall{s} overhead or under the floor {was|were} left out, so light, sight and creatures pass there.',
  'Put them on the floor',
];

function opacityOfCode(code: number): Opacity {
  if (code === RESTRICTIONS.none || code === PROXIMITY) return 'none';
  return code === RESTRICTIONS.limited || code === OLD_LIMITED ? 'limited' : 'solid';
}

function addWall({ map, canvas, floor }: SceneContext, found: FoundryWall, through: WallsThrough, place: string): void {
  const sightCode = found.sight ?? found.sense ?? RESTRICTIONS.solid;
  const lightCode = found.light ?? sightCode;
  const [light, sight] = [opacityOfCode(lightCode), opacityOfCode(sightCode)];
  const isNear = lightCode === PROXIMITY || sightCode === PROXIMITY;
  const isClear = light === 'none' && sight === 'none';
  const door = DOORS[found.door ?? 0];
  let kind: WallKind = isClear ? 'window' : 'wall';
  const isPassable = found.move === RESTRICTIONS.none;
  if (isPassable && !(isClear && isNear)) kind = isClear ? 'archway' : 'curtain';
  kind = door ?? kind;
  const usual = opacityOf({ kind } as Wall, 'light');
  const fields = {
    from: canvas.cell(found.c[0], found.c[1]),
    to: canvas.cell(found.c[2], found.c[3]),
    kind,
    open: (door && found.ds === DOOR_STATES.open) || undefined,
    locked: (door && found.ds === DOOR_STATES.locked) || undefined,
    light: light === usual ? undefined : light,
    sight: sight === usual ? undefined : sight,
    passable: (isPassable && opacityOf({ kind } as Wall, 'movement') !== 'none') || undefined,
    oneWay: DIRECTIONS[found.dir ?? 0],
  };
  const { bottom = -Infinity, top = Infinity } = heightsOf(found) ?? {};
  if (top <= floor || canvas.feet(bottom - floor) > HEADROOM) {
    map.countGuess(OFF_THE_FLOOR, map.withhold('walls', fields, place));
    return;
  }
  const wall = map.add('walls', fields, place);
  if (mayStopLight(wall)) through.add(fields);
  if (!isClear && canvas.feet(top - floor) < HEADROOM) {
    map.notes.count('wall{s} under 6 ft high came in at full height, so nobody will see over {it|them}.');
  }
  const turned = (code: number, opacity: Opacity): Pick<Wall, 'light' | 'sight'> => ({
    ...(lightCode === code && { light: opacity }),
    ...(sightCode === code && { sight: opacity }),
  });
  if (isNear) map.guessAbout(NEAR, wall, turned(PROXIMITY, 'solid'));
  if (lightCode === REVERSE_PROXIMITY || sightCode === REVERSE_PROXIMITY) {
    map.guessAbout(FAR, wall, turned(REVERSE_PROXIMITY, 'none'));
  }
  if (kind === 'archway')
    map.notes.count('wall{s} that {stops|stop} no light, sight or movement became {an archway|archways}.');
}

const NEWEST_VERSION = 14;

/** None of these bears on light, sight or movement. */
const UNREAD = { drawings: 'drawing', sounds: 'sound', templates: 'template' } as const;

const noteSchema = z
  .object({ x: z.number(), y: z.number(), text: z.string(), levels: z.array(z.string()).optional() })
  .nullable()
  .catch(null);

const UNMOVED = { offsetX: 0, offsetY: 0, rotation: 0, scaleX: 1, scaleY: 1, anchorX: 0.5, anchorY: 0.5, fit: 'fill' };

const versionOf = (file: FoundryScene): number => Number.parseInt(file._stats?.coreVersion ?? '', 10);

/** Foundry keeps a path as a URL. */
function spelledOut(path: string): string {
  try {
    return decodeURI(path);
  } catch {
    return path;
  }
}

/** The background or, in a scene that has none and one tile, that tile. Notes the artwork that is left out. */
function pictureOf(
  { map: { notes }, canvas }: SceneContext,
  file: FoundryScene,
  storey: Storey | undefined,
): WantedPicture {
  let path = storey?.own?.background?.src ?? file.background?.src ?? file.img ?? '';
  let { rect } = canvas;
  for (const [tile] of entriesOf(file.tiles, tileSchema, 'tiles')) {
    if (tile && storey && !storey.holds(tile)) continue;
    if (tile && !path && file.tiles?.length === 1 && !tile.rotation) {
      const [width, height] = [tile.width / canvas.pixelsPerCell, tile.height / canvas.pixelsPerCell];
      const [x, y] = canvas.cell(tile.x, tile.y);
      // From version 14, a tile's position is that of its anchor.
      const anchor = storey?.own || versionOf(file) >= 14 ? tile.texture : null;
      rect = [x - (anchor?.anchorX ?? 0) * width, y - (anchor?.anchorY ?? 0) * height, width, height];
      path = tile.texture?.src ?? tile.img ?? '';
    } else if (tile?.roof || tile?.restrictions?.light) {
      notes.count('roof{s} {was|were} left out, so players will see the floor beneath wherever walls let them.');
    } else notes.count('tile{s} {was|were} left out, so the picture will neither show {it|them} nor be covered there.');
  }
  if (storey?.own?.foreground?.src || (typeof file.foreground === 'string' && file.foreground)) {
    notes.say('The foreground picture was left out, so players will see what it covered.');
  }
  const textures = storey?.own?.textures ?? {};
  if (Object.entries(textures).some(([field, value]) => value !== UNMOVED[field as keyof typeof UNMOVED])) {
    notes.say('The level moves, scales or turns its picture. That is not kept, so the picture will need aligning.');
  }
  path = spelledOut(path).slice(-1000);
  notes.say(`The picture is a separate file${path && `, ${quote(fileNameOf(path))}`}.`);
  return { path, rect: checkShape(pictureRectSchema, rect, "The picture's shift") };
}

function noteLosses({ map: { notes } }: SceneContext, file: FoundryScene, storey: Storey | undefined): void {
  if (versionOf(file) > NEWEST_VERSION) {
    notes.say(`The scene is from a Foundry newer than version ${NEWEST_VERSION}; what is new in it was left out.`);
  }
  if (storey?.own?.visibility?.levels?.length) {
    notes.say('Other levels can be seen from this one in Foundry. Here neither they nor their lights will show.');
  }
  if (file.weather) notes.say(`The weather ${quote(file.weather)} was left out, and will hide nothing.`);
  if (
    file.tokenVision !== false &&
    (file.fog?.mode === 0 || (file.fog?.exploration ?? file.fogExploration) === false)
  ) {
    notes.say('Fog exploration is off in Foundry. Here players will remember what they have seen.');
  }
  for (const [field, noun] of Object.entries(UNREAD)) {
    notes.count(`${noun}{s} {was|were} left out.`, file[field as keyof typeof UNREAD]?.length ?? 0);
  }
}

/** A LevelDB pack keeps what a document holds in entries of their own, and only their ids in the document. */
export function checkNotIds<Field extends string>(
  file: Partial<Record<NoInfer<Field>, JsonList | null>>,
  fields: readonly Field[],
): void {
  const field = fields.find((name) => file[name]?.startsWithText);
  if (field) {
    throw new InputError(`The file has only the ids of its ${field}, as a LevelDB pack does. Instead, ${FROM_LEVELDB}`);
  }
}

/** `actors` are those of the adventure that holds the scene. */
export function readScene(json: JsonObject, level: string | undefined, actors?: JsonList | null): ReadMap {
  const file = json.read(sceneSchema);
  checkNotIds(file, ['walls', 'lights', 'tokens', 'regions', 'tiles']);
  checkCount('walls', file.walls?.length ?? 0);
  checkCount('lights', file.lights?.length ?? 0);
  checkCount('creatures', file.tokens?.length ?? 0);
  checkCount('zones', file.regions?.length ?? 0);
  const canvas = canvasOf(file);
  const { feetPerCell, rect } = canvas;
  const grid = { width: cellsOver(rect[2]), height: cellsOver(rect[3]), feetPerCell };
  const darkness = darknessOf(file);
  const map = new MapBuilder({ ...named(file.name), ambient: ambientAt(file, darkness), grid });
  const { all, chosen } = storeysOf(file, level);
  const storey = all.length > 1 ? chosen : undefined;
  const stage = { map, canvas, darkness, floor: chosen?.floor ?? 0, isSorted: storey !== undefined };

  if (storey) map.notes.say(`The scene has ${all.length} levels; this is ${quote(storey.name)}.`);
  for (const note of canvas.notes) map.notes.say(note);

  function* onLevel<Thing extends Storeyed>(
    field: 'walls' | 'lights' | 'tokens',
    schema: z.ZodType<Thing>,
  ): Generator<[Thing, string]> {
    for (const entry of entriesOf(file[field], schema, field)) {
      if (!storey || storey.holds(entry[0])) yield entry;
      else map.notes.count(`${field.slice(0, -1)}{s} on other levels {was|were} left out.`);
    }
  }
  const regions = [...entriesOf(file.regions, regionSchema, 'regions')];
  addAmbient(
    stage,
    file,
    regions.filter(([{ levels }]) => !storey || storey.holds({ levels, flags: undefined })),
  );
  const emitters = Array.from(onLevel('lights', lightSchema), ([light, place]) => emitterOf(stage, light, place));
  const tokens = [...onLevel('tokens', tokenSchema)];
  const middles = tokens.map(([token]) => middleOfToken(canvas, token));
  const through = new WallsThrough([...emitters.map(({ at }) => at), ...middles]);
  for (const [wall, place] of onLevel('walls', wallSchema)) addWall(stage, wall, through, place);
  const obstacles = new Obstacles(map.scene);
  const cast = entriesOf(tokens.length > 0 && !actors?.startsWithText ? actors : null, actorSchema, 'actors');
  const actorsById = new Map(Array.from(cast, ([actor]) => [actor._id ?? '', actor]));
  for (const [token, place] of tokens) {
    emitters.push(
      ...addToken(stage, obstacles, token, token.actorId ? actorsById.get(token.actorId) : undefined, place),
    );
  }
  addEmitters(stage, emitters, through, obstacles);
  for (const [note, place] of entriesOf(file.notes, noteSchema, 'notes')) {
    if (storey && note && !storey.holds({ levels: note.levels, flags: undefined })) continue;
    if (note?.text.trim()) addNote(map, canvas.cell(note.x, note.y), undefined, note.text, place);
    else map.notes.count('map note{s} with no text of {its|their} own {was|were} left out.');
  }
  const wantedPicture = pictureOf(stage, file, chosen);
  map.scene.settings = { ...map.scene.settings, wantedPicture };
  noteLosses(stage, file, chosen);
  const levels = storey ? all.map(({ id, name }) => ({ id, name })) : [];
  return { ...map.finish(), levels, level: storey?.id ?? null };
}
