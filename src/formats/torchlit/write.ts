import { z } from 'zod';
import {
  type Creature,
  inMapOrder,
  itemsOf,
  memoryOf,
  PARTS,
  type Picture,
  type Pin,
  type Scene,
  settingsSchema,
} from '../../scene/index.ts';
import { codesOf, textOf } from '../bytes.ts';
import { STORED_ITEMS, storedSenses } from '../items.ts';
import { type JsonField, listLines, quotedBase64, writeJson } from '../json/write.ts';
import { inLine, writeReadably } from './pack.ts';
import { FLOOR, GROUND_LETTERS, SOLID, VERSION } from './read.ts';

type Fields = Record<string, unknown>;

/** Gives a value's JSON, or undefined for one that is left out. */
type Writer = (value: unknown) => string | undefined;

/** Fields come in the schema's order and any others sorted, so the order in memory never shows. */
function fieldsWriter(shape: z.ZodRawShape, writeOther?: Writer): (value: unknown) => [name: string, json: string][] {
  const known = Object.entries(shape).map(([name, schema]) => ({ name, write: writerOf(schema) }));
  return (value) => {
    const others = writeOther && Object.keys(value as Fields).filter((name) => !Object.hasOwn(shape, name));
    const writers = others ? [...known, ...others.sort().map((name) => ({ name, write: writeOther }))] : known;
    const fields: [string, string][] = [];
    for (const { name, write } of writers) {
      const field = (value as Fields)[name];
      const json = field === undefined ? undefined : write(field);
      if (json !== undefined) fields.push([name, json]);
    }
    return fields;
  };
}

const objectOf = (fields: [string, string | undefined][]): string =>
  fields.length === 0 ? '{}' : `{ ${fields.map(([name, json]) => `${JSON.stringify(name)}: ${json}`).join(', ')} }`;

function writerOf(schema: unknown): Writer {
  if (schema === settingsSchema.shape.packs) return (packs) => writeReadably(packs, '  ');
  if (schema instanceof z.ZodOptional) return writerOf(schema.unwrap());
  if (schema instanceof z.ZodDefault) {
    const write = writerOf(schema.unwrap());
    const usual = write(schema.parse(undefined));
    return (value) => {
      const json = write(value);
      return json === usual ? undefined : json;
    };
  }
  if (schema instanceof z.ZodObject || schema instanceof z.ZodRecord) {
    const fieldsOf =
      schema instanceof z.ZodRecord
        ? fieldsWriter({}, writerOf(schema.valueType))
        : fieldsWriter(schema.shape, schema === storedSenses ? inLine : undefined);
    return (value) => objectOf(fieldsOf(value));
  }
  if (!(schema instanceof z.ZodArray)) return inLine;
  const write = writerOf(schema.element);
  return (value) => `[${(value as unknown[]).map(write).join(', ')}]`;
}

function* rowsOf({ settings: { grid } }: Scene, cells: Uint8Array, letters: ArrayLike<number>): Generator<string> {
  const row = new Uint8Array(grid.width);
  for (let start = 0; start < cells.length; start += grid.width) {
    for (let x = 0; x < row.length; x++) row[x] = letters[cells[start + x]];
    yield textOf(row);
  }
}

/** The JSON of each entry: creature by creature, and row by row. */
function* memoryEntries({ memory }: Scene, creatures: readonly Pick<Creature, 'id'>[]): Generator<string> {
  for (const { id } of creatures) {
    for (const { at, ground, walls, kinds } of inMapOrder(memory?.get(id)?.values() ?? [])) {
      // A file has them in the order of their text.
      yield JSON.stringify({
        of: id,
        at,
        ground,
        walls: walls.toSorted((a, b) => (a.join() < b.join() ? -1 : 1)),
        kinds,
      });
    }
  }
}

function* picturePieces({ rect, bytes }: Picture): Generator<string> {
  yield `{ "rect": [${rect.join(', ')}], "data": `;
  yield* quotedBase64(bytes);
  yield ' }';
}

export const settingsFields = fieldsWriter(settingsSchema.shape);

/** All but the settings. Memory is written for `creatures`. */
export function* contentFields(scene: Scene, creatures: readonly Pick<Creature, 'id'>[]): Generator<JsonField> {
  if (scene.terrain.includes(1))
    yield ['terrain', listLines(rowsOf(scene, scene.terrain, [FLOOR, SOLID]), (row) => `"${row}"`)];
  if (scene.ground?.some(Boolean))
    yield ['ground', listLines(rowsOf(scene, scene.ground, codesOf(GROUND_LETTERS)), (row) => `"${row}"`)];
  for (const part of PARTS) {
    const write = writerOf(STORED_ITEMS[part]);
    if (scene[part].length > 0) yield [part, listLines(itemsOf(scene, part), (item) => write(item) as string)];
  }
  if (creatures.some(({ id }) => scene.memory?.has(id)))
    yield ['memory', listLines(memoryEntries(scene, creatures), (entry) => entry)];
  if (scene.picture) yield ['picture', picturePieces(scene.picture)];
}

export const isEnd = ({ kind, link }: Pin): boolean => kind !== 'note' && link !== undefined;

/** A campaign's file keeps the ends of links apart from their maps, so every file has them last, and in this order. */
export const endsInOrder = (pins: readonly Pin[]): Pin[] =>
  pins.filter(isEnd).sort((a, b) => ((a.link === b.link ? a.id < b.id : `${a.link}` < `${b.link}`) ? -1 : 1));

const fileOf = (scene: Scene, owners: readonly Pick<Creature, 'id'>[]): Uint8Array =>
  writeJson([
    ['format', '"torchlit"'],
    ['version', String(VERSION)],
    ...settingsFields(scene.settings),
    ...contentFields(
      { ...scene, pins: [...scene.pins.filter((pin) => !isEnd(pin)), ...endsInOrder(scene.pins)] },
      owners,
    ),
  ]);

/** The bytes of a scene file. Equal scenes give equal bytes. */
export const writeScene = (scene: Scene): Uint8Array => fileOf(scene, scene.creatures);

/** The same for a map of a campaign, with the memory that waits there for creatures who are elsewhere. */
export const writeMap = (scene: Scene): Uint8Array =>
  fileOf(
    scene,
    Array.from(memoryOf(scene).keys(), (id) => ({ id })),
  );
