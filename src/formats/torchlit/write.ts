import type { z } from 'zod';
import { ITEM_SCHEMAS, itemsOf, PARTS, type Picture, type Scene, settingsSchema } from '../../scene/index.ts';
import { quotedBase64 } from '../base64.ts';
import { listLines, objectLines, type Pieces } from '../json/write.ts';
import { bytesOf, textOf } from '../text.ts';
import { FLOOR, SOLID, VERSION } from './layout.ts';
import { memoryEntries } from './memory.ts';

type Schema = z.core.$ZodType;
type Fields = Record<string, unknown>;

/** Gives a value's JSON, or undefined for one that is left out. */
type Writer = (value: unknown) => string | undefined;

function fieldsWriter(shape: z.core.$ZodShape): (value: unknown) => [name: string, json: string][] {
  const writers = Object.entries(shape).map(([name, schema]) => ({ name, write: writerOf(schema) }));
  return (value) => {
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

/** Fields come in the schema's order and a record's keys sorted, so the order in memory never shows. */
function writerOf(schema: Schema): Writer {
  const { def } = (schema as z.core.$ZodTypes)._zod;
  switch (def.type) {
    case 'optional':
      return writerOf(def.innerType);
    case 'default': {
      const write = writerOf(def.innerType);
      const usual = write(def.defaultValue);
      return (value) => {
        const json = write(value);
        return json === usual ? undefined : json;
      };
    }
    case 'pipe':
      return writerOf(def.out);
    case 'object': {
      const fieldsOf = fieldsWriter(def.shape);
      return (value) => objectOf(fieldsOf(value));
    }
    case 'record': {
      const write = writerOf(def.valueType);
      return (value) =>
        objectOf(
          Object.keys(value as Fields)
            .sort()
            .map((key) => [key, write((value as Fields)[key])]),
        );
    }
    case 'array': {
      const write = writerOf(def.element);
      return (value) => `[${(value as unknown[]).map(write).join(', ')}]`;
    }
    case 'tuple': {
      const writers = def.items.map(writerOf);
      return (value) => `[${(value as unknown[]).map((entry, index) => writers[index](entry)).join(', ')}]`;
    }
    default:
      return (value) => JSON.stringify(value);
  }
}

function* rowsOf({ terrain, settings: { grid } }: Scene): Generator<string> {
  const row = new Uint8Array(grid.width);
  for (let start = 0; start < terrain.length; start += grid.width) {
    for (let x = 0; x < row.length; x++) row[x] = terrain[start + x] ? SOLID : FLOOR;
    yield textOf(row);
  }
}

function* picturePieces({ rect, bytes }: Picture): Generator<string> {
  yield `{ "rect": [${rect.join(', ')}], "data": `;
  yield* quotedBase64(bytes);
  yield ' }';
}

function* fieldsOfFile(scene: Scene): Generator<[string, string | Pieces]> {
  yield ['format', '"torchlit"'];
  yield ['version', String(VERSION)];
  yield* fieldsWriter(settingsSchema.shape)(scene.settings);
  if (scene.terrain.includes(1)) yield ['terrain', listLines(rowsOf(scene), (row) => `"${row}"`)];
  for (const part of PARTS) {
    const write = writerOf(ITEM_SCHEMAS[part]);
    if (scene[part].length > 0) yield [part, listLines(itemsOf(scene, part), (item) => write(item) as string)];
  }
  if (scene.memory) yield ['memory', listLines(memoryEntries(scene), (entry) => entry)];
  if (scene.picture) yield ['picture', picturePieces(scene.picture)];
}

/** The bytes of a scene file. Equal scenes give equal bytes. */
export const writeScene = (scene: Scene): Uint8Array => bytesOf(objectLines(fieldsOfFile(scene)));
